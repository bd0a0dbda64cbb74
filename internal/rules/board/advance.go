package board

import "example.com/tickless/engine/core"

// Advance advances the player, and reads the scores wherever one could be lost on the way. Reading does not change the player.
func (t *Tally) Advance(p *core.Player, to Millis, budget int) (arrived bool) {
	if len(t.boards) == 0 {
		return p.Advance(to, budget)
	}
	for to = max(to, p.Now()); budget > 0; budget-- {
		boundary, work := t.nextBoundary(p.Now(), to), p.Work()
		if !t.advanceTo(p, min(to, boundary), boundary, budget) {
			return false
		}
		if p.Now() == to {
			return true
		}
		budget -= int(p.Work() - work)
	}
	return false
}

// advanceTo goes towards a stop that is no later than the next boundary of a period.
func (t *Tally) advanceTo(p *core.Player, stop, boundary Millis, budget int) (arrived bool) {
	from, clock := p.Now(), p.Clock()
	t.armLookouts(from)
	arrived = p.AdvanceWatching(stop, budget, t.lookouts)
	sighted := t.readLookouts(from, p.Now())
	if p.Now() == boundary {
		t.closePeriods(p)
	}
	if p.Now() == boundary || p.Clock() != clock || sighted {
		t.Read(p)
	}
	return arrived
}

// closePeriods scores the present state for the periods that end now, since no later state can.
func (t *Tally) closePeriods(p *core.Player) {
	if t.Project != nil {
		p = t.Project(p)
	}
	for i := range t.boards {
		t.read(&t.boards[i], p, p.Now()-1)
	}
	for _, l := range t.lookouts {
		l.Restart()
	}
	t.Hurry()
}

// nextBoundary is the next moment at which a period begins or ends. It skips periods that will be too old to keep by the time to.
func (t *Tally) nextBoundary(now, to Millis) Millis {
	next := to + 1
	for _, b := range t.boards {
		if b.Period == nil {
			continue
		}
		after := now
		if latest := b.Period.Latest(to); latest >= 2 {
			from, _ := b.Span(latest - 2)
			after = max(after, from)
		}
		_, boundary := b.Period.At(after)
		next = min(next, boundary)
	}
	return next
}
