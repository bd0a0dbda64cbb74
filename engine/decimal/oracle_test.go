package decimal

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

func oracle(digits uint32, rounding apd.Rounder) *apd.Context {
	context := apd.BaseContext.WithPrecision(digits)
	context.Rounding = rounding
	return context
}

var (
	like    = oracle(precision, apd.RoundHalfEven)
	floored = oracle(precision, apd.RoundFloor)
	fine    = oracle(90, apd.RoundHalfEven)
	exact   = oracle(1000, apd.RoundDown)
)

type oracleOperation func(result, a, b *apd.Decimal) (apd.Condition, error)

func ofOne(f func(result, a *apd.Decimal) (apd.Condition, error)) oracleOperation {
	return func(result, a, _ *apd.Decimal) (apd.Condition, error) { return f(result, a) }
}

func (f oracleOperation) on(t testing.TB, a, b *apd.Decimal) *apd.Decimal {
	t.Helper()
	result := new(apd.Decimal)
	if _, err := f(result, a, b); err != nil {
		t.Fatalf("apd on %v and %v: %v", a, b, err)
	}
	return result
}

// toAPD reads the fields, so that it trusts no code under test, and fails on a
// number that is not canonical.
func toAPD(t testing.TB, a Decimal) *apd.Decimal {
	t.Helper()
	if a == (Decimal{}) {
		return new(apd.Decimal)
	}
	sign, level := "", a.signedLevel
	if level < 0 {
		sign, level = "-", -level
	}
	if a.hi < limbLead || a.hi >= limbBase || a.lo >= limbBase || level < minLevel || level > maxLevel {
		t.Fatalf("%#v is not canonical", a)
	}
	return parseAPD(t, fmt.Sprintf("%s%d%017de%d", sign, a.hi, a.lo, level-bias-33))
}

func parseAPD(t testing.TB, text string) *apd.Decimal {
	t.Helper()
	a, _, err := apd.NewFromString(text)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// A source makes seeded operands, most of them awkward.
type source struct{ *rand.Rand }

func newSource() source { return source{rand.New(rand.NewPCG(34, 17))} }

// digits returns n digits, often in the runs that lead to ties and carries.
func (s source) digits(n int) string {
	text := make([]byte, n)
	alphabet := []string{"0123456789", "0123456789", "09", "0", "9", "0005", "4999"}[s.IntN(7)]
	for i := range text {
		text[i] = alphabet[s.IntN(len(alphabet))]
	}
	for range s.IntN(3) {
		text[s.IntN(n)] = byte('0' + s.IntN(10))
	}
	if s.IntN(3) == 0 {
		text[n-1] = "15"[s.IntN(2)]
	}
	if text[0] == '0' {
		text[0] = "11258"[s.IntN(5)]
	}
	return string(text)
}

// positive returns a number with a magnitude from low to high.
func (s source) positive(low, high int) Decimal {
	length := []int{precision, precision, 1 + s.IntN(precision), 1 + s.IntN(3), 17 + s.IntN(2)}[s.IntN(5)]
	digits := s.digits(length) + strings.Repeat("0", precision-length)
	hi, _ := strconv.ParseUint(digits[:limbDigits], 10, 64)
	lo, _ := strconv.ParseUint(digits[limbDigits:], 10, 64)
	return Decimal{bias + int64(low+s.IntN(high-low+1)), hi, lo}
}

func (s source) signed(low, high int) Decimal {
	a := s.positive(low, high)
	a.signedLevel *= int64(1 - 2*s.IntN(2))
	return a
}

// pair returns two numbers that are far apart, near, or nearly the same size.
func (s source) pair() (a, b Decimal) {
	spread := []int{1, 20, 40, 200}[s.IntN(4)]
	a, b = s.signed(-spread, spread), s.signed(-spread, spread)
	switch s.IntN(16) {
	case 0:
		b.signedLevel, b.hi = -a.signedLevel, a.hi
	case 1:
		b.signedLevel, b.hi = a.signedLevel, a.hi
	case 2:
		b.hi, b.lo = a.hi, a.lo
	case 3:
		a = Decimal{}
	}
	return a, b
}
