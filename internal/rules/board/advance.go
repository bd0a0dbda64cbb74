package board

import "example.com/tickless/engine/core"

// Advance is that of the player, and reads the scores wherever they could be
// lost on the way. That changes nothing of the player.
func (t *Tally) Advance(p *core.Player, to Millis, budget int) (arrived bool) {
	if len(t.boards) == 0 {
		return p.Advance(to, budget)
	}
	for to = max(to, p.Now()); budget > 0; budget-- {
		turn, work := t.nextTurn(p.Now(), to), p.Work()
		if !t.leg(p, min(to, turn), turn, budget) {
			return false
		}
		if p.Now() == to {
			return true
		}
		budget -= int(p.Work() - work)
	}
	return false
}

// leg goes towards a stop that lies no later than the next turn of a period.
func (t *Tally) leg(p *core.Player, stop, turn Millis, budget int) (arrived bool) {
	from, clock := p.Now(), p.Clock()
	t.postLookouts(from)
	arrived = p.AdvanceWatching(stop, budget, t.lookouts)
	sighted := t.hearLookouts(from, p.Now())
	if p.Now() == turn {
		t.closePeriods(p)
	}
	if p.Now() == turn || p.Clock() != clock || sighted {
		t.Read(p)
	}
	return arrived
}

// closePeriods counts the present towards the periods that end now, whose scores no later state gives.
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

// nextTurn is the next moment at which a period begins or ends. It passes over those that will be out of view.
func (t *Tally) nextTurn(now, to Millis) Millis {
	next := to + 1
	for _, b := range t.boards {
		if b.Period == nil {
			continue
		}
		after := now
		if every := b.Period.Every; every != 0 {
			after = max(after, to-2*every)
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
