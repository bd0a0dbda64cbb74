package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/internal/rules/formula"
)

// This file gathers the guards, and finds the first to fail.

type guard struct {
	curve.Guard
	// ahead is 1 for a guard on the state from which a tick starts, and 0 for one on the tick itself.
	ahead int64
	entry int
}

// stopAt makes a tick an event.
func (f *Forecast) stopAt(tick int64) {
	tick = max(tick, 1)
	if tick < f.event {
		f.event, f.cause = tick, f.blamed
	}
}

// recentGuards is how far back a new guard looks for one that it can join.
const recentGuards = 8

func (f *Forecast) guard(g guard) {
	if value, still := g.Curve.Still(); still {
		if value.Sign() < 0 || g.Strict && value.IsZero() {
			f.stopAt(g.First + g.ahead)
		}
		return
	}
	for i := max(len(f.guards)-recentGuards, 0); i < len(f.guards); i++ {
		if other := &f.guards[i]; other.ahead == g.ahead && other.Absorb(&g.Guard) {
			if other.Curve == g.Curve {
				other.entry = f.blamed
			}
			return
		}
	}
	g.entry = f.blamed
	f.guards = append(f.guards, g)
}

// solveGuards leaves only the guards that need a search. Those on draws go last, so that no more is tallied than need be.
func (f *Forecast) solveGuards() {
	kept, random := f.guards[:0], false
	for i := range f.guards {
		g := &f.guards[i]
		f.cost += guardCost
		if failure, solved := g.Solve(); solved {
			f.blamed = g.entry
			f.stopAt(failure + g.ahead)
		} else {
			kept, random = append(kept, *g), random || g.Curve.Random()
		}
	}
	f.guards = kept
	if random {
		slices.SortStableFunc(kept, func(a, b guard) int { return formula.Truth(a.Curve.Random()).Cmp(formula.Truth(b.Curve.Random())) })
	}
}

// Event returns the first event, if it comes by the given tick.
func (f *Forecast) Event(by int64) (tick int64, found bool) {
	for f.cleared < min(by, f.event-1) {
		end := max(f.window, f.cleared*windowGrowth)
		for again := true; again; {
			again = f.search(end)
		}
		f.cleared = end
	}
	return f.event, f.event <= by
}

// search tries each guard up to the tick end, and reports whether that must be done again.
// Bounds on lumps suppose that counts never fall, which holds only before the event. So a
// guard that was shown to hold past what proves to be the event has not been shown to hold.
func (f *Forecast) search(end int64) (again bool) {
	lumpy := false
	for i := range f.guards {
		g, tries := &f.guards[i], int64(triesPerWindow)
		failure := g.Search(f.cleared+1-g.ahead, min(end, f.event-1)-g.ahead, &tries) + g.ahead
		if tries < triesPerWindow {
			f.cost += (triesPerWindow - tries) * g.Curve.Weight()
		}
		if failure < f.event {
			f.event, f.cause, again = failure, g.entry, again || lumpy
		}
		lumpy = lumpy || g.Curve.Lumpy()
	}
	return again
}
