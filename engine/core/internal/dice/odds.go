package dice

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
)

// Odds shares the Sides out among some choices. It holds where each share ends.
type Odds []uint64

// perSide is a little under Sides, so that a whole share fits an int64.
var perSide = decimal.FromInt(Sides - 1)

// Weigh returns the odds of choices with the given weights, in the memory of o. They are empty if no weight is above 0.
func (o Odds) Weigh(weights []decimal.Decimal) Odds {
	// Dice have many equal weights in a row, which need one sum and one product between them.
	total, last := decimal.Zero, 0
	for i := 0; i < len(weights); {
		run := equalRun(weights[i:])
		if !weights[i].IsZero() {
			total, last = total.Add(weights[i].Mul(decimal.FromInt(int64(run)))), i+run-1
		}
		i += run
	}
	scale, some := perSide.Div(total)
	o = o[:0]
	if !some {
		return o
	}
	var end uint64
	for len(o) < last {
		share, _ := weights[len(o)].Mul(scale).Int64()
		for range equalRun(weights[len(o):last]) {
			end = min(end+uint64(share), Sides)
			o = append(o, end)
		}
	}
	for len(o) < len(weights) {
		o = append(o, Sides) // The last that can be drawn has what rounding has left.
	}
	return o
}

func equalRun(weights []decimal.Decimal) int {
	n := 1
	for n < len(weights) && weights[n] == weights[0] {
		n++
	}
	return n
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
