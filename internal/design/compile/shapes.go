package compile

import (
	"slices"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"example.com/tickless/content/schema"
)

// shape is the fields that a definition of the schema allows, and those that it requires.
type shape struct{ allowed, required []string }

// shapes holds the schema's definitions by name. Reading them from the schema
// keeps it and the compiler from drifting apart.
var shapes = sync.OnceValue(func() map[string]shape {
	file, err := parser.ParseFile("schema.cue", schema.Source)
	if err != nil {
		panic(err)
	}
	all := map[string]shape{}
	for _, decl := range file.Decls {
		if definition, ok := decl.(*ast.Field); ok {
			name, _, _ := ast.LabelName(definition.Label)
			all[name] = shapeOf(definition.Value)
		}
	}
	return all
})

func shapeOf(node ast.Node) (s shape) {
	switch node := node.(type) {
	case *ast.StructLit:
		for _, decl := range node.Elts {
			part := shapeOf(decl)
			s = shape{slices.Concat(s.allowed, part.allowed), slices.Concat(s.required, part.required)}
		}
	case *ast.EmbedDecl:
		return shapeOf(node.Expr.(*ast.Ident).Node)
	case *ast.Field:
		if name, _, err := ast.LabelName(node.Label); err == nil {
			s.allowed = []string{name}
		}
		if node.Constraint == token.NOT {
			s.required = s.allowed
		}
	}
	return s
}

// isAnyField reports whether some definition has a field of that name.
func isAnyField(name string) bool {
	for _, s := range shapes() {
		if slices.Contains(s.allowed, name) {
			return true
		}
	}
	return false
}
