package core

import (
	"iter"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/internal/rules/formula"
)

// This file tells a viewer what to read again, and when.

// Changed yields each entry whose standing, price, gain or production may have
// changed since it was last yielded, and at first every entry. The caller reads
// all of these that it shows, since only what was read is watched further.
func (p *Player) Changed() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := p.sight.next(p.sheet, 0); i >= 0 && yield(i); i = p.sight.next(p.sheet, i+1) {
			continue
		}
	}
}

// Restless reports whether any number on show can change between events, other than in a straight line.
func (g *Game) Restless() bool { return g.rules.Sight.Restless }

// NextSight returns the real moment, up to a horizon, of the next event in play,
// or at which an entry comes into view, unlocks, or has its price reached by a curved quantity.
func (p *Player) NextSight(horizon Millis) Millis {
	p.goals = append(p.goals, p.rules.Sight.Conditions...)
	p.watchSightLadders()
	p.watchCurvedPrices()
	tick := p.rules.Registry.Tick
	event, found := p.freeArena().Make(p.rules, p.sheet, onlooker{p}, false).Event((horizon - p.TickAt()) / tick)
	p.goals = p.goals[:0]
	if found {
		horizon = p.TickAt() + event*tick
	}
	return min(horizon, p.nextRealChange())
}

// watchSightLadders watches the rungs on either side of each moving cell.
func (p *Player) watchSightLadders() {
	for _, i := range p.rules.Sight.Climbing {
		ladder := p.sight.Ladders[i]
		passed := len(ladder.Rungs) - len(p.sight.ahead(p.sheet, i))
		for _, rung := range ladder.Rungs[max(passed-1, 0):] {
			p.goals = append(p.goals, &rules.Expr{Op: formula.NotEqual, Args: rung.Test.Args})
			if p.sight.positions[i].value.Less(rung.At) {
				break
			}
		}
	}
}

func (p *Player) watchCurvedPrices() {
	for _, e := range p.rules.Sight.CurvedPrices {
		if !p.shows(e) {
			continue
		}
		for _, check := range e.Deal.Checks {
			if check.Kind == rules.BelowMax && p.peek(check.Holds).IsZero() {
				break
			}
			if check.Kind == rules.Funds && check.Price.Of.Curved {
				p.goals = append(p.goals, check.Holds)
			}
		}
	}
}
