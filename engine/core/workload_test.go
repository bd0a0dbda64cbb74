package core_test

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/tools/contentc/compile"
	"example.com/tickless/tools/contentc/runner"
)

// ownWorkloads are games shaped like the popular ones, each with a month away as its test.
const ownWorkloads = "testdata/workloads/*"

func workload(t testing.TB, folder string) *compile.Result {
	t.Helper()
	result := compile.Folder(folder)
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	return result
}

// passTests plays a game's tests, and returns the work that they took.
func passTests(t testing.TB, source *compile.Result, game *core.Game) (steps, work int64) {
	t.Helper()
	for _, test := range source.Tests {
		taken := runner.Take(t.Context(), source, runner.NewPlayer(game), test.Steps...)
		for _, failure := range taken.Failures {
			t.Error(failure)
		}
		steps, work = steps+taken.Player.Steps(), work+taken.Player.Work()
	}
	return steps, work
}

// BenchmarkWorkload times all the tests of each workload, those in $TICKLESS_SHARED too.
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
			b.ReportAllocs()
			for b.Loop() {
				steps, work := passTests(b, source, game)
				b.ReportMetric(float64(steps), "steps")
				b.ReportMetric(float64(work), "work")
			}
		})
	}
}
