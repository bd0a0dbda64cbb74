package forecast

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

// Tracer turns formulas into curves for an onlooker. Unlike a lens it adds no
// guard, and so leaves the forecast as it is: a formula keeps all of its branches.
type Tracer struct {
	game  *rules.Game
	sheet *sheet.Sheet
	known map[sheet.Cell]curve.Curve
}

// Tracer returns one whose curves hold up to the event. The sheet shows any tick before that.
func (f *Forecast) Tracer(game *rules.Game, s *sheet.Sheet) Tracer {
	t := Tracer{game, s, map[sheet.Cell]curve.Curve{game.Time.Cell(): f.time.Detached()}}
	for i := range f.accounts {
		a := &f.accounts[i]
		t.known[a.Balance()], t.known[a.Earned()] = a.balance.Detached(), a.earned.Detached()
	}
	for _, c := range f.counters {
		t.known[c.Cell()] = c.curve.Detached()
	}
	return t
}

// Trace returns the curve of a formula.
func (t Tracer) Trace(e *rules.Expr) curve.Curve {
	switch {
	case !t.game.Drifting.Touches(e):
		return curve.Const(e.Eval(t.sheet))
	case e.Op == formula.Read:
		return t.read(sheet.CellOf(e))
	case e.Op == formula.Table:
		return lookUp(e, t.Trace(e.Args[0]), -1, e.Rows()-1)
	}
	var args [3]curve.Curve
	for i, arg := range e.Args {
		args[i] = t.Trace(arg)
	}
	return combine(e.Op, args[0], args[1], args[2])
}

func (t Tracer) read(cell sheet.Cell) curve.Curve {
	c, ok := t.known[cell]
	if derivation := t.game.Layout.Formula(cell); !ok && derivation != nil {
		c = t.Trace(derivation)
		t.known[cell] = c
	} else if !ok {
		c = curve.Const(t.sheet.Get(cell))
	}
	return c
}

func combine(op formula.Op, a, b, c curve.Curve) curve.Curve {
	no, yes := curve.Curve{}, curve.Const(decimal.One)
	choose := func(test, then, otherwise curve.Curve) curve.Curve { return curve.Fork(test, then, otherwise, then) }
	switch {
	case op.Compares():
		at := func(lead decimal.Decimal) curve.Curve {
			truth, _ := op.Apply(lead, decimal.Zero)
			return curve.Const(truth)
		}
		return curve.Fork(a.Sub(b), at(decimal.One.Neg()), at(decimal.Zero), at(decimal.One))
	case op == formula.If:
		return choose(a, b, c)
	case op == formula.Not:
		return choose(a, no, yes)
	case op == formula.And:
		return choose(a, choose(b, yes, no), no)
	case op == formula.Or:
		return choose(a, yes, choose(b, yes, no))
	default:
		return curve.Calculate(op, a, b, false)
	}
}

// lookUp is what a table gives for an x that falls in one of the rows from first to last.
func lookUp(table *rules.Expr, x curve.Curve, first, last int) curve.Curve {
	if first == last {
		return curve.Const(table.Result(first))
	}
	middle := first + (last-first+1)/2
	upper := lookUp(table, x, middle, last)
	return curve.Fork(x.Sub(curve.Const(table.Threshold(middle))), lookUp(table, x, first, middle-1), upper, upper)
}
