package decimal

import "math/bits"

// Pow returns a^b, and 0^0 is 1. It faults when a is 0 and b is negative, and
// when a is negative and b is not whole. A whole power is exact if it fits.
func (a Decimal) Pow(b Decimal) (Decimal, bool) {
	switch {
	case b.IsZero():
		return One, true
	case a.IsZero():
		return Decimal{}, b.Sign() > 0
	case b.IsWhole():
		return a.wholePower(b), true
	case a.Sign() < 0:
		return Decimal{}, false
	}
	return power(a, b.polarity(), widen(b)).roundedToShort(positive), true
}

// Sqrt returns the square root of a. It faults when a is negative.
func (a Decimal) Sqrt() (Decimal, bool) {
	if a.Sign() <= 0 {
		return Decimal{}, a.IsZero()
	}
	return power(a, positive, wide{fraction{hi: 1 << 63}, 0}).roundedToShort(positive), true
}

// Cbrt returns the cube root of a.
func (a Decimal) Cbrt() Decimal {
	if a.IsZero() {
		return a
	}
	const third = 1 << 64 / 3
	return power(a.Abs(), positive, wide{fraction{third, third, third}, 0}).roundedToShort(a.polarity())
}

// Exp returns e^a.
func (a Decimal) Exp() Decimal {
	if a.IsZero() {
		return One
	}
	return exp10(a.polarity(), widen(a).mul(log10e)).roundedToShort(positive)
}

func (a Decimal) wholePower(b Decimal) Decimal {
	sign := positive
	if a.polarity() == negative && b.isOdd() {
		sign = negative
	}
	n, small := b.Abs().Int64()
	switch {
	case b == One:
		return a
	case small && a.isPowerOfTen() && n < 1<<31 && abs(a.Magnitude()) < 1<<31:
		return saturated(sign, bias+b.polarity().apply(n)*a.Magnitude(), limbLead, 0)
	case !small || a.isPowerOfTen():
		return power(a.Abs(), b.polarity(), widen(b)).rounded(sign)
	case b.polarity() == negative:
		return reciprocal(a).raised(uint64(n)).rounded(sign)
	}
	return widen(a).raised(uint64(n)).rounded(sign)
}

func (a Decimal) isOdd() bool {
	rest, _ := a.Mod(FromInt(2))
	return !rest.IsZero()
}

// reciprocal returns 1 / |a|, where a is not a power of ten.
func reciprocal(a Decimal) wide {
	d, rest := a.coefficient(), One.coefficient()
	var q [4]uint64
	for i := range q {
		q[i], rest = divideStep(rest, 1<<48, d)
	}
	return wide{fraction{q[0]<<16 | q[1]>>32, q[1]<<32 | q[2]>>16, q[2]<<48 | q[3]}, -a.Magnitude()}
}

// raised returns w^n by repeated squaring, for n of 1 or more.
func (w wide) raised(n uint64) wide {
	result := w
	// Once far out of range, a power only goes farther.
	for bit := bits.Len64(n) - 2; bit >= 0 && abs(result.exp) < farExponent; bit-- {
		result = result.mul(result)
		if n>>bit&1 != 0 {
			result = result.mul(w)
		}
	}
	return result
}

// power returns a^±y, for a positive a.
func power(a Decimal, sign polarity, y wide) wide {
	if a == One {
		return wide{almostOne, 0}
	}
	logSign, log := log10(a)
	return exp10(sign^logSign, log.mul(y))
}

// exp10 returns 10^±y.
func exp10(sign polarity, y wide) wide {
	if y.exp > limbDigits {
		return wide{almostOne, sign.apply(farExponent)}
	}
	whole, frac := y.parts()
	if sign == negative {
		return scaled(tenToMinus(frac), -int64(whole))
	}
	return scaled(tenToMinus(frac.complement()), int64(whole)+1)
}

// tenToMinus returns 10^-x: tables for x's first four bytes, a series for the rest.
func tenToMinus(x fraction) fraction {
	head := expFactors[0][x.hi>>56].mul(expFactors[1][x.hi>>48&0xff]).
		mul(expFactors[2][x.hi>>40&0xff].mul(expFactors[3][x.hi>>32&0xff]))
	x.hi &= 1<<32 - 1
	return head.mul(tenToMinusSmall(x))
}

func tenToMinusSmall(x fraction) fraction {
	_, x = x.times(10)
	return series(&expSeries, negative, x.mul(ln10.frac), 0)
}

// expSeries is 1/0!, 1/1!, 1/2!, …
var expSeries = func() (c [seriesTerms]fraction) {
	c[0] = almostOne
	for k := 1; k < len(c); k++ {
		c[k] = ratio(0, c[k-1], uint64(k))
	}
	return c
}()

// expFactors[s][j] is 10^(-j/256^(s+1)).
var expFactors = func() (list [4][256]fraction) {
	for stage := range list {
		step := tenToMinusSmall(fraction{hi: 1 << (56 - 8*stage)})
		list[stage][0] = almostOne
		for j := 1; j < len(list[stage]); j++ {
			list[stage][j] = list[stage][j-1].mul(step)
		}
	}
	return list
}()
