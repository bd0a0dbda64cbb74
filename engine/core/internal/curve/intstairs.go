package curve

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
)

// intStairs is floor((start + slope × n) / size) in machine integers, which most stairs fit. The zero value stands for none.
type intStairs struct{ start, slope, size uint64 }

// intStairsPlaces is how many decimal places it keeps.
const intStairsPlaces = 9

func intStairsOf(x Curve, size decimal.Decimal) intStairs {
	if len(x.parts()) > 0 || len(x.rises()) != 1 {
		return intStairs{}
	}
	var whole [3]uint64
	for i, d := range [...]decimal.Decimal{x.start, x.rises()[0], size} {
		d = d.Shift(intStairsPlaces)
		n, fits := d.Int64()
		if !fits || n < 0 || decimal.FromInt(n) != d {
			return intStairs{}
		}
		whole[i] = uint64(n)
	}
	return intStairs{whole[0], whole[1], whole[2]}
}

// at reports false for the zero value, and for a result that is too large.
func (r intStairs) at(n int64) (steps int64, ok bool) {
	high, low := bits.Mul64(r.slope, uint64(n))
	low, carry := bits.Add64(low, r.start, 0)
	high += carry
	if n < 0 || high >= r.size/2 {
		return 0, false
	}
	quotient, _ := bits.Div64(high, low, r.size)
	return int64(quotient), true
}

// reaches returns the first tick at which it has that many steps. Some tick must have them.
func (r intStairs) reaches(steps int64) int64 {
	high, low := bits.Mul64(r.size, uint64(steps))
	if high == 0 && low <= r.start {
		return 0
	}
	low, borrow := bits.Sub64(low, r.start+1, 0)
	before, _ := bits.Div64(high-borrow, low, r.slope)
	return int64(before) + 1
}
