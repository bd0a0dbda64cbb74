package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// aim is something that a bot sets itself in a game with recipes. It goes for the nearest, so all skills rise together.
type aim struct {
	kind  aimKind
	entry int
	// steps counts the plans that it has been given in a row, which shows one that gets nowhere.
	steps          int
	postponedUntil core.Millis
}

type aimKind uint8

const (
	theGoal     aimKind = iota
	nextLevel           // of a skill
	unlocking           // an action that no skill unlocks
	firstWin            // against a foe or in a dungeon
	firstTry            // of any other planned action
	betterGear          // to hold
	reward              // to claim
	achievement         // that is in view
	savings             // for what the bot wants to buy
)

// eagerness is how long the bot will work for each kind of aim, in percent of what it would for a level.
var eagerness = [...]int64{nextLevel: 100, unlocking: 100, firstWin: 400, firstTry: 1, betterGear: 400, reward: 400, achievement: 100, savings: 100}

const (
	// mostSteps is how many plans in a row an aim gets before the others have a turn.
	mostSteps = 60
	// sideShare says that gear is made on the way to the goal if it takes under one part in so many of the time left.
	sideShare = 8
	// savingsShare says that savings come last once they have had one part in so many of the time.
	savingsShare = 5
)

func (s *survey) listAims() []aim {
	aims := []aim{{kind: theGoal}}
	if len(s.recipes) == 0 {
		return aims
	}
	add := func(kind aimKind, entries ...int) {
		for _, entry := range entries {
			aims = append(aims, aim{kind: kind, entry: entry})
		}
	}
	add(nextLevel, s.skills...)
	add(reward, s.claims...)
	for _, r := range s.recipes {
		if s.entries[r.entry].IsFight() {
			add(firstWin, r.entry)
		} else if r.group != none {
			add(firstTry, r.entry)
		}
		if r.lock != nil && r.group != none && !s.readsSkill(r.lock) {
			add(unlocking, r.entry)
		}
	}
	for i, e := range s.entries {
		switch {
		case e.Slot != "" && len(s.facts[i].helps) > 0:
			add(betterGear, i)
		case e.Kind == registry.Achievement && !s.readsSkill(e.When):
			add(achievement, i)
		case s.facts[i].priced && len(s.facts[i].recipes) > 0:
			add(savings, i)
		}
	}
	return aims
}

func (s *survey) readsSkill(f *registry.Formula) (found bool) {
	f.Readings(func(node *formula.Expr) { found = found || slices.Contains(s.skills, node.Reading.Index) })
	return found
}

func (a *aim) postpone(b *bot) { a.steps, a.postponedUntil = 0, b.elapsed()+b.patience() }

func (a *aim) noteStep(b *bot) {
	steps := a.steps + 1
	for i := range b.aims {
		b.aims[i].steps = 0
	}
	a.steps = steps
	if steps == mostSteps && a.kind != theGoal {
		a.postpone(b)
	}
}

// routeOf finds a route to an aim. There is none to one that is reached, or not yet in sight.
func (b *bot) routeOf(a *aim) route {
	b.effortLeft = searchEffort
	e, f := &b.entries[a.entry], &b.facts[a.entry]
	switch {
	case b.elapsed() < a.postponedUntil:
	case a.kind == theGoal && b.Goal != nil:
		return b.routeTo(b.Goal.Expr)
	case a.kind == nextLevel:
		return b.raiseEntry(a.entry, b.player.Own(a.entry).Add(one), one, true)
	case a.kind == unlocking && !b.terms[f.recipe].open, a.kind == reward && b.player.Shows(a.entry):
		return b.unlock(a.entry)
	case (a.kind == firstWin || a.kind == firstTry) && b.terms[f.recipe].open && b.eval(f.count).IsZero():
		return b.routeTo(f.count)
	case a.kind == betterGear && !b.outclassed[a.entry] && b.player.Own(a.entry).IsZero() && b.holds(e.Requires) && b.unit[a.entry] != unlimited:
		return b.obtain(a.entry, one)
	case a.kind == achievement && !b.isRunning(a.entry) && b.player.Shows(a.entry):
		return b.routeTo(e.When.Expr)
	case a.kind == savings && b.best[a.entry] != none && b.shortOf(a.entry).Sign() > 0:
		return b.obtain(a.entry, b.wanted[a.entry])
	}
	return noRoute
}

// candidate is an aim with its route, and a score that is lower for the better.
type candidate struct {
	aim   *aim
	route route
	score number
}

// routes yields the aims that can be worked on, the best first.
func (b *bot) routes(yield func(*aim, route) bool) {
	b.metHardFight = false
	b.goalRoute = b.routeOf(&b.aims[0])
	tooWeak := b.metHardFight && !b.goalRoute.exists()
	var candidates []candidate
	if b.goalRoute.exists() {
		score := zero
		if len(b.goalRoute.jobs) > 0 {
			score = ratio(b.goalRoute.seconds, whole(sideShare))
		}
		candidates = append(candidates, candidate{&b.aims[0], b.goalRoute, score})
	}
	for i := 1; i < len(b.aims); i++ {
		a := &b.aims[i]
		if r := b.routeOf(a); r.exists() && len(r.jobs)+len(r.commands)+len(r.awaits) > 0 {
			candidates = append(candidates, candidate{a, r, b.scoreOf(a, r, tooWeak)})
		}
	}
	slices.SortStableFunc(candidates, func(x, y candidate) int { return x.score.Cmp(y.score) })
	for _, c := range candidates {
		if (c.aim.kind != betterGear || b.isWorthHaving(c.aim.entry)) && !yield(c.aim, c.route) {
			return
		}
	}
}

func (b *bot) scoreOf(a *aim, r route, tooWeak bool) number {
	score := ratio(r.seconds, percent(eagerness[a.kind]))
	switch {
	case b.goalRoute.exists() && a.kind == betterGear && b.helpsGoal(a.entry):
		return r.seconds
	case b.goalRoute.exists():
		return b.goalRoute.seconds.Add(score)
	case tooWeak && b.isMartial(a):
		return score.Shift(-2)
	case a.kind == savings && b.savingFor > b.played/savingsShare:
		return score.Shift(2)
	case a.steps > 0:
		return score.Mul(percent(50)) // It finishes what it has begun.
	case b.Strategy == Random:
		return score.Mul(whole(1 << b.random.IntN(3)))
	default:
		return score
	}
}

func (b *bot) helpsGoal(item int) bool {
	return slices.ContainsFunc(b.goalRoute.jobs, func(j job) bool { return slices.Contains(b.facts[item].helps, j.recipe) })
}

// isMartial reports whether an aim makes the player a better fighter.
func (b *bot) isMartial(a *aim) (martial bool) {
	if a.kind == nextLevel {
		b.entries[a.entry].Formula.Readings(func(node *formula.Expr) { martial = martial || slices.Contains(b.perDamage, node.Reading.Index) })
		return martial
	}
	return a.kind == betterGear && slices.ContainsFunc(b.facts[a.entry].helps, func(r int) bool { return b.entries[b.recipes[r].entry].IsFight() })
}
