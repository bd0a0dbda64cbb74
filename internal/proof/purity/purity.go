// Package purity keeps the engine's pure packages pure. Its test runs the
// analyzer over them. What they may import is depguard's part, in .golangci.yml.
package purity

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Roots are the folders whose packages are pure, with all below them.
var Roots = []string{"engine/decimal", "engine/registry", "engine/core", "internal/rules"}

// Analyzer reports what could make a result differ between two runs or two machines.
var Analyzer = &analysis.Analyzer{
	Name: "purity",
	Doc:  "reports I/O, clocks, floats, goroutines, global randomness and map order",
	Run:  run,
}

func run(pass *analysis.Pass) (any, error) {
	for _, file := range pass.Files {
		for node := range ast.Preorder(file) {
			if what := impurity(pass.TypesInfo, node); what != "" {
				pass.Reportf(node.Pos(), "%s in a pure package", what)
			}
		}
	}
	return nil, nil
}

func impurity(info *types.Info, node ast.Node) string {
	switch node := node.(type) {
	case *ast.GoStmt, *ast.SelectStmt, *ast.ChanType:
		return "concurrency"
	case *ast.RangeStmt:
		if _, isMap := info.TypeOf(node.X).Underlying().(*types.Map); isMap {
			return "map order"
		}
	case *ast.Ident:
		if object := info.Uses[node]; object != nil {
			return impureName(object)
		}
	case *ast.BasicLit, *ast.CallExpr:
		if isFloat(info.TypeOf(node.(ast.Expr))) {
			return "a float"
		}
	}
	return ""
}

// isFloat lets an untyped constant such as 1e18 pass, which becomes a whole number.
func isFloat(t types.Type) bool {
	if t == nil {
		return false
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0 && basic.Info()&types.IsUntyped == 0
}

func impureName(object types.Object) string {
	name, path := object.Name(), ""
	if object.Pkg() != nil {
		path = object.Pkg().Path()
	}
	hasPrefix := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	switch {
	case isFloat(object.Type()):
		return "a float"
	case path == "time" && hasPrefix("Now", "Since", "Until", "Sleep", "After", "Tick", "NewT", "Local"):
		return "a clock"
	case path == "os", path == "net", path == "fmt" && hasPrefix("Print", "Scan"), path == "" && hasPrefix("print"):
		return "I/O"
	case path == "math/rand/v2" && (name == "ChaCha8" || isMethodOf(object, "ChaCha8")):
		return "" // Its specification fixes what it gives for a seed.
	case path == "math/rand", path == "math/rand/v2", path == "crypto/rand":
		return "global randomness"
	case path == "maps" && hasPrefix("Keys", "Values", "All"):
		return "map order"
	case path == "sync", path == "sync/atomic":
		return "concurrency"
	default:
		return ""
	}
}

func isMethodOf(object types.Object, typeName string) bool {
	signature, isFunction := object.Type().(*types.Signature)
	return isFunction && signature.Recv() != nil && strings.HasSuffix(signature.Recv().Type().String(), "."+typeName)
}
