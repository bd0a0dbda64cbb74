package decimal

import (
	"math"
	"math/big"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

const trials = 20_000

func floorDiv(result, a, b *apd.Decimal) (apd.Condition, error) {
	var quotient apd.Decimal
	if _, err := floored.Quo(&quotient, a, b); err != nil {
		return 0, err
	}
	return exact.Floor(result, &quotient)
}

func mod(result, a, b *apd.Decimal) (apd.Condition, error) {
	condition, err := exact.Rem(result, a, b)
	if err != nil || result.IsZero() || result.Negative == b.Negative {
		return condition, err
	}
	return like.Add(result, result, b)
}

func TestArithmeticMatchesAPD(t *testing.T) {
	for name, reference := range map[string]oracleOperation{
		"+": like.Add, "-": like.Sub, "*": like.Mul, "/": like.Quo, "//": floorDiv, "mod": mod,
		"floor": ofOne(exact.Floor), "ceil": ofOne(exact.Ceil), "neg": ofOne(like.Neg), "abs": ofOne(like.Abs),
		"round": ofOne(oracle(1000, apd.RoundHalfUp).RoundToIntegralValue),
	} {
		t.Run(name, func(t *testing.T) {
			s := newSource()
			for range trials {
				a, b := s.pair()
				got, ok := operations[name](a, b)
				if want := reference.on(t, toAPD(t, a), toAPD(t, b)); !ok || toAPD(t, got).Cmp(want) != 0 {
					t.Fatalf("%v %s %v = %v, %v; want %v", a, name, b, got, ok, want)
				}
			}
		})
	}
}

func TestModAcrossTheWholeRange(t *testing.T) {
	s := newSource()
	for range 1000 {
		a, b, gap := s.positive(33, 33), s.positive(33, 33), s.Int64N(maxMagnitude-33)
		x, d := toAPD(t, a).Coeff.MathBigInt(), toAPD(t, b).Coeff.MathBigInt()
		x.Mod(x.Mul(x, new(big.Int).Exp(big.NewInt(10), big.NewInt(gap), d)), d)
		if got, _ := a.Shift(gap).Mod(b); got != MustParse(x.String()) {
			t.Fatalf("%v mod %v = %v, want %v", a.Shift(gap), b, got, x)
		}
	}
}

func TestOrderMatchesAPD(t *testing.T) {
	s := newSource()
	for range trials {
		a, b := s.pair()
		want := toAPD(t, a).Cmp(toAPD(t, b))
		low, high := a, b
		if want > 0 {
			low, high = b, a
		}
		if a.Cmp(b) != want || b.Cmp(a) != -want || a.Less(b) != (want < 0) || (a == b) != (want == 0) ||
			Min(a, b) != low || Max(a, b) != high {
			t.Fatalf("%v and %v do not compare as %d", a, b, want)
		}
	}
	if Largest.Cmp(Largest.Neg()) != 1 || Largest.Neg().Cmp(Largest) != -1 || Zero.Cmp(Decimal{}) != 0 {
		t.Error("the ends of the range are out of order")
	}
}

func TestPropertiesMatchAPD(t *testing.T) {
	s := newSource()
	for range trials {
		a, _ := s.pair()
		x := toAPD(t, a)
		x.Reduce(x)
		digits, magnitude := x.NumDigits(), x.NumDigits()+int64(x.Exponent)-1
		if x.IsZero() {
			digits = 0
		}
		if int64(a.Digits()) != digits || a.Magnitude() != magnitude || a.Sign() != x.Sign() ||
			a.IsZero() != x.IsZero() || a.IsWhole() != (x.Exponent >= 0) {
			t.Fatalf("%v: %d digits, magnitude %d, sign %d, whole %v", x, a.Digits(), a.Magnitude(), a.Sign(), a.IsWhole())
		}
		n := 1 + s.IntN(36)
		want := ofOne(oracle(uint32(n), apd.RoundHalfEven).Round).on(t, x, nil)
		if got := a.RoundDigits(n); toAPD(t, got).Cmp(want) != 0 {
			t.Fatalf("%v to %d digits = %v, want %v", x, n, got, want)
		}
	}
}

func TestIntegersRoundTrip(t *testing.T) {
	s := newSource()
	integers := []int64{0, math.MinInt64, math.MaxInt64}
	for _, p := range pow10[:19] {
		integers = append(integers, int64(p), int64(p)-1, -int64(p))
	}
	for range trials {
		integers = append(integers, int64(s.Uint64())>>s.IntN(64))
	}
	for _, n := range integers {
		exponent := s.Int32N(200) - 100
		if got := New(n, int64(exponent)); toAPD(t, got).Cmp(apd.New(n, exponent)) != 0 {
			t.Fatalf("New(%d, %d) = %v", n, exponent, got)
		}
		if got, ok := FromInt(n).Int64(); got != n || !ok {
			t.Fatalf("%d came back as %d, %v", n, got, ok)
		}
	}
}

func TestInt64TruncatesAndSaturates(t *testing.T) {
	for _, c := range []struct {
		text string
		want int64
		ok   bool
	}{
		{"0.99", 0, true}, {"-1.99", -1, true}, {smallest, 0, true},
		{"9223372036854775807.9", math.MaxInt64, true}, {"9223372036854775808", math.MaxInt64, false},
		{"-9223372036854775808.9", math.MinInt64, true}, {"-9223372036854775809", math.MinInt64, false},
		{"2e19", math.MaxInt64, false}, {"-" + largest, math.MinInt64, false},
	} {
		if got, ok := MustParse(c.text).Int64(); got != c.want || ok != c.ok {
			t.Errorf("%s gives %d, %v; want %d, %v", c.text, got, ok, c.want, c.ok)
		}
	}
}

func TestExponentsNeverWrap(t *testing.T) {
	for i, c := range [][2]Decimal{
		{New(25, math.MaxInt64), Largest}, {New(-25, maxMagnitude), Largest.Neg()},
		{New(25, math.MinInt64), Zero}, {New(0, math.MaxInt64), Zero},
		{New(10, -maxMagnitude-1), MustParse(smallest)},
		{Largest.Shift(math.MaxInt64), Largest}, {One.Neg().Shift(math.MinInt64), Zero},
		{Zero.Shift(bias), Zero}, {New(-15, 0).Shift(-2), MustParse("-0.15")},
		{Largest.RoundDigits(3), Largest}, {MustParse(largest), Largest},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d is %v, want %v", i, c[0], c[1])
		}
	}
}
