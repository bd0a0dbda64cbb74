package inspect

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/operate/diff"
)

// Number writes a number for reading, as a diff does.
func Number(n decimal.Decimal) string { return diff.Number(n) }
