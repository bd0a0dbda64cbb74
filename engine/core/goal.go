package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

// Goal is a condition to advance towards. It belongs to one Game.
type Goal struct{ holds *rules.Expr }

// Holds returns the goal that a formula, linked against the registry, is true.
func (g *Game) Holds(condition *formula.Expr) Goal { return Goal{g.rules.Translate(condition)} }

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
	return Goal{holds}
}

// AdvanceUntil is Advance that stops at the first tick after which one of the
// goals holds, and returns the first such goal, or -1. It does not move if one holds already.
//
// That tick becomes an event, so a player whose bytes matter is cloned first.
func (p *Player) AdvanceUntil(now Millis, budget int, goals ...Goal) (reached int, arrived bool) {
	for _, goal := range goals {
		p.goals = append(p.goals, goal.holds)
	}
	if reached = p.reachedGoal(); reached < 0 {
		if p.forecast != nil { // It knows nothing of these goals.
			p.anchor, p.forecast = p.clock, nil
		}
		arrived = p.Advance(now, budget)
		reached = p.reachedGoal()
	}
	p.goals = p.goals[:0]
	return reached, arrived
}

func (p *Player) reachedGoal() int {
	if len(p.goals) == 0 {
		return -1
	}
	return slices.IndexFunc(p.goals, func(goal *rules.Expr) bool { return p.peek(goal) != decimal.Zero })
}
