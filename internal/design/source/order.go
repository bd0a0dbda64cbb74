package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// CUE keeps the order of fields neither across files nor through the branches
// of a comprehension. So each declaration in a section gets a hidden sibling,
//
//	_declaredAt: "site \t index \t index…": the label
//
// and evaluating those tells which rounds of which loops declared each id.
const orderField = "_declaredAt"

// site is a place that declares entries of a section.
type site struct {
	at Span
	// loops are the `for` clauses around it, outermost first.
	loops []loop
	// indirect says that the entries are written elsewhere, and only referred to here.
	indirect bool
}

type loop struct {
	offset int
	// index names the loop's place in a list, or its key in a struct.
	index string
}

func (l *loader) markOrder(file *ast.File) {
	if len(l.sections) > 0 {
		file.Decls = orderMarker{loader: l}.decls(file.Decls)
	}
}

// orderMarker walks the top level of a file, and the sections declared there.
type orderMarker struct {
	*loader
	loops     []loop
	inSection bool
}

func (m orderMarker) decls(decls []ast.Decl) []ast.Decl {
	marked := slices.Clip(decls)
	for _, decl := range decls {
		switch decl := decl.(type) {
		case *ast.Comprehension:
			m.comprehension(decl)
		case *ast.EmbedDecl:
			decl.Expr = m.expr(decl.Expr)
		case *ast.Field:
			marked = append(marked, m.field(decl)...)
		}
	}
	return marked
}

func (m orderMarker) field(field *ast.Field) []ast.Decl {
	label := labelValue(field.Label)
	switch name, _, _ := ast.LabelName(field.Label); {
	case label == nil || field.Constraint != token.ILLEGAL:
	case m.inSection:
		return []ast.Decl{markerField(m.mark(site{at: spanOf(field.Label)}, label))}
	case slices.Contains(m.sections, name):
		m.inSection = true
		field.Value = m.expr(field.Value)
	}
	return nil
}

// labelValue is an expression for the name of a regular field, and nil for any other.
func labelValue(label ast.Node) ast.Expr {
	switch label := label.(type) {
	case *ast.Ident:
		if !strings.ContainsAny(label.Name[:1], "_#") {
			return ast.NewString(label.Name)
		}
	case *ast.Alias:
		return labelValue(label.Expr)
	case *ast.BasicLit, *ast.Interpolation, *ast.ParenExpr:
		return label.(ast.Expr)
	}
	return nil
}

func (m orderMarker) expr(expr ast.Expr) ast.Expr {
	switch expr := expr.(type) {
	case *ast.StructLit:
		expr.Elts = m.decls(expr.Elts)
	case *ast.ParenExpr:
		expr.X = m.expr(expr.X)
	case *ast.BinaryExpr:
		if expr.Op == token.AND {
			expr.X, expr.Y = m.expr(expr.X), m.expr(expr.Y)
		}
	case *ast.Ident:
		if expr.Name != "_" {
			return m.reference(expr)
		}
	case *ast.SelectorExpr, *ast.IndexExpr:
		return m.reference(expr)
	}
	return expr
}

// reference marks each field of a struct that a section takes from elsewhere.
func (m orderMarker) reference(expr ast.Expr) ast.Expr {
	if !m.inSection {
		return expr
	}
	const key = "declaredKey"
	m.loops = append(slices.Clip(m.loops), loop{expr.Pos().Offset(), key})
	each := &ast.Comprehension{
		Clauses: []ast.Clause{&ast.ForClause{Key: ast.NewIdent(key), Value: ast.NewIdent("_"), Source: expr}},
		Value:   ast.NewStruct(m.mark(site{at: spanOf(expr), indirect: true}, ast.NewIdent(key))),
	}
	return ast.NewBinExpr(token.AND, expr, ast.NewStruct(markerField(each)))
}

func (m orderMarker) comprehension(c *ast.Comprehension) {
	var clauses []ast.Clause
	for _, clause := range c.Clauses {
		clauses = append(clauses, clause)
		each, ok := clause.(*ast.ForClause)
		if !ok {
			continue
		}
		index := ast.NewIdent("declaredIn" + strconv.Itoa(len(m.loops)))
		if each.Key == nil || each.Key.Name == "_" {
			each.Key = index
		} else {
			// An inner loop may reuse the designer's name.
			clauses = append(clauses, &ast.ForClause{Value: index, Source: ast.NewList(ast.NewIdent(each.Key.Name))})
		}
		m.loops = append(slices.Clip(m.loops), loop{each.Pos().Offset(), index.Name})
	}
	c.Clauses, c.Value = clauses, m.expr(c.Value)
}

func markerField(mark ast.Decl) *ast.Field {
	return &ast.Field{Label: ast.NewIdent(orderField), Value: &ast.StructLit{Elts: []ast.Decl{mark}}}
}

// mark records a site, and returns the field that says which label it declares in each round.
func (m orderMarker) mark(s site, label ast.Expr) *ast.Field {
	s.loops = m.loops
	m.sites = append(m.sites, s)
	number := strconv.Itoa(len(m.sites) - 1)
	if len(s.loops) == 0 {
		return &ast.Field{Label: ast.NewString(number), Value: label}
	}
	key, open := &ast.Interpolation{}, `"`+number
	for _, loop := range s.loops {
		// Times 0 is "0" for a place in a list and "" for a key, which may itself look like a number.
		kind := ast.NewBinExpr(token.MUL, ast.NewIdent(loop.index), ast.NewLit(token.INT, "0"))
		key.Elts = append(key.Elts, ast.NewLit(token.STRING, open+`\t\(`), kind, ast.NewLit(token.STRING, `):\(`), ast.NewIdent(loop.index))
		open = ")"
	}
	key.Elts = append(key.Elts, ast.NewLit(token.STRING, `)"`))
	return &ast.Field{Label: key, Value: label}
}

// declaration is one iteration of one site. Its rank holds the offset and the iteration of each loop around it, and then its own offset.
type declaration struct {
	site *site
	rank []int
}

// compare puts an entry whose declaration is unknown last.
func (d declaration) compare(other declaration) int {
	if d.site == nil || other.site == nil {
		return cmp.Compare(min(len(other.rank), 1), min(len(d.rank), 1))
	}
	return cmp.Or(cmp.Compare(d.site.at.File, other.site.at.File), slices.Compare(d.rank, other.rank))
}

// restoreOrder sorts a section's entries by where each is first declared, and places them there.
func (l *loader) restoreOrder(section *Node, root cue.Value) {
	if section == nil || section.Kind != Struct {
		return
	}
	first := l.firstDeclarations(root.LookupPath(cue.MakePath(cue.Str(section.Key))))
	slices.SortStableFunc(section.Children, func(a, b *Node) int { return first[a.Key].compare(first[b.Key]) })
	for _, entry := range section.Children {
		if site := first[entry.Key].site; site != nil && !site.indirect {
			entry.Label = site.at
		}
	}
}

func (l *loader) firstDeclarations(section cue.Value) map[string]declaration {
	first := map[string]declaration{}
	// A comprehension gives the marks in the order in which they were made, which Fields does not.
	marks, _ := l.context.CompileString(`[for mark, id in `+orderField+` {"\(id)\n\(mark)"}]`,
		cue.Scope(section), cue.ImportPath(l.packageID)).List()
	rounds := map[string]int{}
	for marks.Next() {
		text, _ := marks.Value().String()
		id, mark, _ := strings.Cut(text, "\n")
		if d, ok := l.declarationOf(strings.Split(mark, "\t"), rounds); ok && d.compare(first[id]) < 0 {
			first[id] = d
		}
	}
	return first
}

// declarationOf reads a mark. Rounds numbers the keys of loops over structs as they are first seen.
func (l *loader) declarationOf(mark []string, rounds map[string]int) (declaration, bool) {
	number, err := strconv.Atoi(mark[0])
	if err != nil || number < 0 || number >= len(l.sites) || len(mark) <= len(l.sites[number].loops) {
		return declaration{}, false
	}
	d := declaration{site: &l.sites[number]}
	loops, name := d.site.loops, d.site.at.File
	if d.site.indirect {
		// Among themselves, such entries stay in CUE's order.
		loops = loops[:len(loops)-1]
	}
	for i, loop := range loops {
		name += "\t" + strconv.Itoa(loop.offset) + "\t" + mark[i+1]
		round, err := strconv.Atoi(strings.TrimPrefix(mark[i+1], "0:"))
		if err != nil {
			if _, seen := rounds[name]; !seen {
				rounds[name] = len(rounds)
			}
			round = rounds[name]
		}
		d.rank = append(d.rank, loop.offset, round)
	}
	d.rank = append(d.rank, d.site.at.Start)
	return d, true
}
