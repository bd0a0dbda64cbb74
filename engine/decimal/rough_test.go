package decimal_test

import (
	"math/rand/v2"
	"testing"

	"example.com/tickless/engine/decimal"
)

func TestRoughConvolutionHasFourteenDigits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		n, spread, scale := random.IntN(33), 1+random.Int64N(30), random.Int64N(2e6)-1e6
		a, b := make([]decimal.Decimal, n), make([]decimal.Decimal, n)
		for i := range n {
			a[i] = decimal.New(random.Int64()*(random.Int64N(3)-1), scale+random.Int64N(spread))
			b[i], _ = decimal.New(random.Int64N(2000)-1000, random.Int64N(spread)).Div(decimal.FromInt(7))
		}
		var want, greatest decimal.Decimal
		for i := range n {
			product := a[i].Mul(b[n-1-i])
			want, greatest = want.Add(product), decimal.Max(greatest, product.Abs())
		}
		if got := decimal.RoughConvolution(a, b); greatest.Shift(-14).Less(got.Sub(want).Abs()) {
			t.Fatalf("%v and %v give %v, want %v", a, b, got, want)
		}
	}
}
