package account

import (
	"context"
	"errors"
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

// debt is when some tries will all have been forgiven. A try is paid for before its hash, so that parallel ones count too.
type debt record.Millis

func (d *debt) take(now record.Millis) bool {
	// A clock that is set back adds nothing to the debt.
	*d = debt(min(max(record.Millis(*d), now), now+freeTries*tryEvery))
	if record.Millis(*d) > now+(freeTries-1)*tryEvery {
		return false
	}
	*d += debt(tryEvery)
	return true
}

// giveBack is for a try that was right, or never made.
func (d *debt) giveBack(now record.Millis) {
	*d -= debt(tryEvery)
	if record.Millis(*d) <= now {
		*d = 0
	}
}

// purpose picks one of an account's debts. Strangers' sign-ins have their own, so
// that those cannot hold up the owner, who proves themselves in a session or from a known device.
type purpose func(*account) *debt

func signingIn(a *account) *debt { return &a.SignIns }
func proving(a *account) *debt   { return &a.Proofs }

// tryPassword counts in the account itself, so that neither more servers nor a restart gives more tries.
func (a *Accounts) tryPassword(ctx context.Context, acc *account, debtOf purpose, typed string) (matches bool, err error) {
	var allowed bool
	err = a.update(ctx, acc.player, func(acc *account) error {
		allowed = debtOf(acc).take(a.now())
		return nil
	})
	switch {
	case errors.Is(err, record.ErrNotFound):
		return a.config.Hasher.Matches(ctx, "", typed) // Nothing matches, but it takes as long.
	case err != nil:
		return false, err
	case !allowed:
		return false, errTooManyTries
	}
	matches, err = a.config.Hasher.Matches(ctx, acc.Password, typed)
	if matches || err != nil {
		// If this cannot be stored, the try is forgiven in a minute.
		_ = a.update(context.WithoutCancel(ctx), acc.player, func(acc *account) error {
			debtOf(acc).giveBack(a.now())
			return nil
		})
	}
	return matches, err
}

// CountExport holds a player to as many exports as wrong passwords.
func (a *Accounts) CountExport(caller Caller) error {
	if !a.exports.take(digest(caller.Player.String()), a.now()) {
		return &Refusal{RateLimited, "There have been too many exports. Try again in a minute."}
	}
	return nil
}

// tries holds debts in this server's memory.
type tries struct {
	mu      sync.Mutex
	debts   map[record.Digest]*debt
	sweepAt int
}

func newTries() *tries { return &tries{debts: map[record.Digest]*debt{}} }

func (t *tries) take(key record.Digest, now record.Millis) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.debts) > t.sweepAt {
		maps.DeleteFunc(t.debts, func(_ record.Digest, d *debt) bool { return record.Millis(*d) <= now })
		t.sweepAt = 2 * len(t.debts)
	}
	if t.debts[key] == nil {
		t.debts[key] = new(debt)
	}
	return t.debts[key].take(now)
}

func (t *tries) giveBack(key record.Digest, now record.Millis) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if d := t.debts[key]; d != nil {
		d.giveBack(now)
	}
}
