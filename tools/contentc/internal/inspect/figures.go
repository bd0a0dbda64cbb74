package inspect

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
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

// Lapse writes a length of time exactly, as a formula may: "1d2h", "1m30s", "2.5s".
func Lapse(length registry.Millis) string {
	text := ""
	for i, unit := range []registry.Millis{86_400_000, 3_600_000, 60_000} {
		if length >= unit {
			text, length = fmt.Sprintf("%s%d%c", text, length/unit, "dhm"[i]), length%unit
		}
	}
	if length > 0 || text == "" {
		text += decimal.New(length, -3).String() + "s"
	}
	return text
}
