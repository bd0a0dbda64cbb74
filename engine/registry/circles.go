package registry

import (
	"slices"
	"strings"

	"example.com/tickless/internal/rules/formula"
)

// dependency is a node in the graph of what must be worked out before what.
// It is a formula, a number that is made of formulas, or the effects on one. All else that a formula reads is state.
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
	numbers  map[number]*dependency
	formulas map[*Formula]*dependency
	stack    []frame
}

// number is an aspect of an entry, or a rate, one price or a stat of the foes.
type number struct {
	entry  int
	aspect Aspect
	// measure is formula.Own for the aspect itself.
	measure formula.Measure
	detail  string
}

func (d *dependencies) of(n number) *dependency {
	if d.numbers[n] == nil {
		d.numbers[n] = new(dependency)
	}
	return d.numbers[n]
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
		numbers:  map[number]*dependency{},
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
		d.visit(node)
		if node.depth > MaxDepth {
			l.Report(node.path, "reads values through a chain over %d operations deep", MaxDepth)
			return
		}
	}
}

// connectReadings records what a formula needs, and returns its height.
func (d *dependencies) connectReadings(node *dependency, e *formula.Expr) int {
	if e.Op == formula.Read && e.Reading.Index != unresolved {
		if n, derived := d.read(e.Reading); derived {
			node.needs = append(node.needs, need{d.of(n), e})
		}
	}
	height := 0
	for _, arg := range e.Args {
		height = max(height, d.connectReadings(node, arg))
	}
	return height + 1
}

// read returns the number that a reading is of, unless it reads state.
func (d *dependencies) read(r formula.Reading) (n number, derived bool) {
	switch r.Measure {
	case formula.Own:
		return number{entry: r.Index}, d.Entries[r.Index].Kind == Value
	case formula.Cap:
		return number{entry: r.Index, aspect: Cap}, true
	case formula.Price:
		e := &d.Entries[r.Index]
		return number{r.Index, Cost, r.Measure, e.Cost[e.PriceIn(r.Detail)].Of.ID}, true
	default:
		return number{entry: r.Index, measure: r.Measure, detail: r.Detail}, r.Measure == formula.Rate || r.Measure == formula.Foe
	}
}

func (d *dependencies) connectEntry(index int) {
	e := &d.Entries[index]
	d.connect(number{entry: index}, e.Formula)
	d.connect(number{entry: index, aspect: Cap}, e.Cap)
	for _, product := range e.Produces {
		if product.Of.Index != unresolved {
			d.of(number{entry: product.Of.Index, measure: formula.Rate}).add(d.formulas[product.Formula], d.of(number{entry: index}))
		}
	}
	for _, price := range e.Cost {
		if read := d.numbers[number{index, Cost, formula.Price, price.Of.ID}]; read != nil {
			read.add(d.formulas[price.Base], d.formulas[price.Growth], d.of(number{entry: index, aspect: Cost}))
		}
	}
	for i := 0; e.Form == Foe && i < len(d.stats); i++ {
		d.connect(number{measure: formula.Foe, detail: d.stats[i]}, e.Stat(d.stats[i]))
	}
	for _, effect := range e.Effects {
		for _, target := range effect.On {
			if target.Entry.Index != unresolved {
				d.connect(number{entry: target.Entry.Index, aspect: target.Aspect}, effect.Add, effect.Mul, effect.Pow)
			}
		}
	}
}

func (d *dependencies) connect(n number, formulas ...*Formula) {
	for _, f := range formulas {
		if f != nil {
			d.of(n).add(d.formulas[f])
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
		links = append(links, circle[i])
		if circle[i].node.rank < links[first].node.rank {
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
