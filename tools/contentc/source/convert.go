package source

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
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
	v, _ = v.Default()
	switch v.Kind() {
	case cue.StructKind, cue.ListKind, cue.BottomKind:
		l.convertChildren(n, v, path)
	case cue.StringKind:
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

var scalarKinds = map[cue.Kind]Kind{cue.NullKind: Null, cue.BoolKind: Bool, cue.IntKind: Number, cue.FloatKind: Number, cue.BytesKind: Bytes}

// convertChildren also takes a struct or list that is an error only because a child is one.
func (l *loader) convertChildren(n *Node, v cue.Value, path []string) {
	if v.Kind() != cue.StructKind {
		if items, err := v.List(); err == nil {
			for n.Kind = List; items.Next(); {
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
	if len(path) == 1 && l.sound {
		l.convertSection(n, fields)
		return
	}
	for fields.Next() {
		n.Children = append(n.Children, l.convert(fields.Value(), n, append(path, keyOf(fields.Selector()))))
	}
}

// share is how many fields of a top-level struct one goroutine converts.
const share = 200

// convertSection uses all cores, since reading a large game out of CUE takes
// nearly as long as evaluating it. Values that are fully evaluated may be read at once.
func (l *loader) convertSection(n *Node, fields *cue.Iterator) {
	var keys []string
	var values []cue.Value
	for fields.Next() {
		keys, values = append(keys, keyOf(fields.Selector())), append(values, fields.Value())
	}
	n.Children = make([]*Node, len(keys))
	workers := make([]*loader, (len(keys)+share-1)/share)
	crashes := make([]any, len(workers))
	var working sync.WaitGroup
	for w := range workers {
		workers[w] = newLoader(l.folder)
		workers[w].Files = l.Files
		working.Go(func() {
			defer func() { crashes[w] = recover() }()
			path := append(make([]string, 0, MaxNesting+1), n.Key)
			for i := w * share; i < min((w+1)*share, len(keys)); i++ {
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

// origin is where a string is written that a field only refers to, such as a cell of a designer's table.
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

func (l *loader) failValue(v cue.Value, n *Node) {
	mistakes := errors.Errors(v.Validate(cue.Concrete(true)))
	switch {
	case len(mistakes) == 0:
		l.fail(n.Label, "%s has no definite value", n.Key)
	case n.Key != "":
		// A disjunction fails once for each of its sides.
		l.failCUE(mistakes[len(mistakes)-1], n.Value, "")
		l.markReported(mistakes...)
	default:
		for _, mistake := range mistakes {
			l.failCUE(mistake, n.Value, "")
		}
	}
}

// validate reports the errors that lie outside the regular fields, such as in hidden ones.
func (l *loader) validate(mistakes error, fallback Span) {
	failed := l.failed()
	for _, mistake := range errors.Errors(mistakes) {
		places := errors.Positions(mistake)
		if !failed || len(places) > 0 && !slices.ContainsFunc(places, func(at token.Pos) bool { return l.involved[at] }) {
			l.failCUE(mistake, fallback, "")
		}
	}
}

func (l *loader) markReported(mistakes ...errors.Error) {
	for _, mistake := range mistakes {
		l.reported[l.blame(mistake)] = true
		for _, at := range errors.Positions(mistake) {
			l.involved[at] = true
		}
	}
}

// blame picks the place in the designer's files that is most likely at fault: of two that conflict, the later.
func (l *loader) blame(mistake errors.Error) token.Pos {
	places := errors.Positions(mistake)
	if i := slices.IndexFunc(places, func(at token.Pos) bool { return l.rounded[at] }); i >= 0 && outOfBound(mistake) {
		return places[i]
	}
	// Where data breaks a rule that the designer set for it, the data is at fault.
	if i := slices.IndexFunc(places, func(at token.Pos) bool { return l.isData(at.Filename()) }); i >= 0 {
		return places[i]
	}
	if l.owns(mistake.Position().Filename()) {
		return mistake.Position()
	}
	for _, at := range slices.Backward(places) {
		if l.owns(at.Filename()) {
			return at
		}
	}
	return token.NoPos
}

func outOfBound(mistake error) bool { return strings.Contains(mistake.Error(), "1E+34)") }

// failCUE reports an error of CUE's own, unless its place has one already.
func (l *loader) failCUE(mistake errors.Error, fallback Span, advice string) {
	at := l.blame(mistake)
	if at.IsValid() && l.reported[at] {
		return
	}
	l.markReported(mistake)
	subject := strings.Join(mistake.Path(), ".")
	finding := Finding{At: fallback, Subject: subject, Text: strings.TrimPrefix(mistake.Error(), subject+": ") + advice}
	if at.IsValid() {
		finding.At = pointAt(at)
	}
	if l.rounded[at] && outOfBound(mistake) {
		finding.Text = fmt.Sprintf("math.Floor and math.Ceil give 0 from %s up; write floor(…) or ceil(…) in a formula, in quotes", roundingBound)
	}
	if column, empty := strings.CutPrefix(finding.Text, "cannot reference optional field: "); empty {
		finding.Text = fmt.Sprintf("%s is optional, and has no value here, as with an empty cell; fill it in, give it a default (%[1]s: number | *1), or test for it (if row.%[1]s != _|_ {…})", column)
	}
	finding.Subject, _, _ = strings.Cut(finding.Subject, "."+orderField)
	l.Findings = append(l.Findings, finding)
}
