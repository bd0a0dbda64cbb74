package orbit

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

var zero = formula.Constant(decimal.Zero)

// input is the range that a cell had in the lap that was played, shifted by its drift for each later lap.
func (p *proof) input(c sheet.Cell) curve.Curve {
	s, drift := p.spanOf(c), p.drift(c)
	return curve.Between(s.low, s.high).Add(curve.Line(drift.Mul(decimal.FromInt(p.first)), drift))
}

// follow bounds a formula in each lap. One that does not drift has the same value at the same point of every lap.
func (p *proof) follow(e *rules.Expr) curve.Curve {
	switch {
	case !p.reach.Touches(e):
		return curve.Const(e.Eval(p.sheet))
	case e.Op == formula.Read:
		return p.read(sheet.CellOf(e))
	case e.Op.Compares():
		return p.compare(e, e.Op, e.Args[0], e.Args[1])
	}
	switch e.Op {
	case formula.Not:
		return p.compare(e, formula.Equal, e.Args[0], zero)
	case formula.And, formula.Or:
		return p.join(e)
	case formula.If:
		return p.choose(e, p.truth(e.Args[0]), e.Args[1], e.Args[2])
	case formula.Min:
		return p.choose(e, p.compare(e, formula.LessEqual, e.Args[0], e.Args[1]), e.Args[0], e.Args[1])
	case formula.Max:
		return p.choose(e, p.compare(e, formula.GreaterEqual, e.Args[0], e.Args[1]), e.Args[0], e.Args[1])
	case formula.Lookup:
		return p.lookUp(e)
	default:
		return p.calculate(e)
	}
}

func (p *proof) read(cell sheet.Cell) curve.Curve {
	c, ok := p.known[cell]
	if derivation := p.game.Layout.Formula(cell); !ok && derivation != nil {
		c = p.follow(derivation)
	} else if !ok {
		c = p.input(cell)
	}
	p.known[cell] = c
	return c
}

func (p *proof) calculate(e *rules.Expr) curve.Curve {
	var b curve.Curve
	a := p.follow(e.Args[0])
	if len(e.Args) > 1 {
		b = p.follow(e.Args[1])
	}
	divisor, still := b.Still()
	if rest, _ := a.Drift().Mod(divisor); e.Op == formula.Mod && still && rest.IsZero() && a.DriftsEvenly() {
		return curve.Between(decimal.Zero, divisor)
	}
	result := curve.Calculate(e.Op, a, b, false)
	// A whole number that has not changed in this lap may stay for many.
	if first := result.Bounds(0, 0); result.Drifts() && !first.MayFault && first.Lo == first.Hi {
		p.guard(result.Sub(curve.Const(first.Lo)), false)
		p.guard(curve.Const(first.Lo).Sub(result), false)
		return curve.Const(first.Lo)
	}
	return result
}

// truth is 0, 1, or a range that holds both. In the last case, the condition goes the same way in every lap.
func (p *proof) truth(e *rules.Expr) curve.Curve { return p.compare(e, formula.NotEqual, e, zero) }

func (p *proof) compare(blamed *rules.Expr, op formula.Op, left, right *rules.Expr) curve.Curve {
	difference := p.follow(left).Sub(p.follow(right))
	first := difference.Bounds(0, 0)
	low, _ := op.Apply(first.Lo, decimal.Zero)
	high, _ := op.Apply(first.Hi, decimal.Zero)
	onTie, _ := op.Apply(decimal.Zero, decimal.Zero)
	decided := !first.MayFault && low == high && (onTie == low || first.Lo.Sign()*first.Hi.Sign() > 0)
	switch {
	case !decided && difference.Drifts():
		p.fail(blamed)
		return either()
	case !decided:
		return either()
	case !difference.Drifts():
	case first.Lo.Sign() >= 0 && first.Hi.Sign() > 0:
		p.guard(difference, onTie != low)
	case first.Lo.Sign() < 0 && first.Hi.Sign() <= 0:
		p.guard(difference.Neg(), onTie != low)
	default:
		p.fail(blamed)
	}
	return curve.Const(low)
}

func (p *proof) join(e *rules.Expr) curve.Curve {
	deciding, undecided := formula.Truth(e.Op == formula.Or), false
	for _, arg := range e.Args {
		truth, still := p.truth(arg).Still()
		if still && truth == deciding {
			return curve.Const(deciding)
		}
		undecided = undecided || !still
	}
	if undecided {
		return either()
	}
	return curve.Const(decimal.One.Sub(deciding))
}

func (p *proof) choose(e *rules.Expr, condition curve.Curve, yes, no *rules.Expr) curve.Curve {
	if truth, still := condition.Still(); still && truth.IsZero() {
		return p.follow(no)
	} else if still {
		return p.follow(yes)
	}
	a, b := p.follow(yes), p.follow(no)
	first, second := a.Bounds(0, 0), b.Bounds(0, 0)
	if a.Drifts() || b.Drifts() || first.MayFault || second.MayFault {
		p.fail(e)
	}
	return curve.Between(decimal.Min(first.Lo, second.Lo), decimal.Max(first.Hi, second.Hi))
}

func (p *proof) lookUp(steps *rules.Expr) curve.Curve {
	x := p.follow(steps.Args[0])
	first := x.Bounds(0, 0)
	from, to := steps.Row(first.Lo), steps.Row(first.Hi)
	if first.MayFault || x.Drifts() && from != to {
		p.fail(steps)
	}
	if x.Drifts() && from >= 0 {
		p.guard(x.Sub(curve.Const(steps.Threshold(from))), false)
	}
	if x.Drifts() && to+1 < steps.Rows() {
		p.guard(curve.Const(steps.Threshold(to+1)).Sub(x), true)
	}
	low, high := steps.Result(from), steps.Result(from)
	for row := from; row <= to; row++ {
		low, high = decimal.Min(low, steps.Result(row)), decimal.Max(high, steps.Result(row))
	}
	return curve.Between(low, high)
}

// either is a new term each time, so that two undecided conditions never cancel.
func either() curve.Curve { return curve.Between(decimal.Zero, decimal.One) }
