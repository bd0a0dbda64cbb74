package board

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

const (
	// fewTicks, and one more for each entriesPerTick, are walked one by one, which costs less than a copy of the player.
	fewTicks, entriesPerTick = 10, 4
	// deedsPerStep weighs purchases against the budget, as the core does.
	deedsPerStep = 16
	// retrace bounds the steps of a copy that goes over the same way again.
	retrace = 100_000
)

// Advance is that of the player, and reads the scores wherever they could be
// lost on the way. That changes nothing of the player.
func (t *Tally) Advance(p *core.Player, to Millis, budget int) (arrived bool) {
	if len(t.boards) == 0 {
		return p.Advance(to, budget)
	}
	w := walk{Tally: t, p: p, to: max(to, p.Now()), tick: p.Game().Registry().Tick}
	for budget > 0 && !arrived {
		var spent int
		spent, arrived = w.leg(budget)
		budget -= spent
	}
	return arrived
}

// walk is one call of Advance.
type walk struct {
	*Tally
	p        *core.Player
	to, tick Millis
	// behind is a copy that trails the player. The core jumps, and only once it
	// has is it known which moment on the way should have been read.
	behind *core.Player
}

// leg goes as far as nothing needs to be read.
func (w *walk) leg(budget int) (spent int, arrived bool) {
	p := w.p
	if w.seen(p.Now() + 1) {
		return w.skip(min(w.to, w.row.ahead), budget)
	}
	turn := w.nextTurn()
	stop := min(w.to, turn)
	fleeting, racing := w.hazards()
	switch {
	case !fleeting && !racing || w.behind != nil:
	case stop-p.TickAt() > w.tick*Millis(fewTicks+len(w.game.Registry().Entries)/entriesPerTick):
		w.behind = p.Clone()
	default:
		stop = min(stop, max(p.TickAt(), p.Now()-w.tick+1)+w.tick)
	}
	if fleeting {
		budget = 1
	}
	clock, steps, deeds := p.Clock(), p.Steps(), p.Deeds()
	arrived = p.Advance(stop, budget)
	if w.behind != nil && racing {
		w.findFinish()
	}
	if w.behind != nil && fleeting && p.Steps() > steps && p.Clock() > clock+w.tick {
		w.findPeak(arrived)
	}
	if p.Now() == turn {
		w.closePeriods()
	}
	if p.Now() == turn || p.Clock() != clock {
		w.Read(p)
	}
	if spent = 1 + int(p.Steps()-steps) + int(p.Deeds()-deeds)/deedsPerStep; !arrived {
		spent = max(spent, budget)
	}
	return spent, arrived && stop == w.to
}

// skip goes over a way that the row has been over already.
func (w *walk) skip(stop Millis, budget int) (spent int, arrived bool) {
	if !w.p.Advance(stop, budget) {
		return budget, false
	}
	w.Read(w.p)
	return 1, stop == w.to
}

// closePeriods counts the present towards the periods that end now, whose scores no later state gives.
func (w *walk) closePeriods() {
	for i := range w.boards {
		w.read(&w.boards[i], w.p, w.p.Now()-1)
	}
	w.Hurry()
}

// nextTurn is the next moment at which a period begins or ends. It passes over those that will be out of view.
func (w *walk) nextTurn() Millis {
	next := w.to + 1
	for _, b := range w.boards {
		if b.Period == nil {
			continue
		}
		after := w.p.Now()
		if every := b.Period.Every; every != 0 {
			after = max(after, w.to-2*every)
		}
		period, _ := b.PeriodAt(after)
		from, until := b.Span(period)
		for _, turn := range [...]Millis{from, until, from + b.Period.Every} {
			if turn > after {
				next = min(next, turn)
			}
		}
	}
	return next
}

// hazards says whether an event could spend a peak, and whether a race could be finished.
func (w *walk) hazards() (fleeting, racing bool) {
	for i := range w.boards {
		b := &w.boards[i]
		fleeting, racing = fleeting || b.Fleeting, racing || b.racing()
	}
	return fleeting, racing
}

func (b *standing) racing() bool { return b.barred && b.Lowest && b.Counts == registry.CountBest }

// findFinish reads each race that the last leg finished at the tick when it did.
func (w *walk) findFinish() {
	for i := range w.boards {
		b := &w.boards[i]
		if !b.racing() || !w.holds(b, w.p) {
			continue
		}
		scout := w.behind.Clone()
		if reached, _ := scout.AdvanceUntil(w.p.Now(), retrace, w.game.Holds(b.When.Expr)); reached >= 0 {
			w.read(b, scout, w.within(scout))
		}
	}
}

// findPeak reads the tick before the event on which the last leg ended.
func (w *walk) findPeak(arrived bool) {
	// Short of its goal, a player stands at the first moment of their tick.
	before := w.p.Now() - 1
	if arrived {
		before = w.p.TickAt() - 1
	}
	if before <= w.behind.Now() {
		return
	}
	w.behind.Advance(before, retrace)
	for i := range w.boards {
		if b := &w.boards[i]; b.Fleeting {
			w.read(b, w.behind, w.within(w.behind))
		}
	}
}

// within keeps a copy's reading in the period of the leg that it retraces.
func (w *walk) within(twin *core.Player) Millis { return min(twin.Now(), w.p.Now()-1) }
