package curve

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// highestPower is the highest whole power that is multiplied out.
const highestPower = 16

// Calculate returns op of one curve or two, in the simplest form that there is.
// Op must be arithmetic: no comparison and no branch. With forSum, it accepts a
// rounding in the last digit to get a form that can be summed.
func Calculate(op formula.Op, a, b Curve, forSum bool) Curve {
	switch op {
	case formula.Neg:
		return a.Neg()
	case formula.Add:
		return a.Add(b)
	case formula.Sub:
		return a.Sub(b)
	case formula.Mul:
		return a.Mul(b)
	case formula.Div:
		return quotient(a, b, forSum)
	case formula.Pow:
		return power(a, b)
	case formula.Abs:
		return apply(formula.Max, a, a.Neg())
	default:
		return apply(op, a, b)
	}
}

func quotient(a, b Curve, forSum bool) Curve {
	divisor, still := b.Still()
	if still && divisor.IsZero() {
		return Curve{}
	}
	if still {
		// A rounded slope could move time / 1h >= 2 by a tick.
		if q, exact := a.divided(divisor); exact || forSum {
			return q
		}
	}
	return apply(formula.Div, a, b)
}

func power(base, exponent Curve) Curve {
	value, still := exponent.Still()
	n, _ := value.Int64()
	if _, constant := base.Still(); constant || !still || !value.IsWhole() || n < 0 || n > highestPower {
		return apply(formula.Pow, base, exponent)
	}
	result := Const(decimal.One)
	for range n {
		result = result.Mul(base)
	}
	return result
}

// anyBetween stands for any number in a range.
type anyBetween struct {
	traits
	bounds Interval
}

// Between stands for any number from a to b. It has bounds but no value.
func Between(a, b decimal.Decimal) Curve {
	if a == b {
		return Const(a)
	}
	return of(&anyBetween{bounds: between(a, b)})
}

func (a *anyBetween) at(int64) decimal.Decimal { return a.bounds.Lo }
func (a *anyBetween) over(_, _ int64) Interval { return a.bounds }
