package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// The shares of income that the payback bot credits to things whose worth no figure shows.
var (
	// unlockBonus is for what unlocks or changes something else. Each further unit gets less.
	unlockBonus = percent(15)
	// capBonus is for lifting a cap that stands in the way of a purchase.
	capBonus = percent(25)
	// baseBonus is for everything else, which the bot therefore buys once it is very cheap.
	baseBonus = decimal.New(1, -3)
)

// appraise returns the share by which an offer would raise income. It is 0 or less for one to leave alone.
func (b *bot) appraise(o *offer) number {
	e, f := &b.entries[o.entry], &b.facts[o.entry]
	if e.Kind == registry.Action {
		return b.appraiseAction(o)
	}
	gain := b.measuredGain(o)
	if b.isFairTrial(o) {
		b.journal.appraised(o.entry, o.effort, gain)
	}
	owned := b.player.Own(o.entry)
	switch hidden := b.hasHiddenWorth(o.entry); {
	case e.Kind == registry.Upgrade && hidden && gain.Less(baseBonus):
		gain = gain.Add(ratio(unlockBonus, owned.Add(one)))
	case e.Kind == registry.Generator && (hidden || owned.IsZero() || f.read) && gain.Sign() >= 0:
		gain = gain.Add(ratio(unlockBonus, owned.Add(one).Mul(owned.Add(whole(3)))))
	}
	if gain.Sign() < 0 {
		return gain
	}
	return gain.Add(baseBonus)
}

// isFairTrial reports whether a payback time means anything now: all of the price has an
// income, and the player owns the generators that the offer acts on.
func (b *bot) isFairTrial(o *offer) bool {
	for _, effect := range b.entries[o.entry].Effects {
		if !slices.ContainsFunc(effect.On, func(on registry.Target) bool {
			return b.entries[on.Entry.Index].Kind != registry.Generator || !b.player.Own(on.Entry.Index).IsZero()
		}) {
			return false
		}
	}
	return !slices.ContainsFunc(o.price, func(part core.Amount) bool { return b.income.rate[part.Entry].IsZero() })
}

// hasHiddenWorth reports whether an offer may be worth more than what it adds to income.
func (s *survey) hasHiddenWorth(entry int) bool {
	e, f := &s.entries[entry], &s.facts[entry]
	return f.hiddenEffect || len(e.Produces) == 0 && (f.read || f.priced || len(e.Effects) == 0)
}

// bearsOnMoney reports whether all that an entry brings can be spent. Experience or fame has no payback time.
func (s *survey) bearsOnMoney(entry int, seen map[int]bool) bool {
	e := &s.entries[entry]
	if e.Kind == registry.Resource || seen[entry] {
		return seen[entry] || s.facts[entry].priced
	}
	seen[entry] = true
	next := gainedBy(e)
	for _, output := range e.Produces {
		next = append(next, output.Of.Index)
	}
	for _, effect := range e.Effects {
		for _, on := range effect.On {
			next = append(next, on.Entry.Index)
		}
	}
	return !slices.ContainsFunc(next, func(other int) bool { return !s.bearsOnMoney(other, seen) })
}

// measuredGain tries a purchase out.
func (b *bot) measuredGain(o *offer) number {
	f, gain := &b.facts[o.entry], zero
	look := func() {
		b.measure(&b.trial)
		gain = b.growth()
		if f.reaches.has(registry.Cost) {
			gain = gain.Add(b.discount(o))
		}
		if f.reaches.has(registry.Cap) {
			gain = gain.Add(b.capGain())
		}
	}
	// The payment is part of the trial if it takes generators, or something that has no income.
	spendsCapital := slices.ContainsFunc(o.price, func(part core.Amount) bool {
		return b.income.rate[part.Entry].IsZero() || b.entries[part.Entry].Kind == registry.Generator
	})
	if !spendsCapital || !o.affordable || b.player.Rehearse(b.command(o.entry, one), look).Refusal != core.Accepted {
		b.player.Suppose(o.entry, look)
	}
	return gain
}

// discount is how much further money goes, on average, among the other offers.
func (b *bot) discount(own *offer) number {
	total := zero
	for _, o := range b.open {
		if o == own || len(o.price) == 0 {
			continue
		}
		b.scratch = b.player.AppendPrice(b.scratch[:0], o.entry)
		if was, is := o.price[0].Amount, b.scratch[0].Amount; was != is {
			total = total.Add(decimal.Min(ratio(was, is), whole(10)).Sub(one))
		}
	}
	return ratio(total, whole(int64(len(b.open))))
}

// capGain is the worth of the caps that the purchase raises.
func (b *bot) capGain() number {
	total := zero
	for _, q := range b.quantities {
		if b.capTooLow[q] && b.caps[q].Less(b.capOf(q)) {
			total = total.Add(capBonus)
		}
	}
	return total
}

// appraiseAction judges an action that is done for its buffs, its warp, or the sake of having done it.
func (b *bot) appraiseAction(o *offer) number {
	e, gain := &b.entries[o.entry], zero
	if o.tried && len(e.Cost) == 0 && slices.ContainsFunc(e.Sets, func(set registry.Amount) bool { return b.facts[set.Of.Index].locksRecipe }) {
		return zero // It picks what a planned action works on, so from now on plans decide.
	}
	if e.Duration == nil && o.affordable {
		b.player.Rehearse(b.command(o.entry, one), func() {
			b.measure(&b.trial)
			gain = b.growth()
		})
	}
	if gain.Sign() < 0 {
		return gain
	}
	if saved, passing := b.timeSaved(e, gain); passing {
		if b.isUnneeded(o.price) && saved.Sign() > 0 || o.effort.Less(saved) {
			return decimal.Max(gain, unlockBonus)
		}
		gain = zero
	}
	times := b.eval(b.facts[o.entry].count)
	matters := b.facts[o.entry].read || e.Duration != nil && len(e.Starts) > 0 ||
		slices.ContainsFunc(e.Sets, func(set registry.Amount) bool { return b.facts[set.Of.Index].read })
	for prize := range e.Gains() {
		f := &b.facts[prize.Of.Index]
		matters = matters || f.read && !f.priced
	}
	if !o.tried && (len(e.Stops) == 0 || len(e.Starts) > 0) || matters && len(e.Cost) > 0 && !isSwap(e) {
		gain = gain.Add(ratio(unlockBonus.Add(unlockBonus), times.Add(one)))
	}
	return gain
}

// timeSaved is the seconds of income that an action's warp or passing buffs are worth, if it has such.
func (b *bot) timeSaved(e *registry.Entry, gain number) (saved number, passing bool) {
	if e.Warp != nil {
		return b.eval(e.Warp.Expr), true
	}
	for _, buff := range e.Starts {
		if duration := b.entries[buff.Index].Duration; duration != nil {
			saved, passing = decimal.Max(saved, gain.Mul(b.eval(duration.Expr))), true
		}
	}
	return saved, passing
}

// isUnneeded reports whether a price is all in what no open purchase needs.
func (b *bot) isUnneeded(price []core.Amount) bool {
	return !slices.ContainsFunc(b.open, func(o *offer) bool {
		return b.entries[o.entry].Kind != registry.Action && shareCurrency(o.price, price)
	})
}

func shareCurrency(a, b []core.Amount) bool {
	return slices.ContainsFunc(a, func(part core.Amount) bool { return !amountOf(b, part.Entry).IsZero() })
}
