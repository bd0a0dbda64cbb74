package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// resetOption is how one resetting action has looked since its layer was last reset.
type resetOption struct {
	action   int
	possible core.Goal
	since    core.Millis
	// peak is the best gainRate so far.
	peak number
	// times is what times(action) last read.
	times number
	done  bool
	// tenfoldAt is the age of the run at which the gain first reached ten times what the bot had earned before, or 0.
	tenfoldAt core.Millis
	// had is what had been earned of the gain as the run began.
	had number
	// automatedPoorly says that an automation has made this reset for too little.
	automatedPoorly bool
}

// A reset must add a share to what the bot has earned. That share is worthwhile just past the peak, and falls to meagre as the run slows.
var (
	worthwhile = percent(60)
	meagre     = percent(8)
)

// considerResets makes the outermost reset that pays, if one does.
func (b *bot) considerResets() {
	for i := range b.resetOptions {
		p := &b.resetOptions[i]
		if b.player.Check(p.action) == core.Accepted && !b.wouldInterrupt(p.action) && b.pays(p) {
			b.observe()
			b.sample()
			b.apply(p.action, one)
			b.noteResets(true)
			b.sample()
			return
		}
	}
}

func (b *bot) pays(p *resetOption) bool {
	age := b.elapsed() - p.since
	if age < max(minute, b.elapsed()/200) {
		return false
	}
	gain, growing := b.resetGain(p.action)
	if !growing {
		// Waiting would bring no more, so the only question is whether it brings anything.
		useful := b.facts[p.action].read || slices.ContainsFunc(gain, func(a core.Amount) bool { return b.isUseful(a.Entry) && !a.Amount.IsZero() })
		return (useful || !p.done && len(gain) > 0) && age >= b.elapsed()/20
	}
	main := gain[0]
	if main.Amount.IsZero() {
		return false
	}
	had := b.eval(b.facts[main.Entry].earned)
	p.peak = decimal.Max(p.peak, gainRate(main.Amount, had, age))
	// A gain in whole units lags between one unit and the next, so part of the next is counted.
	soon := main.Amount
	if soon.IsWhole() {
		soon = soon.Add(decimal.Min(one, soon.Mul(percent(20))))
	}
	freshness := ratio(gainRate(soon, had, age), p.peak)
	if p.tenfoldAt == 0 && !main.Amount.Less(decimal.Max(had, whole(10)).Shift(1)) {
		p.tenfoldAt = age
	}
	// A gain that grows exponentially has no peak to wait for.
	if patient := p.tenfoldAt == 0 || age < 2*p.tenfoldAt; patient && !freshness.Less(percent(97)) {
		return false
	}
	needed := decimal.Max(meagre, worthwhile.Mul(freshness).Mul(freshness))
	return !ratio(main.Amount, had).Less(needed) && b.improves(main, needed)
}

// gainRate is a reset's gain per second. A gain far above what the bot has earned counts by its
// logarithm, because several short runs then multiply to more than one long one.
func gainRate(gain, had number, age core.Millis) number {
	progress, _ := one.Add(ratio(gain, decimal.Max(had, whole(10)))).Ln()
	return ratio(progress, seconds(age))
}

// resetGain returns an action's gains, and whether any of them grows. If one does, it is put first.
func (b *bot) resetGain(action int) (gain []core.Amount, growing bool) {
	gain = b.player.AppendGain(nil, action)
	for i, source := range b.entries[action].Gain {
		if varies(source.Formula) && (!growing || b.isUseful(source.Of.Index) && !b.isUseful(gain[0].Entry)) {
			gain[0], gain[i], growing = gain[i], gain[0], true
		}
	}
	return gain, growing
}

func (b *bot) isUseful(q int) bool {
	return b.facts[q].read || b.facts[q].priced || len(b.entries[q].Produces)+len(b.entries[q].Effects) > 0
}

// improves reports whether a gain does enough by being held, or has some other use.
// One that adds 1% each is not worth a run for the first few.
func (b *bot) improves(gain core.Amount, needed number) bool {
	if b.facts[gain.Entry].priced {
		return true
	}
	b.measure(&b.income)
	own := b.player
	b.player = own.Clone()
	b.player.Set([]core.Assignment{{Entry: gain.Entry, To: own.Own(gain.Entry).Add(gain.Amount)}})
	b.measure(&b.trial)
	b.player = own
	boost := b.growth()
	return boost.IsZero() || !boost.Less(needed.Mul(percent(50)))
}

// noteResets finds the resets made since the last call, by hand or by the game.
func (b *bot) noteResets(byHand bool) {
	for i := range b.resetOptions {
		p := &b.resetOptions[i]
		times := b.eval(b.facts[p.action].count)
		if p.times.Less(times) {
			p.done = true
			if !byHand {
				b.checkAutomatedResets(p, times.Sub(p.times))
			}
			b.journal.reset(p.action, times.Sub(p.times), b.elapsed(), b.played)
			b.beginRun(b.entries[p.action].Resets.Index)
		}
		p.times = times
	}
}

// earnedBy is what has been earned of a reset's main gain.
func (b *bot) earnedBy(action int) number {
	if gain, _ := b.resetGain(action); len(gain) > 0 {
		return b.eval(b.facts[gain[0].Entry].earned)
	}
	return zero
}

// switchResetters lets an automation make a reset if it waits for a condition of its own,
// until it makes a poor one. One that would reset at once stays off.
func (b *bot) switchResetters() {
	for i := range b.resetOptions {
		p := &b.resetOptions[i]
		for _, automation := range b.facts[p.action].resetters {
			if e := &b.entries[automation]; e.StartsOff && len(b.entries[p.action].Gain) > 0 {
				b.setSwitch(automation, !p.automatedPoorly && (!b.holds(e.When) || b.isRunning(automation) && b.isWorthwhile(p)))
			}
		}
	}
}

func (b *bot) isWorthwhile(p *resetOption) bool {
	gain, _ := b.resetGain(p.action)
	return b.player.Check(p.action) == core.Accepted && decimal.Max(p.had, one).Mul(worthwhile).Less(gain[0].Amount)
}

// checkAutomatedResets notes that automations have made a reset so many times, and whether each added enough.
func (b *bot) checkAutomatedResets(p *resetOption, count number) {
	for _, automation := range b.facts[p.action].resetters {
		if b.isRunning(automation) {
			b.journal.reach(automation, b.elapsed())
			due, _ := one.Add(worthwhile).Pow(count)
			p.automatedPoorly = p.automatedPoorly || b.earnedBy(p.action).Less(p.had.Mul(due))
		}
	}
}

// beginRun forgets what no longer holds after a layer was reset.
func (b *bot) beginRun(layer int) {
	b.runStart = b.elapsed()
	b.forgetPlans()
	for i := range b.resetOptions {
		if p := &b.resetOptions[i]; b.entries[p.action].Resets.Index <= layer {
			p.since, p.peak, p.tenfoldAt, p.had = b.elapsed(), zero, 0, b.earnedBy(p.action)
		}
	}
	for i := range b.offers {
		b.offers[i].pursuit, b.offers[i].appraisedAt = pursuit{}, 0
	}
}

// horizon is how far ahead the bot thinks, in seconds: as long as the run has lasted.
func (b *bot) horizon() number { return seconds(max(minute, b.elapsed()-b.runStart)) }
