package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// TestGamesPassTheirTests also runs the games under $TICKLESS_SHARED, if that is set.
func TestGamesPassTheirTests(t *testing.T) {
	patterns := []string{"../../../content/*/game.cue", "../compile/testdata/clean/*/game.cue"}
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		patterns = append(patterns, filepath.Join(shared, "games/*/game.cue"), filepath.Join(shared, "generated/*/game.cue"))
	}
	for _, pattern := range patterns {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Fatalf("no games match %s", pattern)
		}
		for _, file := range files {
			t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
				if got := failures(t, compile.Folder(filepath.Dir(file))); len(got) > 0 {
					t.Error(strings.Join(got, "\n"))
				}
			})
		}
	}
}

func failures(t *testing.T, compiled *compile.Result) []string {
	t.Helper()
	if err := compiled.Err(); err != nil || len(compiled.Tests) == 0 {
		t.Fatalf("no tests to run: %v", err)
	}
	var all []string
	for _, outcome := range runner.Run(compiled) {
		for _, failure := range outcome.Failures {
			all = append(all, fmt.Sprintf("%v: %s", failure.Position, failure.Text))
		}
	}
	return all
}

const game = `id: "g", name: "G", offline: credit: "away / 2"
resources: {gold: {}, zero: {}}
generators: {mine: {cost: gold: 5, produces: gold: 1}, leak: produces: gold: "if(time > 1m, 1 / zero, 0)"}
actions: {split: gain: gold: "1 / zero", skip: warp: "1h"}
buffs: newYear: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-01T00:00:01Z"}
tests: t: [
`

func TestSteps(t *testing.T) {
	for steps, want := range map[string]string{
		`{expect: newYear: 1}, {wait: "1s"}, {expect: newYear: 0}`:                          "",
		`{set: mine: 1}, {wait: "10s"}, {away: "10s"}, {expect: {gold: 15, absent: 0}}`:     "",
		`{set: mine: 1}, {act: "skip"}, {expect: gold: "1h"}`:                               "",
		`{set: gold: 3}, {set: {gold: "mine", mine: "gold"}}, {expect: {gold: 0, mine: 3}}`: "",
		`{toggle: "mine", on: true}, {set: mine: 1}, {expect: "rate(gold)": 1}`:             "",
		`{set: gold: 101}, {expect: gold: 100, within: 0.01}`:                               "",
		`{act: "split", refused: "fault"}, {buy: "x", refused: "unknown_target"}`:           "",

		`{expect: gold: 1}, {expect: gold: 2}`:                  "game.cue:7:10: tests.t[0].expect.gold: expected 1, got 0",
		`{set: gold: 101.1}, {expect: gold: 100, within: 0.01}`: "expected 100 within a relative 0.01, got 101.1",
		`{buy: "mine"}`:                       "game.cue:7:1: tests.t[0]: buy mine: expected it to be accepted, but it was refused with cannot_afford",
		`{toggle: "mine", refused: "locked"}`: "expected it to be refused with locked, but it was accepted",
		`{expect: "1 / zero": 0}`:             `"1 / zero"`,
		`{set: leak: 1}, {wait: "2m"}`:        "of generators.leak.produces.gold (game.cue:3:",
		`{wait: "365000d"}, {wait: "1s"}`:     "at most 1000 years",
	} {
		got := failures(t, compile.Text(game+steps+"]"))
		if len(got) != min(1, len(want)) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s:\ngot %q, want %q", steps, got, want)
		}
	}
}

func TestAFaultingCommandNamesItsFormula(t *testing.T) {
	if got := fmt.Sprint(failures(t, compile.Text(game+`{act: "split"}]`))); !strings.Contains(got, "actions.split.gain.gold") {
		t.Errorf("got %s", got)
	}
}

func TestStart(t *testing.T) {
	if got := time.UnixMilli(runner.Start).UTC().Format(time.RFC3339); got != "2030-01-01T00:00:00Z" {
		t.Errorf("got %s", got)
	}
}

// The compiler has a list of its own, so that the core's tests can import it.
