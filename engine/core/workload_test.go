package core_test

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
	"example.com/tickless/internal/proof/effort"
)

// ownWorkloads are games shaped like the popular ones, each with a month away as its test.
const ownWorkloads = "testdata/workloads/*"

// slowWorkloads take seconds each.
var slowWorkloads = map[string]bool{"ascent/a long absence": true, "prestige/with a steward": true, "fights/a month of fighting": true}

func workload(t testing.TB, folder string) *compile.Result {
	t.Helper()
	result := compile.Folder(folder)
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	return result
}

// pass plays one of a game's tests.
func pass(t testing.TB, source *compile.Result, game *core.Game, test compile.Test) *core.Player {
	t.Helper()
	taken := runner.Take(t.Context(), source, runner.NewPlayer(game), test.Steps...)
	for _, failure := range taken.Failures {
		t.Error(failure)
	}
	return taken.Player
}

// The tests' numbers come from stepping all 25,920,000 ticks. A fight stops at each of its two million blows, and no other takes as many steps.
func TestWorkloadsJumpToWhatSteppingGives(t *testing.T) {
	folders, _ := filepath.Glob(ownWorkloads)
	for _, folder := range folders {
		source := workload(t, folder)
		for _, test := range source.Tests {
			name := filepath.Base(folder) + "/" + test.Name
			t.Run(name, func(t *testing.T) {
				if slowWorkloads[name] {
					effort.Slow(t)
				}
				t.Parallel()
				if p := pass(t, source, core.NewGame(source.Game), test); p.Steps() > 2_000_000 {
					t.Errorf("it took %d steps", p.Steps())
				}
			})
		}
	}
}

// BenchmarkWorkload times each test of each workload, those in $TICKLESS_SHARED too.
func BenchmarkWorkload(b *testing.B) {
	folders, _ := filepath.Glob(ownWorkloads)
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		more, _ := filepath.Glob(filepath.Join(shared, "workloads", "*"))
		folders = append(more, folders...)
	}
	for _, folder := range folders {
		b.Run(filepath.Base(folder), func(b *testing.B) {
			source := workload(b, folder)
			game := core.NewGame(source.Game)
			for _, test := range source.Tests {
				b.Run(test.Name, func(b *testing.B) {
					for b.Loop() {
						p := pass(b, source, game, test)
						b.ReportMetric(float64(p.Steps()), "steps")
						b.ReportMetric(float64(p.Work()), "work")
					}
				})
			}
		})
	}
}

func TestItemsFightsTheQueueAndQuestionsFollowTheManual(t *testing.T) {
	source := workload(t, "testdata/adventure")
	for _, test := range source.Tests {
		t.Run(test.Name, func(t *testing.T) { pass(t, source, core.NewGame(source.Game), test) })
	}
}
