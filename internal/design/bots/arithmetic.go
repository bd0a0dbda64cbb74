package bots

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// number is the engine's own, so that a bot decides alike on every machine and past 1e308.
type number = decimal.Decimal

var (
	zero, one = decimal.Zero, decimal.One
	// endless is a wait that never ends, or a rate or cap that nothing limits.
	endless = decimal.Largest
)

const (
	second core.Millis = 1000
	minute             = 60 * second
	hour               = 60 * minute
	day                = 24 * hour
	// farOff is longer than any run, and can still be added to a moment.
	farOff core.Millis = 1 << 50
)

func whole(n int64) number   { return decimal.FromInt(n) }
func percent(n int64) number { return decimal.New(n, -2) }

func seconds(length core.Millis) number { return decimal.New(length, -3) }

func millis(seconds number) core.Millis {
	length, _ := decimal.Min(seconds, whole(farOff/second)).Shift(3).Ceil().Int64()
	return length
}

// over is a / b, where something over nothing is endless.
func over(a, b number) number {
	if a.IsZero() {
		return zero
	}
	if quotient, ok := a.Div(b); ok {
		return quotient
	}
	return endless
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
