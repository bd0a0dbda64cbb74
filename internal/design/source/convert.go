package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// MaxNesting is the most structs and lists inside one another.
const MaxNesting = 100

// convert turns a value into a Node. The path holds the keys that lead to it.
func (l *loader) convert(v cue.Value, parent *Node, path []string) *Node {
	n := &Node{Label: parent.Label, Value: parent.Label}
	if len(path) > 0 {
		n.Key = path[len(path)-1]
		l.locate(n, v)
	}
	if len(path) > MaxNesting {
		l.fail(n.Label, "this nests over %d deep", MaxNesting)
		return n
	}
	keys := l.plainKeys(v)
	v, _ = v.Default()
	switch kind := v.Kind(); {
	case keys != nil:
		n.Kind, n.Children = Struct, make([]*Node, len(keys))
		for i, key := range keys {
			n.Children[i] = l.convert(v.LookupPath(cue.MakePath(cue.Str(key))), n, append(path, key))
		}
	case kind == cue.StructKind || kind == cue.ListKind || kind == cue.BottomKind:
		l.convertChildren(n, v, path)
	case kind == cue.StringKind:
		n.Kind = String
		n.Text, _ = v.String()
	default:
		if text, err := v.MarshalJSON(); err == nil {
			n.Kind, n.Text = scalarKinds[v.Kind()], string(text)
		}
	}
	if n.Kind == Broken {
		l.failValue(v, n)
	}
	return n
}

// fewKeys is how many fields are cheaper to look up one by one than to list.
const fewKeys = 16

// plainKeys returns the keys of a small struct that is written out in one place, and otherwise nil.
// CUE would sort them topologically, which takes half as long as evaluating the game.
func (l *loader) plainKeys(v cue.Value) (keys []string) {
	written := v.Source()
	if field, ok := written.(*ast.Field); ok {
		written = field.Value
	}
	literal, ok := written.(*ast.StructLit)
	if !l.valid || !ok || len(literal.Elts) > fewKeys {
		return nil
	}
	for _, decl := range literal.Elts {
		field, ok := decl.(*ast.Field)
		if !ok || field.Constraint != token.ILLEGAL {
			return nil
		}
		name, ok := field.Label.(*ast.Ident)
		if !ok || strings.ContainsAny(name.Name[:1], "_#") || slices.Contains(keys, name.Name) {
			return nil
		}
		keys = append(keys, name.Name)
	}
	return keys
}

var scalarKinds = map[cue.Kind]Kind{cue.NullKind: Null, cue.BoolKind: Bool, cue.IntKind: Number, cue.FloatKind: Number, cue.BytesKind: Bytes}

// convertChildren also takes a struct or list that is an error only because a child is one.
func (l *loader) convertChildren(n *Node, v cue.Value, path []string) {
	if v.Kind() != cue.StructKind {
		if items, err := v.List(); err == nil {
			n.Kind = List
			for items.Next() {
				n.Children = append(n.Children, l.convert(items.Value(), n, append(path, strconv.Itoa(len(n.Children)))))
			}
			return
		}
	}
	fields, err := v.Fields(cue.Final())
	if err != nil {
		return
	}
	n.Kind = Struct
	if len(path) == 1 && l.valid {
		l.convertSection(n, fields)
		return
	}
	for fields.Next() {
		n.Children = append(n.Children, l.convert(fields.Value(), n, append(path, keyOf(fields.Selector()))))
	}
}

// fieldsPerWorker is how many fields of a top-level struct one goroutine converts.
const fieldsPerWorker = 200

// convertSection uses all cores, since reading a large game out of CUE takes
// nearly as long as evaluating it. Values that are fully evaluated may be read at once.
func (l *loader) convertSection(n *Node, fields *cue.Iterator) {
	var keys []string
	var values []cue.Value
	for fields.Next() {
		keys, values = append(keys, keyOf(fields.Selector())), append(values, fields.Value())
	}
	n.Children = make([]*Node, len(keys))
	workers := make([]*loader, (len(keys)+fieldsPerWorker-1)/fieldsPerWorker)
	crashes := make([]any, len(workers))
	var working sync.WaitGroup
	for w := range workers {
		workers[w] = newLoader(l.folder)
		workers[w].Files, workers[w].valid = l.Files, true
		working.Go(func() {
			defer func() { crashes[w] = recover() }()
			path := append(make([]string, 0, MaxNesting+1), n.Key)
			for i := w * fieldsPerWorker; i < min((w+1)*fieldsPerWorker, len(keys)); i++ {
				n.Children[i] = workers[w].convert(values[i], n, append(path, keys[i]))
			}
		})
	}
	working.Wait()
	if crash := cmp.Or(crashes...); crash != nil {
		panic(crash)
	}
	for _, worker := range workers {
		l.Findings = append(l.Findings, worker.Findings...)
	}
}

func keyOf(field cue.Selector) string {
	if field.LabelType() == cue.StringLabel {
		return field.Unquoted()
	}
	return field.String()
}

// locate finds where a value is written, unless that is outside the designer's files.
func (l *loader) locate(n *Node, v cue.Value) {
	var label, value Span
	switch written := v.Source().(type) {
	case *ast.Field:
		label, value = spanOf(written.Label), spanOf(written.Value)
		if origin := l.origin(v, written.Value); l.owns(origin.File) {
			value = origin
		}
	case nil:
		label = l.firstDeclaration(v)
		value = label
	default:
		value = spanOf(written)
		label = value
	}
	if l.owns(label.File) {
		n.Label, n.Value = label, value
	}
}

// origin is where a string is written that a field only refers to, such as a cell of a designer's spreadsheet.
func (l *loader) origin(v cue.Value, written ast.Expr) Span {
	switch written.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr:
		if v.Kind() != cue.StringKind {
			break
		}
		switch origin := cue.Dereference(v).Source().(type) {
		case *ast.Field:
			return spanOf(origin.Value)
		case ast.Expr:
			return spanOf(origin)
		}
	}
	return Span{}
}

// firstDeclaration locates a struct or list that is declared in several places.
func (l *loader) firstDeclaration(v cue.Value) Span {
	if at := v.Pos(); !at.IsValid() || l.owns(at.Filename()) {
		return pointAt(at)
	}
	_, parts := v.Expr()
	for _, part := range parts {
		if l.owns(part.Pos().Filename()) {
			return pointAt(part.Pos())
		}
	}
	return Span{}
}

func (l *loader) owns(file string) bool {
	_, ok := l.Files[file]
	return ok
}

func pointAt(at token.Pos) Span { return Span{at.Filename(), at.Offset(), at.Offset()} }
