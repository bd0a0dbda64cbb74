// Package stepping estimates, from a game's formulas alone, how the engine will
// get through its longest absence: by jumping between events, or by stopping at
// ticks, and because of which formula. It tells the stops that are forced, once
// the entries involved are owned, from those that only may come.
package stepping

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/registry"
)

// MaxSteps is the most steps that a game's longest absence may force.
const MaxSteps = 5_000_000

const engineSteps, engineMayStep = "the engine steps", "the engine may step"

// Cause is one thing that makes the engine stop again and again.
type Cause struct {
	// Problem places the cause, and its Message says what happens there.
	registry.Problem
	// Period is the time between two stops.
	Period registry.Millis
	// Steps is how many it would force alone.
	Steps int64

	// unsure says that it only may force that many.
	unsure bool
	// draws counts the random draws that come on top of the first of each tick.
	draws int64
	// group names the group of timed actions of which only one runs at a time.
	group string
}

// Estimate is how a game gets through its longest absence.
type Estimate struct {
	// Absence is the most game time that one earns.
	Absence registry.Millis
	// Steps counts a tick once, however many causes stop at it.
	Steps int64
	// Causes has the costliest first. With none, the game only jumps.
	Causes []Cause
	// Forced says that all the Steps must come, and not only may.
	Forced bool

	// repeats says that the game has actions or automations that go on by themselves.
	repeats bool
}

// Of estimates a linked game: by the steps that are forced if those are too many, and else by all that may come.
func Of(game *registry.Game) Estimate {
	possible := estimate(game, scenario{absence: longestAbsence(game, legend)})
	possible.repeats = slices.ContainsFunc(game.Entries, func(e registry.Entry) bool {
		return e.Repeat || e.Auto != nil || !e.Act.IsZero()
	})
	if len(possible.Causes) == 0 {
		return possible
	}
	forced := estimate(game, scenario{absence: longestAbsence(game, veteran), forcedOnly: true})
	if forced.Steps > MaxSteps {
		forced.Forced = true
		return forced
	}
	sure := map[string]int64{}
	for _, cause := range forced.Causes {
		sure[cause.Path.String()] = cause.Steps
	}
	for i := range possible.Causes {
		if cause := &possible.Causes[i]; sure[cause.Path.String()] < cause.Steps {
			cause.unsure, cause.Message = true, strings.Replace(cause.Message, engineSteps, engineMayStep, 1)
		}
	}
	possible.Forced = forced.Steps >= possible.Steps
	return possible
}

// costliestFirst sorts causes, and keeps one for each place.
func costliestFirst(causes []Cause) []Cause {
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Compare(b.Steps, a.Steps) })
	seen := map[string]bool{}
	return slices.DeleteFunc(causes, func(cause Cause) bool {
		place := cause.Path.String()
		known := seen[place]
		seen[place] = true
		return known || cause.Steps == 0
	})
}

func countSteps(causes []Cause, absence, tick registry.Millis) int64 {
	var periods []registry.Millis
	var draws int64
	busy := map[string]bool{}
	for _, cause := range causes {
		if cause.group == "" || !busy[cause.group] {
			busy[cause.group] = true
			periods, draws = append(periods, cause.Period), min(draws+cause.draws, mostCounted)
		}
	}
	return min(countBeats(periods, absence), absence/tick) + draws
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

// Problems is empty unless the game takes too many steps. Then it names each cause that is too
// costly alone, or else the costliest: as errors if the steps are forced, and otherwise as warnings.
func (e Estimate) Problems() (errs, warnings []registry.Problem) {
	switch {
	case e.Steps <= MaxSteps:
		return nil, nil
	case e.Forced:
		return e.blame("would"), nil
	default:
		return nil, e.blame("may")
	}
}

func (e Estimate) blame(verb string) []registry.Problem {
	causes := e.Causes
	// What tips a game over the limit is the first thing that is not forced.
	if first := slices.IndexFunc(causes, func(c Cause) bool { return c.unsure }); first > 0 {
		causes = causes[first:]
	}
	var problems []registry.Problem
	for i, cause := range causes {
		if i > 0 && cause.Steps <= MaxSteps {
			break
		}
		cause.Message = fmt.Sprintf("%s; an absence of %s %s take %s steps, and the limit is %s. "+
			"The ways out: hold what moves in a value with a `refresh` (or a longer one), use a longer `every` or `duration`, or set a shorter `offline.limit`",
			cause.Message, Duration(e.Absence), verb, humanize.Comma(e.Steps), humanize.Comma(MaxSteps))
		problems = append(problems, cause.Problem)
	}
	return problems
}

// String says in one line how the game advances.
func (e Estimate) String() string {
	line, verb := "jumps from event to event", "may take"
	if e.Forced {
		verb = "takes"
	}
	switch {
	case len(e.Causes) > 0:
		line = fmt.Sprintf("%s about %s steps in an absence of %s, besides its events", verb, humanize.Comma(e.Steps), Duration(e.Absence))
	case !e.repeats:
		line += "; no formula forces it to step"
	}
	if e.repeats {
		line += "; an action that repeats may cost an event each time, unless it repeats exactly"
	}
	return line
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
