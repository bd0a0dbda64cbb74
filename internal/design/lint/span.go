package lint

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// span holds every number that something can come to, and perhaps more.
type span struct{ low, high decimal.Decimal }

var (
	anything    = span{decimal.Largest.Neg(), decimal.Largest}
	notNegative = span{high: decimal.Largest}
	eitherWay   = span{high: decimal.One}
)

func exactly(x decimal.Decimal) span { return span{x, x} }

func (s span) join(t span) span { return span{decimal.Min(s.low, t.low), decimal.Max(s.high, t.high)} }

func (s span) mayHold() bool { return s != span{} }

func (s span) mayFail() bool { return s.low.Sign() <= 0 && s.high.Sign() >= 0 }

// bounded is false for an end that stands for "no limit", or that was worked out from one.
func bounded(end decimal.Decimal) bool { return end.Magnitude() < 1e12 }

func truth(mayHold, mayFail bool) span { return span{formula.Truth(!mayFail), formula.Truth(mayHold)} }

// spanOf evaluates a formula on spans.
func spanOf(e *formula.Expr, read func(formula.Reading) span) span {
	switch {
	case e.Op == formula.Number:
		return exactly(e.Value)
	case e.Op == formula.Read:
		return read(e.Reading)
	case len(e.Args) == 1:
		return operate(e.Op, spanOf(e.Args[0], read), span{})
	case e.Op != formula.If:
		return operate(e.Op, spanOf(e.Args[0], read), spanOf(e.Args[1], read))
	}
	switch test := spanOf(e.Args[0], read); {
	case !test.mayFail():
		return spanOf(e.Args[1], read)
	case !test.mayHold():
		return spanOf(e.Args[2], read)
	default:
		return spanOf(e.Args[1], read).join(spanOf(e.Args[2], read))
	}
}

func operate(op formula.Op, x, y span) span {
	if x.low == x.high && y.low == y.high && op != formula.And && op != formula.Or {
		result, _ := op.Apply(x.low, y.low)
		return exactly(result)
	}
	switch op {
	case formula.Not:
		return truth(x.mayFail(), x.mayHold())
	case formula.And:
		return truth(x.mayHold() && y.mayHold(), x.mayFail() || y.mayFail())
	case formula.Or:
		return truth(x.mayHold() || y.mayHold(), x.mayFail() && y.mayFail())
	case formula.Equal:
		return truth(!x.high.Less(y.low) && !y.high.Less(x.low), true)
	case formula.NotEqual:
		return eitherWay
	case formula.Abs:
		return span{high: decimal.Max(x.low.Abs(), x.high.Abs())}
	}
	if !monotone(op, x, y) {
		return anything
	}
	return corners(op, x, y)
}

// monotone reports whether an operation has its extremes at the ends of its arguments' spans.
func monotone(op formula.Op, x, y span) bool {
	switch op {
	case formula.Div:
		return !y.mayFail()
	case formula.Pow:
		return x.low.Sign() > 0 || x.low.IsZero() && y.low.Sign() >= 0
	case formula.Ln, formula.Log10:
		return x.low.Sign() > 0
	default:
		return op != formula.Mod
	}
}

func corners(op formula.Op, x, y span) span {
	corner := func(a, b decimal.Decimal) span {
		result, _ := op.Apply(a, b)
		return exactly(result)
	}
	s := corner(x.low, y.low).join(corner(x.high, y.low))
	if y.low != y.high {
		s = s.join(corner(x.low, y.high)).join(corner(x.high, y.high))
	}
	return s
}
