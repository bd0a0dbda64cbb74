package limit

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"example.com/tickless/engine/record"
)

const (
	// ration is what one turn at the commons gives, so that a small debt does not queue behind large ones.
	ration = time.Millisecond
	// commonsInHand is what the commons gives at once after a rest.
	commonsInHand = 20 * ration
	// maxDebt is the most that a player can owe, so that one costly request does not stop their game.
	maxDebt = 250 * time.Millisecond
	// longestRun is how many requests an allowance covers in one go, however cheap they are.
	// Floods that start together would otherwise have the server until they had used up theirs.
	longestRun = 16
	// breath is a pause too short to be a rest: a flood makes those, while its answers are on their way.
	breath = 25 * time.Millisecond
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
	// Player is each player's own, and that of each address for its requests without a player.
	// Address bounds the sum of those at one address. If it is zero, nothing is limited per address.
	Player, Address Allowance
	// Requests is how many a second Player covers.
	Requests int
	// Commons is the time each second for all who are past their allowance.
	Commons time.Duration
	// Patience is how long a request may wait.
	Patience time.Duration

	open      sync.Once
	commons   *rate.Limiter
	players   table[record.PlayerID, *meter]
	visitors  table[netip.Prefix, *meter]
	addresses table[netip.Prefix, *rate.Limiter]
}

// meter is a player's allowance.
type meter struct {
	// spent is the nanoseconds that have not been settled.
	spent atomic.Int64
	// line lets one at a time wait for the commons, in order, and waiting counts all who are in it.
	line    *semaphore.Weighted
	waiting atomic.Int32

	mu sync.Mutex
	// left is below zero for a player in debt.
	left time.Duration
	// borrowed is the part of left that came from the commons, and so does not count against the address.
	borrowed time.Duration
	// run is how many more requests it covers in one go.
	run float64
	// queued is set from a wait for the commons until the allowance is full again.
	queued bool
	// since is when it last earned. While a debt is being paid, that lies ahead.
	since time.Time
}

func newMeter(inHand time.Duration) *meter {
	return &meter{line: semaphore.NewWeighted(1), left: inHand, run: longestRun, since: time.Now()}
}

func (e *Effort) fullMeter() *meter { return newMeter(e.Player.InHand) }

// Tab is what one connection or request spends on. With a nil Tab everything is free.
type Tab struct {
	effort  *Effort
	meter   *meter
	address *rate.Limiter
}

// Tab is for a client that has yet to say who it is.
func (e *Effort) Tab(address netip.Addr) *Tab {
	if e == nil {
		return nil
	}
	e.open.Do(func() { e.commons = Allowance{e.Commons, commonsInHand}.limiter() })
	if e.Address.PerSecond == 0 {
		return &Tab{effort: e, meter: e.fullMeter()}
	}
	all := groups(address)
	return &Tab{e, e.visitors.get(all[0].prefix, e.fullMeter), e.addresses.get(all[len(all)-1].prefix, e.Address.limiter)}
}

// Join moves the tab to a player's allowance, which outlasts their connections. Call it before the tab is shared.
func (t *Tab) Join(player record.PlayerID) {
	if t != nil {
		t.meter = t.effort.players.get(player, t.effort.fullMeter)
	}
}

// Fine waits until the commons has paid for work that was of no use to any player.
func (t *Tab) Fine(ctx context.Context, work time.Duration) {
	if t != nil {
		broke := Tab{effort: t.effort, meter: newMeter(0)}
		broke.Spend(work)
		_ = broke.Wait(ctx, 0) // the client is refused either way
	}
}

// Spend notes work that has been done. It does not wait.
func (t *Tab) Spend(work time.Duration) {
	if t != nil {
		t.meter.spent.Add(int64(work))
	}
}

// Answered notes that a request has had its answer. Only the rest that follows earns anything,
// or the slower the server got, the more a flood would look like play.
func (t *Tab) Answered() {
	if t != nil {
		t.meter.mu.Lock()
		defer t.meter.mu.Unlock()
		if now := time.Now(); now.After(t.meter.since) {
			t.meter.since = now
		}
	}
}

// Wait returns once what has been spent is paid for, and then spends the fee.
func (t *Tab) Wait(ctx context.Context, fee time.Duration) error {
	if t == nil {
		return nil
	}
	if t.meter.waiting.Load() == 0 && t.settle(fee) == 0 {
		return nil
	}
	t.meter.waiting.Add(1)
	defer t.meter.waiting.Add(-1)
	ctx, cancel := context.WithTimeoutCause(ctx, t.effort.Patience, ErrOverloaded)
	defer cancel()
	if t.meter.line.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	defer t.meter.line.Release(1)
	for wait := t.settle(fee); wait > 0; wait = t.settle(fee) {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// settle pays what has been spent, and returns how long the player must wait. If that is 0, it spends the fee.
func (t *Tab) settle(fee time.Duration) (wait time.Duration) {
	m := t.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if m.since.After(now) {
		return m.since.Sub(now)
	}
	m.earn(t.effort, now.Sub(m.since))
	spent := time.Duration(m.spent.Swap(0))
	if own := min(spent, m.left) - m.borrowed; own > 0 && (m.run < 1 || !t.addressPays(now, own)) {
		m.left = m.borrowed
	}
	m.left, m.borrowed = max(m.left-spent, -maxDebt), max(m.borrowed-spent, 0)
	for m.left < 0 && wait == 0 {
		wait = t.effort.borrow()
		m.left += ration
		m.borrowed = max(m.left, 0)
	}
	if m.since = now.Add(wait); wait > 0 {
		m.queued = true
	} else if fee > 0 {
		t.Spend(fee)
		m.run = max(m.run-1, 0)
	}
	return wait
}

func (m *meter) earn(e *Effort, pause time.Duration) {
	if m.queued {
		pause = max(pause-breath, 0)
	}
	m.left += time.Duration(min(pause.Seconds()*float64(e.Player.PerSecond), float64(e.Player.InHand-m.left)))
	m.run = min(m.run+pause.Seconds()*float64(e.Requests), longestRun)
	m.queued = m.queued && m.left < e.Player.InHand
}

func (t *Tab) addressPays(now time.Time, work time.Duration) bool {
	return t.address == nil || t.address.AllowN(now, int(work.Microseconds()))
}

// borrow joins the queue for a ration, and returns how long that takes.
func (e *Effort) borrow() time.Duration {
	now := time.Now()
	place := e.commons.ReserveN(now, int(ration.Microseconds()))
	wait := place.DelayFrom(now)
	// Those who will be shed hold no place, or the queue would outlast the flood.
	if longest := 2 * e.Patience; wait > longest {
		place.CancelAt(now)
		return longest
	}
	return wait
}
