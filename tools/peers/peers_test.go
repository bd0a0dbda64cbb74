//go:build linux

package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"example.com/tickless/internal/proof/rig"
)

func TestMeasuresTheRowsThatNeedOnlyGo(t *testing.T) {
	o := options{
		Only:  []string{"echo", "commit", "eight", "watching", "tls", "crowded", "tables", "alone", "idle", "reconnect", "large", "guests", "admin", "counting"},
		For:   30 * time.Millisecond,
		Flags: rig.Flags{Dir: t.TempDir()},
	}
	var out strings.Builder
	if err := o.run(t.Context(), size{connections: 5, crowd: 20, players: 30, receipts: 5, pairs: 1}, &out, io.Discard); err != nil {
		t.Fatal(err, "\n", &out)
	}
	const rate, verdict = ` +[1-9][\d,.]*/s`, `x +(met|MISSED)`
	for _, want := range []string{
		`echo +5 connections, nothing stored` + rate,
		`commit .*` + rate,
		`eight .*` + rate + `.* sqlite` + rate + `.*≥ 2` + verdict,
		`watching .*` + rate,
		`tls .*` + rate + `.* a TLS echo` + rate + `.*≥ 0.7` + verdict,
		`crowded +30 players, 150 receipts` + rate + `.*≥ 0.8` + verdict,
		`tables +1 hold'em tables of 6` + rate + `.*≥ 0.33` + verdict,
		`tables +ranking seven cards .*≤ 0.05` + verdict,
		`alone .* p50 [1-9].*≤ 1.2` + verdict,
		`idle +20 players' memory .* KiB each`,
		`reconnect +20 welcomed .*≤ 3` + verdict,
		`guests +with 30 players stored` + rate,
		`admin +grant over HTTP, 30 players +[1-9]`,
		`counting +clicks, with statistics` + rate + `.*≥ 0.97` + verdict,
		`Left out of large: .*--large`,
	} {
		if !regexp.MustCompile(`(?m)^` + want).MatchString(out.String()) {
			t.Errorf("no line like %q in:\n%s", want, &out)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(o.Dir, "*")); len(left) > 0 {
		t.Errorf("it left %v behind", left)
	}
}

func TestSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	b := &bench{known: map[string]any{}, report: report{row: "redis"}}
	if err := b.skipIfMissing(b.redisRow()); err != nil || len(b.report.absent) != 1 || !strings.Contains(b.report.absent[0], "apt install redis-server") {
		t.Errorf("got %v and %q", err, b.report.absent)
	}
	if b.skipIfMissing(os.ErrClosed) == nil {
		t.Error("a failure was taken for something missing")
	}
}

func TestJudgesTargets(t *testing.T) {
	for _, c := range []struct{ got, want score }{
		{atLeast(12, 12), score{"12x", "≥ 12x", "met"}},
		{atLeast(11.999, 12), score{"12x", "≥ 12x", "MISSED"}},
		{atMost(1.31, 1.3), score{"1.31x", "≤ 1.3x", "MISSED"}},
		{atMost(0.5, 3), score{"0.5x", "≤ 3x", "met"}},
		{atLeast(123_456, 0), score{ratio: "123,000x"}},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

func TestReadsGoBenchmarks(t *testing.T) {
	f := readFigures("goos: linux\nBenchmarkMonth/large-2  \t 10\t 2100.5 ns/op\t 7.000 steps\nBenchmarkStep \t 5\t 887 ns/op\nPASS\n")
	if f.nanos("Month/large") != 2100.5 || f.of("Month/large", "steps") != 7 || f.nanos("Step") != 887 || f.err != nil {
		t.Errorf("got %+v", f)
	}
	if total := f.sumUnder(""); total != 2987.5 {
		t.Errorf("they add up to %v", total)
	}
	if f.sumUnder("Gone"); f.err == nil {
		t.Error("a benchmark that did not run went unnoticed")
	}
}
