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
	err := filepath.WalkDir("../../..", func(path string, file fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file.IsDir() && slices.Contains([]string{"testdata", "node_modules", ".git"}, file.Name()):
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
