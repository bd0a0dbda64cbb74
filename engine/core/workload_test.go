package core_test

import (
	"os"
	"path/filepath"
	"testing"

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

func passTests(t testing.TB, game *compile.Result) {
	t.Helper()
	for _, outcome := range runner.Run(game) {
		for _, failure := range outcome.Failures {
			t.Error(failure)
		}
	}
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
			game := workload(b, folder)
			b.ReportAllocs()
			for b.Loop() {
				passTests(b, game)
			}
		})
	}
}
