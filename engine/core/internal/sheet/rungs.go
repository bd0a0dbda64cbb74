package sheet

import (
	"slices"
	"sort"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// rung is a constant with which a derived cell compares an input. The cell stays
// fresh until the input reaches it, so a level is not worked out anew for each point of experience.
type rung struct {
	at     decimal.Decimal
	reader Cell
}

// ComparesWithConstants reports whether e only compares one cell with constants, as `coin >= 5` or a table does.
func ComparesWithConstants(e *formula.Expr) bool {
	return (e.Op == formula.Lookup || e.Op.Compares() && e.Args[1].Op == formula.Number) && e.Args[0].Op == formula.Read
}

// Constants visits those of such a formula.
func Constants(e *formula.Expr, visit func(decimal.Decimal)) {
	if e.Op != formula.Lookup {
		visit(e.Args[1].Value)
		return
	}
	for row := range e.Rows() {
		visit(e.Threshold(row))
	}
}

// connect has a change of whatever a part of a derived cell's formula reads reach that cell.
func (l *Layout) connect(reader Cell, e *formula.Expr) {
	switch {
	case e.Op == formula.Read:
		n := &l.nodes[CellOf(e)]
		n.dependents = appendOnce(n.dependents, reader)
	case ComparesWithConstants(e) && l.Formula(CellOf(e.Args[0])) == nil:
		Constants(e, func(at decimal.Decimal) { l.addRung(CellOf(e.Args[0]), rung{at, reader}) })
	default:
		for _, arg := range e.Args {
			l.connect(reader, arg)
		}
	}
}

func (l *Layout) addRung(input Cell, r rung) {
	n := &l.nodes[input]
	if len(n.rungs) == 0 {
		n.ladder = l.ladders
		l.ladders++
	}
	n.rungs = slices.Insert(n.rungs, sort.Search(len(n.rungs), func(i int) bool { return r.at.Less(n.rungs[i].at) }), r)
}

// climb makes stale the cells with a rung between two values of an input, both included.
func (s *Sheet) climb(n *node, from, to decimal.Decimal) {
	if s.searchStarts == nil {
		s.searchStarts = make([]int32, s.layout.ladders)
	}
	low, high := from, to
	if to.Less(from) {
		low, high = to, from
	}
	// The search starts where the last one on this ladder ended.
	rungs, i := n.rungs, int(s.searchStarts[n.ladder])
	for i > 0 && !rungs[i-1].at.Less(low) {
		i--
	}
	for i < len(rungs) && rungs[i].at.Less(low) {
		i++
	}
	s.searchStarts[n.ladder] = int32(i)
	for ; i < len(rungs) && !high.Less(rungs[i].at); i++ {
		if reader := rungs[i].reader; s.values.status(reader) != stale {
			s.spoil(reader)
		}
	}
}
