// Package curve is the algebra of closed forms. A curve gives a number for each
// tick n = 0, 1, 2, … after an anchor, and can bound itself over a range of ticks,
// so the first tick at which it turns negative is found without visiting the rest.
//
// A curve is a polynomial plus a weighted sum of terms: staircases for what
// repeats, backlogs for what starves or overflows, the variables of a linear
// system for what feeds itself, and opaque formulas of other curves.
package curve

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

// Curve is an immutable function of the tick number. The zero Curve is 0.
type Curve struct {
	poly
	parts []part
}

type part struct {
	term
	by decimal.Decimal
}

// term is what a polynomial cannot express. Equal terms are the same pointer.
type term interface {
	at(n int64) decimal.Decimal
	// over bounds it on the ticks from lo to hi, both included.
	over(lo, hi int64) Interval
	kind() traits
}

// traits say what went into a term.
type traits struct {
	// lumpy terms move in steps, and feedback ones hold a variable of a System.
	lumpy, feedback bool
	// drifts says that a polynomial in it has a degree.
	drifts bool
	// backlogs is how deeply they are nested in it.
	backlogs int
	// weight is about how many sums and products one value takes.
	weight int64
}

// heaviest keeps the weights of deeply shared terms from overflowing.
const heaviest = 1 << 30

func (t traits) kind() traits { return t }

func (t traits) and(other traits) traits {
	return traits{t.lumpy || other.lumpy, t.feedback || other.feedback, t.drifts || other.drifts, max(t.backlogs, other.backlogs), min(t.weight+other.weight, heaviest)}
}

func (c Curve) kind() traits {
	all := traits{drifts: len(c.rises) > 0, weight: int64(2 + 3*len(c.rises) + 2*len(c.parts))}
	for _, p := range c.parts {
		all = all.and(p.kind())
	}
	return all
}

// Lumpy reports whether c holds anything that moves in steps.
func (c Curve) Lumpy() bool { return c.kind().lumpy }

// Feeds reports whether c holds a variable of a System.
func (c Curve) Feeds() bool { return c.kind().feedback }

// Drifts reports whether c changes with the tick, other than within what Between allows.
func (c Curve) Drifts() bool { return c.kind().drifts }

// DriftsEvenly reports whether all such change is the same Drift in each tick.
func (c Curve) DriftsEvenly() bool { return len(c.rises) <= 1 && !(Curve{parts: c.parts}).Drifts() }

// Weight is about how many sums and products one value of c takes.
func (c Curve) Weight() int64 { return c.kind().weight }

// Const is the curve that stays at value.
func Const(value decimal.Decimal) Curve { return Curve{poly: poly{start: value}} }

// Line is start + slope × n.
func Line(start, slope decimal.Decimal) Curve {
	return Curve{poly: poly{start, []decimal.Decimal{slope}}.trimmed()}
}

func of(t term) Curve { return Curve{parts: []part{{t, decimal.One}}} }

// Still returns the value of a curve that never moves.
func (c Curve) Still() (decimal.Decimal, bool) {
	return c.start, len(c.rises) == 0 && len(c.parts) == 0
}

// IsZero reports whether c is 0 at every tick.
func (c Curve) IsZero() bool {
	value, still := c.Still()
	return still && value.IsZero()
}

// At returns the value at tick n.
func (c Curve) At(n int64) decimal.Decimal {
	value := c.poly.at(n)
	for _, p := range c.parts {
		value = value.Add(p.by.Mul(p.at(n)))
	}
	return value
}

// Add returns c + other.
func (c Curve) Add(other Curve) Curve { return c.merge(other, decimal.Decimal.Add) }

// Sub returns c - other.
func (c Curve) Sub(other Curve) Curve { return c.merge(other, decimal.Decimal.Sub) }

// Net is Add for flows, which balance when all that is left of them is rounding.
func (c Curve) Net(other Curve) Curve { return c.merge(other, net) }

// noise is how many digits below its operands a sum holds nothing but their rounding.
const noise = 30

func net(a, b decimal.Decimal) decimal.Decimal {
	sum := a.Add(b)
	if !a.IsZero() && sum.Magnitude() < a.Magnitude()-noise {
		return decimal.Zero
	}
	return sum
}

func (c Curve) merge(other Curve, join func(a, b decimal.Decimal) decimal.Decimal) Curve {
	merged := Curve{c.poly.merge(other.poly, join), c.parts}
	if len(other.parts) == 0 {
		return merged
	}
	merged.parts = slices.Clone(c.parts)
	for _, p := range other.parts {
		if i := slices.IndexFunc(merged.parts, func(q part) bool { return q.term == p.term }); i >= 0 {
			merged.parts[i].by = join(merged.parts[i].by, p.by)
		} else {
			merged.parts = append(merged.parts, part{p.term, join(decimal.Zero, p.by)})
		}
	}
	merged.parts = slices.DeleteFunc(merged.parts, func(p part) bool { return p.by.IsZero() })
	return merged
}

// Neg returns -c.
func (c Curve) Neg() Curve { return c.each(decimal.Decimal.Neg) }

// Scale returns c × factor.
func (c Curve) Scale(factor decimal.Decimal) Curve {
	switch factor {
	case decimal.Zero:
		return Curve{}
	case decimal.One:
		return c
	default:
		return c.each(factor.Mul)
	}
}

// divided returns c / divisor, which is not 0, and whether no digit was lost.
func (c Curve) divided(divisor decimal.Decimal) (quotient Curve, exact bool) {
	exact = true
	return c.each(func(d decimal.Decimal) decimal.Decimal {
		q, _ := d.Div(divisor)
		exact = exact && q.Digits() <= noise
		return q
	}), exact
}

func (c Curve) each(change func(decimal.Decimal) decimal.Decimal) Curve {
	changed := Curve{poly: c.poly.each(change)}
	for _, p := range c.parts {
		changed.parts = append(changed.parts, part{p.term, change(p.by)})
	}
	return changed
}

// Mul returns c × other.
func (c Curve) Mul(other Curve) Curve {
	if factor, still := other.Still(); still {
		return c.Scale(factor)
	}
	if factor, still := c.Still(); still {
		return other.Scale(factor)
	}
	if len(c.parts)+len(other.parts) > 0 || len(c.rises)+len(other.rises) > highestDegree {
		return apply(formula.Mul, c, other)
	}
	return Curve{poly: c.mul(other.poly)}
}

// summable terms have a closed form for their running total.
type summable interface{ sum() (Curve, bool) }

// Sum returns the total of c over the ticks before n, if that has a closed form.
func (c Curve) Sum() (Curve, bool) {
	total := Curve{poly: c.poly.sum()}
	for _, p := range c.parts {
		s, ok := p.term.(summable)
		if !ok {
			return Curve{}, false
		}
		sum, ok := s.sum()
		if !ok {
			return Curve{}, false
		}
		total = total.Add(sum.Scale(p.by))
	}
	return total, len(total.rises) <= highestDegree
}

// Lagging returns the polynomial that starts at first and then follows c one
// tick behind. It is false unless first is where c would have been.
func (c Curve) Lagging(first decimal.Decimal) (Curve, bool) {
	lagging := c.delayed()
	if len(c.parts) > 0 || !net(lagging.start, first.Neg()).IsZero() {
		return Curve{}, false
	}
	lagging.start = first
	return Curve{poly: lagging}, true
}
