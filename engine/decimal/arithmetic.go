package decimal

// Add returns a + b.
func (a Decimal) Add(b Decimal) Decimal {
	level, gap := a.level(), a.level()-b.level()
	if gap < 0 {
		a, b, level, gap = b, a, level-gap, -gap
	}
	if gap > precision+1 || b.IsZero() {
		return a
	}

	// Short numbers, which most counts and gains are, need no rounding.
	if b.lo == 0 && gap <= limbDigits && a.signedLevel > 0 && b.signedLevel > 0 {
		hi, lo := split(b.hi, gap)
		lo += a.lo
		carry := (limbBase - 1 - lo) >> 63
		hi += a.hi + carry
		if hi < limbBase {
			return Decimal{level, hi, lo - carry*limbBase}
		}
	}

	// Line b up with a, over a's two limbs and a guard limb.
	limbs := 0
	for ; gap > limbDigits; gap -= limbDigits {
		limbs++
	}
	hi, lo := split(b.hi, gap)
	spill, guard := split(b.lo, gap)
	lo += spill
	for ; limbs > 0; limbs-- {
		hi, lo, guard = 0, hi, lo|sticky(guard)
	}

	if a.polarity() != b.polarity() {
		return difference(a, hi, lo, guard)
	}
	lo += a.lo
	carry := (limbBase - 1 - lo) >> 63
	hi, lo = hi+a.hi+carry, lo-carry*limbBase
	if hi >= limbBase {
		level, hi, lo, guard = level+1, hi/10, hi%10*limbLead+lo/10, lo%10*limbLead|sticky(guard)
	}
	return withCarry(a.polarity(), level, hi, lo+roundsUp(lo, guard))
}

// difference subtracts three limbs, lined up with a's, from |a|, and gives the result a's sign.
func difference(a Decimal, hi, lo, guard uint64) Decimal {
	sign, level := a.polarity(), a.level()
	if hi > a.hi || hi == a.hi && lo > a.lo {
		// The limbs can be the greater only at equal levels, where there is no guard limb.
		sign, hi, lo, a.hi, a.lo = ^sign, a.hi, a.lo, hi, lo
	}
	borrow := sticky(guard)
	guard = borrow*limbBase - guard
	lo = a.lo - lo - borrow
	borrow = lo >> 63
	hi, lo = a.hi-hi-borrow, lo+borrow*limbBase
	if hi < limbLead {
		return normalized(sign, level, hi, lo, guard)
	}
	return withCarry(sign, level, hi, lo+roundsUp(lo, guard))
}

// normalized rounds three limbs that may begin with zeros. level is that of the
// first place of hi.
func normalized(sign polarity, level int64, hi, lo, guard uint64) Decimal {
	if hi|lo|guard == 0 {
		return Decimal{}
	}
	for hi == 0 {
		level, hi, lo, guard = level-limbDigits, lo, guard, 0
	}
	digits := countDigits(hi)
	intoHi, lo := split(lo, digits)
	intoLo, guard := split(guard, digits)
	hi, lo = hi*pow10[limbDigits-digits]+intoHi, lo+intoLo
	return withCarry(sign, level-limbDigits+digits, hi, lo+roundsUp(lo, guard))
}

// roundsUp is 1 if the guard limb lifts lo, rounding half to even.
func roundsUp(lo, guard uint64) uint64 { return (limbHalf - guard - lo&1) >> 63 }

// withCarry builds a number from limbs that rounding may have lifted to the base.
func withCarry(sign polarity, level int64, hi, lo uint64) Decimal {
	if lo == limbBase {
		hi, lo = hi+1, 0
	}
	if hi == limbBase {
		level, hi = level+1, limbLead
	}
	return saturated(sign, level, hi, lo)
}

// Sub returns a - b.
func (a Decimal) Sub(b Decimal) Decimal { return a.Add(b.Neg()) }

// Mul returns a × b.
func (a Decimal) Mul(b Decimal) Decimal {
	if a.IsZero() || b.IsZero() {
		return Decimal{}
	}
	sign, level := polarityOf(a.signedLevel^b.signedLevel), a.level()+b.level()-bias+1
	if b.isPowerOfTen() {
		return saturated(sign, level-1, a.hi, a.lo)
	}
	top := product(a.hi, b.hi)
	var guard, rest uint64
	if a.lo|b.lo != 0 {
		var carry uint64
		if a.lo != 0 && b.lo != 0 {
			bottom := product(a.lo, b.lo)
			carry, rest = carryLimb(bottom.hi, bottom.lo)
		}
		middle := product(a.hi, b.lo).add(product(a.lo, b.hi)).add(uint128{0, carry})
		carry, guard = carryLimb(middle.hi, middle.lo)
		top = top.add(uint128{0, carry})
	}
	hi, lo := carryLimb(top.hi, top.lo)
	if hi < limbLead {
		level--
		hi, lo, guard = timesTen(hi, lo, guard)
	}
	return withCarry(sign, level, hi, lo+roundsUp(lo, guard|sticky(rest)))
}
