package decimal

import "math/bits"

var (
	ln10   = wide{fraction{0x3af238bf111044d5, 0xf755ef449abad0dd, 0x276cc530bdbf306c}, 1}
	log10e = wide{fraction{0x6f2dec549b9438ca, 0x9aadd557d699ee19, 0x1f71a30122e4d101}, 0}
)

// Ln returns the natural logarithm of a. It faults unless a is positive.
func (a Decimal) Ln() (Decimal, bool) {
	if a.Sign() <= 0 || a == One {
		return Decimal{}, a == One
	}
	sign, log := log10(a)
	return log.mul(ln10).roundedToShort(sign), true
}

// Log10 returns the logarithm of a to base 10. It faults unless a is positive.
func (a Decimal) Log10() (Decimal, bool) {
	if a.Sign() <= 0 || a == One {
		return Decimal{}, a == One
	}
	sign, log := log10(a)
	return log.roundedToShort(sign), true
}

func (a Decimal) isPowerOfTen() bool { return a.hi == limbLead && a.lo == 0 }

// log10 returns the logarithm of a positive a other than 1.
func log10(a Decimal) (polarity, wide) {
	const near = limbLead / 10_000
	magnitude := a.Magnitude()
	switch {
	case a.isPowerOfTen():
		return polarityOf(magnitude), fromParts(uint64(abs(magnitude)), fraction{})
	case magnitude == 0 && a.hi < limbLead+near, magnitude == -1 && a.hi > limbBase-10*near:
		return log10NearOne(a.Sub(One))
	}
	shortfall := minusLog10(widen(a).frac) // The logarithm is magnitude + 1 - shortfall.
	if magnitude < 0 {
		return negative, fromParts(uint64(-magnitude-1), shortfall)
	}
	return positive, fromParts(uint64(magnitude), shortfall.complement())
}

// log10NearOne returns log10(1 + t) as t times a factor, so that the result has
// all its digits however small t is.
func log10NearOne(t Decimal) (polarity, wide) {
	size := widen(t)
	_, x := size.parts()
	// ln(1 + t) / t = 1 - t·(1/2 - t/3 + t²/4 - …)
	change := series(&logSeries, ^t.polarity(), x, 1).mul(x).mul(log10e.frac)
	if t.polarity() == negative {
		return negative, size.mul(wide{log10e.frac.add(change), 0})
	}
	return positive, size.mul(wide{log10e.frac.sub(change), 0})
}

// minusLog10 returns -log10(x), for x between 0.1 and 1. It lifts x toward 1 by
// factors whose logarithms are known, until a short series gives the rest.
func minusLog10(x fraction) fraction {
	doublings := bits.LeadingZeros64(x.hi)
	_, x = x.times(1 << doublings)
	var sum fraction
	j := ^x.hi / (x.hi>>logStageBits + 1)
	for stage := range logFactors {
		shift := uint(stage+1) * logStageBits
		_, gain := x.shiftRight(shift).times(j)
		x, sum = x.add(gain), sum.add(logFactors[stage][j])
		j = ^x.hi >> (64 - logStageBits - shift) // So near 1, a division by x would change little.
	}
	_, twos := log10Of2.times(uint64(doublings))
	return sum.add(minusLnOfOneLess(x.complement())).mul(log10e.frac).add(twos)
}

// minusLnOfOneLess returns -ln(1 - x), for a small x.
func minusLnOfOneLess(x fraction) fraction {
	return series(&logSeries, positive, x, 2).mul(x.mul(x)).add(x)
}

// logSeries is 1/2, 1/3, 1/4, …
var logSeries = func() (c [seriesTerms]fraction) {
	for k := range c {
		c[k] = ratio(1, fraction{}, uint64(k+2))
	}
	return c
}()

const logStageBits = 7

// logFactors[s][j] is ln(1 + j/128^(s+1)). A stage can leave the next a little over twice its own step to make up.
var logFactors = func() (list [5][2<<logStageBits + 8]fraction) {
	for stage := range list {
		n := uint64(1) << ((stage + 1) * logStageBits)
		for j := 1; j < len(list[stage]); j++ {
			step := minusLnOfOneLess(ratio(1, fraction{}, n+uint64(j)))
			list[stage][j] = list[stage][j-1].add(step)
		}
	}
	return list
}()

var log10Of2 = logFactors[0][1<<logStageBits].mul(log10e.frac)
