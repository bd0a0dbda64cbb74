// Package trace turns a formula into a curve, given the curves of the inputs that move.
// Unlike a forecast it supposes nothing: a formula keeps all of its branches.
package trace

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Tracer knows the curves of some cells, and works out the rest.
type Tracer struct {
	layout *sheet.Layout
	sheet  *sheet.Sheet
	moving sheet.Reach
	known  map[sheet.Cell]curve.Curve
}

// New returns a tracer, given the curves of some inputs that are in moving. It keeps the
// map and adds to it. The other inputs stay as the sheet has them.
func New(layout *sheet.Layout, s *sheet.Sheet, moving sheet.Reach, inputs map[sheet.Cell]curve.Curve) Tracer {
	return Tracer{layout, s, moving, inputs}
}

// Trace returns the curve of a formula. It causes no fault.
func (t Tracer) Trace(e *rules.Expr) curve.Curve {
	defer t.sheet.TakeFault()
	return t.trace(e)
}

func (t Tracer) trace(e *rules.Expr) curve.Curve {
	switch {
	case !t.moving.Touches(e):
		return curve.Const(t.sheet.Eval(e))
	case e.Op == formula.Read:
		return t.read(sheet.CellOf(e))
	case e.Op == formula.Lookup:
		return lookUp(e, t.trace(e.Args[0]), -1, e.Rows()-1)
	}
	var args [3]curve.Curve
	for i, arg := range e.Args {
		args[i] = t.trace(arg)
	}
	return combine(e.Op, args[0], args[1], args[2])
}

func (t Tracer) read(cell sheet.Cell) curve.Curve {
	c, ok := t.known[cell]
	if derivation := t.layout.Formula(cell); !ok && derivation != nil {
		c = t.trace(derivation)
		t.known[cell] = c
	} else if !ok {
		c = curve.Const(t.sheet.Get(cell))
	}
	return c
}

func combine(op formula.Op, a, b, c curve.Curve) curve.Curve {
	no, yes := curve.Curve{}, curve.Const(decimal.One)
	choose := func(test, then, otherwise curve.Curve) curve.Curve { return curve.BySign(test, then, otherwise, then) }
	switch {
	case op.Compares():
		at := func(difference decimal.Decimal) curve.Curve {
			truth, _ := op.Apply(difference, decimal.Zero)
			return curve.Const(truth)
		}
		return curve.BySign(a.Sub(b), at(decimal.One.Neg()), at(decimal.Zero), at(decimal.One))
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

// lookUp is what a Lookup node gives for an x that falls in one of the rows from first to last.
func lookUp(steps *rules.Expr, x curve.Curve, first, last int) curve.Curve {
	if first == last {
		return curve.Const(steps.Result(first))
	}
	if value, still := x.Still(); still {
		return curve.Const(steps.Result(steps.Row(value)))
	}
	middle := first + (last-first+1)/2
	upper := lookUp(steps, x, middle, last)
	return curve.BySign(x.Sub(curve.Const(steps.Threshold(middle))), lookUp(steps, x, first, middle-1), upper, upper)
}
