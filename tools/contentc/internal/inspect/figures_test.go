package inspect_test

import (
	"math/rand/v2"
	"testing"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/tools/contentc/internal/inspect"
)

func TestNumber(t *testing.T) {
	for number, want := range map[string]string{
		"0": "0", "-0.25": "-0.25", "0.000012345678": "1.23457e-5", "999.9999": "1000", "-1234.5678": "-1,234.57",
		"123456789.6": "123,456,790", "9999999e3": "1e10", "1.5e400": "1.5e400",
	} {
		if got := inspect.Number(decimal.MustParse(number)); got != want {
			t.Errorf("%s is written %s, want %s", number, got, want)
		}
	}
}

func TestALapseReadsBackExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		length := r.Int64N(2 << r.IntN(40))
		if got, err := compile.Duration(inspect.Lapse(length)); got != length || err != nil {
			t.Fatalf("%d ms is written %s, which reads as %d: %v", length, inspect.Lapse(length), got, err)
		}
	}
}
