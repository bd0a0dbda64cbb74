package account

import (
	"maps"
	"sync"
	"time"

	"example.com/tickless/engine/record"
)

// A password can be got wrong freeTries times in a row, and then once in tryEvery.
const (
	freeTries = 10
	tryEvery  = record.Millis(time.Minute / time.Millisecond)
)

// CountExport holds a player to as many exports as wrong passwords.
func (a *Accounts) CountExport(caller Caller) error {
	if !a.exports.take(digest(caller.Player.String()), a.now()) {
		return &Refusal{RateLimited, "There have been too many exports. Try again in a minute."}
	}
	return nil
}

// tries counts wrong passwords. A try is paid for before its hash, so that parallel ones count too.
type tries struct {
	mu sync.Mutex
	// clearAt is when each key's tries will all have been forgiven.
	clearAt map[record.Digest]record.Millis
	sweepAt int
}

func newTries() *tries { return &tries{clearAt: map[record.Digest]record.Millis{}} }

func (t *tries) take(key record.Digest, now record.Millis) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.clearAt) > t.sweepAt {
		maps.DeleteFunc(t.clearAt, func(_ record.Digest, at record.Millis) bool { return at <= now })
		t.sweepAt = 2 * len(t.clearAt)
	}
	// A clock that is set back adds nothing to the debt.
	t.clearAt[key] = min(max(t.clearAt[key], now), now+freeTries*tryEvery)
	if t.clearAt[key] > now+(freeTries-1)*tryEvery {
		return false
	}
	t.clearAt[key] += tryEvery
	return true
}

// giveBack is for a try that was right, or never made.
func (t *tries) giveBack(key record.Digest, now record.Millis) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.clearAt[key] -= tryEvery; t.clearAt[key] <= now {
		delete(t.clearAt, key)
	}
}
