// Package stepping estimates, from a game's formulas alone, how the engine will
// get through its longest absence: by jumping between events, or by stopping at
// ticks, and because of which formula. Where it cannot tell, it assumes a jump.
package stepping

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/registry"
)

// MaxSteps is the most steps that a game's longest absence may force.
const MaxSteps = 5_000_000

// Cause is one thing that makes the engine stop again and again.
type Cause struct {
	// Problem places the cause, and its Message says what happens there.
	registry.Problem
	// Period is the time between two stops.
	Period registry.Millis
	// Steps is how many it would force alone.
	Steps int64

	// draws counts the random draws that come on top of the first of each tick.
	draws int64
	// group names the group of timed actions of which only one runs at a time.
	group string
}

// Estimate is how a game gets through its longest absence.
type Estimate struct {
	Absence registry.Millis
	// Steps counts a tick once, however many causes stop at it.
	Steps int64
	// Causes has the costliest first. With none, the game only jumps.
	Causes []Cause
}

// Of estimates a linked game.
func Of(game *registry.Game) Estimate {
	e := Estimate{Absence: game.OfflineLimit}
	seen := map[string]bool{}
	causes := analyse(game)
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Steps, a.Steps) })
	for _, cause := range causes {
		if place := cause.Path.String(); cause.Steps > 0 && !seen[place] {
			seen[place], e.Causes = true, append(e.Causes, cause)
		}
	}
	e.Steps = countSteps(game, e.Causes)
	return e
}

func countSteps(game *registry.Game, causes []Cause) int64 {
	var periods []registry.Millis
	var draws int64
	busy := map[string]bool{}
	for _, cause := range causes {
		if cause.group == "" || !busy[cause.group] {
			busy[cause.group] = true
			periods, draws = append(periods, cause.Period), min(draws+cause.draws, mostCounted)
		}
	}
	return min(countBeats(periods, game.OfflineLimit), game.OfflineLimit/game.Tick) + draws
}

// mostCounted is far over any limit, and far under an overflow.
const mostCounted = 1e15

// countBeats counts the moments up to end that are a multiple of any period.
// The share of each period's beats that a shorter one has counted is sampled.
func countBeats(periods []registry.Millis, end registry.Millis) int64 {
	const (
		sample   = 2520 // a multiple of every number up to 10
		compared = 32   // the shortest periods, which make nearly all the beats
	)
	slices.Sort(periods)
	periods = slices.Compact(periods)
	var count int64
	for i, period := range periods {
		beats := end / period
		tried, own := min(beats, sample), int64(0)
		for beat := int64(1); beat <= tried; beat++ {
			if !slices.ContainsFunc(periods[:min(i, compared)], func(shorter registry.Millis) bool { return beat*period%shorter == 0 }) {
				own++
			}
		}
		count += beats * own / max(tried, 1)
	}
	return count
}

// Problems is empty unless the game needs too many steps. Then it names each
// cause that is too costly alone, or else the costliest.
func (e Estimate) Problems() []registry.Problem {
	var problems []registry.Problem
	for i, cause := range e.Causes {
		if e.Steps <= MaxSteps || i > 0 && cause.Steps <= MaxSteps {
			break
		}
		cause.Message = fmt.Sprintf("%s; an absence of %s would take %s steps, and the limit is %s. "+
			"The ways out: hold what moves in a value with a `refresh` (or a longer one), use a longer `every` or `duration`, or set a shorter `offline.limit`",
			cause.Message, Duration(e.Absence), humanize.Comma(e.Steps), humanize.Comma(MaxSteps))
		problems = append(problems, cause.Problem)
	}
	return problems
}

// String says in one line how the game advances.
func (e Estimate) String() string {
	if len(e.Causes) == 0 {
		return "jumps from event to event; no formula forces it to step"
	}
	return fmt.Sprintf("takes about %s steps in an absence of %s, and jumps between them", humanize.Comma(e.Steps), Duration(e.Absence))
}

// Duration writes a length of time as a designer would, in the largest unit that fits.
func Duration(length registry.Millis) string {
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
