package series

import (
	"math"

	"example.com/tickless/engine/decimal"
)

// At returns the value at tick n.
func (t *Terms) At(n int64) decimal.Decimal {
	x, value := decimal.FromInt(n), decimal.Zero
	for k := Order; k >= 0; k-- {
		value = value.Mul(x).Add(t[k])
	}
	return value
}

// Slope bounds the derivative between two ticks from 0 up.
func (t *Terms) Slope(lo, hi int64) (least, most decimal.Decimal) {
	var rises, falls Terms
	for k := 1; k <= Order; k++ {
		if term := t[k].Mul(wholes[k]); term.Sign() > 0 {
			rises[k-1] = term
		} else {
			falls[k-1] = term
		}
	}
	return rises.At(lo).Add(falls.At(hi)), rises.At(hi).Add(falls.At(lo))
}

// LogTicks is a number of ticks, as its logarithm in hundredths of a digit.
type LogTicks int64

// Digit is ten ticks, and Endless is beyond any other number of them.
const (
	Digit   LogTicks = 100
	Endless LogTicks = math.MaxInt64
)

// Ticks returns the number of ticks, up to a limit.
func (s LogTicks) Ticks(limit int64) int64 {
	power, _ := decimal.FromInt(10).Pow(decimal.New(int64(min(s, 18*Digit)), -2))
	n, _ := power.Int64()
	return min(n, limit)
}

// Reach says for how many ticks the last two terms up to an order stay so many digits below the greatest
// earlier term, counting from the power first. It is Endless if those terms are 0.
func (t *Terms) Reach(first, order int, digits int64) LogTicks {
	reach := Endless
	for last := order - 1; last <= order; last++ {
		longest, known := -Endless, false
		for k := first; k <= order-2 && !t[last].IsZero(); k++ {
			if !t[k].IsZero() {
				longest, known = max(longest, LogTicks(t[k].Magnitude()-t[last].Magnitude()-digits)*Digit/LogTicks(last-k)), true
			}
		}
		if known {
			reach = min(reach, longest)
		}
	}
	return reach
}
