package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// plan is what the bot is working towards until its next look.
type plan struct {
	// wanted is how much of each quantity it means to hold, and lacking lists those that it does not.
	wanted  []number
	lacking []int
	// chosen is the way that each slot is given to, or none.
	chosen []int
	// overdue says that saving is taking longer than the income promised.
	overdue bool
	// fresh says that the bot has only now begun to save for something.
	fresh bool
}

// slotTime is how a slot's time has been shared out.
type slotTime struct {
	// spent is indexed by way, and keptUntil and startedAt by slot.
	spent, keptUntil []core.Millis
	startedAt        []number
	// idled is how long each converter has been switched off.
	idled []core.Millis
}

// negligible is the share of a quantity's income below which the bot does not trouble to work for it.
var negligible = percent(10)

// steer directs clicks, timed actions, trades and switches towards the targets. It reports
// whether that brought something at once, so that there may be more to buy.
func (b *bot) steer() (gained bool) {
	clear(b.wanted)
	b.lacking, b.overdue, b.fresh = b.lacking[:0], false, false
	for slot := range b.chosen {
		b.chosen[slot] = none
	}
	for _, o := range b.targets {
		b.fresh = b.fresh || !o.pursued
		b.overdue = b.pursue(o) || b.overdue
		for _, part := range o.price {
			b.want(part.Entry, part.Amount)
		}
	}
	for slot := range b.slots {
		b.chosen[slot] = b.requiredWay(slot)
	}
	for _, answer := range b.awaitedAnswers() {
		for _, part := range b.player.AppendPrice(nil, answer) {
			b.want(part.Entry, part.Amount)
		}
	}
	gained = b.followPlans()
	b.wantPursued()
	for i := 0; i < len(b.lacking); i++ { // The list grows as inputs are found lacking.
		gained = b.supply(b.lacking[i]) || gained
	}
	for slot := range b.slots {
		if b.chosen[slot] == none {
			b.chosen[slot] = b.leastUsed(slot)
		}
		gained = b.work(slot) || gained
	}
	b.setSwitches()
	return gained
}

func (b *bot) want(q int, amount number) {
	b.wanted[q] = decimal.Min(b.wanted[q].Add(amount), b.caps[q])
	if b.shortOf(q).Sign() > 0 && !slices.Contains(b.lacking, q) {
		b.lacking = append(b.lacking, q)
	}
}

func (b *bot) shortOf(q int) number { return b.wanted[q].Sub(b.player.Own(q)) }

// yield is how much of a quantity a way can bring in a second.
func (b *bot) yield(w, q int) number {
	if !b.income.terms[w].open {
		return zero
	}
	return b.paceOf(&b.income, w).Mul(amountOf(b.income.terms[w].out, q))
}

func (b *bot) counts(w, q int) bool {
	yield := b.yield(w, q)
	return yield.Sign() > 0 && !yield.Less(b.income.rate[q].Mul(negligible))
}

// matters reports whether a way brings a fair part of some income, or starts a buff.
func (b *bot) matters(w int) bool {
	e := &b.entries[b.ways[w].entry]
	return slices.ContainsFunc(b.income.terms[w].out, func(out core.Amount) bool { return b.counts(w, out.Entry) }) ||
		rests(e) && (len(e.Starts) > 0 || e.IsRandom())
}

// supply sets the best ways to work for a lacking quantity.
func (b *bot) supply(q int) (traded bool) {
	ways := slices.DeleteFunc(slices.Clone(b.facts[q].ways), func(w int) bool { return !b.counts(w, q) })
	slices.SortStableFunc(ways, func(x, y int) int { return b.yield(y, q).Cmp(b.yield(x, q)) })
	for _, w := range ways {
		way, t := b.ways[w], &b.income.terms[w]
		rounds := ratio(b.shortOf(q), amountOf(t.out, q)).Ceil()
		switch {
		case rounds.Sign() <= 0:
		case way.kind == trade:
			done := b.trade(w, rounds)
			traded = traded || done.Sign() > 0
			b.wantInputs(t, rounds.Sub(done))
		case way.slot == noSlot:
			// It runs by itself, but its inputs may need work.
			for _, input := range t.in {
				if b.made(input.Entry).IsZero() && !b.facts[input.Entry].converted {
					b.want(input.Entry, input.Amount.Mul(rounds))
				}
			}
		case b.chosen[way.slot] != none:
		case b.isRunning(way.entry) || !b.feedsItself(w, rounds) && b.player.Check(way.entry) != core.CannotAfford:
			b.chosen[way.slot] = w
			b.wantInputs(t, one)
		case b.feedsItself(w, rounds):
			b.wantInputs(t, rounds)
		default:
			b.wantInputs(t, one)
		}
	}
	return traded
}

func (b *bot) wantInputs(t *wayTerms, rounds number) {
	for _, input := range t.in {
		b.want(input.Entry, input.Amount.Mul(rounds))
	}
}

// feedsItself reports whether a way's slot should first make the inputs for so many rounds.
func (b *bot) feedsItself(w int, rounds number) bool {
	return slices.ContainsFunc(b.income.terms[w].in, func(input core.Amount) bool {
		q := input.Entry
		return b.player.Own(q).Less(decimal.Min(b.wanted[q].Add(input.Amount.Mul(rounds)), b.caps[q])) &&
			slices.ContainsFunc(b.facts[q].ways, func(feeder int) bool { return b.ways[feeder].slot == b.ways[w].slot && b.counts(feeder, q) })
	})
}

// trade makes up to so many trades out of what is not wanted for something else, and returns how many.
func (b *bot) trade(w int, count number) number {
	for _, input := range b.income.terms[w].in {
		if !input.Amount.IsZero() {
			count = decimal.Min(count, ratio(b.shortOf(input.Entry).Neg(), input.Amount).Floor())
		}
	}
	if count.Sign() <= 0 {
		return zero
	}
	result := b.apply(b.ways[w].entry, count)
	if result.Refusal != core.Accepted {
		result = b.apply(b.ways[w].entry, zero) // Fewer are possible, then.
	}
	return result.Count
}

func (b *bot) isRunning(action int) bool { return !b.player.Own(action).IsZero() }

// wouldInterrupt reports whether starting an action would throw away another's progress for good.
func (b *bot) wouldInterrupt(action int) bool {
	return slices.ContainsFunc(b.groups[b.entries[action].Group], func(other int) bool {
		return other != action && b.isRunning(other) && !b.entries[other].Repeat && b.entries[other].Auto == nil
	})
}

// requiredWay returns the way that a slot must continue or try, whatever is lacking. Every way gets
// some of the time, since levels and unlocks are earned by using them.
func (b *bot) requiredWay(slot int) int {
	if len(b.slots[slot]) < 2 {
		return none
	}
	if w := b.working[slot]; w != none && b.usable(w) {
		action := b.ways[w].entry
		unfinished := b.isRunning(action) && b.eval(b.facts[action].count) == b.startedAt[slot]
		if unfinished || b.elapsed() < b.keptUntil[slot] {
			return w
		}
	}
	w, total := b.leastUsed(slot), core.Millis(0)
	for _, other := range b.slots[slot] {
		total += b.spent[other]
	}
	if due := total / core.Millis(5*len(b.slots[slot])); w != none && b.spent[w] < due {
		b.keptUntil[slot] = b.elapsed() + due/4
		return w
	}
	return none
}

func (b *bot) usable(w int) bool {
	action := b.ways[w].entry
	return b.income.terms[w].open && (b.isRunning(action) || b.player.Check(action) != core.CannotAfford) &&
		(b.ways[w].kind != click || b.matters(w))
}

// leastUsed picks among the ways that take little or nothing that the bot is saving.
func (b *bot) leastUsed(slot int) int {
	least := none
	for _, w := range b.slots[slot] {
		if b.usable(w) && !b.drains(w, negligible) && (least == none || b.weightedUse(w) < b.weightedUse(least)) {
			least = w
		}
	}
	return least
}

// weightedUse favours the way at work, so that a slot does not switch at every look.
func (b *bot) weightedUse(w int) core.Millis {
	if b.working[b.ways[w].slot] == w {
		return b.spent[w] * 4 / 5
	}
	return b.spent[w]
}

// drains reports whether a way takes more than a share of the income of something wanted.
func (b *bot) drains(w int, share number) bool {
	t := &b.income.terms[w]
	return slices.ContainsFunc(slices.Concat(t.in, t.lost), func(input core.Amount) bool {
		return !b.wanted[input.Entry].IsZero() && b.income.rate[input.Entry].Mul(share).Less(t.pace.Mul(input.Amount))
	})
}

// work starts what a slot was given to, and stops what would use up the savings.
// It reports whether an action completed at once.
func (b *bot) work(slot int) bool {
	w, before := b.chosen[slot], b.working[slot]
	b.working[slot] = w
	if w == none {
		if before != none && b.entries[b.ways[before].entry].Repeat && b.isRunning(b.ways[before].entry) {
			b.toggle(b.ways[before].entry, core.Off)
		}
		return false
	}
	if action := b.ways[w].entry; slot != clickSlot && b.player.Check(action) == core.Accepted && !b.wouldInterrupt(action) {
		b.startedAt[slot] = b.eval(b.facts[action].count)
		return b.apply(action, one).Refusal == core.Accepted && b.entries[action].Duration == nil
	}
	return false
}

// setSwitches turns off the converters and automations that use up the savings, and turns the rest on.
func (b *bot) setSwitches() {
	for w, way := range b.ways {
		if way.kind == converter && b.income.terms[w].open {
			b.setSwitch(way.entry, !b.hinders(w))
		}
	}
	for _, i := range b.automations {
		if e := &b.entries[i]; e.StartsOff && len(e.After) > 0 && !b.player.Shows(i) {
			continue // A player has yet to see its switch.
		}
		spends := slices.ContainsFunc(b.entries[target(&b.entries[i])].Cost, func(p registry.Price) bool { return slices.Contains(b.lacking, p.Of.Index) })
		b.setSwitch(i, !b.overdue || !spends || b.serves(i))
	}
	b.switchResetters()
}

// serves reports whether an automation brings something that is lacking.
func (b *bot) serves(automation int) bool {
	return slices.ContainsFunc(gainedBy(&b.entries[target(&b.entries[automation])]), func(q int) bool { return slices.Contains(b.lacking, q) })
}

func (b *bot) hinders(w int) bool {
	switch {
	case b.helps(w):
		return false
	case b.overdue:
		return b.drains(w, zero)
	case !b.fresh && !b.player.SwitchedOn(b.ways[w].entry):
		return b.drains(w, percent(40))
	default:
		// What it makes may matter in ways that the bot cannot see, so it runs half the time.
		return b.drains(w, percent(40)) && 2*b.idled[w] <= b.elapsed()
	}
}

// helps reports whether a converter makes what is lacking, or feeds one that does.
func (b *bot) helps(w int) bool {
	reached := []int{w}
	for i := 0; i < len(reached); i++ {
		for _, out := range b.income.terms[reached[i]].out {
			if slices.Contains(b.lacking, out.Entry) {
				return true
			}
			for next, way := range b.ways {
				if way.kind == converter && !amountOf(b.income.terms[next].in, out.Entry).IsZero() && !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
	}
	return false
}

func (b *bot) setSwitch(entry int, on bool) {
	switch {
	case b.entries[entry].NotManual || b.player.SwitchedOn(entry) == on:
	case on:
		b.toggle(entry, core.On)
	default:
		b.toggle(entry, core.Off)
	}
}

// watchWork adds the moments at which the work needs the bot's attention.
func (b *bot) watchWork() {
	if len(b.lacking) > 1 || len(b.lacking) == 1 && len(b.targets) > 0 && amountOf(b.targets[0].price, b.lacking[0]).IsZero() {
		for _, q := range b.lacking {
			if len(b.facts[q].ways) > 0 && b.shortOf(q).Sign() > 0 {
				b.watch(b.game.Holds(operation(formula.GreaterEqual, reading(formula.Own, q), formula.Constant(b.wanted[q]))))
			}
		}
	}
	for slot, w := range b.working {
		if slot == clickSlot || w == none {
			continue
		}
		action := b.ways[w].entry
		e := &b.entries[action]
		switch {
		case e.Auto != nil && b.holds(e.Auto), !b.matters(w):
		case b.isRunning(action):
			b.watch(b.ended(action))
		case b.player.Check(action) != core.Accepted:
			b.watchCooldown(action)
		}
	}
}

// ended is the goal that an action or buff is no longer under way.
func (b *bot) ended(entry int) core.Goal {
	return b.game.Holds(operation(formula.Not, reading(formula.Own, entry)))
}

// bookTime books time to the ways that had it.
func (b *bot) bookTime(length core.Millis) {
	for _, w := range b.working {
		if w != none {
			b.spent[w] += length
		}
	}
	b.bookWork(length)
	for w, way := range b.ways {
		if way.kind == converter && !b.player.SwitchedOn(way.entry) {
			b.idled[w] += length
		}
	}
}
