package compile

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
)

// Pace is one of a game's `pacing` claims.
type Pace struct {
	Name    string
	Path    registry.Path
	Persona bots.Persona
	// Goal is what the bot works towards, or nil.
	Goal *Check
	// Reach must first hold from Earliest to Latest. It is nil in the other kinds of claim.
	Reach            *Check
	Earliest, Latest registry.Millis
	// In a run of length Over, no wait may be longer than LongestWait.
	Over, LongestWait registry.Millis
	// LongestCatchUp, if it is not 0, takes the place of LongestWait. It is the most server time for an absence in that run.
	LongestCatchUp registry.Millis
}

// mostCatchUp is far more than a player would wait, and far less than an absence.
const mostCatchUp = 10 * 60_000

func readPacing(f field, scope *registry.Scope) []Pace {
	return each(f.keyed(), func(claim field) Pace { return readPace(claim, scope) })
}

func readPace(f field, scope *registry.Scope) Pace {
	pace := Pace{Name: f.Key, Path: f.path}
	f = f.object("#Pace")
	if !f.given() {
		return pace
	}
	pace.Persona = bots.Persona{
		Strategy: bots.Strategy(f.get("bot").choice(bots.Strategies()...)),
		Habit:    bots.Habit(f.get("habit").choice(bots.Habits()...)),
		Seed:     readSeed(f.get("seed")),
	}
	if goal := f.get("goal"); goal.given() {
		pace.Goal = new(check(scope.Formula, goal.path, goal.condition().Text))
	}
	reach, between, over, wait, catchUp := f.get("reach"), f.get("between"), f.get("over"), f.get("longestWait"), f.get("longestCatchUp")
	given := 0
	for _, part := range []field{reach, between, over, wait, catchUp} {
		if part.given() {
			given++
		}
	}
	switch {
	case given == 2 && reach.given() && between.given():
		pace.Reach = new(check(scope.Formula, reach.path, reach.condition().Text))
		pace.Earliest, pace.Latest = readSpan(between)
	case given == 2 && over.given() && wait.given():
		pace.Over, pace.LongestWait = over.duration(registry.MaxDuration, 1), wait.duration(0, 0)
		if pace.LongestWait >= pace.Over {
			wait.fail("must be shorter than `over`, or the claim could never fail")
		}
	case given == 2 && over.given() && catchUp.given():
		pace.Over, pace.LongestCatchUp = over.duration(registry.MaxDuration, 1), catchUp.duration(1, 1)
		if pace.LongestCatchUp > mostCatchUp {
			catchUp.fail(`is the server's time to work out an absence, such as "200ms", and can be at most 10m; the length of the absence is set by ` + "`offline`")
		}
	default:
		f.fail("a claim needs either `reach` and `between`, or `over` and one of `longestWait` and `longestCatchUp`")
	}
	return pace
}

func readSeed(f field) uint64 {
	seed, fits := decimal.One.Int64()
	if f.given() {
		seed, fits = f.whole("a whole number from 1").Int64()
	}
	if !fits {
		f.fail("is too large")
	}
	return uint64(seed)
}

func readSpan(f field) (earliest, latest registry.Millis) {
	ends := f.items()
	if len(ends) != 2 {
		f.fail(`expected the earliest and the latest time, as in ["2h", "5h"]`)
		return 0, 0
	}
	earliest = ends[0].duration(0, 0)
	latest = ends[1].duration(earliest, 0)
	if latest < earliest {
		f.fail("the earliest time must come first")
	}
	return earliest, latest
}
