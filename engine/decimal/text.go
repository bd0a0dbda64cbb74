package decimal

import (
	"errors"
	"fmt"
	"strconv"
)

var (
	errSyntax = errors.New("is not a number, such as 12, 0.5 or 1e400")
	errRange  = errors.New("is out of range: exponents run from -9e15 to 9e15")
)

// Parse reads a number in JSON's syntax, and also "+5", ".5", "5." and "05".
// Digits past the 34th are rounded. A number outside the range is an error.
func Parse(text string) (Decimal, error) { return parse(text) }

// MustParse is Parse for literals in code. It panics on an error.
func MustParse(text string) Decimal {
	a, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return a
}

// UnmarshalText reads what Parse does. After an error, a is unchanged.
func (a *Decimal) UnmarshalText(text []byte) error {
	parsed, err := parse(text)
	if err == nil {
		*a = parsed
	}
	return err
}

type characters interface{ string | []byte }

func parse[T characters](text T) (Decimal, error) {
	sign, rest := scanSign(text)
	var digits significand
	rest, whole := scanDigits(&digits, rest)
	wholeDigits, decimals := digits.length, 0
	if len(rest) > 0 && rest[0] == '.' {
		rest, decimals = scanDigits(&digits, rest[1:])
	}
	exponent, ok := scanExponent(rest)
	if !ok || whole+decimals == 0 {
		return Decimal{}, parseError(text, errSyntax)
	}
	if digits.length == 0 {
		return Decimal{}, nil
	}
	// Round near 1, where nothing saturates, and only then check the range.
	a := digits.rounded(sign)
	exponent += int64(wholeDigits) - int64(decimals-(digits.length-wholeDigits)) - 1
	if abs(a.Magnitude()+exponent) > maxMagnitude {
		return Decimal{}, parseError(text, errRange)
	}
	return a.Shift(exponent), nil
}

func parseError[T characters](text T, cause error) error {
	const longest = 60
	if len(text) > longest {
		return fmt.Errorf("%s... %w", strconv.Quote(string(text[:longest])), cause)
	}
	return fmt.Errorf("%s %w", strconv.Quote(string(text)), cause)
}

// A significand collects digits, from the first that is not 0.
type significand struct {
	hi, lo, guard uint64
	length        int
}

func (s *significand) push(digit uint64) {
	switch {
	case s.length < limbDigits:
		s.hi = s.hi*10 + digit
		s.length += int(sticky(s.hi))
		return
	case s.length < precision:
		s.lo = s.lo*10 + digit
	case s.length == precision:
		s.guard = digit * limbLead
	default:
		s.guard |= sticky(digit)
	}
	s.length++
}

// rounded returns the digits with the point after the first.
func (s *significand) rounded(sign polarity) Decimal {
	hi := s.hi * pow10[max(limbDigits-s.length, 0)]
	lo := s.lo * pow10[min(max(precision-s.length, 0), limbDigits)]
	return withCarry(sign, bias, hi, lo+roundsUp(lo, s.guard))
}

func scanSign[T characters](text T) (polarity, T) {
	switch {
	case len(text) > 0 && text[0] == '-':
		return negative, text[1:]
	case len(text) > 0 && text[0] == '+':
		return positive, text[1:]
	}
	return positive, text
}

func scanDigits[T characters](into *significand, text T) (rest T, count int) {
	for ; count < len(text) && text[count]-'0' <= 9; count++ {
		into.push(uint64(text[count] - '0'))
	}
	return text[count:], count
}

// scanExponent reads the end of a number, which is an exponent or nothing.
func scanExponent[T characters](text T) (int64, bool) {
	if len(text) == 0 {
		return 0, true
	}
	if text[0] != 'e' && text[0] != 'E' {
		return 0, false
	}
	sign, text := scanSign(text[1:])
	var digits significand
	rest, count := scanDigits(&digits, text)
	// hi holds only the first 17 digits, but an exponent that long is out of range whatever follows.
	return sign.apply(int64(digits.hi)), count > 0 && len(rest) == 0
}

const (
	smallestPlain = -7 // the least magnitude that is written without an exponent
	longestText   = len("-.e+9000000000000000") + precision
)

// String returns what Append writes.
func (a Decimal) String() string {
	var buffer [longestText]byte
	return string(a.Append(buffer[:0]))
}

// MarshalText returns what Append writes.
func (a Decimal) MarshalText() ([]byte, error) {
	return a.Append(make([]byte, 0, longestText)), nil
}

// Append writes a as a JSON number, with no trailing zeros after the point.
// Sizes from 1e-7 up to, but not including, 1e34 are written plainly, and
// others like 1.5e+400.
func (a Decimal) Append(text []byte) []byte {
	if a.IsZero() {
		return append(text, '0')
	}
	if a.polarity() == negative {
		text = append(text, '-')
	}
	// lo is written first, after a 1 that preserves its leading zeros. hi then overwrites that 1.
	var digits [precision]byte
	strconv.AppendUint(digits[:limbDigits-1], limbBase+a.lo, 10)
	strconv.AppendUint(digits[:0], a.hi, 10)
	length := a.Digits()

	switch magnitude := a.Magnitude(); {
	case magnitude >= precision:
		text = append(appendPointed(text, digits[:length], 1), "e+"...)
		return strconv.AppendInt(text, magnitude, 10)
	case magnitude < smallestPlain:
		text = append(appendPointed(text, digits[:length], 1), 'e')
		return strconv.AppendInt(text, magnitude, 10)
	case magnitude < 0:
		text = append(text, "0.000000"[:1-magnitude]...)
		return append(text, digits[:length]...)
	default:
		whole := int(magnitude) + 1
		return appendPointed(text, digits[:max(length, whole)], whole)
	}
}

// appendPointed writes digits, with a point after the whole ones if any follow.
func appendPointed(text, digits []byte, whole int) []byte {
	text = append(text, digits[:whole]...)
	if len(digits) == whole {
		return text
	}
	return append(append(text, '.'), digits[whole:]...)
}
