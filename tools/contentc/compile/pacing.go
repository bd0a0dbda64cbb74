package compile

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/tools/contentc/bots"
)

// Pace is one of a game's `pacing` claims.
type Pace struct {
	Name    string
	Path    registry.Path
	Persona bots.Persona
	// Reach must first hold from Earliest to Latest. It is nil in a claim about waits.
	Reach            *Check
	Earliest, Latest registry.Millis
	// In a run of length Over, no wait may be longer than LongestWait.
	Over, LongestWait registry.Millis
}

func readPacing(f field, scope *registry.Scope) []Pace {
	return each(f.keyed(), func(claim field) Pace { return readPace(claim, scope) })
}

func readPace(f field, scope *registry.Scope) Pace {
	pace := Pace{Name: f.Key, Path: f.path}
	if f = f.object("#Pace"); !f.given() {
		return pace
	}
	pace.Persona = bots.Persona{
		Strategy: bots.Strategy(f.get("bot").choice(bots.Strategies()...)),
		Habit:    bots.Habit(f.get("habit").choice(bots.Habits()...)),
		Seed:     readSeed(f.get("seed")),
	}
	reach, between, over, wait := f.get("reach"), f.get("between"), f.get("over"), f.get("longestWait")
	switch {
	case reach.given() && between.given() && !over.given() && !wait.given():
		pace.Reach = new(check(scope.Formula, reach.path, reach.condition().Text))
		pace.Earliest, pace.Latest = readSpan(between)
	case over.given() && wait.given() && !reach.given() && !between.given():
		pace.Over, pace.LongestWait = over.duration(registry.MaxDuration, 1), wait.duration(0, 0)
		if pace.LongestWait >= pace.Over {
			wait.fail("must be shorter than `over`, or the claim could never fail")
		}
	default:
		f.fail("a claim needs either `reach` and `between`, or `over` and `longestWait`")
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
	if latest = ends[1].duration(earliest, 0); latest < earliest {
		f.fail("the earliest time must come first")
	}
	return earliest, latest
}
