package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Lookout watches one player for the highest that a score reads at any tick at
// which a condition holds, also at the ticks that are jumped over. A fault is no score.
type Lookout struct {
	// Best is the score to beat, if Scored.
	Best   decimal.Decimal
	Scored bool
	// At is the real moment at which Best was reached, if the last AdvanceWatching beat it, and otherwise 0.
	At Millis

	score, when *rules.Expr
	// beaten is the game clock of a Best that has no At yet, or never.
	beaten Millis
	// since is the game clock from which Best takes in every tick, or never.
	since Millis
	// readsAllUntil is the clock up to which it reads every tick, because a search has failed.
	readsAllUntil Millis
}

// NewLookout takes formulas that are linked against the registry.
func (g *Game) NewLookout(score, when *formula.Expr) *Lookout {
	return &Lookout{score: g.rules.Translate(score), when: g.rules.Translate(when), beaten: never, since: never}
}

// Restart says that what the lookout has seen so far no longer counts.
func (l *Lookout) Restart() { l.since = never }

// AdvanceWatching is Advance that also keeps the Best of each lookout. That changes nothing of the player.
func (p *Player) AdvanceWatching(now Millis, budget int, lookouts []*Lookout) (arrived bool) {
	for _, l := range lookouts {
		l.At, l.since = 0, min(l.since, p.clock)
		p.timeIsWatched = p.timeIsWatched || p.rules.FollowsTime.TouchesAny(l.score, l.when)
	}
	p.lookouts = lookouts
	arrived = p.Advance(now, budget)
	p.lookouts, p.timeIsWatched = nil, false
	return arrived
}

func (l *Lookout) read(s *sheet.Sheet) (score decimal.Decimal, counts bool) {
	counts = l.when.Holds(s)
	if counts {
		score = l.score.Eval(s)
	}
	return score, s.TakeFault().At == nil && counts
}

// lookOut has the lookouts read the present.
func (p *Player) lookOut() {
	for _, l := range p.lookouts {
		if score, counts := l.read(p.sheet); counts && (!l.Scored || l.Best.Less(score)) {
			l.Best, l.Scored, l.beaten = score, true, p.clock
		}
	}
}

// dateSightings turns game time into real time, which is done once for a stretch because an absence makes it costly.
func (p *Player) dateSightings() {
	for _, l := range p.lookouts {
		if l.beaten != never {
			l.At, l.beaten = p.realTimeOf(l.beaten), never
		}
	}
}

// showWatched is show that stops on the way wherever a score has its peak. It may go only part of the way, and then reports false.
func (p *Player) showWatched(ticks int64) (arrived bool) {
	to := ticks
	if next := p.ticksFromAnchor() + 1; len(p.lookouts) > 0 && next < ticks {
		var peaks []int64
		peaks, to = p.findPeaks(next, ticks)
		for _, peak := range peaks {
			p.show(peak)
			p.lookOut()
		}
	}
	p.show(to)
	p.lookOut()
	return to == ticks
}

// ticksReadAhead is how many ticks are stepped at a time for a score that bounds say too little about.
const ticksReadAhead = 8192

// findPeaks returns, in order, the ticks from first on at which the lookouts' scores are highest, and the tick up to which it has looked.
func (p *Player) findPeaks(first, last int64) (peaks []int64, _ int64) {
	tracer := p.forecast.Tracer(p.rules, p.sheet)
	var stumped []*Lookout
	for _, l := range p.lookouts {
		if p.clock < l.readsAllUntil {
			stumped, last = append(stumped, l), min(last, first+ticksReadAhead)
		}
	}
	reached := last
	for _, l := range p.lookouts {
		if p.clock < l.readsAllUntil {
			continue
		}
		peak := curve.MaxSearch{Best: l.Best, Scored: l.Scored}
		peak.Search(tracer.Trace(l.score), tracer.Trace(l.when), first, last)
		p.cost += peak.Cost
		peaks = append(peaks, peak.Tick)
		if peak.OpenFrom > 0 {
			reached = min(reached, peak.OpenFrom-1)
		}
		if peak.OpenFrom == first { // It tries again when it has come twice as far.
			l.readsAllUntil = p.anchor + min(peak.OpenTo, 2*first+ticksReadAhead)*p.rules.Registry.Tick
		}
	}
	peaks = append(peaks, p.readAhead(stumped, first, reached)...)
	slices.Sort(peaks)
	return slices.DeleteFunc(peaks, func(tick int64) bool { return tick < first || tick > reached }), reached
}

// readAhead finds peaks by reading every tick from the one after the present. Stepping a copy costs far less than showing each.
func (p *Player) readAhead(lookouts []*Lookout, first, last int64) (peaks []int64) {
	if len(lookouts) == 0 {
		return nil
	}
	readAhead := p.game.player(p.seed, p.clocks, p.sheet.Values())
	readAhead.seeking.wait = never
	for _, l := range lookouts {
		twin := *l
		twin.beaten = never
		readAhead.lookouts = append(readAhead.lookouts, &twin)
	}
	for range last + 1 - first {
		readAhead.tick()
		readAhead.lookOut()
	}
	p.cost += readAhead.cost
	for _, l := range readAhead.lookouts {
		if l.beaten != never {
			peaks = append(peaks, (l.beaten-p.anchor)/p.rules.Registry.Tick)
		}
	}
	return peaks
}
