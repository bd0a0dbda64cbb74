package decimal

import "math/bits"

// coefficient returns the 34 digits as one integer.
func (a Decimal) coefficient() uint128 { return product(a.hi, limbBase).add(uint128{0, a.lo}) }

// divideStep is one step of long division: x × scale / d, and the remainder.
// d is a coefficient, and the quotient must be below 2^60.
func divideStep(x uint128, scale uint64, d uint128) (uint64, uint128) {
	low := product(x.lo, scale)
	high := product(x.hi, scale).add(uint128{0, low.hi})
	// The top of d has over 60 bits, so the estimate is at most 1 too high.
	q, _ := bits.Div64(high.hi<<15|high.lo>>49, high.lo<<15|low.lo>>49, d.hi<<15|d.lo>>49)
	rest := uint128{high.lo, low.lo}.sub(d.times(q))
	if int64(rest.hi) < 0 {
		return q - 1, rest.add(d)
	}
	return q, rest
}

// divide returns the first 34 digits of |a / b|, and a guard limb that tells
// whether the rest is nothing, below half, half or above.
func divide(a, b Decimal) (level int64, hi, lo, guard uint64) {
	x, d := a.coefficient(), b.coefficient()
	level = a.level() - b.level() + bias
	scale := uint64(limbLead)
	if x.less(d) {
		level, scale = level-1, limbBase
	}
	hi, x = divideStep(x, scale, d)
	lo, x = divideStep(x, limbBase, d)
	if x == (uint128{}) {
		return level, hi, lo, 0
	}
	over := x.add(x).sub(d)
	return level, hi, lo, limbHalf + sticky(over.hi|over.lo) - over.hi>>63*2
}

// Div returns a / b. It faults when b is 0.
func (a Decimal) Div(b Decimal) (Decimal, bool) {
	if a.IsZero() || b.IsZero() {
		return Decimal{}, !b.IsZero()
	}
	level, hi, lo, guard := divide(a, b)
	return withCarry(a.polarity()^b.polarity(), level, hi, lo+roundsUp(lo, guard)), true
}

// FloorDiv returns the floor of the exact quotient a / b, rounded toward minus
// infinity if it has more than 34 digits. It faults when b is 0.
func (a Decimal) FloorDiv(b Decimal) (Decimal, bool) {
	if a.IsZero() || b.IsZero() {
		return Decimal{}, !b.IsZero()
	}
	sign := a.polarity() ^ b.polarity()
	level, hi, lo, guard := divide(a, b)
	if sign == negative {
		lo += sticky(guard)
	}
	// A tiny negative quotient must not underflow: its floor is -1.
	return withCarry(sign, max(level, minLevel), hi, lo).Floor(), true
}

// Mod returns a - b × floor(a / b), which has the sign of b. It faults when b
// is 0. The result is exact, except that a small a of the other sign gives
// a + b, which is rounded like any sum.
func (a Decimal) Mod(b Decimal) (Decimal, bool) {
	if b.IsZero() {
		return Decimal{}, false
	}
	if gap := a.level() - b.level(); gap >= 0 {
		d := b.coefficient()
		x := shiftMod(a.coefficient(), gap, d)
		if a.polarity() != b.polarity() && x != (uint128{}) {
			x = d.sub(x)
		}
		hi, lo := carryLimb(x.hi, x.lo)
		return normalized(b.polarity(), b.level(), hi, lo, 0), true
	}
	if !a.IsZero() && a.polarity() != b.polarity() {
		return a.Add(b), true
	}
	return a, true
}

// shiftMod returns x × 10^places mod d.
func shiftMod(x uint128, places int64, d uint128) uint128 {
	if places > 8*limbDigits {
		root := shiftMod(uint128{0, 1}, places/2, d)
		x, places = mulMod(x, mulMod(root, root, d), d), places%2
	}
	for ; places >= limbDigits; places -= limbDigits {
		_, x = divideStep(x, limbBase, d)
	}
	_, x = divideStep(x, pow10[places], d)
	return x
}

// mulMod returns x × y mod d.
func mulMod(x, y, d uint128) uint128 {
	hi, lo := carryLimb(y.hi, y.lo)
	_, high := divideStep(x, hi, d)
	_, high = divideStep(high, limbBase, d)
	_, low := divideStep(x, lo, d)
	sum := high.add(low)
	if sum.less(d) {
		return sum
	}
	return sum.sub(d)
}
