package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
)

// This file finds the entries and the ticks that have nothing to do.

// awake returns the first of a list, from a place on, whose alarm is raised, or -1.
func (p *Player) awake(list rules.Alarms, from int) int {
	return p.sheet.Alarms.Between(list.First+from, list.End, list.First-1) - list.First
}

// passage says whether the conditions of a gate hold.
type passage uint8

const (
	// open also stands for a gate that faults, so that the attempt is made and the fault reported.
	open passage = iota
	// waiting is closed, but time alone can open it.
	waiting
	closed
)

// lookAt reads a gate. If it is closed, its entry is skipped until something that the gate reads changes.
func (p *Player) lookAt(g *rules.Gate, alarm int) passage {
	passed := 0
	for passed < len(g.Conditions) && p.sheet.Holds(g.Conditions[passed]) {
		passed++
	}
	switch {
	case p.sheet.Faulted():
		p.sheet.TakeFault()
		return open
	case passed == len(g.Conditions):
		return open
	case passed >= g.Timeless:
		return waiting
	default:
		p.sheet.Alarms.Remove(alarm)
		return closed
	}
}

// nextBusyTick returns the clock of the first tick in which more happens than that running actions
// progress, given that nothing flows. It depends on the state alone, not on which alarms are raised.
func (p *Player) nextBusyTick() Millis {
	g := p.rules
	soonest, next := p.clock+g.Registry.Tick, never
	if p.isAchievementDue() {
		return soonest
	}
	for i := p.awake(g.Automating, 0); i >= 0 && next > soonest; i = p.awake(g.Automating, i+1) {
		if a := g.Automations[i]; p.lookAt(&a.Gate, g.Automating.First+i) != closed {
			next = min(next, p.nextBeat(a.Every))
		}
	}
	for i := p.awake(g.Working, 0); i >= 0 && next > soonest; i = p.awake(g.Working, i+1) {
		next = min(next, p.nextWork(g.Timed[i]))
	}
	for i := p.awake(g.Lasting, 0); i >= 0; i = p.awake(g.Lasting, i+1) {
		if b := g.Expiring[i]; p.sheet.Is(b.Active) {
			next = min(next, g.TickReaching(p.sheet.Of(b.Ends)))
		}
	}
	for _, held := range g.Held {
		next = min(next, p.nextBeat(held.Refresh))
	}
	if len(g.Dates) > 0 && g.Dates[len(g.Dates)-1] >= soonest {
		i, _ := slices.BinarySearch(g.Dates, soonest)
		next = min(next, g.Dates[i])
	}
	return max(next, soonest)
}

func (p *Player) nextBeat(every Millis) Millis { return p.clock + every - p.clock%every }

// nextWork is the clock at which a timed action next completes or may start.
func (p *Player) nextWork(a *rules.Action) Millis {
	if !p.sheet.Is(a.Running) {
		if p.lookAt(a.GateOn(p.sheet), p.rules.Working.First+a.Order) == closed {
			return never
		}
		return p.clock
	}
	if a.IsFight {
		return never
	}
	left := p.sheet.Eval(a.Duration).Sub(p.sheet.Of(a.Progress))
	if p.sheet.Faulted() || a.TimedDuration {
		p.sheet.TakeFault()
		return p.clock
	}
	return p.clock + p.rules.TickReaching(left)
}

// isAchievementDue reports whether the next tick could win one. Leaving and the real clock change the state between ticks, and do not settle it.
func (p *Player) isAchievementDue() bool {
	for _, a := range p.rules.TimeAchievements {
		if !p.sheet.Is(a.Won) {
			return true
		}
	}
	for i := p.winning.next(p.sheet, 0); i >= 0; i = p.winning.next(p.sheet, i+1) {
		if a := p.rules.Achievements[i]; !p.sheet.Is(a.Won) && !p.peek(a.When).IsZero() {
			p.sheet.Alarms.Add(p.winning.Sleepers + i)
			return true
		}
	}
	return false
}
