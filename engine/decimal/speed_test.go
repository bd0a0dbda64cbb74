package decimal

import (
	"testing"

	"github.com/cockroachdb/apd/v3"
)

var (
	sink    Decimal
	sinkInt int
)

func TestNothingAllocates(t *testing.T) {
	a, b := MustParse("1.234567890123456789012345678901234"), MustParse("-56.78")
	buffer := make([]byte, 0, longestText)
	for name, f := range operations {
		if n := testing.AllocsPerRun(10, func() { sink, _ = f(a, b); sink, _ = f(a, b.Floor()) }); n != 0 {
			t.Errorf("%s allocates %v times", name, n)
		}
	}
	if n := testing.AllocsPerRun(10, func() {
		sink, _, _ = ReadBytes(a.AppendBytes(buffer))
		_ = sink.UnmarshalText(a.Shift(400).Append(buffer))
		sink = MustParse("1e400").Add(New(5, -2)).RoundDigits(a.Digits())
	}); n != 0 {
		t.Errorf("conversions allocate %v times", n)
	}
}

const operandCount = 1024

// operands returns numbers of 34 digits, or with every other one at random short.
func operands(someShort bool) *[operandCount]Decimal {
	s := newSource()
	shortfall := []Decimal{One, New(5, -2), New(15, 0), New(115, -2)}
	var numbers [operandCount]Decimal
	for i := range numbers {
		numbers[i] = Decimal{bias + s.Int64N(5) - 2, limbLead + s.Uint64N(limbBase-limbLead), s.Uint64N(limbBase)}
		if someShort && s.IntN(2) == 0 {
			numbers[i] = shortfall[s.IntN(len(shortfall))]
		}
	}
	return &numbers
}

func measure(f operation, numbers *[operandCount]Decimal) func(*testing.B) {
	return func(b *testing.B) {
		for i := range uint(b.N) {
			sink, _ = f(numbers[i%operandCount], numbers[(i+1)%operandCount])
		}
	}
}

// BenchmarkBesideAPD pays for an indirect call on both sides.
func BenchmarkBesideAPD(b *testing.B) {
	numbers := operands(false)
	var theirs [operandCount]*apd.Decimal
	for i, a := range numbers {
		theirs[i] = toAPD(b, a)
	}
	for _, c := range []struct {
		name   string
		ours   operation
		theirs oracleOperation
	}{
		{"add", func(x, y Decimal) (Decimal, bool) { return x.Add(y), true }, like.Add},
		{"sub", func(x, y Decimal) (Decimal, bool) { return x.Sub(y), true }, like.Sub},
		{"mul", func(x, y Decimal) (Decimal, bool) { return x.Mul(y), true }, like.Mul},
		{"div", Decimal.Div, like.Quo},
		{"ln", operations["ln"], ofOne(like.Ln)},
		{"log10", operations["log10"], ofOne(like.Log10)},
		{"exp", operations["exp"], ofOne(like.Exp)},
		{"sqrt", operations["sqrt"], ofOne(like.Sqrt)},
		{"pow", Decimal.Pow, like.Pow},
	} {
		b.Run(c.name+"/decimal", measure(c.ours, numbers))
		b.Run(c.name+"/apd", func(b *testing.B) {
			var result apd.Decimal
			for i := range uint(b.N) {
				if _, err := c.theirs(&result, theirs[i%operandCount], theirs[(i+1)%operandCount]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkMixed runs on long and short numbers, as a game does. "call" is the
// cost of the loop alone.
func BenchmarkMixed(b *testing.B) {
	numbers, growth, buffer := operands(true), New(115, -2), make([]byte, 0, longestText)
	for _, c := range []struct {
		name string
		f    operation
	}{
		{"call", func(x, _ Decimal) (Decimal, bool) { return x, true }},
		{"add", func(x, y Decimal) (Decimal, bool) { return x.Add(y), true }},
		{"mul", func(x, y Decimal) (Decimal, bool) { return x.Mul(y), true }},
		{"cmp", func(x, y Decimal) (Decimal, bool) { sinkInt = x.Cmp(y); return x, true }},
		{"new", func(x, _ Decimal) (Decimal, bool) { return New(int64(x.hi>>40), -3), true }},
		{"floor", func(x, _ Decimal) (Decimal, bool) { return x.Floor(), true }},
		{"mod", Decimal.Mod},
		{"farMod", func(x, y Decimal) (Decimal, bool) { return x.Shift(1e15).Mod(y) }},
		{"price", func(x, _ Decimal) (Decimal, bool) { return growth.Pow(FromInt(int64(x.hi % 2003))) }},
		{"bytes", func(x, _ Decimal) (Decimal, bool) {
			y, _, err := ReadBytes(x.AppendBytes(buffer))
			return y, err == nil
		}},
		{"text", func(x, y Decimal) (Decimal, bool) { err := y.UnmarshalText(x.Append(buffer)); return y, err == nil }},
	} {
		b.Run(c.name, measure(c.f, numbers))
	}
}
