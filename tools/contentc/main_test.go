package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"contentc": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a program and checks its exit code: exits CODE PROGRAM ARGS...
func exits(script *testscript.TestScript, _ bool, args []string) {
	code, err := 0, script.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if fmt.Sprint(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// bigGame has 66 entries for each of its WORKS.
const bigGame = `package big
import "list"
id: "big"
name: "Big"
resources: coin: {}
values: renown: 1
for w in list.Range(0, WORKS, 1) {
	generators: "works\(w)": {cost: coin: {base: "10^\(w)", growth: 1.1}, produces: coin: "5^\(w) * renown"}
	for n in list.Range(0, 35, 1) {
		upgrades: "tool\(w)x\(n)": {requires: "works\(w) > \(n)", cost: coin: "10^\(w+n)", effects: [{on: "works\(w)", mul: 2}]}
	}
	for n in list.Range(0, 30, 1) {
		achievements: "badge\(w)x\(n)": {when: "works\(w) > \(n*10)", effects: [{on: "renown", add: 0.01}]}
	}
}`

// BenchmarkCheck runs the whole program. Beside its time it reports how that
// compares with a tenth of the content, and with `cue vet` if cue is installed.
func BenchmarkCheck(b *testing.B) {
	small, large := writeBigGame(b, "20"), writeBigGame(b, "200")
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		b.Run("shared", func(b *testing.B) { compareWithVet(b, filepath.Join(shared, "games", "large")) })
	}
	var usual time.Duration
	b.Run("1320", func(b *testing.B) { usual = compareWithVet(b, small) })
	b.Run("13200", func(b *testing.B) {
		if took := compareWithVet(b, large); usual > 0 {
			b.ReportMetric(float64(took)/float64(usual), "x-tenth")
		}
	})
}

func writeBigGame(b *testing.B, works string) string {
	b.Helper()
	folder := b.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "game.cue"), []byte(strings.Replace(bigGame, "WORKS", works, 1)), 0o600); err != nil {
		b.Fatal(err)
	}
	return folder
}

func compareWithVet(b *testing.B, folder string) time.Duration {
	b.Helper()
	timed := func(program, verb string) time.Duration {
		command, start := exec.CommandContext(b.Context(), program, verb, "."), time.Now()
		command.Dir = folder
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v: %s", program, err, output)
		}
		return time.Since(start)
	}
	_, noCUE := exec.LookPath("cue")
	var check, vet time.Duration
	for b.Loop() {
		check += timed("contentc", "check")
		if b.StopTimer(); noCUE == nil {
			vet += timed("cue", "vet")
		}
		b.StartTimer()
	}
	if vet > 0 {
		b.ReportMetric(float64(check)/float64(vet), "x-vet")
	}
	return check / time.Duration(b.N)
}
