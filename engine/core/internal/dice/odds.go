package dice

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
)

// Odds divides the Sides among some choices. It holds the number at which each choice's share ends.
type Odds []uint64

// perSide is a little under Sides, so that a whole share fits an int64.
var perSide = decimal.FromInt(Sides - 1)

// Weight is the weight of each of several choices in a row. Grouping them lets a die's equal faces cost one multiplication.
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
		if i == last { // The last choice with any weight gets what rounding has left.
			end, o[len(o)-1] = Sides, Sides
		}
	}
	return o
}

// Chance returns the odds of two choices, of which the first is so likely, in the memory of o.
func (o Odds) Chance(likelihood decimal.Decimal) Odds {
	if !likelihood.Less(decimal.One) {
		return append(o[:0], Sides, Sides)
	}
	share, _ := likelihood.Mul(perSide).Int64()
	return append(o[:0], uint64(max(share, 0)), Sides)
}

// choice is a binary search without branches, because no processor can predict a draw.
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
