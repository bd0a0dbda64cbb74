package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// prospect is how one resetting action has looked since its layer was last reset.
type prospect struct {
	action   int
	possible core.Goal
	since    core.Millis
	// peak is the best headway so far.
	peak number
	// times is what times(action) last read.
	times number
	done  bool
}

// A reset must add a share to what the bot has: worthwhile just past the peak,
// and ever less, down to meagre, as the run goes stale.
var (
	worthwhile = percent(60)
	meagre     = percent(8)
)

// considerResets makes the outermost reset that pays, if one does.
func (b *bot) considerResets() {
	for i := range b.prospects {
		p := &b.prospects[i]
		if b.player.Check(p.action) == core.Accepted && !b.wouldInterrupt(p.action) && b.pays(p) {
			b.observe()
			b.sample()
			b.apply(p.action, one)
			b.noteResets()
			b.sample()
			return
		}
	}
}

func (b *bot) pays(p *prospect) bool {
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
	p.peak = decimal.Max(p.peak, headway(main.Amount, had, age))
	// A gain in whole units falls behind between them, so it gets some benefit of the doubt.
	soon := main.Amount
	if soon.IsWhole() {
		soon = soon.Add(decimal.Min(one, soon.Mul(percent(20))))
	}
	freshness := over(headway(soon, had, age), p.peak)
	if !freshness.Less(percent(97)) {
		return false
	}
	needed := decimal.Max(meagre, worthwhile.Mul(freshness).Mul(freshness))
	return !over(main.Amount, had).Less(needed) && b.improves(main, needed)
}

// headway is a reset's gain per second. Once the gain dwarfs what the bot has had, it
// counts by its logarithm, because several short runs then multiply to more than one long one.
func headway(gain, had number, age core.Millis) number {
	progress, _ := one.Add(over(gain, decimal.Max(had, whole(10)))).Ln()
	return over(progress, seconds(age))
}

// resetGain returns an action's gains, the one that grows first, and whether there is such.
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

// noteResets finds the resets made since the last call, by the bot or by the game.
func (b *bot) noteResets() {
	for i := range b.prospects {
		p := &b.prospects[i]
		times := b.eval(b.facts[p.action].count)
		if p.times.Less(times) {
			p.done = true
			b.journal.reset(p.action, times.Sub(p.times), b.elapsed(), b.played)
			b.beginRun(b.entries[p.action].Resets.Index)
		}
		p.times = times
	}
}

// beginRun forgets what no longer holds after a layer was reset.
func (b *bot) beginRun(layer int) {
	b.runStart = b.elapsed()
	for i := range b.prospects {
		if p := &b.prospects[i]; b.entries[p.action].Resets.Index <= layer {
			p.since, p.peak = b.elapsed(), zero
		}
	}
	for i := range b.offers {
		b.offers[i].pursuit, b.offers[i].appraisedAt = pursuit{}, 0
	}
}

// horizon is how far ahead the bot thinks, in seconds: as long as the run has lasted.
func (b *bot) horizon() number { return seconds(max(minute, b.elapsed()-b.runStart)) }
