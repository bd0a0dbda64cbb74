package stepping

import (
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
)

// heldValue is a value with a `refresh`.
type heldValue struct {
	// live is its motion if it were not held.
	live motion
	// node is fed by the held values that it reads.
	node *feed
}

// hold is the motion of a held value, which stands still between its beats.
func (a *analysis) hold(index int) motion {
	live := a.value(index)
	a.held[index] = heldValue{live, &feed{from: []*feed{live.holds}}}
	m := still(live.low)
	m.fixed, m.shifts, m.stairs, m.holds = live.fixed, live.shifts, live.stair(), a.held[index].node
	return m
}

func (a *analysis) refreshCauses() []Cause {
	used := map[*feed]bool{}
	for _, node := range a.used {
		node.markSources(used)
	}
	var causes []Cause
	for i := range a.Entries {
		e := &a.Entries[i]
		if e.Refresh == 0 {
			continue
		}
		a.own(i) // fills in a.held
		gap := a.steadyFor(a.held[i].live)
		period := max(e.Refresh, gap)
		if gap != 0 && (!a.forcedOnly || used[a.held[i].node] && !a.restsSoon(i, period)) {
			causes = append(causes, a.cause(e.Path().To("refresh"), period, e.ID+" reads something that moves"))
		}
	}
	return causes
}

// restsSoon reports whether a held value runs into a cap, a min or a max before its beats are too many.
func (a *analysis) restsSoon(index int, period registry.Millis) bool {
	if a.absence/period <= MaxSteps {
		return false
	}
	after := a.settlesAfter(a.Reading(formula.Own, index))
	return after > 0 && after/period <= MaxSteps
}

// steadyFor is the shortest time between two changes of a number, or 0 if only events change it.
func (a *analysis) steadyFor(m motion) registry.Millis {
	if m.flow != nil {
		return a.Tick
	}
	return sooner(m.pulse, shortestPeriod(m.stops(), &a.loops))
}
