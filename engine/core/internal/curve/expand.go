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

// scaled is mantissa × e^power. In that form, powers and products become sums, and a number
// can grow by thousands of digits, which no polynomial could follow.
type scaled struct {
	mantissa *series.Series
	// power starts at 0, and is nil where there is none.
	power *series.Series
	// steep says that the power may grow large, so that the two should stay apart.
	steep bool
}

func (s scaled) first() decimal.Decimal { return s.mantissa.Terms[0] }

var (
	ln10, _  = decimal.FromInt(10).Ln()
	third, _ = decimal.One.Div(decimal.FromInt(3))
	half     = decimal.New(5, -1)
	// Constant series are never written to, so these can be shared.
	zeroSeries, oneSeries = series.Constant(decimal.Zero), series.Constant(decimal.One)
)

func (x *expansion) flat(s scaled) *series.Series {
	switch {
	case s.power == nil:
		return s.mantissa
	case s.mantissa.IsConstant():
		return x.Exponential(s.first(), s.power)
	default:
		return x.Product(s.mantissa, x.Exponential(decimal.One, s.power))
	}
}

// addPowers returns a + by × b, where nil is 0.
func (x *expansion) addPowers(a, b *series.Series, by decimal.Decimal) *series.Series {
	switch {
	case b == nil:
		return a
	case a == nil:
		return x.Sum(decimal.Zero, series.Part{Series: b, Factor: by})
	case a == b && by == decimal.One.Neg():
		return nil
	default:
		return x.Sum(decimal.Zero, series.Part{Series: a, Factor: decimal.One}, series.Part{Series: b, Factor: by})
	}
}

// negligible is how many digits below the greatest part of a steep sum another is left out.
const negligible = 45

func (x *expansion) curve(c Curve) scaled {
	if c.IsZero() {
		return scaled{mantissa: zeroSeries}
	}
	var addendBuffer [4]scaled
	var factorBuffer [4]decimal.Decimal
	addends, factors := addendBuffer[:0], factorBuffer[:0]
	if len(c.rises()) > 0 {
		addends, factors = append(addends, scaled{mantissa: c.poly().series()}), append(factors, decimal.One)
	} else if !c.start.IsZero() {
		addends, factors = append(addends, scaled{mantissa: oneSeries}), append(factors, c.start)
	}
	for _, p := range c.parts() {
		addends, factors = append(addends, x.term(p.term)), append(factors, p.factor)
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
		addend.power = x.addPowers(addend.power, leader.power, decimal.One.Neg())
		parts = append(parts, series.Part{Series: x.flat(addend), Factor: factors[i]})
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
		x.failed = x.failed || s.mantissa == nil // A nil mantissa means a circle of settled variables.
	default:
		x.known[t] = scaled{}
		switch t := t.(type) {
		case *variable:
			s.mantissa = x.Settled(t.start, t.share(), x.flat(x.curve(t.supply())))
		case *opaque:
			s = x.operation(t)
		}
		x.known[t] = s
	}
	if s.mantissa == nil {
		x.failed = true
		return scaled{mantissa: oneSeries}
	}
	return s
}

func (x *expansion) operation(o *opaque) scaled {
	a, b := x.curve(o.a), x.curve(o.b)
	first, sound := o.op.Apply(a.first(), b.first())
	value := func() *series.Series { return series.Constant(first) }
	switch {
	case a.mantissa.IsConstant() && b.mantissa.IsConstant() && a.power == nil && b.power == nil:
		return scaled{mantissa: value()}
	case o.op == formula.Mul:
		return scaled{x.Product(a.mantissa, b.mantissa), x.addPowers(a.power, b.power, decimal.One), a.steep || b.steep}
	case o.op == formula.Exp:
		return scaled{value(), x.Sum(decimal.Zero, series.Part{Series: x.flat(a), Factor: decimal.One}), true}
	case !sound:
		return scaled{}
	case o.op == formula.Div:
		return scaled{x.Quotient(a.mantissa, b.mantissa), x.addPowers(a.power, b.power, decimal.One.Neg()), a.steep || b.steep}
	case a.first().IsZero():
		return scaled{}
	}
	growth := x.addPowers(a.power, x.Logarithm(a.mantissa), decimal.One)
	switch o.op {
	case formula.Ln:
		return scaled{mantissa: x.Sum(first, series.Part{Series: growth, Factor: decimal.One})}
	case formula.Log10:
		by, _ := decimal.One.Div(ln10)
		return scaled{mantissa: x.Sum(first, series.Part{Series: growth, Factor: by})}
	case formula.Sqrt:
		return scaled{value(), x.addPowers(nil, growth, half), a.steep}
	case formula.Cbrt:
		return scaled{value(), x.addPowers(nil, growth, third), a.steep}
	case formula.Pow:
		return x.power(value(), a, growth, x.flat(b))
	default:
		return scaled{}
	}
}

// power is base^exponent, given its first value and the logarithm of how much the base has grown.
func (x *expansion) power(first *series.Series, base scaled, growth, exponent *series.Series) scaled {
	if exponent.IsConstant() {
		return scaled{first, x.addPowers(nil, growth, exponent.Terms[0]), base.steep}
	}
	log, positive := base.first().Ln()
	if !positive {
		return scaled{}
	}
	whole := x.Product(exponent, x.Sum(log, series.Part{Series: growth, Factor: decimal.One}))
	return scaled{first, x.Sum(decimal.Zero, series.Part{Series: whole, Factor: decimal.One}), true}
}
