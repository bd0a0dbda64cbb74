package decimal

import (
	"math/big"
	"testing"

	"github.com/cockroachdb/apd/v3"
)

const slowTrials = 300

// snap applies the rule for powers, roots and logarithms to a true value.
func snap(t *testing.T, value *apd.Decimal) *apd.Decimal {
	t.Helper()
	shortfall := ofOne(oracle(18, apd.RoundHalfEven).Round).on(t, value, nil)
	off := oracleOperation(fine.Sub).on(t, value, shortfall)
	// The rule leaves the far side of the edge open, and the edge itself snaps.
	reach := oracleOperation(fine.Mul).on(t, value, apd.New(1e15+1, -28-15))
	if off.Abs(off).Cmp(reach.Abs(reach)) <= 0 {
		return shortfall
	}
	return ofOne(like.Round).on(t, value, nil)
}

// checkClose allows one in the last place, for true values that are all but ties.
func checkClose(t *testing.T, what []any, got Decimal, want *apd.Decimal) {
	t.Helper()
	off := oracleOperation(fine.Sub).on(t, toAPD(t, got), want)
	if off.Abs(off).Cmp(apd.New(1, int32(want.NumDigits())+want.Exponent-precision)) > 0 {
		t.Fatalf("%v = %v, want %v", what, got, want)
	}
}

// base returns a positive number that is often very near 1.
func (s source) base() Decimal {
	if s.IntN(3) == 0 {
		return One.Add(s.signed(-34, -1))
	}
	spread := []int{1, 400}[s.IntN(2)]
	return s.positive(-spread, spread)
}

func TestFunctionsMatchAPD(t *testing.T) {
	for name, reference := range map[string]oracleOperation{
		"sqrt": ofOne(fine.Sqrt), "cbrt": ofOne(fine.Cbrt), "exp": ofOne(fine.Exp),
		"ln": ofOne(fine.Ln), "log10": ofOne(fine.Log10),
	} {
		t.Run(name, func(t *testing.T) {
			s := newSource()
			for range slowTrials {
				a := s.base()
				if name == "exp" {
					a = s.signed([]int{-2, -40}[s.IntN(2)], 2)
				}
				got, _ := operations[name](a, Zero)
				checkClose(t, []any{name, a}, got, snap(t, reference.on(t, toAPD(t, a), nil)))
			}
		})
	}
}

// truePower returns a^b as value × 10^shift, because apd's own range is small.
func truePower(t *testing.T, a, b Decimal) (value *apd.Decimal, shift int64) {
	t.Helper()
	log := oracleOperation(fine.Mul).on(t, ofOne(fine.Log10).on(t, toAPD(t, a), nil), toAPD(t, b))
	var whole, rest apd.Decimal
	log.Modf(&whole, &rest)
	shift, err := whole.Int64()
	if err != nil {
		t.Fatal(err)
	}
	return oracleOperation(fine.Pow).on(t, apd.New(10, 0), &rest), shift
}

func TestPowersMatchAPDAcrossTheWholeRange(t *testing.T) {
	s := newSource()
	for range 2 * slowTrials {
		a := s.base()
		log, _ := a.Log10()
		b := s.signed(-5, 13).Shift(-log.Magnitude())
		if s.IntN(3) == 0 {
			b = b.Round()
		}
		want, shift := truePower(t, a, b)
		if !b.IsWhole() {
			want = snap(t, want)
		}
		got, _ := a.Pow(b)
		checkClose(t, []any{a, "^", b}, got.Shift(-shift), want)
	}
}

func TestSmallWholePowersAreCorrectlyRounded(t *testing.T) {
	for coefficient := int64(-130); coefficient <= 130; coefficient++ {
		want := apd.New(1, 0)
		for n := int64(1); n <= 120 && coefficient != 0; n++ {
			want = oracleOperation(exact.Mul).on(t, want, apd.New(coefficient, -2))
			for _, c := range []struct {
				n    int64
				want *apd.Decimal
			}{{n, ofOne(like.Round).on(t, want, nil)}, {-n, oracleOperation(like.Quo).on(t, apd.New(1, 0), want)}} {
				if got, _ := New(coefficient, -2).Pow(FromInt(c.n)); toAPD(t, got).Cmp(c.want) != 0 {
					t.Fatalf("%de-2 ^ %d = %v, want %v", coefficient, c.n, got, c.want)
				}
			}
		}
	}
}

func TestRootsOfShortPowersAreExact(t *testing.T) {
	s := newSource()
	for range trials {
		a := s.positive(-400, 400).RoundDigits(18).Shift(s.Int64N(1e15))
		// The square and the cube are rounded, by far less than the snap reaches.
		root, _ := a.Mul(a).Sqrt()
		if cubeRoot := a.Mul(a).Mul(a).Cbrt(); root != a || cubeRoot != a {
			t.Fatalf("%v came back as %v and %v", a, root, cubeRoot)
		}
	}
}

func TestFunctionsAreMonotone(t *testing.T) {
	s := newSource()
	for range trials {
		a := s.base()
		next := a.Add(New(1, a.Magnitude()-33))
		for _, c := range []struct {
			name string
			b    Decimal
		}{{name: "sqrt"}, {name: "cbrt"}, {name: "exp"}, {name: "ln"}, {name: "log10"}, {"^", New(15, -2)}, {"^", New(77, 0)}} {
			low, _ := operations[c.name](a, c.b)
			if high, _ := operations[c.name](next, c.b); high.Less(low) {
				t.Fatalf("%s falls from %v to %v after %v", c.name, low, high, a)
			}
		}
	}
}

// The functions hide 20 spare digits, which huge exponents then rely on.
func TestConstantsHoldTheirSpareDigits(t *testing.T) {
	ten := apd.New(10, 0)
	for name, c := range map[string]struct {
		got  wide
		want *apd.Decimal
	}{
		"ln(10)":     {ln10, ofOne(fine.Ln).on(t, ten, nil)},
		"log10(e)":   {log10e, ofOne(fine.Log10).on(t, ofOne(fine.Exp).on(t, apd.New(1, 0), nil), nil)},
		"log10(2)":   {wide{log10Of2, 0}, ofOne(fine.Log10).on(t, apd.New(2, 0), nil)},
		"10^(-7/8)":  {wide{expFactors[0][224], 0}, oracleOperation(fine.Pow).on(t, ten, apd.New(-875, -3))},
		"-log10(.3)": {wide{minusLog10(widen(New(3, -1)).frac), 0}, ofOne(fine.Log10).on(t, apd.New(3, -1), nil)},
	} {
		bits := new(big.Int)
		for _, word := range []uint64{c.got.frac.hi, c.got.frac.mid, c.got.frac.lo} {
			bits.Lsh(bits, 64).Add(bits, new(big.Int).SetUint64(word))
		}
		got := oracleOperation(fine.Quo).on(t, parseAPD(t, bits.String()), parseAPD(t, new(big.Int).Lsh(big.NewInt(1), 192).String()))
		got.Exponent += int32(c.got.exp)
		if off := oracleOperation(fine.Sub).on(t, got, c.want.Abs(c.want)); off.Abs(off).Cmp(apd.New(1, -54)) > 0 {
			t.Errorf("%s is off by %v", name, off)
		}
	}
}
