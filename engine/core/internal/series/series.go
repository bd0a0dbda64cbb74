// Package series solves for quantities that feed each other smoothly, as power series in the tick number.
//
// A Tape is a list of operations on series. A term of a result needs only the terms of its
// arguments up to the same power, so one pass works out all of them, from the lowest power up.
package series

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// Order is the highest power that is kept.
const Order = 24

// Terms holds the coefficient of each power, from 0 up.
type Terms [Order + 1]decimal.Decimal

// Series is one line of a Tape. Its first term is known at once, and the rest after a Pass.
type Series struct {
	Terms
	op   operation
	a, b *Series
	// parts belong to a sum.
	parts []Part
	// scale is 1 / the first term of a divisor or of a logarithm's argument, or 1 / the share of a settled series.
	scale decimal.Decimal
	// scratch holds the terms of a derivative, or an unknown's corrections.
	scratch *Terms
}

// Part is a series times a factor.
type Part struct {
	*Series
	Factor decimal.Decimal
}

type operation uint8

const (
	constant operation = iota
	given
	sum
	product
	quotient
	logarithm
	exponential
	accumulated
	settled
)

// Tape holds series in an order in which they can be worked out. The zero Tape is empty.
type Tape struct {
	lines []*Series
	// Cost is about how many sums and products its passes have taken.
	Cost int64
}

func (t *Tape) add(s *Series, first decimal.Decimal) *Series {
	s.Terms[0] = first
	t.lines = append(t.lines, s)
	return s
}

// Constant returns the series that stays at a value.
func Constant(value decimal.Decimal) *Series { return &Series{Terms: Terms{value}} }

// Given returns the series with these terms.
func Given(terms Terms) *Series { return &Series{Terms: terms, op: given} }

// IsConstant reports whether s is known to stay at its first term.
func (s *Series) IsConstant() bool { return s.op == constant }

// Sum returns a series that starts at first, and moves as the sum of the parts does. It may overwrite parts.
func (t *Tape) Sum(first decimal.Decimal, parts ...Part) *Series {
	moving := slices.DeleteFunc(parts, func(p Part) bool { return p.IsConstant() || p.Factor.IsZero() })
	switch {
	case len(moving) == 0:
		return Constant(first)
	case len(moving) == 1 && moving[0].Factor == decimal.One && moving[0].Terms[0] == first:
		return moving[0].Series
	default:
		return t.add(&Series{op: sum, parts: moving}, first)
	}
}

// Product returns a × b.
func (t *Tape) Product(a, b *Series) *Series {
	first := a.Terms[0].Mul(b.Terms[0])
	if a.IsConstant() || b.IsConstant() {
		return t.Sum(first, Part{a, b.Terms[0]}, Part{b, a.Terms[0]})
	}
	return t.add(&Series{op: product, a: a, b: b}, first)
}

// Quotient returns a / b, for a b that does not start at 0.
func (t *Tape) Quotient(a, b *Series) *Series {
	first, _ := a.Terms[0].Div(b.Terms[0])
	scale, _ := decimal.One.Div(b.Terms[0])
	if b.IsConstant() {
		return t.Sum(first, Part{a, scale})
	}
	return t.add(&Series{op: quotient, a: a, b: b, scale: scale}, first)
}

// Logarithm returns ln(a / a's first term), which is not 0.
func (t *Tape) Logarithm(a *Series) *Series {
	if a.IsConstant() {
		return Constant(decimal.Zero)
	}
	scale, _ := decimal.One.Div(a.Terms[0])
	return t.add(&Series{op: logarithm, a: a, scale: scale, scratch: new(Terms)}, decimal.Zero)
}

// Exponential returns first × e^(a - a's first term).
func (t *Tape) Exponential(first decimal.Decimal, a *Series) *Series {
	if a.IsConstant() {
		return Constant(first)
	}
	return t.add(&Series{op: exponential, a: a, scratch: new(Terms)}, first)
}

// Unknown returns a series that starts at first. RisesBy must then describe it.
func (t *Tape) Unknown(first decimal.Decimal) *Series {
	return t.add(&Series{op: accumulated, scratch: new(Terms)}, first)
}

// RisesBy says what an Unknown gains from each tick to the next.
func (s *Series) RisesBy(rise *Series) { s.a = rise }

// Rise returns the terms of that gain.
func (s *Series) Rise() *Terms { return &s.a.Terms }

// Settled returns the series of a quantity that loses a share of itself in each tick and gains a supply. It holds only once the
// quantity no longer depends on where it began, so first must be the value that the past supply leads to.
func (t *Tape) Settled(first, share decimal.Decimal, supply *Series) *Series {
	scale, _ := decimal.One.Div(share)
	return t.add(&Series{op: settled, a: supply, scale: scale, scratch: new(Terms)}, first)
}
