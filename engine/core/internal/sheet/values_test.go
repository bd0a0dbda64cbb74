package sheet_test

import (
	"math/rand/v2"
	"testing"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// A game can have more numbers than there are places for, and more cells than slots.
func TestEveryCellKeepsItsNumber(t *testing.T) {
	layout := sheet.NewLayout()
	var inputs []sheet.Input
	for i := range 30_000 {
		if i == 20_000 {
			layout.RestIsRare()
		}
		inputs = append(inputs, layout.Input())
	}
	s, want, random := layout.New(layout.Zeros()), make([]decimal.Decimal, len(inputs)), rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		i := random.IntN(len(inputs))
		want[i] = decimal.FromInt(random.Int64N(6))
		s.Set(inputs[i], want[i])
	}
	twin := layout.New(s.Values())
	for i, in := range inputs {
		s.Set(in, decimal.FromInt(9))
		if got := twin.Get(in.Cell()); got != want[i] {
			t.Fatalf("cell %d holds %v, want %v", i, got, want[i])
		}
	}
}
