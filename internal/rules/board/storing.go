package board

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

const (
	// storeEvery is how often commands have the row written.
	storeEvery Millis = 30_000
	// shortestWait is the least wait before a row is due. It exceeds storeEvery, so the row of a player who keeps playing is never due.
	shortestWait Millis = 45_000
	// longestConnectedWait is the longest wait for a player who is connected.
	longestConnectedWait Millis = 5 * 60_000
	// The wait is the time since the last commit over staleness, and at least waitPerWork for each unit of work that catching up took.
	staleness          = 8
	waitPerWork Millis = 10
	// clockStoppedAfter is the absence after which a game clock that stands still is taken to have stopped.
	clockStoppedAfter Millis = 3600_000
	// mostDormant bounds the marks that are kept for content that may come back.
	mostDormant = 2 * registry.MaxLeaderboards
)

// Hurry makes the next commit write the row.
func (t *Tally) Hurry() { t.urgent = true }

// Postpone makes a commit at that moment write the row only if it is urgent.
func (t *Tally) Postpone(now Millis) { t.storedAt = now }

// TakeRow returns the row to store with a commit of that state, or nil if it can wait.
func (t *Tally) TakeRow(p *core.Player) []byte {
	idle := len(t.boards) == 0 && (len(t.row.Marks) == 0 || !t.urgent)
	if idle || !t.urgent && p.Now() < t.storedAt+storeEvery {
		return nil
	}
	t.urgent, t.storedAt, t.row.Ahead, t.row.basis = false, p.Now(), 0, nil
	row := t.store(p, p.Now()+shortestWait)
	t.committed = append(t.committed[:0], t.row.Marks...)
	return row
}

// Foresee returns the row for a state that will not be committed. That state was advanced from the stored one, whose time was since.
func (t *Tally) Foresee(p *core.Player, since Millis) []byte {
	age := p.Now() - since
	wait := max(age/staleness, shortestWait)
	if !p.Absent() {
		wait = min(wait, longestConnectedWait)
	}
	due := p.Now() + max(wait, p.Work()*waitPerWork)
	if p.Absent() && age > clockStoppedAfter && p.Clock() == t.row.clock {
		due = 0
	}
	t.row.Ahead, t.row.basis = p.Now(), t.committed
	return t.store(p, due)
}

func (t *Tally) store(p *core.Player, due Millis) []byte {
	t.prune(p.Now())
	for i := range t.row.Marks {
		t.row.Marks[i].unstored = false
	}
	for _, b := range t.boards {
		period, open := b.PeriodAt(p.Now())
		if _, until := b.Span(period); open && b.Period != nil && t.Mark(Slot{b.Key, period}).entered {
			due = min(due, until)
		}
	}
	t.row.Due, t.row.clock = due, p.Clock()
	return t.row.encode()
}

// FollowEnd makes a stored row due as a board's period ends, which new content may have brought forward.
func (r *Row) FollowEnd(b *registry.Leaderboard) {
	read := cmp.Or(r.Ahead, r.Due-shortestWait)
	for i := range r.Marks {
		if m := &r.Marks[i]; m.Key == b.Key && m.entered && b.Period != nil {
			if _, until := b.Span(m.Period); read < until {
				r.Due = min(r.Due, until)
			}
		}
	}
}

// prune keeps the last two periods of each board, and the newest marks of boards that the content lacks.
func (t *Tally) prune(now Millis) {
	dormant := 0
	slices.Reverse(t.row.Marks)
	t.row.Marks = slices.DeleteFunc(t.row.Marks, func(m Mark) bool {
		for _, b := range t.boards {
			if b.Key == m.Key {
				present, _ := b.PeriodAt(now)
				return m.Period < present-1
			}
		}
		dormant++
		return dormant > mostDormant
	})
	slices.Reverse(t.row.Marks)
}

// AppendPeaks appends the best scores that neither the row nor the state holds. Mostly there are none.
func (t *Tally) AppendPeaks(data []byte) []byte {
	for i := range t.row.Marks {
		if m := &t.row.Marks[i]; m.unstored && m.lapsed {
			data = m.append(data)
		}
	}
	return data
}
