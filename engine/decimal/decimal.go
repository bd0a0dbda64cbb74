// Package decimal is the engine's number type: 34 significant decimal digits,
// rounded half to even, with exponents to ±9e15.
//
// There is no infinity, NaN or negative zero. A result that is too large stays
// at ±Largest, and one that is too small is 0. An operation that can be
// undefined returns 0 and false when it is.
//
// All work is done in integers, so every machine gives the same result, and
// only text and errors allocate.
package decimal

const (
	precision    = 34
	maxMagnitude = 9_000_000_000_000_000

	limbDigits = 17
	limbBase   = 100_000_000_000_000_000
	limbHalf   = limbBase / 2
	limbLead   = limbBase / 10 // the place of a limb's first digit

	// bias keeps every level far above 0, the level of zero.
	bias     = 1 << 54
	minLevel = bias - maxMagnitude
	maxLevel = bias + maxMagnitude

	// farExponent is an exponent well past the range, yet safe to add to in an int64.
	farExponent = 1 << 58
)

// Decimal is a number. Each number has one representation, so == compares
// numerically, and the zero value is 0.
type Decimal struct {
	// signedLevel is the level (magnitude + bias), negated for a negative number. Where
	// two numbers differ in it, it alone decides their order.
	signedLevel int64
	// hi and lo are 17 digits each. The first digit is 0 only in zero.
	hi, lo uint64
}

// Zero, One and Largest must never be assigned to.
var (
	Zero    = Decimal{}
	One     = Decimal{bias, limbLead, 0}
	Largest = Decimal{maxLevel, limbBase - 1, limbBase - 1}
)

// A polarity is 0 for positive and -1 for negative, so that xor multiplies two.
type polarity int64

const (
	positive polarity = 0
	negative polarity = -1
)

func polarityOf(n int64) polarity { return polarity(n >> 63) }

// apply negates n if p is negative.
func (p polarity) apply(n int64) int64 { return (n ^ int64(p)) - int64(p) }

func abs(n int64) int64 { return polarityOf(n).apply(n) }

func (a Decimal) polarity() polarity { return polarityOf(a.signedLevel) }

func (a Decimal) level() int64 { return abs(a.signedLevel) }

// FromInt returns n.
func FromInt(n int64) Decimal {
	if n <= 0 || n >= limbBase {
		return New(n, 0)
	}
	digits := countDigits(uint64(n))
	return Decimal{bias + digits - 1, uint64(n) * pow10[limbDigits-digits], 0}
}

// New returns coefficient × 10^exponent.
func New(coefficient, exponent int64) Decimal {
	if coefficient == 0 {
		return Decimal{}
	}
	n := uint64(abs(coefficient))
	digits := countDigits(n)
	var hi, lo uint64
	if digits <= limbDigits {
		hi = n * pow10[limbDigits-digits]
	} else {
		hi, lo = split(n, digits-limbDigits)
	}
	return saturated(polarityOf(coefficient), bias+clampExponent(exponent)+digits-1, hi, lo)
}

func clampExponent(e int64) int64 { return min(max(e, -farExponent), farExponent) }

// saturated builds a number from finished digits. One that is too large becomes Largest, and one that is too small 0.
func saturated(sign polarity, level int64, hi, lo uint64) Decimal {
	if uint64(level-minLevel) > maxLevel-minLevel {
		if level < minLevel {
			return Decimal{}
		}
		level, hi, lo = maxLevel, limbBase-1, limbBase-1
	}
	return Decimal{sign.apply(level), hi, lo}
}

// Neg returns -a.
func (a Decimal) Neg() Decimal { return Decimal{-a.signedLevel, a.hi, a.lo} }

// Abs returns |a|.
func (a Decimal) Abs() Decimal { return Decimal{a.level(), a.hi, a.lo} }

// Shift returns a × 10^places.
func (a Decimal) Shift(places int64) Decimal {
	if a.IsZero() {
		return a
	}
	return saturated(a.polarity(), a.level()+clampExponent(places), a.hi, a.lo)
}

// Sign returns -1, 0 or 1.
func (a Decimal) Sign() int { return int(a.signedLevel>>63) | int(uint64(-a.signedLevel)>>63) }

// IsZero reports whether a is 0.
func (a Decimal) IsZero() bool { return a.signedLevel == 0 }

// Magnitude returns floor(log10 |a|), or 0 for 0.
func (a Decimal) Magnitude() int64 {
	if a.IsZero() {
		return 0
	}
	return a.level() - bias
}

// Digits counts the significant digits, without trailing zeros. 0 has none.
func (a Decimal) Digits() int {
	switch {
	case a.IsZero():
		return 0
	case a.lo == 0:
		_, zeros := trimZeros(a.hi)
		return limbDigits - zeros
	}
	_, zeros := trimZeros(a.lo)
	return precision - zeros
}

// Less reports whether a < b.
func (a Decimal) Less(b Decimal) bool { return a.excess(b) < 0 }

// Cmp returns -1, 0 or 1 as a is below, equal to or above b.
func (a Decimal) Cmp(b Decimal) int {
	d := a.excess(b)
	return int(d>>63 | int64(uint64(-d)>>63))
}

// excess has the sign of a - b.
func (a Decimal) excess(b Decimal) int64 {
	if a.signedLevel != b.signedLevel {
		return a.signedLevel - b.signedLevel
	}
	d := a.hi - b.hi
	if d == 0 {
		d = a.lo - b.lo
	}
	return int64(d) * (a.signedLevel>>63 | 1)
}

// Min returns the lesser of a and b.
func Min(a, b Decimal) Decimal {
	if b.Less(a) {
		return b
	}
	return a
}

// Max returns the greater of a and b.
func Max(a, b Decimal) Decimal {
	if a.Less(b) {
		return b
	}
	return a
}
