package decimal

import "math/bits"

var pow10 = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// A splitter divides by 10^k with a multiplication.
type splitter struct {
	reciprocal uint64 // 2^(63+shift) / 10^k, rounded up
	shift      uint64
	divisor    uint64 // 10^k
	scale      uint64 // 10^(17-k)
}

var splitters = func() (list [limbDigits + 1]splitter) {
	for k := range list {
		divisor := pow10[k]
		shift := uint64(bits.Len64(divisor - 1))
		reciprocal, rest := bits.Div64(1<<shift>>1, 1<<63<<shift, divisor)
		list[k] = splitter{reciprocal + sticky(rest), shift, divisor, pow10[limbDigits-k]}
	}
	return list
}()

// split cuts the last k digits off n, and returns them as the first digits of a
// limb. k is at most 17, and n is below 2^63 or k is not 0.
func split(n uint64, k int64) (head, tail uint64) {
	s := &splitters[k]
	head, low := bits.Mul64(n, s.reciprocal)
	head = (head<<1 | low>>63) >> (s.shift & 63)
	return head, (n - head*s.divisor) * s.scale
}

// carryLimb divides a 128-bit number below 2^114 by the limb base.
func carryLimb(hi, lo uint64) (carry, limb uint64) {
	const reciprocal = 1 << 114 / limbBase
	carry, _ = bits.Mul64(hi<<14|lo>>50, reciprocal)
	limb = lo - carry*limbBase
	// The estimate is at most 1 short, and seldom.
	if limb >= limbBase {
		return carry + 1, limb - limbBase
	}
	return carry, limb
}

// timesTen moves three limbs up one digit. The first digit must be 0.
func timesTen(hi, mid, lo uint64) (uint64, uint64, uint64) {
	intoHi, intoMid := mid/limbLead, lo/limbLead
	return hi*10 + intoHi, mid*10 - intoHi*limbBase + intoMid, lo*10 - intoMid*limbBase
}

// sticky is 1 if any digit of rest is not 0. Set in the last bit of a guard
// limb, it keeps what lies beyond from passing for an exact tie.
func sticky(rest uint64) uint64 { return (rest | -rest) >> 63 }

// countDigits returns the length of n, or 0 for 0.
func countDigits(n uint64) int64 {
	digits := int64(bits.Len64(n)) * 1233 >> 12 // 1233/4096 is nearly log10(2)
	if n >= pow10[digits] {
		digits++
	}
	return digits
}

// trimZeros removes the trailing zeros of a limb that is not 0, and counts them.
func trimZeros(n uint64) (trimmed uint64, zeros int) {
	if n%1e16 == 0 {
		return n / 1e16, 16
	}
	if n%1e8 == 0 {
		n, zeros = n/1e8, 8
	}
	if n%1e4 == 0 {
		n, zeros = n/1e4, zeros+4
	}
	if n%100 == 0 {
		n, zeros = n/100, zeros+2
	}
	if n%10 == 0 {
		n, zeros = n/10, zeros+1
	}
	return n, zeros
}

// A uint128 is a binary integer. Its arithmetic wraps around.
type uint128 struct{ hi, lo uint64 }

func product(x, y uint64) uint128 {
	hi, lo := bits.Mul64(x, y)
	return uint128{hi, lo}
}

func (x uint128) add(y uint128) uint128 {
	lo, carry := bits.Add64(x.lo, y.lo, 0)
	hi, _ := bits.Add64(x.hi, y.hi, carry)
	return uint128{hi, lo}
}

func (x uint128) sub(y uint128) uint128 {
	lo, borrow := bits.Sub64(x.lo, y.lo, 0)
	hi, _ := bits.Sub64(x.hi, y.hi, borrow)
	return uint128{hi, lo}
}

func (x uint128) times(n uint64) uint128 {
	hi, lo := bits.Mul64(x.lo, n)
	return uint128{hi + x.hi*n, lo}
}

// less needs both to be below 2^127.
func (x uint128) less(y uint128) bool { return int64(x.sub(y).hi) < 0 }
