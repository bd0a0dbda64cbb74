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
	// stumpedUntil is the clock up to which it reads every tick, because a search has failed.
	stumpedUntil Millis
}

// NewLookout takes formulas that are linked against the registry.
func (g *Game) NewLookout(score, when *formula.Expr) *Lookout {
	return &Lookout{score: g.rules.Translate(score), when: g.rules.Translate(when), beaten: never, since: never}
}

// Restart says that what the lookout has seen so far no longer counts.
func (l *Lookout) Restart() { l.since = never }

// AdvanceWatching is Advance under the eyes of lookouts, who change nothing of the player.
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
	if counts = l.when.Holds(s); counts {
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

// showWatched is show that stops on the way wherever a score has its crest. It may go only part of the way, and then reports false.
func (p *Player) showWatched(ticks int64) (arrived bool) {
	to := ticks
	if next := p.ticksFromAnchor() + 1; len(p.lookouts) > 0 && next < ticks {
		var crests []int64
		crests, to = p.findCrests(next, ticks)
		for _, crest := range crests {
			p.show(crest)
			p.lookOut()
		}
	}
	p.show(to)
	p.lookOut()
	return to == ticks
}

// scoutedTicks is how many ticks are stepped at a time for a score that bounds say too little about.
const scoutedTicks = 8192

// findCrests returns, in order, the ticks from first on at which the lookouts' scores are highest, and the tick up to which it has looked.
func (p *Player) findCrests(first, last int64) (crests []int64, _ int64) {
	tracer := p.forecast.Tracer(p.rules, p.sheet)
	var stumped []*Lookout
	for _, l := range p.lookouts {
		if p.clock < l.stumpedUntil {
			stumped, last = append(stumped, l), min(last, first+scoutedTicks)
		}
	}
	reached := last
	for _, l := range p.lookouts {
		if p.clock < l.stumpedUntil {
			continue
		}
		crest := curve.MaxSearch{Best: l.Best, Scored: l.Scored}
		crest.Search(tracer.Trace(l.score), tracer.Trace(l.when), first, last)
		p.cost += crest.Cost
		crests = append(crests, crest.Tick)
		if crest.OpenFrom > 0 {
			reached = min(reached, crest.OpenFrom-1)
		}
		if crest.OpenFrom == first { // It tries again when it has come twice as far.
			l.stumpedUntil = p.anchor + min(crest.OpenTo, 2*first+scoutedTicks)*p.rules.Registry.Tick
		}
	}
	crests = append(crests, p.scout(stumped, first, reached)...)
	slices.Sort(crests)
	return slices.DeleteFunc(crests, func(tick int64) bool { return tick < first || tick > reached }), reached
}

// scout finds crests by reading every tick from the one after the present. Stepping a copy costs far less than showing each.
func (p *Player) scout(lookouts []*Lookout, first, last int64) (crests []int64) {
	if len(lookouts) == 0 {
		return nil
	}
	scout := p.game.player(p.seed, p.clocks, p.sheet.Values())
	scout.seeking.wait = never
	for _, l := range lookouts {
		twin := *l
		twin.beaten = never
		scout.lookouts = append(scout.lookouts, &twin)
	}
	for range last + 1 - first {
		scout.tick()
		scout.lookOut()
	}
	p.cost += scout.cost
	for _, l := range scout.lookouts {
		if l.beaten != never {
			crests = append(crests, (l.beaten-p.anchor)/p.rules.Registry.Tick)
		}
	}
	return crests
}
