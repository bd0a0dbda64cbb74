package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Watch wakes sleepers, such as achievements, when what they read has changed.
// It has a run of the sheet's alarms: one for each ladder, then one for each sleeper.
type Watch struct {
	Ladders []*Ladder
	// These are the first alarm of its ladders, the first of its sleepers, and the first after them.
	First, Sleepers, End int
}

// Ladder holds the constants that sleepers compare one cell with, in rising
// order. A change of the cell wakes only those whose rung it passes.
type Ladder struct {
	Cell  sheet.Cell
	Rungs []Rung
}

// Rung is one comparison on a Ladder.
type Rung struct {
	At      decimal.Decimal
	Test    *Expr
	Sleeper int
}

// watch sets up a Watch from the alarm first on, for sleepers that read the given formulas. Nil ones read nothing.
// Unless it needs every rung, whether an item is held is watched as a plain read.
func (l *lowering) watch(first int, sleepers [][]*Expr, needsRungs bool) Watch {
	w, ladders := Watch{First: first}, map[sheet.Cell]*Ladder{}
	others := make([][]sheet.Cell, len(sleepers))
	for sleeper, formulas := range sleepers {
		eachRead(formulas, func(e *Expr) {
			if e.Op == formula.Read {
				others[sleeper] = append(others[sleeper], sheet.CellOf(e))
				return
			}
			cell := sheet.CellOf(e.Args[0])
			if l.itemAt[cell] && e.Args[1].Value.IsZero() && e.Op == formula.Greater && !needsRungs { // Its ladder would cost each player memory.
				others[sleeper] = append(others[sleeper], cell)
				return
			}
			if ladders[cell] == nil {
				ladders[cell] = &Ladder{Cell: cell}
				w.Ladders = append(w.Ladders, ladders[cell])
			}
			ladders[cell].Rungs = append(ladders[cell].Rungs, Rung{e.Args[1].Value, e, sleeper})
		})
	}
	w.Sleepers = first + len(w.Ladders)
	w.End = w.Sleepers + len(sleepers)
	for i, ladder := range w.Ladders {
		slices.SortStableFunc(ladder.Rungs, compareRungs)
		l.Layout.Watch(ladder.Cell, first+i)
	}
	for sleeper, cells := range others {
		l.Layout.Watch(0, w.Sleepers+sleeper) // One that reads nothing still starts awake.
		for _, cell := range cells {
			l.Layout.Watch(cell, w.Sleepers+sleeper)
		}
	}
	return w
}

// eachRead visits the comparisons that can be rungs, and the reads outside them.
func eachRead(formulas []*Expr, visit func(*Expr)) {
	for _, e := range formulas {
		switch {
		case e == nil:
		case e.Op == formula.Read || isRung(e):
			visit(e)
		default:
			eachRead(e.Args, visit)
		}
	}
}

// compareRungs puts >= before >, as a rising number meets them.
func compareRungs(a, b Rung) int {
	if order := a.At.Cmp(b.At); order != 0 {
		return order
	}
	return formula.Truth(a.Test.Op == formula.Greater).Cmp(formula.Truth(b.Test.Op == formula.Greater))
}

func isRung(e *Expr) bool { return e.Op != formula.Lookup && sheet.ComparesWithConstants(e) }

func (l *lowering) watchAchievements() {
	sleepers := make([][]*Expr, len(l.Achievements))
	for i, a := range l.Achievements {
		sleepers[i] = []*Expr{a.When, a.Won.Expr()}
		a.IsMilestone = isRung(a.When) && (a.When.Op == formula.Greater || a.When.Op == formula.GreaterEqual)
		if !a.IsMilestone && l.Drifting.Touches(a.When) {
			l.Intricate = append(l.Intricate, a)
		}
	}
	l.Winning = l.watch(l.alarms, sleepers, true)
}
