// Package curve is the algebra of closed forms. A curve gives a number for each
// tick n = 0, 1, 2, … after an anchor, and can bound itself over a range of ticks,
// so the first tick at which it turns negative is found without visiting the rest.
//
// A curve is a polynomial plus a weighted sum of terms: staircases for what
// repeats, backlogs for what starves or overflows, the variables of a
// system for what feeds itself or has no closed sum, and opaque formulas of other curves.
package curve

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Curve is an immutable function of the tick number. The zero Curve is 0.
// It is kept to four words, which the compiler then holds in registers.
type Curve struct {
	start decimal.Decimal
	// motion is nil for a curve that never moves.
	motion *motion
}

// motion is all of a curve but its constant.
type motion struct {
	rises []decimal.Decimal
	parts []part
	// negated is cached, because many prices are compared with one balance.
	negated *motion
	// gained caches the polynomial's gain up to the tick gainedBy. A balance and its `earned` often share one motion.
	gained   decimal.Decimal
	gainedBy int64
	arena    *Arena
}

func (c Curve) poly() poly { return poly{c.start, c.rises()} }

func (c Curve) rises() []decimal.Decimal {
	if c.motion == nil {
		return nil
	}
	return c.motion.rises
}

func (c Curve) parts() []part {
	if c.motion == nil {
		return nil
	}
	return c.motion.parts
}

type part struct {
	term
	factor decimal.Decimal
}

// term is what a polynomial cannot express. Equal terms are the same pointer.
type term interface {
	at(n int64) decimal.Decimal
	// over bounds it on the ticks from lo to hi, both included.
	over(lo, hi int64) Interval
	allTraits() traits
}

// traits say what went into a term.
type traits struct {
	// feedback is the System whose variables it holds, if any.
	feedback *System
	// lumpy terms move in steps, and random ones hold draws.
	lumpy, random bool
	// drifts says that it holds a polynomial that is not constant.
	drifts bool
	// backlogs is how deeply backlogs are nested in it.
	backlogs int
	// weight is about how many sums and products one value takes.
	weight int64
}

// maxWeight keeps the weights of deeply shared terms from overflowing.
const maxWeight = 1 << 30

func (t traits) allTraits() traits { return t }

func (t traits) and(other traits) traits {
	return traits{cmp.Or(t.feedback, other.feedback), t.lumpy || other.lumpy, t.random || other.random, t.drifts || other.drifts, max(t.backlogs, other.backlogs), min(t.weight+other.weight, maxWeight)}
}

func (c Curve) allTraits() traits {
	all := traits{drifts: len(c.rises()) > 0, weight: c.ownWeight()}
	for _, p := range c.parts() {
		all = all.and(p.allTraits())
	}
	return all
}

// Lumpy reports whether c holds anything that moves in steps.
func (c Curve) Lumpy() bool { return len(c.parts()) > 0 && c.allTraits().lumpy }

// Feeds reports whether c holds a variable of a System.
func (c Curve) Feeds() bool { return len(c.parts()) > 0 && c.allTraits().feedback != nil }

// Smooth reports whether c is more than a polynomial, but has no lumps.
func (c Curve) Smooth() bool { return len(c.parts()) > 0 && !c.allTraits().lumpy }

// Random reports whether c depends on draws.
func (c Curve) Random() bool { return len(c.parts()) > 0 && c.allTraits().random }

// Drifts reports whether c changes with the tick, other than within what Between allows.
func (c Curve) Drifts() bool { return c.allTraits().drifts }

// DriftsEvenly reports whether all such change is the same Drift in each tick.
func (c Curve) DriftsEvenly() bool {
	return len(c.rises()) <= 1 && !heap.curve(poly{}, c.parts()).Drifts()
}

// Weight is about how many sums and products one value of c takes.
func (c Curve) Weight() int64 {
	if len(c.parts()) == 0 {
		return c.ownWeight()
	}
	return c.allTraits().weight
}

func (c Curve) ownWeight() int64 { return int64(2 + 3*len(c.rises()) + 2*len(c.parts())) }

// Const is the curve that stays at value.
func Const(value decimal.Decimal) Curve { return Curve{start: value} }

// Line is start + slope × n.
func Line(start, slope decimal.Decimal) Curve { return heap.Line(start, slope) }

func of(t term) Curve {
	both := &struct {
		motion
		only [1]part
	}{only: [1]part{{t, decimal.One}}}
	both.parts = both.only[:]
	return Curve{motion: &both.motion}
}

// Still returns the value of a curve that never moves.
func (c Curve) Still() (decimal.Decimal, bool) { return c.start, c.motion == nil }

// From returns the curve that has another constant, and moves as c does.
func (c Curve) From(constant decimal.Decimal) Curve { return Curve{constant, c.motion} }

// IsZero reports whether c is 0 at every tick.
func (c Curve) IsZero() bool { return c.motion == nil && c.start.IsZero() }

// At returns the value at tick n.
func (c Curve) At(n int64) decimal.Decimal {
	m := c.motion
	if m == nil {
		return c.start
	}
	if len(m.rises) > 0 && m.gainedBy != n {
		m.gainedBy, m.gained = n, m.arena.gain(m.rises, n)
	}
	value := c.start.Add(m.gained)
	for i := range m.parts {
		value = value.Add(m.parts[i].at(n).Mul(m.parts[i].factor))
	}
	return value
}

// Add returns c + other.
func (c Curve) Add(other Curve) Curve {
	if other.IsZero() {
		return c
	}
	if c.motion == nil {
		return Curve{c.start.Add(other.start), other.motion}
	}
	return c.merge(other, decimal.Decimal.Add)
}

// Sub returns c - other.
func (c Curve) Sub(other Curve) Curve {
	if c.motion == nil || other.motion == nil {
		return c.Add(other.Neg())
	}
	return c.merge(other, decimal.Decimal.Sub)
}

// Net is Add for flows. Two flows that cancel but for rounding give exactly 0.
func (c Curve) Net(other Curve) Curve {
	if c.motion == nil {
		return Curve{net(c.start, other.start), other.motion}
	}
	return c.merge(other, net)
}

// noiseDigits is how many digits smaller than its operands a sum must be to count as mere rounding.
const noiseDigits = 30

func net(a, b decimal.Decimal) decimal.Decimal {
	sum := a.Add(b)
	if !a.IsZero() && sum.Magnitude() < a.Magnitude()-noiseDigits {
		return decimal.Zero
	}
	return sum
}

func (c Curve) merge(other Curve, join func(a, b decimal.Decimal) decimal.Decimal) Curve {
	if other.motion == nil {
		return Curve{join(c.start, other.start), c.motion}
	}
	arena := cmp.Or(c.motion.arena, other.motion.arena)
	return arena.curve(c.poly().merge(other.poly(), join, arena), mergeParts(c.parts(), other.parts(), join))
}

func mergeParts(parts, others []part, join func(a, b decimal.Decimal) decimal.Decimal) []part {
	if len(others) == 0 {
		return parts
	}
	parts = append(make([]part, 0, len(parts)+len(others)), parts...)
	for _, p := range others {
		if i := slices.IndexFunc(parts, func(q part) bool { return q.term == p.term }); i >= 0 {
			parts[i].factor = join(parts[i].factor, p.factor)
		} else {
			parts = append(parts, part{p.term, join(decimal.Zero, p.factor)})
		}
	}
	return slices.DeleteFunc(parts, func(p part) bool { return p.factor.IsZero() })
}

// without returns c with its polynomial, and all but the chosen parts.
func (c Curve) without(chosen func(part) bool) Curve {
	return heap.curve(c.poly(), slices.DeleteFunc(slices.Clone(c.parts()), chosen))
}

// Neg returns -c.
func (c Curve) Neg() Curve {
	if c.motion == nil {
		return Const(c.start.Neg())
	}
	if c.motion.negated == nil {
		c.motion.negated = c.each(decimal.Decimal.Neg).motion
	}
	return Curve{c.start.Neg(), c.motion.negated}
}

// Scale returns c × factor.
func (c Curve) Scale(factor decimal.Decimal) Curve {
	switch factor {
	case decimal.Zero:
		return Curve{}
	case decimal.One:
		return c
	}
	if c.motion == nil || len(c.motion.parts) > 0 {
		return c.each(factor.Mul)
	}
	rises := c.motion.arena.numbers(len(c.motion.rises))
	for k, rise := range c.motion.rises {
		rises[k] = rise.Mul(factor)
	}
	return c.motion.arena.curve(poly{c.start.Mul(factor), rises}.trimmed(), nil)
}

// divided returns c / divisor, which is not 0, and whether no digit was lost.
func (c Curve) divided(divisor decimal.Decimal) (quotient Curve, exact bool) {
	exact = true
	return c.each(func(d decimal.Decimal) decimal.Decimal {
		q, _ := d.Div(divisor)
		exact = exact && q.Digits() <= noiseDigits
		return q
	}), exact
}

func (c Curve) each(change func(decimal.Decimal) decimal.Decimal) Curve {
	if c.motion == nil {
		return Const(change(c.start))
	}
	parts := slices.Clone(c.parts())
	for i := range parts {
		parts[i].factor = change(parts[i].factor)
	}
	return c.motion.arena.curve(c.poly().each(change, c.motion.arena), parts)
}

// Mul returns c × other.
func (c Curve) Mul(other Curve) Curve {
	if factor, still := other.Still(); still {
		return c.Scale(factor)
	}
	if factor, still := c.Still(); still {
		return other.Scale(factor)
	}
	if len(c.parts())+len(other.parts()) > 0 || len(c.rises())+len(other.rises()) > highestDegree {
		return apply(formula.Mul, c, other)
	}
	return c.motion.arena.curve(c.poly().mul(other.poly()), nil)
}

// summable terms have a closed form for their running total.
type summable interface{ sum() (Curve, bool) }

// Sum returns the total of c over the ticks before n, if that has a closed form.
func (c Curve) Sum(arena *Arena) (Curve, bool) {
	total := arena.curve(c.poly().sum(arena), nil)
	for _, p := range c.parts() {
		s, ok := p.term.(summable)
		if !ok {
			return Curve{}, false
		}
		sum, ok := s.sum()
		if !ok {
			return Curve{}, false
		}
		total = total.Add(sum.Scale(p.factor))
	}
	return total, len(total.rises()) <= highestDegree
}

// Lagging returns the polynomial that starts at first and then follows c one tick behind. It reports false unless first equals c(-1).
func (c Curve) Lagging(first decimal.Decimal) (Curve, bool) {
	lagging := c.poly().delayed()
	if len(c.parts()) > 0 || !net(lagging.start, first.Neg()).IsZero() {
		return Curve{}, false
	}
	lagging.start = first
	return heap.curve(lagging, nil), true
}
