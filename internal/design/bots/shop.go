package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// offer is something to buy or do, as the bot last saw it.
type offer struct {
	entry      int
	possible   core.Goal
	price      []core.Amount
	affordable bool
	// wait is the seconds until it can be paid for, and effort the seconds of income that it costs.
	wait, effort number
	// score is lower for a better offer, and unlimited for one to leave alone.
	score number
	// gain is its last appraisal, made after so many decisions.
	gain        number
	appraisedAt int
	// randomFactor multiplies its score, for the random bot.
	randomFactor number
	tried        bool
	// takenIn is the last look in which it was taken.
	takenIn int
	pursuit
}

// pursuit is the bot's saving for an offer, on the game clock.
type pursuit struct {
	pursued         bool
	since, promised core.Millis
	// postponedUntil is when the bot saves for it again, after its estimate proved false.
	postponedUntil core.Millis
}

const (
	// decisionsPerLook bounds the purchases made in one instant.
	decisionsPerLook = 25
	// appraisalLife is for how many decisions an appraisal still serves to rule an offer out.
	appraisalLife = 12
)

// shop takes offers for as long as one is best, and leaves in b.targets those to save for.
// With impatient it saves for nothing. It reports whether it was done.
func (b *bot) shop(impatient bool) bool {
	for range decisionsPerLook {
		b.listOffers()
		o := b.choose(impatient)
		if o == nil {
			return true
		}
		b.take(o)
		if b.finished() {
			return true
		}
	}
	b.targets = b.targets[:0]
	return false
}

// listOffers measures the income and lists the open offers.
func (b *bot) listOffers() {
	b.decideOnClicking()
	b.measure(&b.income)
	for _, q := range b.quantities {
		b.caps[q], b.capTooLow[q] = b.capOf(q), false
	}
	b.open, b.coolingDown = b.open[:0], b.coolingDown[:0]
	for i := range b.offers {
		o := &b.offers[i]
		switch refusal := b.player.Check(o.entry); refusal {
		case core.Accepted, core.CannotAfford:
			o.affordable = refusal == core.Accepted
			b.quote(o)
		case core.CoolingDown:
			if o.gain.Sign() > 0 {
				b.coolingDown = append(b.coolingDown, o)
			}
		default:
		}
	}
}

func (b *bot) quote(o *offer) {
	o.price, o.wait = b.player.AppendPrice(o.price[:0], o.entry), zero
	b.journal.offered(o.entry, o.affordable, b.elapsed())
	for _, part := range o.price {
		if short := part.Amount.Sub(b.player.Own(part.Entry)); short.Sign() > 0 {
			o.wait = decimal.Max(o.wait, ratio(short, b.income.rate[part.Entry]))
			if b.caps[part.Entry].Less(part.Amount) {
				o.wait, b.capTooLow[part.Entry] = unlimited, true
			}
		}
	}
	once := len(o.price) == 0 || b.entries[o.entry].Kind == registry.Action
	if o.wait != unlimited && (!once || o.takenIn != b.looks) && !b.wouldInterrupt(o.entry) && !b.isDelegated(o) {
		b.open = append(b.open, o)
	}
}

// isDelegated reports whether an automation buys all it can of an offer, about as soon as the bot would.
func (b *bot) isDelegated(o *offer) bool {
	return slices.ContainsFunc(b.facts[o.entry].maxBuyers, func(automation int) bool {
		return b.entries[automation].Every <= max(30*second, b.pause) && b.isAtWork(automation)
	})
}

// choose returns the offer to take now, if any. Offers that are better than it
// but out of reach become targets, and what they cost is not spent on others.
func (b *bot) choose(impatient bool) *offer {
	b.targets = b.targets[:0]
	clock := b.player.Clock()
	b.ranked = b.ranked[:0]
	for _, o := range b.open {
		if o.affordable || !impatient && o.postponedUntil <= clock {
			b.ranked = append(b.ranked, o)
		}
	}
	b.score(b.ranked)
	for len(b.ranked) > 0 {
		best := slices.MinFunc(b.ranked, func(x, y *offer) int { return x.score.Cmp(y.score) })
		switch {
		case best.score == unlimited:
			return nil
		case b.judges(best) && best.appraisedAt != b.decisions:
			b.reappraise(best)
		case b.delaysGoal(best):
			b.ranked = slices.DeleteFunc(b.ranked, func(o *offer) bool { return o == best })
		case best.affordable:
			return best
		default:
			b.targets = append(b.targets, best)
			b.ranked = slices.DeleteFunc(b.ranked, func(o *offer) bool { return o == best || shareCurrency(o.price, best.price) })
		}
	}
	return nil
}

// judges reports whether the bot weighs what an offer brings. All bots do so for actions.
func (b *bot) judges(o *offer) bool {
	return b.Strategy == Payback || b.entries[o.entry].Kind == registry.Action
}

func (b *bot) score(offers []*offer) {
	b.decisions++
	for _, o := range offers {
		o.effort = b.effort(o.price)
		switch {
		case !b.judges(o):
			b.rank(o)
		case o.appraisedAt == 0 || b.entries[o.entry].Kind == registry.Action:
			b.reappraise(o)
		case b.decisions-o.appraisedAt > appraisalLife:
			// The appraisal is old. It gets the best score that it could have, and is appraised again only if that makes it the choice.
			o.score = o.wait
		default:
			b.rank(o)
		}
	}
}

func (b *bot) reappraise(o *offer) {
	o.gain, o.appraisedAt = b.appraise(o), b.decisions
	b.rank(o)
}

func (b *bot) rank(o *offer) {
	switch {
	case b.judges(o) && o.gain.Sign() <= 0:
		o.score = unlimited
	case b.Strategy == Payback:
		o.score = o.wait.Add(ratio(o.effort, o.gain))
	case b.Strategy == Cheapest:
		o.score = o.wait.Add(o.effort.Mul(baseBonus))
	default:
		if o.randomFactor.IsZero() {
			o.randomFactor = whole(1 << b.random.IntN(6))
		}
		o.score = o.effort.Mul(o.randomFactor)
	}
}

func (b *bot) take(o *offer) {
	count := b.bulk(o)
	result := b.apply(o.entry, count)
	if result.Refusal != core.Accepted && count != one {
		if result.Refusal == core.AtMax {
			b.apply(o.entry, zero)
		} else {
			b.apply(o.entry, one)
		}
	}
	o.tried, o.takenIn, o.randomFactor, o.pursuit = true, b.looks, zero, pursuit{}
	for _, other := range b.open {
		if other.pursued && shareCurrency(other.price, o.price) {
			other.pursued = false
		}
	}
	b.fatigue += fatiguePerDecision
}

// bulk is how many to buy at once. It is more than one only if they cost a small part of what the bot holds.
func (b *bot) bulk(o *offer) number {
	e := &b.entries[o.entry]
	if e.Kind == registry.Action && (e.Duration != nil || e.Warp != nil || len(e.Gain) == 0 || o.gain.Less(baseBonus)) {
		return one
	}
	share := percent(5)
	if o.takenIn == b.looks {
		share = percent(20)
	}
	// No more can fit than if the price never rose.
	most := unlimited
	for _, part := range o.price {
		if !part.Amount.IsZero() {
			most = decimal.Min(most, ratio(b.player.Own(part.Entry).Mul(share), part.Amount).Floor())
		}
	}
	if most == unlimited {
		most = whole(100)
	}
	if e.Max != nil {
		most = decimal.Min(most, b.eval(e.Max.Expr).Sub(b.eval(b.facts[o.entry].count)).Floor())
	}
	if most.Less(whole(2)) {
		return one
	}
	if !slices.ContainsFunc(e.Cost, func(p registry.Price) bool { return p.Growth != nil || varies(p.Base) }) {
		return most
	}
	count := one
	for next := whole(2); !most.Less(next) && b.fits(o.entry, next, share); {
		count, next = next, next.Mul(decimal.Max(whole(2), next.Shift(-2).Floor()))
	}
	return count
}

func (b *bot) fits(entry int, count, share number) bool {
	total, ok := b.player.Quote(entry, count)
	return ok && !slices.ContainsFunc(total, func(part core.Amount) bool {
		return b.player.Own(part.Entry).Mul(share).Less(part.Amount)
	})
}

// pursue notes that the bot saves for an offer, and reports whether that is taking too long.
// If it takes far too long, the estimate was false, and the offer is postponed.
func (b *bot) pursue(o *offer) (overdue bool) {
	clock := b.player.Clock()
	if !o.pursued {
		o.pursued, o.since, o.promised = true, clock, millis(o.wait)+2*b.pause+10*second
	}
	taken := clock - o.since
	if taken > 5*o.promised {
		o.pursuit = pursuit{postponedUntil: clock + taken}
	}
	return taken > o.promised*3/2
}
