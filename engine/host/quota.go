package host

import (
	"sync"

	"example.com/tickless/engine/record"
)

const (
	day record.Millis = 24 * 3600_000
	// grace is how far past the quota a player may still connect, so that one who has used it up can look.
	grace record.Millis = 10 * 60_000
	// dailyPerRate is the default quota for each command a second that is allowed.
	dailyPerRate = 2000
)

// quota bounds the entries that a player adds to the journal, and lets them save up a day's worth.
// It is stored with the player, so that it outlasts their stay in memory.
type quota struct {
	// each is the time that earns one entry, or 0 if there is no bound.
	each record.Millis

	mu sync.Mutex
	// spentUntil is when the quota will have made up for all that they have stored.
	spentUntil record.Millis
	loaded     bool
}

// owing is how far spentUntil lies past now. More than anyone can owe comes of a wrong clock.
func owing(spentUntil, now record.Millis) record.Millis {
	if spentUntil-now > 2*day {
		return 0
	}
	return min(max(spentUntil-now, 0), day+2*grace)
}

// take spends some entries, unless the player owes more than a limit.
func (q *quota) take(entries int64, limit, now record.Millis) bool {
	if q.each == 0 {
		return true
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	owed := owing(q.spentUntil, now)
	if owed < limit {
		q.spentUntil = now + owed + entries*q.each
	}
	return owed < limit
}

// merge takes in what is stored, and returns what to store. What was spent before the first load comes on top.
func (q *quota) merge(stored, now record.Millis) record.Millis {
	if q.each == 0 {
		return 0
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	here, there := owing(q.spentUntil, now), owing(stored, now)
	if !q.loaded {
		there += here
	}
	q.spentUntil, q.loaded = now+max(here, there), true
	return q.spentUntil
}
