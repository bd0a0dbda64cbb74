package purity_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"example.com/tickless/internal/proof/purity"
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
