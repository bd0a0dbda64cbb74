package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// offer is a ware as the bot last saw it.
type offer struct {
	entry      int
	possible   core.Goal
	price      []core.Amount
	affordable bool
	// wait is the seconds until it can be paid for, and effort the seconds of income that it costs.
	wait, effort number
	// score is lower for a better offer, and endless for one to leave alone.
	score number
	// gain is its last appraisal, made after so many decisions.
	gain        number
	appraisedAt int
	// whim is the random bot's dislike of it.
	whim  number
	tried bool
	// takenIn is the last look in which it was taken.
	takenIn int
	pursuit
}

// pursuit is the bot's saving for an offer, on the game clock.
type pursuit struct {
	pursued         bool
	since, promised core.Millis
	// shelvedUntil is when the bot saves for it again, after its estimate proved false.
	shelvedUntil core.Millis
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
		b.takeStock()
		o := b.choose(impatient)
		if o == nil {
			return true
		}
		if b.take(o); b.over() {
			return true
		}
	}
	b.targets = b.targets[:0]
	return false
}

// takeStock measures the income and lists the open offers.
func (b *bot) takeStock() {
	b.decideOnClicking()
	b.measure(&b.income)
	for _, q := range b.quantities {
		b.caps[q], b.cramped[q] = b.capOf(q), false
	}
	b.open, b.resting = b.open[:0], b.resting[:0]
	for i := range b.offers {
		o := &b.offers[i]
		switch refusal := b.player.Check(o.entry); refusal {
		case core.Accepted, core.CannotAfford:
			o.affordable = refusal == core.Accepted
			b.quote(o)
		case core.CoolingDown:
			if o.gain.Sign() > 0 {
				b.resting = append(b.resting, o)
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
			o.wait = decimal.Max(o.wait, over(short, b.income.rate[part.Entry]))
			if b.caps[part.Entry].Less(part.Amount) {
				o.wait, b.cramped[part.Entry] = endless, true
			}
		}
	}
	once := len(o.price) == 0 || b.entries[o.entry].Kind == registry.Action
	if o.wait != endless && (!once || o.takenIn != b.looks) && !b.wouldInterrupt(o.entry) && !b.isDelegated(o) {
		b.open = append(b.open, o)
	}
}

// isDelegated reports whether an automation buys all it can of an offer, about as soon as the bot would.
func (b *bot) isDelegated(o *offer) bool {
	return slices.ContainsFunc(b.facts[o.entry].agents, func(agent int) bool {
		return b.entries[agent].Every <= max(30*second, b.pause) && b.isAtWork(agent)
	})
}

// choose returns the offer to take now, if any. Offers that are better than it
// but out of reach become targets, and what they cost is not spent on others.
func (b *bot) choose(impatient bool) *offer {
	b.targets = b.targets[:0]
	clock := b.player.Clock()
	b.ranked = b.ranked[:0]
	for _, o := range b.open {
		if o.affordable || !impatient && o.shelvedUntil <= clock {
			b.ranked = append(b.ranked, o)
		}
	}
	b.score(b.ranked)
	for len(b.ranked) > 0 {
		best := slices.MinFunc(b.ranked, func(x, y *offer) int { return x.score.Cmp(y.score) })
		switch {
		case best.score == endless:
			return nil
		case b.judges(best) && best.appraisedAt != b.decisions:
			b.reappraise(best)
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
			// Ranked at its best, it is appraised anew only if that could make it the choice.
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
		o.score = endless
	case b.Strategy == Payback:
		o.score = o.wait.Add(over(o.effort, o.gain))
	case b.Strategy == Cheapest:
		o.score = o.wait.Add(o.effort.Mul(trifle))
	default:
		if o.whim.IsZero() {
			o.whim = whole(1 << b.dice.IntN(6))
		}
		o.score = o.effort.Mul(o.whim)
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
	o.tried, o.takenIn, o.whim, o.pursuit = true, b.looks, zero, pursuit{}
	for _, other := range b.open {
		if other.pursued && shareCurrency(other.price, o.price) {
			other.pursued = false
		}
	}
	b.fatigue += effortOfDecision
}

// bulk is how many to buy at once: more than one only out of a small part of the holdings.
func (b *bot) bulk(o *offer) number {
	e := &b.entries[o.entry]
	if e.Kind == registry.Action && (e.Duration != nil || e.Warp != nil || len(e.Gain) == 0 || o.gain.Less(trifle)) {
		return one
	}
	share := percent(5)
	if o.takenIn == b.looks {
		share = percent(20)
	}
	// No more can fit than if the price never rose.
	most := endless
	for _, part := range o.price {
		if !part.Amount.IsZero() {
			most = decimal.Min(most, over(b.player.Own(part.Entry).Mul(share), part.Amount).Floor())
		}
	}
	if most == endless {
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
// If it takes far too long, the estimate was false, and the offer is shelved.
func (b *bot) pursue(o *offer) (overdue bool) {
	clock := b.player.Clock()
	if !o.pursued {
		o.pursued, o.since, o.promised = true, clock, millis(o.wait)+2*b.pause+10*second
	}
	taken := clock - o.since
	if taken > 5*o.promised {
		o.pursuit = pursuit{shelvedUntil: clock + taken}
	}
	return taken > o.promised*3/2
}
