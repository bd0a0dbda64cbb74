package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/tickless/internal/proof/rig"
)

func TestReportsBothServers(t *testing.T) {
	o := options{Act: "mine", Connections: []int{3}, InFlight: 2, For: 100 * time.Millisecond, Baseline: true, Flags: rig.Flags{Dir: t.TempDir()}}
	var out strings.Builder
	if err := o.run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"one each", "shared"} {
		if !regexp.MustCompile(`3 +` + name + ` +[1-9]\d* +\S+s +\S+s +0 `).MatchString(out.String()) {
			t.Errorf("no row for %q with commands done and none refused:\n%s", name, &out)
		}
	}
}

func TestReportsTheOperatorsCommands(t *testing.T) {
	o := options{Act: "mine", Connections: []int{3}, InFlight: 1, For: 100 * time.Millisecond, Operations: 30, Rounds: 1, Flags: rig.Flags{Dir: t.TempDir()}}
	var out strings.Builder
	if err := o.run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Added 30 players", "None of 30", "content change: p99", "backup: p99", "of 30 players: 0 failed"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
}

func TestReportsAFlood(t *testing.T) {
	o := options{Act: "mine", For: 400 * time.Millisecond, Flags: rig.Flags{Dir: t.TempDir()}}
	o.floodOptions = floodOptions{Flood: []string{"mixed"}, Flooders: len(mixture), Players: 2, Holding: map[string]string{"miner": "3"}}
	var out strings.Builder
	if err := o.run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	if !regexp.MustCompile(`mixed +\d\S+s +\d\S+s +[\d.]+ +\S+ +\S+ +[1-9]`).MatchString(out.String()) {
		t.Errorf("no row with latencies and a flood that was answered:\n%s", &out)
	}
}
