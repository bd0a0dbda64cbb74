package curve

import (
	"math/bits"

	"example.com/tickless/engine/decimal"
)

// rhythm is floor((start + slope × n) / size) in whole numbers, which most stairs fit. The zero rhythm stands for none.
type rhythm struct{ start, slope, size uint64 }

// rhythmPlaces is how many decimal places a rhythm keeps.
const rhythmPlaces = 9

func rhythmOf(x Curve, size decimal.Decimal) rhythm {
	if len(x.parts()) > 0 || len(x.rises()) != 1 {
		return rhythm{}
	}
	var whole [3]uint64
	for i, d := range [...]decimal.Decimal{x.start, x.rises()[0], size} {
		d = d.Shift(rhythmPlaces)
		n, fits := d.Int64()
		if !fits || n < 0 || decimal.FromInt(n) != d {
			return rhythm{}
		}
		whole[i] = uint64(n)
	}
	return rhythm{whole[0], whole[1], whole[2]}
}

// at is false if there is no rhythm, or the result is too large for one.
func (r rhythm) at(n int64) (steps int64, ok bool) {
	high, low := bits.Mul64(r.slope, uint64(n))
	low, carry := bits.Add64(low, r.start, 0)
	if high += carry; n < 0 || high >= r.size/2 {
		return 0, false
	}
	quotient, _ := bits.Div64(high, low, r.size)
	return int64(quotient), true
}

// reaches returns the first tick by which it has come to a number of steps that it has at some tick.
func (r rhythm) reaches(steps int64) int64 {
	high, low := bits.Mul64(r.size, uint64(steps))
	if high == 0 && low <= r.start {
		return 0
	}
	low, borrow := bits.Sub64(low, r.start+1, 0)
	before, _ := bits.Div64(high-borrow, low, r.slope)
	return int64(before) + 1
}
