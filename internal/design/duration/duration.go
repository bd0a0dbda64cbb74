// Package duration writes lengths of time as a game's own files do.
package duration

import (
	"fmt"

	"example.com/tickless/engine/registry"
)

// Format writes a length of time exactly, in the largest unit that fits: "36h", "250ms".
func Format(length registry.Millis) string {
	for _, unit := range []struct {
		name   string
		length registry.Millis
	}{{"d", 86_400_000}, {"h", 3_600_000}, {"m", 60_000}, {"s", 1000}} {
		if length%unit.length == 0 {
			return fmt.Sprint(length/unit.length, unit.name)
		}
	}
	return fmt.Sprint(length, "ms")
}
