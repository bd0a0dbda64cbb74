package registry

import (
	"slices"
	"strings"

	"example.com/tickless/internal/rules/formula"
)

// dependency is a node in the graph of what must be worked out before what.
// It is a formula, the output of an entry (a value's number, or the effects on
// a generator), or the rate of a quantity. All else that a formula reads is state.
type dependency struct {
	needs []need
	// Only a formula has a path, a place among the game's formulas, and a height of its own.
	path         Path
	rank, height int

	visited bool
	// onStack is the node's place on the stack, counted from 1.
	onStack int
	depth   int
}

type need struct {
	on *dependency
	// reading is the part of a formula that makes the need.
	reading *formula.Expr
}

type dependencies struct {
	*linker
	outputs, rates []dependency
	formulas       map[*Formula]*dependency
	stack          []frame
}

type frame struct {
	node *dependency
	via  need
	// reported is the highest place on the stack, up to this one, that is in a circle already shown.
	reported int
}

func (l *linker) checkCircles() {
	d := dependencies{
		linker:   l,
		outputs:  make([]dependency, len(l.Entries)),
		rates:    make([]dependency, len(l.Entries)),
		formulas: map[*Formula]*dependency{},
	}
	var all []*dependency
	for path, f := range l.Formulas() {
		node := &dependency{path: path, rank: len(all)}
		if f.Expr != nil {
			node.height = d.connectReadings(node, f.Expr)
		}
		d.formulas[f], all = node, append(all, node)
	}
	for i := range l.Entries {
		d.connectEntry(i)
	}
	for _, node := range all {
		if d.visit(node); node.depth > MaxDepth {
			l.Report(node.path, "reads values through a chain over %d operations deep", MaxDepth)
			return
		}
	}
}

// connectReadings records what a formula needs, and returns its height.
func (d *dependencies) connectReadings(node *dependency, e *formula.Expr) int {
	switch r := e.Reading; {
	case e.Op != formula.Read || r.Index == unresolved:
	case r.Measure == formula.Rate:
		node.needs = append(node.needs, need{&d.rates[r.Index], e})
	case r.Measure == formula.Own && d.Entries[r.Index].Kind == Value:
		node.needs = append(node.needs, need{&d.outputs[r.Index], e})
	}
	height := 0
	for _, arg := range e.Args {
		height = max(height, d.connectReadings(node, arg))
	}
	return height + 1
}

func (d *dependencies) connectEntry(index int) {
	e := &d.Entries[index]
	d.outputs[index].add(d.formulas[e.Formula])
	for _, product := range e.Produces {
		if product.Of.Index != unresolved {
			d.rates[product.Of.Index].add(d.formulas[product.Formula], &d.outputs[index])
		}
	}
	for _, effect := range e.Effects {
		for _, target := range effect.On {
			if target.Aspect == Output && target.Entry.Index != unresolved {
				d.outputs[target.Entry.Index].add(d.formulas[effect.Add], d.formulas[effect.Mul])
			}
		}
	}
}

func (node *dependency) add(others ...*dependency) {
	for _, other := range others {
		if other != nil {
			node.needs = append(node.needs, need{on: other})
		}
	}
}

func (d *dependencies) visit(node *dependency) {
	if node.visited {
		return
	}
	top := len(d.stack)
	d.stack = append(d.stack, frame{node: node})
	if top > 0 {
		d.stack[top].reported = d.stack[top-1].reported
	}
	node.visited, node.onStack = true, top+1
	for _, next := range node.needs {
		d.stack[top].via = next
		if next.on.onStack > d.stack[top].reported {
			d.reportCircle(d.stack[next.on.onStack-1:])
		}
		d.visit(next.on)
		node.depth = max(node.depth, next.on.depth)
	}
	node.depth += node.height
	node.onStack, d.stack = 0, d.stack[:top]
}

// reportCircle shows a circle from its first formula on.
func (d *dependencies) reportCircle(circle []frame) {
	var links []frame
	first := 0
	for i := range circle {
		circle[i].reported = circle[i].node.onStack
		if circle[i].via.reading == nil {
			continue
		}
		if links = append(links, circle[i]); circle[i].node.rank < links[first].node.rank {
			first = len(links) - 1
		}
	}
	links = slices.Concat(links[first:], links[:first])
	reading := links[0].via.reading
	shown := []string{links[len(links)-1].via.reading.Reading.String()}
	for _, link := range links {
		shown = append(shown, link.via.reading.Reading.String()+" (read by "+link.node.path.String()+")")
	}
	d.Problems = append(d.Problems, Problem{
		Path: links[0].node.path, Start: reading.Start, End: reading.End,
		Message: "formulas depend on each other in a circle: " + strings.Join(shown, " → "),
	})
}
