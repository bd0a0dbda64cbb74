package bots

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// number is the engine's own, so that a bot decides alike on every machine and past 1e308.
type number = decimal.Decimal

var (
	zero, one = decimal.Zero, decimal.One
	// unlimited is a wait that never ends, or a rate or cap that nothing limits.
	unlimited = decimal.Largest
)

const (
	second core.Millis = 1000
	minute             = 60 * second
	hour               = 60 * minute
	day                = 24 * hour
	// distantFuture is longer than any run, and can still be added to a moment.
	distantFuture core.Millis = 1 << 50
)

func whole(n int64) number   { return decimal.FromInt(n) }
func percent(n int64) number { return decimal.New(n, -2) }

func seconds(length core.Millis) number { return decimal.New(length, -3) }

func millis(seconds number) core.Millis {
	length, _ := decimal.Min(seconds, whole(distantFuture/second)).Shift(3).Ceil().Int64()
	return length
}

// ratio is a / b, and unlimited if only b is 0.
func ratio(a, b number) number {
	if a.IsZero() {
		return zero
	}
	if quotient, ok := a.Div(b); ok {
		return quotient
	}
	return unlimited
}

// amountOf finds a quantity in a list, where it may be missing.
func amountOf(amounts []core.Amount, q int) number {
	for _, a := range amounts {
		if a.Entry == q {
			return a.Amount
		}
	}
	return zero
}

func addAmount(amounts []core.Amount, q int, amount number) []core.Amount {
	for i, a := range amounts {
		if a.Entry == q {
			amounts[i].Amount = a.Amount.Add(amount)
			return amounts
		}
	}
	return append(amounts, core.Amount{Entry: q, Amount: amount})
}
