package source

import (
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/ast/astutil"
	"cuelang.org/go/cue/token"
)

// wrapSlices writes each x[a:b] in a for clause as [x[a:b]][0], which means the same.
// CUE v0.17.1 can crash on an item of a bare slice that is used as a label.
func wrapSlices(file *ast.File) {
	wrap := func(c astutil.Cursor) bool {
		if slice, ok := c.Node().(*ast.SliceExpr); ok {
			list := &ast.ListLit{Lbrack: slice.Pos(), Elts: []ast.Expr{slice}, Rbrack: slice.Rbrack}
			c.Replace(&ast.IndexExpr{X: list, Lbrack: slice.Lbrack, Index: ast.NewLit(token.INT, "0"), Rbrack: slice.Rbrack})
		}
		return true
	}
	ast.Walk(file, func(node ast.Node) bool {
		clause, ok := node.(*ast.ForClause)
		if ok {
			astutil.Apply(clause, nil, wrap)
		}
		return !ok
	}, nil)
}
