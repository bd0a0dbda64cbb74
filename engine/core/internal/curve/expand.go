package curve

import (
	"example.com/tickless/engine/core/internal/series"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// expansion turns smooth curves into power series.
type expansion struct {
	series.Tape
	known map[term]scaled
	// failed says that something has no series here, as a root of 0 has none.
	failed bool
}

// scaled is size × e^power. Powers and products are mere sums in that form, and it
// holds what grows by thousands of digits, for which no polynomial would do.
type scaled struct {
	size *series.Series
	// power starts at 0, and is nil where there is none.
	power *series.Series
	// steep says that the power may grow large, so that the two should stay apart.
	steep bool
}

func (s scaled) first() decimal.Decimal { return s.size.Terms[0] }

var (
	ln10, _  = decimal.FromInt(10).Ln()
	third, _ = decimal.One.Div(decimal.FromInt(3))
	half     = decimal.New(5, -1)
	// Nothing writes to a constant, so these serve all.
	nothing, unit = series.Constant(decimal.Zero), series.Constant(decimal.One)
)

func (x *expansion) flat(s scaled) *series.Series {
	switch {
	case s.power == nil:
		return s.size
	case s.size.IsConstant():
		return x.Exponential(s.first(), s.power)
	default:
		return x.Product(s.size, x.Exponential(decimal.One, s.power))
	}
}

// powers returns a + by × b, where nil is 0.
func (x *expansion) powers(a, b *series.Series, by decimal.Decimal) *series.Series {
	switch {
	case b == nil:
		return a
	case a == nil:
		return x.Sum(decimal.Zero, series.Part{Series: b, By: by})
	case a == b && by == decimal.One.Neg():
		return nil
	default:
		return x.Sum(decimal.Zero, series.Part{Series: a, By: decimal.One}, series.Part{Series: b, By: by})
	}
}

// negligible is how many digits below the greatest part of a steep sum another is left out.
const negligible = 45

func (x *expansion) curve(c Curve) scaled {
	if c.IsZero() {
		return scaled{size: nothing}
	}
	var addendRoom [4]scaled
	var factorRoom [4]decimal.Decimal
	addends, factors := addendRoom[:0], factorRoom[:0]
	if len(c.rises()) > 0 {
		addends, factors = append(addends, scaled{size: c.poly().series()}), append(factors, decimal.One)
	} else if !c.start.IsZero() {
		addends, factors = append(addends, scaled{size: unit}), append(factors, c.start)
	}
	for _, p := range c.parts() {
		addends, factors = append(addends, x.term(p.term)), append(factors, p.by)
	}
	var first, greatest decimal.Decimal
	var leader scaled
	for i, addend := range addends {
		value := addend.first().Mul(factors[i])
		first = first.Add(value)
		if greatest.Less(value.Abs()) || len(addends) == 1 {
			greatest, leader = value.Abs(), addend
		}
	}
	if !leader.steep && len(addends) > 1 {
		leader = scaled{}
	}
	var parts []series.Part
	for i, addend := range addends {
		value := addend.first().Mul(factors[i]).Abs()
		if leader.steep && addend.power != leader.power && !value.IsZero() && value.Less(greatest.Shift(-negligible)) {
			continue
		}
		addend.power = x.powers(addend.power, leader.power, decimal.One.Neg())
		parts = append(parts, series.Part{Series: x.flat(addend), By: factors[i]})
	}
	return scaled{x.Sum(first, parts...), leader.power, leader.steep}
}

// series returns a polynomial in powers of n.
func (p poly) series() *series.Series {
	var terms series.Terms
	for k := len(p.rises); k > 0; k-- {
		// C(n, k) is C(n, k-1) × (n - k + 1) / k.
		terms[0] = terms[0].Add(p.rises[k-1])
		for j := min(len(p.rises)-k+1, series.Order); j >= 0; j-- {
			term := terms[j].Mul(decimal.FromInt(int64(1 - k)))
			if j > 0 {
				term = term.Add(terms[j-1])
			}
			terms[j], _ = term.Div(decimal.FromInt(int64(k)))
		}
	}
	terms[0] = p.start
	return series.Given(terms)
}

func (x *expansion) term(t term) scaled {
	s, known := x.known[t]
	switch {
	case known:
		x.failed = x.failed || s.size == nil // Settled variables supply each other.
	default:
		x.known[t] = scaled{}
		switch t := t.(type) {
		case *variable:
			s.size = x.Settled(t.start, t.share(), x.flat(x.curve(t.supply())))
		case *opaque:
			s = x.operation(t)
		}
		x.known[t] = s
	}
	if s.size == nil {
		x.failed = true
		return scaled{size: unit}
	}
	return s
}

func (x *expansion) operation(o *opaque) scaled {
	a, b := x.curve(o.a), x.curve(o.b)
	first, sound := o.op.Apply(a.first(), b.first())
	value := func() *series.Series { return series.Constant(first) }
	switch {
	case a.size.IsConstant() && b.size.IsConstant() && a.power == nil && b.power == nil:
		return scaled{size: value()}
	case o.op == formula.Mul:
		return scaled{x.Product(a.size, b.size), x.powers(a.power, b.power, decimal.One), a.steep || b.steep}
	case o.op == formula.Exp:
		return scaled{value(), x.Sum(decimal.Zero, series.Part{Series: x.flat(a), By: decimal.One}), true}
	case !sound:
		return scaled{}
	case o.op == formula.Div:
		return scaled{x.Quotient(a.size, b.size), x.powers(a.power, b.power, decimal.One.Neg()), a.steep || b.steep}
	case a.first().IsZero():
		return scaled{}
	}
	growth := x.powers(a.power, x.Logarithm(a.size), decimal.One)
	switch o.op {
	case formula.Ln:
		return scaled{size: x.Sum(first, series.Part{Series: growth, By: decimal.One})}
	case formula.Log10:
		by, _ := decimal.One.Div(ln10)
		return scaled{size: x.Sum(first, series.Part{Series: growth, By: by})}
	case formula.Sqrt:
		return scaled{value(), x.powers(nil, growth, half), a.steep}
	case formula.Cbrt:
		return scaled{value(), x.powers(nil, growth, third), a.steep}
	case formula.Pow:
		return x.power(value(), a, growth, x.flat(b))
	default:
		return scaled{}
	}
}

// power is base^exponent, given its first value and the logarithm of how much the base has grown.
func (x *expansion) power(first *series.Series, base scaled, growth, exponent *series.Series) scaled {
	if exponent.IsConstant() {
		return scaled{first, x.powers(nil, growth, exponent.Terms[0]), base.steep}
	}
	log, positive := base.first().Ln()
	if !positive {
		return scaled{}
	}
	whole := x.Product(exponent, x.Sum(log, series.Part{Series: growth, By: decimal.One}))
	return scaled{first, x.Sum(decimal.Zero, series.Part{Series: whole, By: decimal.One}), true}
}
