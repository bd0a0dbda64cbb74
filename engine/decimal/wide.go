package decimal

// A wide is a positive number of about 55 digits: frac × 10^exp, with frac in
// [0.1, 1). Powers and logarithms are worked out in wides and rounded once. The
// 21 spare digits cover the 16 that an exponent can take up.
type wide struct {
	frac fraction
	exp  int64
}

// tenth is the first word of the fraction 0.1.
const tenth = 1 << 64 / 10

// widen returns |a|, which must not be 0.
func widen(a Decimal) wide {
	c := a.coefficient()
	x := fraction{c.hi<<15 | c.lo>>49, c.lo << 15, 0} // This is c / 2^113, and c / 10^34 is wanted.
	return wide{x.add(x.mul(widening)), a.level() - bias + 1}
}

// widening is 2^113 / 10^34 - 1.
var widening = fraction{0x9d8792fb4c49569, 0x7ab5e277de16227d, 0x7f2ceee17be77cf3}

// scaled returns frac × 10^exp, for any frac of 2^-60 or more. It may leave
// frac just below 0.1, rather than risk lifting it past 1.
func scaled(frac fraction, exp int64) wide {
	for frac.hi < tenth {
		_, frac = frac.times(10)
		exp--
	}
	return wide{frac, exp}
}

// fromParts returns whole + frac.
func fromParts(whole uint64, frac fraction) wide {
	if whole == 0 {
		return scaled(frac, 0)
	}
	digits := countDigits(whole)
	return wide{ratio(whole, frac, pow10[digits]), digits}
}

// parts is the inverse of fromParts, for w below 1e19.
func (w wide) parts() (whole uint64, frac fraction) {
	const placesHeld = 58
	switch {
	case w.exp >= 0:
		return w.frac.times(pow10[w.exp])
	case w.exp < -placesHeld:
		return 0, fraction{}
	}
	frac = w.frac
	for places := -w.exp; places > 0; places -= limbDigits {
		frac = ratio(0, frac, pow10[min(places, limbDigits)])
	}
	return 0, frac
}

func (w wide) mul(v wide) wide { return scaled(w.frac.mul(v.frac), w.exp+v.exp) }

// limbs returns w rounded to 51 digits. That drops the accumulated error, so that an exact result or an exact tie comes out exact.
func (w wide) limbs() (level int64, hi, lo, guard uint64) {
	hi, rest := w.frac.times(limbBase)
	lo, rest = rest.times(limbBase)
	guard, rest = rest.times(limbBase)
	level = bias + w.exp - 1
	if hi < limbLead {
		// scaled can leave frac just below 0.1.
		var next uint64
		next, rest = rest.times(10)
		hi, lo, guard = timesTen(hi, lo, guard)
		level, guard = level-1, guard+next
	}
	return level, hi, lo, guard + rest.hi>>63
}

// rounded returns w to 34 digits.
func (w wide) rounded(sign polarity) Decimal {
	level, hi, lo, guard := w.limbs()
	return withCarry(sign, level, hi, lo+roundsUp(lo, guard))
}

// roundedToShort is like rounded, but prefers a number of 18 digits or fewer that lies within a relative 1e-28.
func (w wide) roundedToShort(sign polarity) Decimal {
	level, hi, lo, guard := w.limbs()
	// In units of the 45th digit, a relative 1e-28 is hi. The limit is a little
	// more, so that truncation never shuts out a value on the very edge.
	const unit, reach = 1e11, limbBase / 1e11
	tail, beyond, limit := lo%limbLead, guard/reach, hi+2
	switch {
	case tail <= reach && tail*unit+beyond <= limit:
		lo -= tail
	case limbLead-tail <= reach+1 && (limbLead-tail)*unit-beyond <= limit:
		lo += limbLead - tail
	default:
		lo += roundsUp(lo, guard)
	}
	return withCarry(sign, level, hi, lo)
}
