package limit

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/tickless/engine/record"
)

const (
	// maxDebt is the most that one payment can be, so that no single request closes the commons for long.
	maxDebt = 50 * time.Millisecond
	// greeting is what a connection has in hand before it has a player.
	greeting = 5 * time.Millisecond
)

// ErrOverloaded means that a request has waited as long as it may, and is to be shed.
var ErrOverloaded = errors.New("too many are waiting for the server's time")

// Allowance is so much of the server's time each second, with so much in hand.
type Allowance struct{ PerSecond, InHand time.Duration }

// limiter counts microseconds.
func (a Allowance) limiter() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(a.PerSecond.Microseconds()), int(a.InHand.Microseconds()))
}

// Effort shares out the server's time, whatever it is spent on. A player within
// their allowance never waits. All who are past theirs queue for one common
// allowance, and earn none of their own meanwhile. So a hundred floods cost
// the server what one does, and a lone burst is hardly slowed.
type Effort struct {
	// Player is each player's own. Address bounds the sum of those at one address, unless it is zero.
	Player, Address Allowance
	// Commons is the time each second for all who are past their allowance.
	Commons time.Duration
	// Patience is how long a request may wait.
	Patience time.Duration

	open      sync.Once
	commons   *rate.Limiter
	players   table[record.PlayerID, *meter]
	addresses table[netip.Prefix, *rate.Limiter]
}

// meter is a player's allowance.
type meter struct {
	// spent is the nanoseconds that have not been settled.
	spent atomic.Int64

	mu   sync.Mutex
	left time.Duration
	// since is when it last earned. While a debt is being paid, that lies ahead.
	since time.Time
}

// Tab is what one connection spends on. With a nil Tab everything is free.
type Tab struct {
	effort  *Effort
	meter   *meter
	address *rate.Limiter
}

// Tab is for a connection that has yet to say whose it is.
func (e *Effort) Tab(address netip.Addr) *Tab {
	if e == nil {
		return nil
	}
	e.open.Do(func() { e.commons = Allowance{e.Commons, maxDebt}.limiter() })
	t := &Tab{effort: e, meter: &meter{left: greeting, since: time.Now()}}
	if e.Address.PerSecond > 0 {
		all := groups(address)
		t.address = e.addresses.get(all[len(all)-1].prefix, e.Address.limiter)
	}
	return t
}

// Join moves the tab to a player's allowance, which outlasts their connections. Call it before the tab is shared.
func (t *Tab) Join(player record.PlayerID) {
	if t != nil {
		spent := time.Duration(t.meter.spent.Load())
		t.meter = t.effort.players.get(player, func() *meter { return &meter{left: t.effort.Player.InHand, since: time.Now()} })
		t.Spend(spent)
	}
}

// Forfeit gives up what is in hand, so that the next Wait is for the commons.
func (t *Tab) Forfeit() {
	if t != nil {
		t.meter.mu.Lock()
		defer t.meter.mu.Unlock()
		t.meter.left, t.meter.since = 0, time.Now()
	}
}

// Spend notes work that has been done. It does not wait.
func (t *Tab) Spend(work time.Duration) {
	if t != nil {
		t.meter.spent.Add(int64(work))
	}
}

// Wait returns once what has been spent is paid for, and then spends the fee.
func (t *Tab) Wait(ctx context.Context, fee time.Duration) error {
	if t == nil {
		return nil
	}
	now := time.Now()
	deadline := now.Add(t.effort.Patience)
	for {
		until := t.settle(now, fee)
		if !until.After(now) {
			return nil
		}
		if !now.Before(deadline) {
			return ErrOverloaded
		}
		select {
		case now = <-time.After(min(until.Sub(now), deadline.Sub(now))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// settle pays what has been spent, and returns when the player may go on. If that is now, it spends the fee.
func (t *Tab) settle(now time.Time, fee time.Duration) time.Time {
	m, own := t.meter, t.effort.Player
	m.mu.Lock()
	defer m.mu.Unlock()
	// Another connection may have read the clock after this one.
	if m.since.After(now) && m.since.After(time.Now()) {
		return m.since
	}
	earned := time.Duration(max(now.Sub(m.since), 0).Seconds() * float64(own.PerSecond))
	m.left, m.since = min(m.left+earned, own.InHand), now
	spent := time.Duration(m.spent.Swap(0))
	covered := min(spent, m.left)
	if t.address != nil && !t.address.AllowN(now, int(covered.Microseconds())) {
		covered = 0
	}
	m.left -= covered
	if debt := min(spent-covered, maxDebt); debt > 0 {
		m.since = now.Add(t.effort.borrow(now, debt))
	}
	if !m.since.After(now) {
		t.Spend(fee)
	}
	return m.since
}

// borrow joins the queue for the commons, and returns how long that takes.
func (e *Effort) borrow(now time.Time, debt time.Duration) time.Duration {
	place := e.commons.ReserveN(now, int(debt.Microseconds()))
	wait := place.DelayFrom(now)
	// Those who will be shed hold no place, or the queue would outlast the flood.
	if longest := 2 * e.Patience; wait > longest {
		place.CancelAt(now)
		return longest
	}
	return wait
}
