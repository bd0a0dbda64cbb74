package diff

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/decimal"
)

// Number writes a number for reading: with its thousands apart, and to six digits or its whole part.
func Number(n decimal.Decimal) string {
	const digits, longest = 6, 9
	switch magnitude := n.Magnitude(); {
	case magnitude >= longest || magnitude < -4:
		n = n.RoundDigits(digits)
		return fmt.Sprintf("%ve%d", n.Shift(-n.Magnitude()), n.Magnitude())
	case magnitude < 3:
		return n.RoundDigits(digits).String()
	default:
		n = n.RoundDigits(max(digits, int(magnitude)+1))
		whole, _ := n.Int64()
		return humanize.Comma(whole) + strings.TrimPrefix(n.Sub(decimal.FromInt(whole)).Abs().String(), "0")
	}
}
