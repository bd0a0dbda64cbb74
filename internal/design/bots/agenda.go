package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// agenda is what the bot plans by: its aims, and the job that each planned group is at.
type agenda struct {
	workbook
	search
	aims []aim
	// tasks has a place for each planned group.
	tasks []task
	// goalRoute leads to the outing's Goal, and pursued is all that the present plans keep, await and ask for.
	goalRoute, pursued route
	// savingFor is the time that tasks have spent on savings.
	savingFor core.Millis
}

// task is a job under way. Its recipe is none while the group is idle.
type task struct {
	job
	route route
	// saving says that it is done for the money.
	saving bool
	// done is the condition that ends it, and reviewAt when the bot thinks again regardless.
	done     *formula.Expr
	doneGoal core.Goal
	reviewAt core.Millis
}

// movesPerLook bounds the instant steps of plans that are taken in one look.
const movesPerLook = 16

func (b *bot) startAgenda() {
	b.workbook, b.within, b.aims = b.newWorkbook(), make([]bool, len(b.entries)), b.listAims()
	b.tasks = make([]task, len(b.plannedGroups))
	b.wardrobe = wardrobe{make([]bool, len(b.entries)), make([]bool, len(b.entries))}
	b.forgetPlans()
}

// forgetPlans follows a reset, after which the bot's gear and skills may be gone.
func (b *bot) forgetPlans() {
	b.goalRoute, b.pursued = noRoute, route{}
	clear(b.outclassed)
	clear(b.judged)
	for i := range b.tasks {
		b.tasks[i].recipe = none
	}
	for i := range b.terms {
		b.terms[i].staleAt = 0
	}
}

// followPlans gives each idle group a job, and takes the instant steps that come first. It reports whether it took any.
func (b *bot) followPlans() (acted bool) {
	if len(b.recipes) == 0 && b.Goal == nil {
		return false
	}
	b.endTasks()
	if len(b.tasks) > 0 && !slices.ContainsFunc(b.tasks, task.isIdle) {
		return b.sendCommands(b.pursued)
	}
	for moves := 0; moves < movesPerLook && !b.finished() && b.planOnce(); moves++ {
		acted = true
	}
	b.sellSpares()
	return acted
}

func (t task) isIdle() bool { return t.recipe == none }

func (b *bot) endTasks() {
	for i := range b.tasks {
		t := &b.tasks[i]
		if t.isIdle() {
			continue
		}
		action := b.recipes[t.recipe].entry
		lost := b.noteDefeats()
		if lost && b.entries[action].IsFight() {
			b.terms[t.recipe].shunnedUntil = b.elapsed() + b.patience()
		}
		over := !b.eval(t.done).IsZero() || t.reviewAt <= b.elapsed() && b.entries[action].Repeat && b.entries[action].Form != registry.Dungeon
		if over && b.entries[action].IsFight() && b.isRunning(action) {
			b.toggle(action, core.Off)
		}
		if over || !b.isRunning(action) {
			t.recipe = none
		}
	}
}

// patience is how long the bot keeps to a job without thinking again, and leaves alone what has failed.
func (b *bot) patience() core.Millis { return min(max(2*minute, b.elapsed()/20), 2*hour) }

// planOnce goes through the routes, the best first. It reports whether it stopped at an instant step, after which all routes are out of date.
func (b *bot) planOnce() (acted bool) {
	b.judgeGear()
	b.study()
	b.pursued = route{}
	for _, t := range b.tasks {
		if !t.isIdle() {
			b.pursued = b.pursued.then(t.route)
		}
	}
	for a, r := range b.routes {
		first, group := job{recipe: none}, none
		if len(r.jobs) > 0 {
			first = r.jobs[0]
			group = b.recipes[first.recipe].group
		}
		if group != none && !b.tasks[group].isIdle() {
			continue
		}
		b.pursued = b.pursued.then(r)
		switch {
		case b.sendCommands(r):
			a.noteStep(b)
			return true
		case first.recipe == none:
		case group == none && b.exchange(first):
			a.noteStep(b)
			return true
		case group != none && b.begin(first, r):
			b.tasks[group].saving = a.kind == savings
			a.noteStep(b)
		default:
			a.postpone(b)
		}
		if len(b.tasks) > 0 && !slices.ContainsFunc(b.tasks, task.isIdle) {
			break
		}
	}
	return false
}

// sendCommands sends the first of a route's commands that is possible, and reports whether there was one.
func (b *bot) sendCommands(r route) bool {
	for _, entry := range r.commands {
		e := &b.entries[entry]
		switch {
		case e.Form == registry.Item:
			if !b.isWorn(entry) && b.toggle(entry, core.On) {
				return true
			}
		case e.Form == registry.Answer, b.isClick(entry), b.player.Check(entry) != core.Accepted, b.wouldInterrupt(entry), b.sentIn[entry] == b.looks && e.Kind == registry.Action:
		case b.apply(entry, one).Refusal == core.Accepted:
			b.sentIn[entry] = b.looks
			b.noteResets(true)
			return true
		}
	}
	return false
}

func (b *bot) isClick(action int) bool {
	return slices.ContainsFunc(b.slots[clickSlot], func(w int) bool { return b.ways[w].entry == action })
}

// exchange does an instant job, or as much of it as can be done.
func (b *bot) exchange(j job) bool {
	b.makeRoom(j.recipe)
	entry := b.recipes[j.recipe].entry
	return b.apply(entry, j.rounds).Refusal == core.Accepted || b.apply(entry, one).Refusal == core.Accepted
}

// begin gets ready for a timed job and starts it.
func (b *bot) begin(j job, r route) bool {
	recipe := &b.recipes[j.recipe]
	action := recipe.entry
	if b.wouldInterrupt(action) || !b.prepare(j.recipe) {
		return false
	}
	if !b.isRunning(action) && b.apply(action, one).Refusal != core.Accepted {
		return false
	}
	b.assign(j, r)
	return true
}

func (b *bot) assign(j job, r route) {
	recipe := &b.recipes[j.recipe]
	done := atLeast(j.measure, j.enough)
	if e := &b.entries[recipe.entry]; e.IsFight() {
		// The food or the health is enough for the job's rounds, and no more.
		wins := b.facts[recipe.entry].count
		done = operation(formula.Or, operation(formula.Or, done, atLeast(wins, b.eval(wins).Add(j.rounds))), b.retreat(j))
		b.noteDefeats()
		b.noteFight(j.recipe)
	}
	b.tasks[recipe.group] = task{job: j, route: r, done: done, doneGoal: b.game.Holds(done), reviewAt: b.elapsed() + b.patience()}
}

// prepare makes room for a recipe's gains, and puts on and drinks what helps it. It fails if a fight would go unfed.
func (b *bot) prepare(recipe int) bool {
	b.makeRoom(recipe)
	b.dress(recipe)
	b.drink(recipe)
	return !b.entries[b.recipes[recipe].entry].IsFight() || b.layOutFood(recipe)
}

func atLeast(e *formula.Expr, least number) *formula.Expr {
	return operation(formula.GreaterEqual, e, formula.Constant(least))
}

// wantPursued has the rest of the bot work for what plans await, and for the actions that they ask for.
func (b *bot) wantPursued() {
	for _, awaited := range b.pursued.awaits {
		b.want(awaited.Entry, decimal.Max(zero, awaited.Amount.Sub(b.wanted[awaited.Entry])))
	}
	for w, way := range b.ways {
		if way.slot != noSlot && slices.Contains(b.pursued.commands, way.entry) && b.usable(w) {
			b.chosen[way.slot] = w
		}
	}
}

// watchPlans adds the moments at which a plan needs the bot, and returns the latest time for its next look.
func (b *bot) watchPlans() core.Millis {
	latest := distantFuture
	for _, t := range b.tasks {
		if !t.isIdle() {
			b.watch(t.doneGoal)
			b.watch(b.ended(b.recipes[t.recipe].entry))
			if t.reviewAt > b.elapsed() {
				latest = min(latest, t.reviewAt)
			}
		}
	}
	for _, awaited := range b.pursued.awaits {
		if b.player.Own(awaited.Entry).Less(awaited.Amount) {
			b.watch(b.game.Holds(atLeast(reading(formula.Own, awaited.Entry), awaited.Amount)))
		}
	}
	for _, entry := range slices.Concat(b.pursued.commands, b.claims) {
		if b.entries[entry].Form != registry.Item && b.player.Check(entry) != core.Accepted && b.player.Shows(entry) {
			b.watchCooldown(entry)
		}
	}
	return latest
}

// delaysGoal reports whether an offer spends what the goal needs, and would not earn that back before the goal is reached.
func (b *bot) delaysGoal(o *offer) bool {
	if !b.goalRoute.exists() || slices.Contains(b.goalRoute.commands, o.entry) {
		return false
	}
	remaining, spends := zero, false
	for _, kept := range b.goalRoute.keeps {
		if price := amountOf(o.price, kept.Entry); !price.IsZero() && b.player.Own(kept.Entry).Sub(price).Less(kept.Amount) {
			remaining, spends = decimal.Max(remaining, ratio(kept.Amount.Sub(b.player.Own(kept.Entry)), b.income.rate[kept.Entry])), true
		}
	}
	return spends && remaining.Less(o.wait.Add(ratio(o.effort, decimal.Max(zero, b.appraise(o)))))
}
