package bots_test

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// leastSpeed is how many times faster than real time a simulated week must run, and leastSpeedWithFights
// that for a game whose blows are worked out one by one.
const leastSpeed, leastSpeedWithFights = 500_000, 100_000

// BenchmarkWeek plays every shipped game, and games/large under TICKLESS_SHARED if that is set.
func BenchmarkWeek(b *testing.B) {
	shipped, _ := filepath.Glob("../../../content/*")
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		shipped = append(shipped, filepath.Join(shared, "games", "large"))
	}
	for _, folder := range shipped {
		if sources, _ := filepath.Glob(filepath.Join(folder, "*.cue")); len(sources) == 0 || filepath.Base(folder) == "schema" {
			continue
		}
		for habit, name := range bots.Habits() {
			b.Run(filepath.Base(folder)+"/"+name, func(b *testing.B) {
				compiled := compile.Folder(folder)
				if err := compiled.Err(); err != nil {
					b.Fatal(err)
				}
				game := core.NewGame(compiled.Game)
				for b.Loop() {
					j := bots.Play(game, bots.Outing{Persona: bots.Persona{Habit: bots.Habit(habit), Seed: 1}, Start: runner.Start, Length: 7 * day})
					if j.Length != 7*day {
						b.Fatalf("the run ended after %d ms: %v", j.Length, j.Faults)
					}
				}
				speed := float64(b.N) * 7 * 86_400 / b.Elapsed().Seconds()
				target := leastSpeed
				if compiled.Game.Fight != nil {
					target = leastSpeedWithFights
				}
				b.ReportMetric(speed, "x-real-time")
				if speed < float64(target) {
					b.Errorf("ran %.0f times faster than real time, and the target is %d", speed, target)
				}
			})
		}
	}
}
