package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

// Ladder holds the constants that achievements compare one cell with, in rising
// order. A change of the cell wakes only those whose rung it passes.
//
// Ladder i has the sheet's alarm i, and the achievements' alarms follow.
type Ladder struct {
	Cell  sheet.Cell
	Rungs []Rung
}

// Rung is one comparison on a Ladder.
type Rung struct {
	At decimal.Decimal
	// Achievement is a place in Game.Achievements.
	Achievement int
	// Wins says that the comparison is the whole condition, and holds from here up.
	Wins bool
	// Strict says that it holds only above At.
	Strict bool
}

// AlarmOf returns the alarm of the achievement at a place in Game.Achievements.
func (g *Game) AlarmOf(achievement int) int { return len(g.Ladders) + achievement }

func (l *lowering) watchAchievements() {
	ladders := map[sheet.Cell]*Ladder{}
	others := make([][]sheet.Cell, len(l.Achievements))
	for i, a := range l.Achievements {
		others[i] = l.climb(ladders, i, a.When, []sheet.Cell{a.Won.Cell()})
		if !isMilestone(a.When) && l.Drifting.Touches(a.When) {
			l.Intricate = append(l.Intricate, a)
		}
	}
	for i, ladder := range l.Ladders {
		slices.SortStableFunc(ladder.Rungs, compareRungs)
		l.Layout.Watch(ladder.Cell, i)
	}
	for i, cells := range others {
		for _, cell := range cells {
			l.Layout.Watch(cell, l.AlarmOf(i))
		}
	}
}

func compareRungs(a, b Rung) int {
	if order := a.At.Cmp(b.At); order != 0 {
		return order
	}
	return formula.Truth(a.Strict).Cmp(formula.Truth(b.Strict))
}

// climb puts the comparisons in e on ladders, and adds what else e reads to others.
func (l *lowering) climb(ladders map[sheet.Cell]*Ladder, achievement int, e *Expr, others []sheet.Cell) []sheet.Cell {
	if e.Op == formula.Read {
		return append(others, sheet.CellOf(e))
	}
	if !isRung(e) {
		for _, arg := range e.Args {
			others = l.climb(ladders, achievement, arg, others)
		}
		return others
	}
	cell := sheet.CellOf(e.Args[0])
	if ladders[cell] == nil {
		ladders[cell] = &Ladder{Cell: cell}
		l.Ladders = append(l.Ladders, ladders[cell])
	}
	wins := e == l.Achievements[achievement].When && isMilestone(e)
	ladders[cell].Rungs = append(ladders[cell].Rungs, Rung{e.Args[1].Value, achievement, wins, e.Op == formula.Greater})
	return others
}

func isRung(e *Expr) bool {
	return e.Op.Compares() && e.Args[0].Op == formula.Read && e.Args[1].Op == formula.Number
}

func isMilestone(e *Expr) bool {
	return isRung(e) && (e.Op == formula.Greater || e.Op == formula.GreaterEqual)
}
