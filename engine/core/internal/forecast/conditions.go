package forecast

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

var (
	zero = formula.Constant(decimal.Zero)
	half = decimal.New(5, -1)
)

type waitingGuard struct {
	*lens
	piece *rules.Expr
	entry int
}

// atMost guards that a stays at or below b, and below that it stays under b.
func (l *lens) atMost(a, b curve.Curve) { l.order(a, b, false) }

func (l *lens) below(a, b curve.Curve) { l.order(a, b, true) }

func (l *lens) order(a, b curve.Curve, strict bool) {
	l.p.guard(guard{Guard: curve.Guard{Curve: b.Sub(a), Strict: strict, First: l.first, Every: l.every}})
}

// keep guards that a condition stays as true, or as false, as it is.
func (l *lens) keep(e *rules.Expr) {
	switch {
	case !l.p.game.Drifting.Touches(e):
	case e.Op == formula.Not:
		l.keep(e.Args[0])
	case e.Op == formula.And || e.Op == formula.Or:
		if !l.keepDeciding(e.Args, e.Op == formula.Or) {
			l.keep(e.Args[0])
			l.keep(e.Args[1])
		}
	case e.Op == formula.If:
		l.keep(e.Args[0])
		l.keep(l.p.branch(e))
	case e.Op.Compares():
		l.keepOrder(e.Op, e.Args[0], e.Args[1])
	case e.Op == formula.Read && l.p.game.Layout.Formula(sheet.CellOf(e)) != nil:
		l.keepCell(sheet.CellOf(e))
	default:
		l.keepOrder(formula.NotEqual, e, zero)
	}
}

func (l *lens) keepCell(cell sheet.Cell) {
	if l.p.game.Layout.Shared(cell) {
		if _, kept := l.known[sight{cell, tested}]; kept {
			return
		}
		l.remember(sight{cell, tested}, curve.Curve{})
	}
	l.keep(l.p.game.Layout.Formula(cell))
}

// keepDeciding finds one condition with the truth that decides them all, and keeps it so.
// One that cannot change is best, for it needs no guard.
func (l *lens) keepDeciding(conditions []*rules.Expr, truth bool) (found bool) {
	var deciding *rules.Expr
	for _, e := range conditions {
		switch drifts := l.p.game.Drifting.Touches(e); {
		case drifts && deciding != nil || l.p.holds(e) != truth:
		case !drifts:
			return true
		default:
			deciding = e
		}
	}
	if deciding != nil {
		l.keep(deciding)
	}
	return deciding != nil
}

func (l *lens) keepOrder(op formula.Op, left, right *rules.Expr) {
	if op == formula.Greater || op == formula.LessEqual {
		op, left, right = formula.Less, right, left
	}
	a, b := l.follow(left, compared), l.follow(right, compared)
	switch order := l.p.now(left).Cmp(l.p.now(right)); {
	case order < 0:
		l.below(a, b)
	case op == formula.Less || op == formula.GreaterEqual:
		l.atMost(b, a)
	case order > 0:
		l.below(b, a)
	default:
		l.atMost(a, b)
		l.atMost(b, a)
	}
}

// keepPiece guards that e keeps the form that lens.piece gives it.
func (l *lens) keepPiece(e *rules.Expr) {
	if l.p.solving > 0 {
		l.p.waiting = append(l.p.waiting, waitingGuard{l, e, l.p.blamed})
		return
	}
	switch e.Op {
	case formula.If:
		l.keep(e.Args[0])
	case formula.Min:
		chosen, other := l.p.extreme(e)
		l.keepOrder(formula.LessEqual, chosen, other)
	case formula.Max:
		chosen, other := l.p.extreme(e)
		l.keepOrder(formula.GreaterEqual, chosen, other)
	case formula.Abs:
		l.keepOrder(formula.Less, e.Args[0], zero)
	case formula.Lookup:
		l.keepRow(e)
	case formula.Mod:
		l.keepWraps(e)
	case formula.Floor, formula.Ceil, formula.Round:
		l.keepWhole(e)
	default:
		l.keep(e)
	}
}

func (l *lens) keepRow(table *rules.Expr) {
	x, row := l.follow(table.Args[0], compared), table.Row(l.p.now(table.Args[0]))
	if row >= 0 {
		l.atMost(curve.Const(table.Threshold(row)), x)
	}
	if row+1 < table.Rows() {
		l.below(x, curve.Const(table.Threshold(row+1)))
	}
}

func (l *lens) keepWraps(mod *rules.Expr) {
	l.keep(mod.Args[1])
	divisor := l.p.now(mod.Args[1])
	rest, b := l.piece(mod, compared), l.follow(mod.Args[1], compared)
	if divisor.Sign() < 0 {
		rest, b = rest.Neg(), b.Neg()
	}
	if !divisor.IsZero() {
		l.atMost(curve.Curve{}, rest)
		l.below(rest, b)
	}
}

func (l *lens) keepWhole(e *rules.Expr) {
	x, whole := l.follow(e.Args[0], compared), l.p.now(e)
	if _, still := x.Still(); still {
		return
	}
	if l.p.roundsNothing(e) {
		l.atMost(curve.Const(vast), x)
		return
	}
	switch e.Op {
	case formula.Floor:
		l.atMost(curve.Const(whole), x)
		l.below(x, curve.Const(whole.Add(decimal.One)))
	case formula.Ceil:
		l.below(curve.Const(whole.Sub(decimal.One)), x)
		l.atMost(x, curve.Const(whole))
	default: // A half goes away from zero.
		l.order(curve.Const(whole.Sub(half)), x, whole.Sign() <= 0)
		l.order(x, curve.Const(whole.Add(half)), whole.Sign() >= 0)
	}
}
