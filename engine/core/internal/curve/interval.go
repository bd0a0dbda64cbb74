package curve

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Interval bounds a curve. If MayFault, the curve may fault, and the bounds mean nothing.
type Interval struct {
	Lo, Hi   decimal.Decimal
	MayFault bool
}

var mayFault = Interval{MayFault: true}

func point(d decimal.Decimal) Interval { return Interval{Lo: d, Hi: d} }

func between(a, b decimal.Decimal) Interval {
	return Interval{Lo: decimal.Min(a, b), Hi: decimal.Max(a, b)}
}

func (i Interval) add(j Interval) Interval {
	return Interval{i.Lo.Add(j.Lo), i.Hi.Add(j.Hi), i.MayFault || j.MayFault}
}

func (i Interval) scale(factor decimal.Decimal) Interval {
	scaled := between(i.Lo.Mul(factor), i.Hi.Mul(factor))
	scaled.MayFault = i.MayFault
	return scaled
}

func (i Interval) hull(j Interval) Interval {
	return Interval{decimal.Min(i.Lo, j.Lo), decimal.Max(i.Hi, j.Hi), i.MayFault || j.MayFault}
}

// intersect combines two bounds on the same thing.
func (i Interval) intersect(j Interval) Interval {
	return Interval{decimal.Max(i.Lo, j.Lo), decimal.Min(i.Hi, j.Hi), i.MayFault || j.MayFault}
}

func (i Interval) width() decimal.Decimal { return i.Hi.Sub(i.Lo) }

// SpansZero reports whether 0 lies within the bounds.
func (i Interval) SpansZero() bool { return i.Lo.Sign() <= 0 && i.Hi.Sign() >= 0 }

// A trending term stays near a polynomial, its trend. Trends can cancel where bounds cannot,
// which shows that a store that is filled and emptied at once stays small.
type trending interface {
	trend() poly
	// deviation bounds the term minus its trend.
	deviation(lo, hi int64) Interval
}

func (c Curve) trend() poly {
	trend := c.poly()
	for _, p := range c.parts() {
		if t, ok := p.term.(trending); ok {
			trend = trend.merge(t.trend().each(p.factor.Mul, heap), decimal.Decimal.Add, heap)
		}
	}
	return trend
}

func (c Curve) deviation(lo, hi int64) Interval {
	var bounds Interval
	for _, p := range c.parts() {
		if t, ok := p.term.(trending); ok {
			bounds = bounds.add(t.deviation(lo, hi).scale(p.factor))
		} else {
			bounds = bounds.add(p.over(lo, hi).scale(p.factor))
		}
	}
	return bounds
}

// Drift is what c gains in the first tick, with its lumps averaged out.
func (c Curve) Drift() decimal.Decimal { return c.trend().coefficient(1) }

// Swing is how far the lumps of c can take it from one extreme to the other, early on.
func (c Curve) Swing() decimal.Decimal { return c.deviation(1, 1<<16).width() }

// boundsByTrend bounds c by its trend, which is cheap and good over long ranges.
func (c Curve) boundsByTrend(trend poly, lo, hi int64) Interval {
	return trend.over(lo, hi).add(c.deviation(lo, hi))
}

// boundsByParts bounds c part by part, which is exact on one tick.
func (c Curve) boundsByParts(lo, hi int64) Interval {
	bounds := c.poly().over(lo, hi)
	for _, p := range c.parts() {
		bounds = bounds.add(p.over(lo, hi).scale(p.factor))
	}
	return bounds
}

// Bounds bounds c on the ticks from lo to hi, both included.
func (c Curve) Bounds(lo, hi int64) Interval {
	if lo == hi || !c.Lumpy() {
		return c.boundsByParts(lo, hi)
	}
	return c.boundsByParts(lo, hi).intersect(c.boundsByTrend(c.trend(), lo, hi))
}

// opaque is an operation on curves that has no simpler form. Only a System can sum it.
type opaque struct {
	traits
	op   formula.Op
	a, b Curve
	memo
}

func apply(op formula.Op, a, b Curve) Curve {
	x, xStill := a.Still()
	y, yStill := b.Still()
	if xStill && yStill {
		result, _ := op.Apply(x, y)
		return Const(result)
	}
	return of(&opaque{traits: a.allTraits().and(b.allTraits()), op: op, a: a, b: b})
}

func (o *opaque) at(n int64) decimal.Decimal {
	var attempt int64
	if o.feedback != nil {
		attempt = o.feedback.attempt
	}
	return o.recall(n, attempt, func(n int64) decimal.Decimal {
		result, _ := o.op.Apply(o.a.At(n), o.b.At(n))
		return result
	})
}

func (o *opaque) over(lo, hi int64) Interval {
	a, b := o.a.Bounds(lo, hi), o.b.Bounds(lo, hi)
	switch {
	case a.MayFault || b.MayFault:
		return mayFault
	case a.Lo == a.Hi && b.Lo == b.Hi:
		return corners(o.op, a, b)
	case (o.op == formula.Div || o.op == formula.Mod) && b.SpansZero():
		return mayFault
	case o.op == formula.Mod:
		return modOver(a, b)
	case o.op == formula.Pow && a.Lo.Sign() <= 0:
		return powOver(a, b)
	default:
		return corners(o.op, a, b)
	}
}

// neverFalls knows the operations that keep the order of positive numbers.
func (o *opaque) neverFalls() bool {
	if o.lumpy || o.a.Falls() || o.b.Falls() || o.a.At(0).Sign() <= 0 {
		return false
	}
	switch _, still := o.b.Still(); o.op {
	case formula.Sqrt, formula.Cbrt, formula.Exp, formula.Ln, formula.Log10:
		return true
	case formula.Mul:
		return o.b.At(0).Sign() >= 0
	case formula.Pow, formula.Div:
		return still && o.b.At(0).Sign() > 0
	default:
		return false
	}
}

// corners bounds an operation that is monotone in each argument while the other is fixed.
func corners(op formula.Op, a, b Interval) Interval {
	edge := func(y decimal.Decimal) Interval {
		low, lowOK := op.Apply(a.Lo, y)
		high, highOK := op.Apply(a.Hi, y)
		bounds := between(low, high)
		bounds.MayFault = !lowOK || !highOK
		return bounds
	}
	if b.Lo == b.Hi {
		return edge(b.Lo)
	}
	return edge(b.Lo).hull(edge(b.Hi))
}

func modOver(a, b Interval) Interval {
	if b.Lo == b.Hi && a.width().Less(b.Lo.Abs()) {
		low, _ := a.Lo.Mod(b.Lo)
		if high, _ := a.Hi.Mod(b.Lo); !high.Less(low) {
			return Interval{Lo: low, Hi: high}
		}
	}
	return b.hull(point(decimal.Zero))
}

// powOver bounds a power whose base can be 0 or below.
func powOver(a, b Interval) Interval {
	whole := b.Lo == b.Hi && b.Lo.IsWhole()
	switch {
	case a.Lo.IsZero() && b.Lo.Sign() > 0, whole && a.Hi.Sign() < 0:
		return corners(formula.Pow, a, b)
	case whole && b.Lo.Sign() >= 0:
		return corners(formula.Pow, a, b).hull(point(decimal.Zero))
	default:
		return mayFault
	}
}
