// Package duration writes lengths of time for designers.
package duration

import (
	"fmt"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

var units = []struct {
	name   string
	length registry.Millis
}{{"d", 86_400_000}, {"h", 3_600_000}, {"m", 60_000}, {"s", 1000}}

// Format writes a length exactly, in the largest unit that divides it, as a game's files do: "36h", "250ms".
func Format(length registry.Millis) string {
	for _, unit := range units {
		if length%unit.length == 0 {
			return fmt.Sprint(length/unit.length, unit.name)
		}
	}
	return fmt.Sprint(length, "ms")
}

// Mixed writes a length exactly, in as many units as it takes: "1d2h", "1m30s", "2.5s".
func Mixed(length registry.Millis) (text string) {
	for _, unit := range units[:3] {
		if length >= unit.length {
			text += fmt.Sprint(length/unit.length, unit.name)
			length %= unit.length
		}
	}
	if length > 0 || text == "" {
		text += decimal.New(length, -3).String() + "s"
	}
	return text
}

// Rough writes a length in its two largest units: "2h 05m".
func Rough(length registry.Millis) string { return spaced(length, 2) }

// ToSecond writes a length down to the second: "1d 02h 05m 00s".
func ToSecond(length registry.Millis) string { return spaced(length, len(units)) }

func spaced(length registry.Millis, most int) string {
	if length < 10_000 {
		return Mixed(length)
	}
	var parts []string
	for _, unit := range units {
		if len(parts) > 0 || length >= unit.length {
			parts = append(parts, fmt.Sprintf("%02d%s", length/unit.length, unit.name))
			length %= unit.length
		}
	}
	return strings.TrimPrefix(strings.Join(parts[:min(most, len(parts))], " "), "0")
}
