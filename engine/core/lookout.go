package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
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
	// since is the game clock from which it has read every tick, or never.
	since Millis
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

// showWatched is show that stops on the way wherever a score has its crest.
func (p *Player) showWatched(ticks int64) {
	if next := (p.clock-p.anchor)/p.rules.Registry.Tick + 1; len(p.lookouts) > 0 && next < ticks {
		for _, crest := range p.findCrests(next, ticks) {
			p.show(crest)
			p.lookOut()
		}
	}
	p.show(ticks)
	p.lookOut()
}

func (p *Player) findCrests(from, to int64) (crests []int64) {
	tracer := p.forecast.Tracer(p.rules, p.sheet)
	for _, l := range p.lookouts {
		crest := curve.Crest{Score: tracer.Trace(l.score), When: tracer.Trace(l.when), Best: l.Best, Scored: l.Scored}
		if crest.Search(from, to); crest.Tick > 0 {
			crests = append(crests, crest.Tick)
		}
		p.planning += crest.Tries
	}
	p.sheet.TakeFault()
	slices.Sort(crests)
	return crests
}

// watchedTarget is how far an orbit may go towards target in one move. From lap to lap every number moves
// one way, so lookouts read the first lap, the last, and those around a turn in a score or a condition.
func (p *Player) watchedTarget(target Millis) Millis {
	length := p.lapLength()
	present, last := (p.clock-p.anchor)/length, min((target-p.anchor)/length, p.orbit.Laps)-1
	unseen := func(l *Lookout) bool { return p.clock < max(l.since, p.anchor)+length }
	if last <= present || slices.ContainsFunc(p.lookouts, unseen) {
		return p.clock + p.rules.Registry.Tick
	}
	for _, l := range p.lookouts {
		last = p.lapBeforeTurn(l, present, last)
	}
	for _, l := range p.lookouts {
		l.since = max(p.anchor+last*length, p.clock)
	}
	return max(p.anchor+last*length, p.clock+p.rules.Registry.Tick)
}

// lapBeforeTurn returns the lap, up to last, at whose start a lookout must read on:
// soon after it the condition changes, or the score begins to fall. A lap has passed already.
func (p *Player) lapBeforeTurn(l *Lookout, present, last int64) int64 {
	s := p.rules.Layout.New(p.sheet.Values())
	books := ledger.On(s)
	after := func(laps int64) (decimal.Decimal, bool) {
		p.orbit.Show(laps, s, &books)
		s.Set(p.rules.Time, rules.Seconds(p.anchor+laps*p.lapLength()))
		return l.read(s)
	}
	first, counted := after(present - 1)
	second, _ := after(present)
	turned := func(lap int64) bool {
		score, counts := after(lap)
		next, stillCounts := after(lap + 1)
		return counts != counted || stillCounts != counted || !second.Less(first) && next.Less(decimal.Max(first, score))
	}
	if !turned(last) {
		return last
	}
	const margin = 2 // A turn shows at the ends of laps up to this many after it began.
	return max(curve.FirstWhere(present, last, turned)-margin, present)
}
