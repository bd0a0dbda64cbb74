// Package offline checks that a game's `offline` rules make sense.
package offline

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/duration"
)

const (
	// mostTicks is about 32 years of 1 ms ticks.
	mostTicks = 1_000_000_000_000
	// plainTick and longer ticks go with any limit, since a very long limit is how a designer says "none".
	plainTick = 10
)

// Check returns what is wrong with the `offline` rules of a linked game, and what is doubtful.
func Check(game *registry.Game) (errs, warnings []registry.Problem) {
	errs, warnings = checkCredit(game)
	return append(errs, checkLength(game)...), warnings
}

// checkLength refuses a tick and a limit that cannot both be meant.
func checkLength(game *registry.Game) []registry.Problem {
	if game.Tick >= plainTick {
		return nil
	}
	absence := newPlayer(game, advanced).credit(registry.MaxDuration)
	if absence/game.Tick <= mostTicks {
		return nil
	}
	const day = 86_400_000
	return []registry.Problem{{Path: registry.Path{"offline", "limit"}, Message: fmt.Sprintf(
		"an absence of %s is %s ticks of %s; set a `tick` of %s or more, or an `offline.limit` of %s or less",
		duration.Format(absence), humanize.Comma(absence/game.Tick), duration.Format(game.Tick),
		duration.Format(plainTick), duration.Format(mostTicks*game.Tick/day*day))}}
}
