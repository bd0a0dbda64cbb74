package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Goal is a condition to advance towards. It belongs to one Game.
type Goal struct {
	holds *rules.Expr
	// resting is an action whose cooldown ends on the real clock, at no tick.
	resting *rules.Action
}

// Holds returns the goal that a formula, linked against the registry, is true.
func (g *Game) Holds(condition *formula.Expr) Goal { return Goal{holds: g.rules.Translate(condition)} }

// Possible returns the goal that one purchase or action of an entry would be accepted, `perSecond` aside.
func (g *Game) Possible(entry int) Goal {
	e := g.rules.Entries[entry]
	holds := formula.Constant(formula.Truth(e.ForSale || e.Action != nil))
	if e.Deal != nil {
		for _, check := range e.Deal.Checks {
			if check.Kind != rules.Allowed {
				holds = &rules.Expr{Op: formula.And, Args: []*rules.Expr{holds, check.Holds}}
			}
		}
	}
	if a := e.Action; a != nil && a.RealClock && a.Cooldown != nil {
		return Goal{holds, a}
	}
	return Goal{holds: holds}
}

// AdvanceUntil is Advance that stops at the first tick after which one of the
// goals holds, and returns the first such goal, or -1. It does not move if one holds already.
//
// That tick becomes an event, so a player whose bytes matter is cloned first.
func (p *Player) AdvanceUntil(now Millis, budget int, goals ...Goal) (reached int, arrived bool) {
	for _, goal := range goals {
		p.goals = append(p.goals, goal.holds)
		p.timeIsWatched = p.timeIsWatched || p.rules.FollowsTime.Touches(goal.holds)
	}
	reached = p.reachedGoal()
	if reached < 0 && p.forecast != nil { // It knows nothing of these goals.
		p.bookPassage()
		p.dropAnchor()
		p.recording = nil // It has not been told of the jump.
	}
	for going := reached < 0; going; {
		stop := min(now, p.nextRested(goals))
		going = p.Advance(stop, budget)
		arrived, reached = going && stop == now, p.reachedGoal()
		going = going && !arrived && reached < 0
	}
	p.goals, p.timeIsWatched = p.goals[:0], false
	return reached, arrived
}

// nextRested is the next moment at which a real cooldown ends that one of the goals waits for.
func (p *Player) nextRested(goals []Goal) Millis {
	next := never
	for _, goal := range goals {
		if a := goal.resting; a != nil {
			if rested := p.momentOf(p.sheet.Of(a.Last).Add(p.peek(a.Cooldown)), true); rested > p.now {
				next = min(next, rested)
			}
		}
	}
	return next
}

func (p *Player) reachedGoal() int {
	if len(p.goals) == 0 {
		return -1
	}
	return slices.IndexFunc(p.goals, func(goal *rules.Expr) bool { return p.peek(goal) != decimal.Zero })
}
