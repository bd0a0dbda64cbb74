package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// watcher is the part of a bot that notices what the game does by itself.
type watcher struct {
	// unreached lists the entries still to be reached, and unseen the buffs among them, which may pass quickly.
	unreached, unseen []int
	observedAt        core.Millis
	// autoBought holds, for each thing that an automation buys, how many had been bought at the last noteFleeting.
	autoBought []core.Amount
	// levels holds what each skill last read.
	levels    []number
	buffGoals []core.Goal
	watching  []core.Goal
}

// purchaseResolution is how late the bot may note a purchase that an automation made.
const purchaseResolution = minute

func (b *bot) startWatching() {
	for i, e := range b.entries {
		if Reachable.Has(e.Kind) {
			b.unreached = append(b.unreached, i)
		}
		if e.Kind == registry.Buff {
			b.unseen, b.buffGoals = append(b.unseen, i), append(b.buffGoals, b.game.Holds(b.facts[i].count))
		}
	}
	for _, i := range b.buyers {
		b.autoBought = addAmount(b.autoBought, target(&b.entries[i]), zero)
	}
	b.observedAt, b.levels = -distantFuture, b.readLevels()
	b.noteFleeting()
}

// watched returns the goals to stop at on the way to a time, and the time until which they are enough.
func (b *bot) watched(to core.Millis) ([]core.Goal, core.Millis) {
	b.watching = append(b.watching[:0], b.buffGoals...)
	if b.player.Absent() || !slices.ContainsFunc(b.buyers, b.isAtWork) {
		return b.watching, to
	}
	if quiet := b.played - b.journal.lastPurchase; quiet < purchaseResolution {
		return b.watching, min(to, b.elapsed()+purchaseResolution-quiet)
	}
	for _, bought := range b.autoBought {
		b.watching = append(b.watching, b.game.Holds(operation(formula.NotEqual, b.facts[bought.Entry].count, formula.Constant(bought.Amount))))
	}
	return b.watching, to
}

func (b *bot) isAtWork(automation int) bool {
	return b.isRunning(automation) && b.holds(b.entries[automation].When)
}

// noteFleeting notes what could be gone by the next look.
func (b *bot) noteFleeting() {
	b.noteResets(false)
	for i, bought := range b.autoBought {
		count := b.eval(b.facts[bought.Entry].count)
		if bought.Amount.Less(count) && b.entries[bought.Entry].Kind != registry.Action {
			b.journal.purchase(Purchase{b.elapsed(), bought.Entry, count.Sub(bought.Amount), true}, b.played)
		}
		b.autoBought[i].Amount = count
	}
	for i, buff := range slices.Backward(b.unseen) {
		if b.isRunning(buff) {
			b.journal.reach(buff, b.elapsed())
			b.unseen, b.buffGoals = slices.Delete(b.unseen, i, i+1), slices.Delete(b.buffGoals, i, i+1)
		}
	}
}

// did notes an accepted command.
func (b *bot) did(entry int, count number) {
	switch e := &b.entries[entry]; {
	case e.Form == registry.Item:
	case e.Kind != registry.Action:
		b.journal.purchase(Purchase{b.elapsed(), entry, count, false}, b.played)
	case e.Form == registry.Answer:
		b.journal.reach(entry, b.elapsed())
		b.journal.endWait(entry, b.elapsed(), b.played)
	case !e.IsTimed():
		b.journal.reach(entry, b.elapsed())
	case len(e.Cost) > 0 && len(gainedBy(e)) == 0 && !e.IsFight():
		// Paying for a timed action that gains nothing counts as a purchase, as a building does.
		b.journal.endWait(entry, b.elapsed(), b.played)
	}
	for i, bought := range b.autoBought {
		if bought.Entry == entry {
			b.autoBought[i].Amount = b.eval(b.facts[entry].count)
		}
	}
}

// observe notes all that has been reached, and takes a sample or measures an absence if one is due.
func (b *bot) observe() {
	now := b.elapsed()
	b.unreached = slices.DeleteFunc(b.unreached, func(entry int) bool {
		if b.journal.Entries[entry].Reached == Never && b.hasReached(entry) {
			b.journal.reach(entry, now)
			if e := &b.entries[entry]; e.IsFight() || e.Slot != "" {
				b.journal.endWait(entry, now, b.played)
			}
		}
		return b.journal.Entries[entry].Reached != Never
	})
	for i, level := range b.readLevels() {
		if b.levels[i].Less(level) {
			b.journal.endWait(b.skills[i], now, b.played)
		}
		b.levels[i] = level
	}
	if now-b.observedAt >= max(second, now/200) {
		b.sample()
	}
	b.measureAbsences()
}

func (b *bot) readLevels() (levels []number) {
	for _, skill := range b.skills {
		levels = append(levels, b.player.Own(skill))
	}
	return levels
}

// bookWork books time to the tasks or, in an absence, to what is running.
func (b *bot) bookWork(length core.Millis) {
	for _, t := range b.tasks {
		if t.isIdle() || b.player.Absent() {
			continue
		}
		b.journal.Entries[b.recipes[t.recipe].entry].Worked += length
		if t.saving {
			b.savingFor += length
		}
	}
	for _, r := range b.recipes {
		if b.player.Absent() && r.group != none && b.isRunning(r.entry) {
			b.journal.Entries[r.entry].Worked += length
		}
	}
}

func (b *bot) hasReached(entry int) bool {
	switch b.entries[entry].Kind {
	case registry.Resource, registry.Generator:
		return !b.player.Own(entry).IsZero() || !b.eval(b.facts[entry].lifetime).IsZero()
	case registry.Action:
		return !b.eval(b.facts[entry].count).IsZero()
	case registry.Automation:
		// Its condition may hold only between two looks. What it alone can do shows that it has.
		object := target(&b.entries[entry])
		return b.isAtWork(entry) || b.isRunning(entry) && b.entries[object].NotManual && !b.eval(b.facts[object].count).IsZero()
	default:
		return !b.player.Own(entry).IsZero()
	}
}

// sample notes the balances, and where income comes from.
func (b *bot) sample() {
	b.observedAt = b.elapsed()
	s := Sample{At: b.elapsed(), Amounts: make([]number, len(b.quantities)), Levels: b.readLevels()}
	add := func(source int, pace number, out []core.Amount) {
		for _, a := range out {
			if rate := pace.Mul(a.Amount); rate.Sign() > 0 {
				s.Flows = append(s.Flows, Flow{source, a.Entry, rate})
			}
		}
	}
	for i, q := range b.quantities {
		s.Amounts[i] = b.player.Own(q)
		if !s.Amounts[i].IsZero() && len(b.entries[q].Produces) > 0 && len(b.entries[q].Consumes) == 0 {
			b.scratch = b.player.AppendGain(b.scratch[:0], q)
			add(q, s.Amounts[i], b.scratch)
		}
	}
	b.measure(&b.trial)
	for w, way := range b.ways {
		if t := &b.trial.terms[w]; t.open && b.isUnderWay(w) {
			add(way.entry, b.paceOf(&b.trial, w), t.out)
		}
	}
	for i, r := range b.recipes {
		if t := &b.terms[i]; r.group != none && b.isRunning(r.entry) {
			add(r.entry, ratio(one, orOne(t.seconds)), t.out)
		}
	}
	b.journal.Samples = append(b.journal.Samples, s)
}

func (b *bot) isUnderWay(w int) bool {
	switch way := b.ways[w]; way.kind {
	case converter:
		return b.player.SwitchedOn(way.entry)
	case automated:
		return b.isRunning(way.automation)
	case trade:
		return false
	default:
		return b.isRunning(way.entry) || b.working[way.slot] == w && !b.player.Absent()
	}
}
