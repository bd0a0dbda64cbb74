package dice

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
)

// Odds shares the Sides out among some choices. It holds where each share ends.
type Odds []uint64

// perSide is a little under Sides, so that a whole share fits an int64.
var perSide = decimal.FromInt(Sides - 1)

// Weight is that of each of so many choices in a row. The faces of a die then take one product between them.
type Weight struct {
	Each    decimal.Decimal
	Choices int
}

// Weigh returns the odds of choices with the given weights, in the memory of o. They are empty if no weight is above 0.
func (o Odds) Weigh(weights []Weight) Odds {
	total, last := decimal.Zero, 0
	for i, w := range weights {
		if !w.Each.IsZero() {
			total, last = total.Add(w.Each.Mul(decimal.FromInt(int64(w.Choices)))), i
		}
	}
	scale, some := perSide.Div(total)
	o = o[:0]
	if !some {
		return o
	}
	var end uint64
	for i, w := range weights {
		share, _ := w.Each.Mul(scale).Int64()
		for range w.Choices {
			end = min(end+uint64(share), Sides)
			o = append(o, end)
		}
		if i == last { // The last that can be drawn has what rounding has left.
			end, o[len(o)-1] = Sides, Sides
		}
	}
	return o
}

// choice halves without a branch, because no processor can predict a draw.
func (o Odds) choice(number uint64) int {
	first := 0
	for left := len(o); left > 1; left -= left / 2 {
		_, below := bits.Sub64(number, o[first+left/2-1], 0)
		first += left / 2 & int(below-1)
	}
	return first
}

// Share returns how many of the Sides a choice has.
func (o Odds) Share(choice int) uint64 {
	if choice == 0 {
		return o[0]
	}
	return o[choice] - o[choice-1]
}
