// Package sheet keeps a player's numbers as a spreadsheet does. Inputs are
// state, derived cells are formulas over other cells, and a change costs only
// what it touches.
package sheet

import (
	"slices"

	"example.com/tickless/internal/rules/formula"
)

// Cell is a number that can be read. Cell 0 is always 0.
type Cell int32

// Input is the right to write a cell. The zero Input stands for none.
type Input struct{ cell Cell }

// Cell returns the cell that in writes.
func (in Input) Cell() Cell { return in.cell }

// Exists reports whether in is a cell of its own.
func (in Input) Exists() bool { return in.cell != 0 }

// Expr returns a formula that reads the input.
func (in Input) Expr() *formula.Expr { return in.cell.Expr() }

// Expr returns a formula that reads the cell.
func (c Cell) Expr() *formula.Expr {
	return &formula.Expr{Op: formula.Read, Reading: formula.Reading{Index: int(c)}}
}

// CellOf returns the cell that a Read node reads.
func CellOf(read *formula.Expr) Cell { return Cell(read.Reading.Index) }

// Layout is the shape that the sheets of all of a game's players share.
type Layout struct {
	nodes []node
	// A new sheet starts with these cells stale, and these alarms raised.
	derived []Cell
	alarms  Bits
	// ladders counts the inputs that have rungs.
	ladders int
	// slotted is how many cells have a slot in Values, or 0 if all do.
	slotted int
}

type node struct {
	// heeded says that there is any of the next three.
	heeded bool
	// A change of the cell raises its alarms and makes its dependents stale. Its other readers wait on rungs, in rising order.
	alarms     []int
	dependents []Cell
	rungs      []rung
	ladder     int

	formula *formula.Expr // nil for an input
	absorbs bool
	readers []Cell
	// mentions counts the reads of it in derived cells.
	mentions int
}

// NewLayout returns a layout that holds only cell 0.
func NewLayout() *Layout { return &Layout{nodes: make([]node, 1)} }

// Size is the number of cells.
func (l *Layout) Size() int { return len(l.nodes) }

// Formula returns what a cell is derived from, or nil for an input.
func (l *Layout) Formula(c Cell) *formula.Expr { return l.nodes[c].formula }

// Shared reports whether derived cells read a cell more than once between them.
func (l *Layout) Shared(c Cell) bool { return l.nodes[c].mentions > 1 }

// Input adds a cell of state.
func (l *Layout) Input() Input { return Input{l.add(node{})} }

// RestIsRare says that only inputs will be added from here on, and that nearly all of them are 0 nearly always. They take memory only while they are not.
func (l *Layout) RestIsRare() { l.slotted = len(l.nodes) }

// Derive adds a cell that caches e. A fault in it is the own fault of whoever reads it.
func (l *Layout) Derive(e *formula.Expr) Cell { return l.add(node{formula: e}) }

// Absorb is Derive for a cell whose faults are nobody's own.
func (l *Layout) Absorb(e *formula.Expr) Cell { return l.add(node{formula: e, absorbs: true}) }

func (l *Layout) add(n node) Cell {
	cell := Cell(len(l.nodes))
	l.nodes = append(l.nodes, n)
	if n.formula != nil {
		l.derived = append(l.derived, cell)
		Reads(n.formula, func(read Cell) {
			l.nodes[read].readers = appendOnce(l.nodes[read].readers, cell)
			l.nodes[read].mentions++
			l.nodes[read].heeded = true
		})
		l.connect(cell, n.formula)
	}
	return cell
}

// Watch raises an alarm in Sheet.Alarms whenever the cell may have changed.
func (l *Layout) Watch(c Cell, alarm int) {
	l.nodes[c].alarms, l.nodes[c].heeded = appendOnce(l.nodes[c].alarms, alarm), true
	for len(l.alarms)*64 <= alarm {
		l.alarms = append(l.alarms, 0)
	}
	l.alarms.Add(alarm)
}

func appendOnce[T comparable](list []T, value T) []T {
	if len(list) > 0 && list[len(list)-1] == value {
		return list
	}
	return append(list, value)
}

// Reads visits each cell that e names.
func Reads(e *formula.Expr, visit func(Cell)) {
	e.Walk(func(node *formula.Expr) {
		if node.Op == formula.Read {
			visit(CellOf(node))
		}
	})
}

// Reach is a set of cells together with all that is derived from them.
type Reach struct{ cells Bits }

// Downstream returns what a change of the given cells can reach.
func (l *Layout) Downstream(changed ...Cell) Reach {
	reach := Reach{NewBits(len(l.nodes))}
	l.spread(reach, changed)
	return reach
}

// Everything returns the Reach that has every cell.
func (l *Layout) Everything() Reach {
	return Reach{slices.Repeat(Bits{^uint64(0)}, len(NewBits(len(l.nodes))))}
}

func (l *Layout) spread(reach Reach, cells []Cell) {
	for _, c := range cells {
		if c != 0 && !reach.Has(c) {
			reach.cells.Add(int(c))
			l.spread(reach, l.nodes[c].readers)
		}
	}
}

// Has reports whether the cell is reached.
func (r Reach) Has(c Cell) bool { return r.cells.Has(int(c)) }

// Touches reports whether a formula reads a reached cell. A nil one does not.
func (r Reach) Touches(e *formula.Expr) bool {
	switch {
	case e == nil:
		return false
	case e.Op == formula.Read:
		return r.Has(CellOf(e))
	}
	for _, arg := range e.Args {
		if arg.Op == formula.Read && r.Has(CellOf(arg)) || len(arg.Args) > 0 && r.Touches(arg) {
			return true
		}
	}
	return false
}

// TouchesAny is Touches for a list.
func (r Reach) TouchesAny(formulas ...*formula.Expr) bool {
	return slices.ContainsFunc(formulas, r.Touches)
}
