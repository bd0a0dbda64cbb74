package decimal

import "math/bits"

// A fraction is a number in [0, 1) to 192 binary places, about 57 digits. Its
// arithmetic truncates, and wraps around at 1.
type fraction struct{ hi, mid, lo uint64 }

// almostOne stands in for 1, which is one last place away.
var almostOne = fraction{1<<64 - 1, 1<<64 - 1, 1<<64 - 1}

func (x fraction) add(y fraction) fraction {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	mid, carry := bits.Add64(x.mid, y.mid, carry)
	hi, _ := bits.Add64(x.hi, y.hi, carry)
	return fraction{hi, mid, lo}
}

func (x fraction) sub(y fraction) fraction {
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	mid, borrow := bits.Sub64(x.mid, y.mid, borrow)
	hi, _ := bits.Sub64(x.hi, y.hi, borrow)
	return fraction{hi, mid, lo}
}

// complement returns almostOne - x.
func (x fraction) complement() fraction { return fraction{^x.hi, ^x.mid, ^x.lo} }

// mul returns x × y, short by less than 6 in the last place.
func (x fraction) mul(y fraction) fraction {
	a, _ := bits.Mul64(x.hi, y.lo)
	b, _ := bits.Mul64(x.mid, y.mid)
	c, _ := bits.Mul64(x.lo, y.hi)
	dHi, dLo := bits.Mul64(x.hi, y.mid)
	eHi, eLo := bits.Mul64(x.mid, y.hi)
	fHi, fLo := bits.Mul64(x.hi, y.hi)
	return fraction{fHi, fLo, a}.add(fraction{0, dHi, dLo}).add(fraction{0, eHi, eLo}).
		add(fraction{0, 0, b}).add(fraction{0, 0, c})
}

// times returns x × n, as a whole part and a fraction.
func (x fraction) times(n uint64) (uint64, fraction) {
	intoMid, lo := bits.Mul64(x.lo, n)
	intoHi, mid := bits.Mul64(x.mid, n)
	whole, hi := bits.Mul64(x.hi, n)
	mid, carry := bits.Add64(mid, intoMid, 0)
	hi, carry = bits.Add64(hi, intoHi, carry)
	whole, _ = bits.Add64(whole, 0, carry)
	return whole, fraction{hi, mid, lo}
}

// shiftRight returns x / 2^n, for n from 1 to 63.
func (x fraction) shiftRight(n uint) fraction {
	right, left := n&63, -n&63
	return fraction{x.hi >> right, x.hi<<left | x.mid>>right, x.mid<<left | x.lo>>right}
}

// ratio returns (whole + x) / n, for whole below n.
func ratio(whole uint64, x fraction, n uint64) fraction {
	hi, rest := bits.Div64(whole, x.hi, n)
	mid, rest := bits.Div64(rest, x.mid, n)
	lo, _ := bits.Div64(rest, x.lo, n)
	return fraction{hi, mid, lo}
}

// seriesTerms is enough for a series in any x below 1/64.
const seriesTerms = 192/6 + 1

// series returns c[0] + c[1]·z + c[2]·z² + …, where z is x with the given sign. The caller will multiply
// that by x^power, and terms that would then be too small to show are left out.
func series(c *[seriesTerms]fraction, sign polarity, x fraction, power uint32) fraction {
	zeros := uint32(bits.LeadingZeros64(x.hi))
	k := 191/zeros - power
	// Of the smallest terms, only the first word shows.
	tail := c[k].hi
	for ; k > 0 && (k-1+power)*zeros >= 128; k-- {
		product, _ := bits.Mul64(tail, x.hi)
		tail = c[k-1].hi + uint64(sign.apply(int64(product)))
	}
	sum := fraction{hi: tail}
	for ; k > 0; k-- {
		if sign == negative {
			sum = c[k-1].sub(sum.mul(x))
		} else {
			sum = c[k-1].add(sum.mul(x))
		}
	}
	return sum
}
