package decimal

// A rounding says when dropped digits, read as a limb, lift the last digit kept.
type rounding struct {
	above  uint64 // they lift it when they are above this
	toEven uint64 // 1 if they also lift an odd digit when they are equal to it
}

func (r rounding) lifts(kept, dropped uint64) uint64 {
	return (r.above - dropped - kept&r.toEven) >> 63
}

// Floor returns the greatest whole number that is at most a.
func (a Decimal) Floor() Decimal {
	if a.polarity() == negative {
		return a.toWhole(rounding{above: 0})
	}
	return a.toWhole(rounding{above: limbBase})
}

// Ceil returns the least whole number that is at least a.
func (a Decimal) Ceil() Decimal { return a.Neg().Floor().Neg() }

// Round returns the nearest whole number, with halves away from zero.
func (a Decimal) Round() Decimal { return a.toWhole(rounding{above: limbHalf - 1}) }

// RoundDigits rounds to n significant digits, half to even. An n below 1 counts as 1.
func (a Decimal) RoundDigits(n int) Decimal {
	return a.toDigits(int64(max(n, 1)), rounding{above: limbHalf, toEven: 1})
}

func (a Decimal) toWhole(r rounding) Decimal {
	digits := a.Magnitude() + 1
	if digits > 0 {
		return a.toDigits(digits, r)
	}
	dropped := a.hi
	if digits < 0 {
		dropped = 1
	}
	if r.lifts(0, dropped) == 0 {
		return Decimal{}
	}
	return Decimal{a.polarity().apply(bias), limbLead, 0}
}

func (a Decimal) toDigits(digits int64, r rounding) Decimal {
	if digits >= precision || a.IsZero() {
		return a
	}
	hi, lo := a.hi, uint64(0)
	switch {
	case digits < limbDigits:
		kept, dropped := split(a.hi, limbDigits-digits)
		hi = (kept + r.lifts(kept, dropped|sticky(a.lo))) * pow10[limbDigits-digits]
	case digits == limbDigits:
		hi += r.lifts(hi, a.lo)
	default:
		kept, dropped := split(a.lo, precision-digits)
		lo = (kept + r.lifts(kept, dropped)) * pow10[precision-digits]
	}
	return withCarry(a.polarity(), a.level(), hi, lo)
}

// IsWhole reports whether a has no fraction.
func (a Decimal) IsWhole() bool { return a.Floor() == a }

// Int64 returns a without its fraction. If that is out of range, it returns the
// nearest int64 and false.
func (a Decimal) Int64() (int64, bool) {
	const largest = 1<<63 - 1
	limit := uint64(largest) + uint64(a.signedLevel)>>63
	var n uint64
	switch digits := a.Magnitude() + 1; {
	case digits <= 0:
	case digits <= limbDigits:
		n, _ = split(a.hi, limbDigits-digits)
	case digits < int64(len(pow10)):
		n, _ = split(a.lo, precision-digits)
		n += a.hi * pow10[digits-limbDigits]
	default:
		n = limit + 1
	}
	return a.polarity().apply(int64(min(n, limit))), n <= limit
}
