// Package style holds the source to the rules of style that no linter checks.
package style

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// checked are the folders that are held to the rule, with all below them.
var checked = []string{
	"cmd/tickless", "engine/account", "engine/admin", "engine/console", "engine/core/internal/arena",
	"engine/core/internal/curve", "engine/core/internal/dice", "engine/core/internal/flow", "engine/core/internal/orbit",
	"engine/core/internal/series", "engine/core/internal/trace", "engine/decimal", "engine/host", "engine/journal",
	"engine/metrics", "engine/record", "engine/registry", "engine/store", "internal/design/bots", "internal/design/catchup",
	"internal/design/compile", "internal/rules/duration", "internal/design/lint", "internal/design/offline",
	"internal/design/runner", "internal/design/source", "internal/design/spreadsheet", "internal/history", "internal/live",
	"internal/operate", "internal/proof/books", "internal/proof/cardroom", "internal/proof/client", "internal/proof/crowd",
	"internal/proof/drill", "internal/proof/rig", "internal/proof/simulation", "internal/proof/storetest",
	"internal/proof/village", "internal/proof/witness", "internal/rules/board", "internal/rules/change",
	"internal/rules/explain", "internal/rules/formula", "internal/rules/guild", "internal/rules/linking",
	"internal/rules/spelling", "internal/rules/table", "internal/rules/tabledef", "internal/rules/unpack", "tools/contentc",
	"tools/loadgen", "tools/peers", "tools/torture",
}

// changesInHeaders lists the lines at which an `if` or a `switch` opens with a statement that
// declares nothing. Such a statement is there only to change something, and a reader misses it.
func changesInHeaders(t *testing.T, name string, source any) (lines []int) {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, source, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		var first ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			first = node.Init
		case *ast.SwitchStmt:
			first = node.Init
		case *ast.TypeSwitchStmt:
			first = node.Init
		}
		if assignment, is := first.(*ast.AssignStmt); first != nil && (!is || assignment.Tok != token.DEFINE) {
			lines = append(lines, files.Position(first.Pos()).Line)
		}
	}
	return lines
}

func TestChangesInHeadersAreFound(t *testing.T) {
	const fixture = `package p; func f() {
		if p.field = 1; ok {}
		if ok {} else if err = g(); err != nil {}
		if p.count++; ok {}
		if p.change(); ok {}
		switch n += 2; n {}
		switch x = g(); x.(type) {}
		if err := g(); err != nil {}
		switch n := g(); {}
		for n = 0; ok; n++ {}
	}`
	if got, want := changesInHeaders(t, "fixture.go", fixture), []int{2, 3, 4, 5, 6, 7}; !slices.Equal(got, want) {
		t.Errorf("found lines %v, want %v", got, want)
	}
}

func TestAChangeOfStateHasALineOfItsOwn(t *testing.T) {
	for _, folder := range checked {
		err := filepath.WalkDir(filepath.Join("../../..", folder), func(path string, file fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case file.Name() == "testdata", file.Name() == "node_modules":
				return fs.SkipDir
			case strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go"):
				for _, line := range changesInHeaders(t, path, nil) {
					t.Errorf("%s:%d: move this statement out of the header, to a line of its own", path, line)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
