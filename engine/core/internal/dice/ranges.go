package dice

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
)

// widestExact is the most numbers in a range of which each is as likely as the others, to within one part in a thousand.
const widestExact = 1 << 53

// Between returns the whole number from least to most that the draw at a place gives. Least is below most.
func (s *Stream) Between(least, most decimal.Decimal, n int64) decimal.Decimal {
	if low, high, exact := exactEnds(least, most); exact {
		return decimal.FromInt(low + int64(s.below(uint64(high-low+1), n)))
	}
	share, _ := decimal.FromInt(int64(s.Number(n))).Div(perSide)
	return decimal.Min(least.Add(most.Sub(least).Add(decimal.One).Mul(share).Floor()), most)
}

// IsExact reports whether Between draws in whole numbers, as a tally does, from a range with these ends.
func IsExact(least, most decimal.Decimal) bool {
	_, _, exact := exactEnds(least, most)
	return exact
}

func exactEnds(least, most decimal.Decimal) (low, high int64, exact bool) {
	low, lowFits := least.Int64()
	high, highFits := most.Int64()
	return low, high, lowFits && highFits && low > -widestExact && high < widestExact
}

// below returns a number under size.
func (s *Stream) below(size uint64, n int64) uint64 {
	least := s.head(n) << tailBits
	if first := scaled(least, size); first == scaled(least|(1<<tailBits-1), size) {
		return first
	}
	return scaled(s.Number(n), size)
}

func scaled(number, size uint64) uint64 {
	high, _ := bits.Mul64(number<<1, size)
	return high
}

// Even returns the odds with which Pick chooses what Between would, in a range of so many numbers.
func Even(size int) Odds {
	odds := make(Odds, size)
	for i := range odds {
		high, low := bits.Mul64(uint64(i+1), Sides)
		end, rest := bits.Div64(high, low, uint64(size))
		odds[i] = end + min(rest, 1)
	}
	return odds
}
