package board

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file finds the best scores that come and go between two commands.

// newLookout returns nil for a board whose score cannot peak between two commands.
func newLookout(game *core.Game, b *registry.Leaderboard) *core.Lookout {
	score, when := b.Score.Expr, formula.Constant(decimal.One)
	if b.Lowest {
		score = &formula.Expr{Op: formula.Neg, Args: []*formula.Expr{score}}
	}
	if b.When != nil {
		when = b.When.Expr
	}
	if b.Counts != registry.CountBest || !b.Fleeting && score.NeverFalls() && staysTrue(when) {
		return nil
	}
	return game.NewLookout(score, when)
}

// staysTrue reports whether a condition that holds is sure to go on holding as the things that it reads rise. Those are never negative.
func staysTrue(e *formula.Expr) bool {
	switch e.Op {
	case formula.Number, formula.Read:
		return true
	case formula.And:
		return staysTrue(e.Args[0]) && staysTrue(e.Args[1])
	case formula.Greater, formula.GreaterEqual:
		return e.Args[0].NeverFalls() && e.Args[1].Op == formula.Number
	default:
		return false
	}
}

// higherIsBetter turns a score into a number of which more is better, and back.
func (b *trackedBoard) higherIsBetter(score decimal.Decimal) decimal.Decimal {
	if b.Lowest {
		return score.Neg()
	}
	return score
}

// armLookouts tells each lookout the score that it has to beat, from a moment on.
func (t *Tally) armLookouts(from Millis) {
	t.lookouts = t.lookouts[:0]
	for i := range t.boards {
		b := &t.boards[i]
		if period, open := b.PeriodAt(from); open && b.lookout != nil && t.Project == nil {
			m := t.mark(b, period)
			b.lookout.Best, b.lookout.Scored = b.higherIsBetter(m.Score), m.scored
			t.lookouts = append(t.lookouts, b.lookout)
		}
	}
}

// readLookouts takes in the scores that the lookouts found between two moments, and reports whether there were any.
func (t *Tally) readLookouts(from, to Millis) (sighted bool) {
	for i := range t.boards {
		b := &t.boards[i]
		period, open := b.PeriodAt(from)
		if !open || b.lookout == nil || b.lookout.At == 0 {
			continue
		}
		// The tick at which a period ends belongs to it. A score in a period that was skipped is too old to keep.
		at := max(min(b.lookout.At, to-1), from)
		if seenIn, _ := b.PeriodAt(at); seenIn == period {
			m := t.mark(b, period)
			t.urgent, sighted = t.urgent || !m.scored, true
			m.offer(b, b.higherIsBetter(b.lookout.Best), b.lookout.At)
		}
	}
	return sighted
}
