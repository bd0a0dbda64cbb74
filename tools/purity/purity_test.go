package purity_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"example.com/tickless/tools/purity"
)

const module = "example.com/tickless/"

func TestEachPurityRuleFires(t *testing.T) {
	analysistest.Run(t, analysistest.TestData(), purity.Analyzer, "impure")
}

func loadPure(t *testing.T, mode packages.LoadMode) []*packages.Package {
	t.Helper()
	var patterns []string
	for _, root := range purity.Roots {
		patterns = append(patterns, module+root+"/...")
	}
	pure, err := packages.Load(&packages.Config{Mode: mode}, patterns...)
	if err != nil || packages.PrintErrors(pure) > 0 || len(pure) < len(purity.Roots) {
		t.Fatalf("loaded %d packages: %v", len(pure), err)
	}
	return pure
}

func TestPurePackagesArePure(t *testing.T) {
	graph, err := checker.Analyze([]*analysis.Analyzer{purity.Analyzer}, loadPure(t, packages.LoadSyntax), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Error(action.Err)
		}
		for _, found := range action.Diagnostics {
			t.Errorf("%v: %s", action.Package.Fset.Position(found.Pos), found.Message)
		}
	}
}

func TestPurityCoversAllThatTheCoreImports(t *testing.T) {
	pure := loadPure(t, packages.NeedName|packages.NeedImports)
	covered := func(path string) bool {
		return slices.ContainsFunc(pure, func(p *packages.Package) bool { return p.PkgPath == path })
	}
	if !covered(module + "engine/core") {
		t.Error("the core is not covered")
	}
	for _, p := range pure {
		for path := range p.Imports {
			if strings.HasPrefix(path, module) && !covered(path) {
				t.Errorf("%s imports %s, which is not held to be pure", p.PkgPath, path)
			}
		}
	}
}

// Each folder gets a file with an import that its layer forbids.
func TestDepguardFiresInEveryGuardedFolder(t *testing.T) {
	linter, err := exec.LookPath("golangci-lint")
	if err != nil {
		t.Skip("golangci-lint is not installed")
	}
	config, err := os.ReadFile("../../.golangci.yml")
	if err != nil {
		t.Fatal(err)
	}
	forbidden := map[string]string{"engine/host": module + "engine/server", "cmd/tickless": module + "tools/contentc"}
	for _, root := range purity.Roots {
		forbidden[root+"/below"] = "os"
	}
	files := map[string]string{
		".golangci.yml": string(config), "go.mod": "module example.com/tickless\ngo 1.26\n",
		"engine/server/a.go": "package server\n", "tools/contentc/a.go": "package contentc\n",
	}
	for folder, path := range forbidden {
		files[folder+"/a.go"] = "package a\nimport _ \"" + path + "\"\n"
	}
	lint := exec.CommandContext(t.Context(), linter, "run", "--enable-only", "depguard", "--allow-parallel-runners")
	lint.Dir = write(t, files)
	report, _ := lint.CombinedOutput()
	for folder := range forbidden {
		if !strings.Contains(string(report), folder+"/a.go:2") {
			t.Errorf("nothing is reported in %s:\n%s", folder, report)
		}
	}
}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}
