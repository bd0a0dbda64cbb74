package bots

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/formula"
)

// income is how fast the bot could get each quantity, if it worked only for that one. It is a steady state: stocks and caps are left out.
type income struct {
	rate  []number
	terms []wayTerms
	state []visit
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

// wayTerms are what one way takes and gives now.
type wayTerms struct {
	open bool
	// pace is the most rounds in a second, and in and out are for one round.
	pace    number
	in, out []core.Amount
	// lost is what a round takes if it is there, and does without if it is not.
	lost []core.Amount
}

func (s *survey) newIncome() income {
	return income{make([]number, s.quantityCount), make([]wayTerms, len(s.ways)), make([]visit, s.quantityCount)}
}

// measure fills in the income of the player as it stands, or as it is being rehearsed.
func (b *bot) measure(into *income) {
	for i, w := range b.ways {
		b.readTerms(w, &into.terms[i])
	}
	clear(into.state)
	for _, q := range b.yielded {
		b.rateOf(into, q)
	}
}

func (b *bot) rateOf(in *income, q int) number {
	if in.state[q] != unvisited {
		return in.rate[q] // In a circle of ways, this is what is known so far.
	}
	in.state[q], in.rate[q] = visiting, b.made(q).Add(b.byRecipe[q])
	total := in.rate[q]
	var bestOfSlot []core.Amount
	for _, w := range b.facts[q].ways {
		t := &in.terms[w]
		if !t.open {
			continue
		}
		rate, slot := b.paceOf(in, w).Mul(amountOf(t.out, q)), b.ways[w].slot
		if slot != noSlot && len(b.slots[slot]) > 1 {
			rate = decimal.Max(zero, rate.Sub(amountOf(bestOfSlot, slot)))
			bestOfSlot = addAmount(bestOfSlot, slot, rate)
		}
		total = total.Add(rate)
	}
	in.state[q], in.rate[q] = visited, total
	return total
}

// paceOf is how many rounds of a way its inputs allow in a second.
func (b *bot) paceOf(in *income, w int) number {
	t, supply := &in.terms[w], unlimited
	for _, input := range t.in {
		if !input.Amount.IsZero() {
			supply = decimal.Min(supply, ratio(b.rateOf(in, input.Entry), input.Amount))
		}
	}
	switch {
	case supply == unlimited && t.pace == unlimited:
		return briskClicks // It is a trade that has become free.
	case b.ways[w].kind == timed && supply != unlimited:
		// Making the input may take the same slot, so the times add up.
		return ratio(one, ratio(one, t.pace).Add(ratio(one, supply)))
	default:
		return decimal.Min(t.pace, supply)
	}
}

// made is what generators without inputs make of a quantity in a second.
func (b *bot) made(q int) number {
	f := &b.facts[q]
	if len(f.makers) == 0 {
		return zero
	}
	if !f.converted {
		return b.eval(f.rate)
	}
	total := zero
	for _, g := range f.makers {
		if count := b.player.Own(g); !count.IsZero() {
			b.scratch = b.player.AppendGain(b.scratch[:0], g)
			total = total.Add(count.Mul(amountOf(b.scratch, q)))
		}
	}
	return total
}

func (b *bot) readTerms(w way, t *wayTerms) {
	e := &b.entries[w.entry]
	t.in, t.out, t.lost = t.in[:0], t.out[:0], t.lost[:0]
	t.pace = b.topPace(w)
	if t.pace.IsZero() {
		t.open = false
		return
	}
	t.open = true
	switch {
	case w.kind == converter:
		t.in, t.out = b.player.AppendNeeds(t.in, w.entry), b.player.AppendGain(t.out, w.entry)
	case e.Kind == registry.Generator:
		t.in, t.out = b.player.AppendPrice(t.in, w.entry), append(t.out, core.Amount{Entry: w.entry, Amount: one})
	default:
		t.in, t.out = b.player.AppendPrice(t.in, w.entry), b.expectedChange(t.out, w.entry)
	}
	t.net()
}

// topPace is the pace of a way at full supply, or 0 if it is closed.
func (b *bot) topPace(w way) number {
	e := &b.entries[w.entry]
	switch {
	case w.kind == converter:
		return b.player.Own(w.entry)
	case !b.holds(e.Requires):
		return zero
	case w.kind == automated:
		return b.automatedPace(&b.entries[w.automation], w)
	case w.kind == timed:
		return b.timedPace(w.entry)
	case w.kind == click && e.PerSecond.IsZero():
		return b.clickRate
	case w.kind == click:
		return decimal.Min(b.clickRate, e.PerSecond)
	case !e.PerSecond.IsZero():
		return e.PerSecond
	default:
		return unlimited
	}
}

func (b *bot) automatedPace(automation *registry.Entry, w way) number {
	if !b.holds(automation.When) || automation.StartsOff && b.player.Own(w.automation).IsZero() {
		return zero
	}
	pace := ratio(automation.Count, seconds(automation.Every))
	if automation.Count.IsZero() {
		pace = unlimited
	}
	if len(automation.After) > 0 {
		// What follows an action is counted with that action, and what follows a buff is not counted.
		pace = zero
		for _, cause := range automation.After {
			if cause.Event == registry.Turn {
				pace = pace.Add(ratio(orOne(automation.Count), lengthOf(cause.Period)))
			}
		}
	}
	return decimal.Min(pace, ratio(one, b.period(w.entry)))
}

func (b *bot) timedPace(action int) number {
	e := &b.entries[action]
	byItself := e.Auto != nil && b.holds(e.Auto)
	switch {
	case byItself, e.Repeat && !e.NotManual:
		return ratio(one, decimal.Max(b.period(action), seconds(1)))
	case e.NotManual:
		return zero
	default:
		return ratio(one, decimal.Max(b.period(action), seconds(b.pause)))
	}
}

// period is the seconds from one completion of an action to the earliest next.
func (b *bot) period(action int) number {
	e, period := &b.entries[action], zero
	if e.Duration != nil {
		if standing := b.player.Standing(action); standing.Shown {
			period = seconds(standing.Duration)
		} else {
			period = b.explained(explain.Number{Entry: action, Part: explain.Duration})
		}
	}
	if e.Cooldown != nil {
		period = period.Add(decimal.Max(zero, b.eval(e.Cooldown.Expr)))
	}
	if e.Once != 0 {
		period = decimal.Max(period, lengthOf(e.Once))
	}
	return period
}

// lengthOf is the seconds in a period of the calendar, near enough.
func lengthOf(period registry.Period) number {
	return seconds((period.FirstDay(2) - period.FirstDay(1)) * day)
}

// capOf is the most that can be held of a quantity.
func (b *bot) capOf(q int) number {
	if b.entries[q].Cap == nil {
		return unlimited
	}
	return b.eval(b.facts[q].cap)
}

// eval reads a formula and ignores a fault, which counts only when the rules themselves meet it.
func (b *bot) eval(e *formula.Expr) number {
	value, _ := b.player.Eval(e)
	return value
}

func (b *bot) holds(condition *registry.Formula) bool {
	return condition == nil || !b.eval(condition.Expr).IsZero()
}

// sideWeight is how much the income of a resource counts when no price names it.
var sideWeight = percent(30)

// growth is by what share the trial income beats the present one, summed over quantities.
func (b *bot) growth() number {
	total := zero
	for _, q := range b.yielded {
		before, after := b.income.rate[q], b.trial.rate[q]
		if before == after {
			continue
		}
		base := before
		if b.entries[q].Kind == registry.Generator {
			// More of a generator matters only beside the number that there already is.
			base = base.Add(ratio(b.player.Own(q), b.horizon()))
		}
		share := one
		if !base.IsZero() {
			share = ratio(after.Sub(before), base)
		}
		if b.entries[q].Kind == registry.Resource && !b.facts[q].priced {
			share = share.Mul(sideWeight)
		}
		total = total.Add(share)
	}
	return total
}

// effort is what a price is worth in seconds of income.
func (b *bot) effort(price []core.Amount) number {
	effort := zero
	for _, part := range price {
		rate := b.income.rate[part.Entry]
		if rate.IsZero() {
			// What nothing yields is worth the time that the stock took to gather.
			rate = ratio(b.player.Own(part.Entry), b.horizon())
		}
		effort = decimal.Max(effort, ratio(part.Amount, rate))
	}
	return effort
}
