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
	// maxDebt is the most that a player can owe, so that one costly request does not stop their game.
	maxDebt = 250 * time.Millisecond
	// longestRun is how many requests an allowance covers in one go, however cheap they are.
	// Floods that start together would otherwise have the server until they had used up theirs.
	longestRun = 16
	// joinsInHand is the same for connections, of which it covers one a second.
	joinsInHand = 3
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
	commons   *commons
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
	// joins is how many more connections it covers.
	joins *rate.Limiter
	// queued is set from a wait for the commons until the allowance is full again.
	queued bool
	// anonymous says that it is an address's, whose answers are not noted.
	anonymous bool
	// since is when the present rest began.
	since time.Time
}

func newMeter(inHand time.Duration) *meter {
	return &meter{line: semaphore.NewWeighted(1), left: inHand, run: longestRun, joins: rate.NewLimiter(1, joinsInHand), since: time.Now()}
}

func (e *Effort) fullMeter() *meter { return newMeter(e.Player.InHand) }

func (e *Effort) anonymousMeter() *meter {
	m := e.fullMeter()
	m.anonymous = true
	return m
}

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
	e.open.Do(func() { e.commons = newCommons(e.Commons) })
	if e.Address.PerSecond == 0 {
		return &Tab{effort: e, meter: e.fullMeter()}
	}
	all := groups(address)
	return &Tab{e, e.visitors.get(all[0].prefix, e.anonymousMeter), e.addresses.get(all[len(all)-1].prefix, e.Address.limiter)}
}

// Join moves the tab to a player's allowance, which outlasts their connections. Call it before the tab is shared.
func (t *Tab) Join(player record.PlayerID) {
	if t == nil {
		return
	}
	m := t.effort.players.get(player, t.effort.fullMeter)
	m.mu.Lock()
	defer m.mu.Unlock()
	// The time that it takes to connect is no rest either.
	if t.meter = m; !m.joins.Allow() {
		m.left, m.since = min(m.left, m.borrowed), time.Now()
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
		t.meter.since = time.Now()
	}
}

// Pressing says that a good part of the allowance is gone.
func (t *Tab) Pressing() bool {
	if t == nil {
		return false
	}
	m := t.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.queued || m.left < t.effort.Player.InHand*3/4 || m.run < longestRun/2
}

// Wait returns once what has been spent is paid for, and then spends the fee.
func (t *Tab) Wait(ctx context.Context, fee time.Duration) error {
	if t == nil {
		return nil
	}
	if t.meter.waiting.Load() == 0 && t.settle(fee) {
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
	for !t.settle(fee) {
		waited, err := t.effort.commons.draw(ctx)
		if t.meter.credit(waited, err == nil); err != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// settle pays what has been spent, and says whether the allowance covered it. If so, it spends the fee.
func (t *Tab) settle(fee time.Duration) bool {
	m := t.meter
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	m.earn(t.effort, now.Sub(m.since))
	spent := time.Duration(m.spent.Swap(0))
	if own := min(spent, m.left) - m.borrowed; own > 0 && (m.run < 1 || !t.addressPays(now, own)) {
		m.left = m.borrowed
	}
	m.left, m.borrowed, m.since = max(m.left-spent, -maxDebt), max(m.borrowed-spent, 0), now
	if m.left >= 0 && fee > 0 {
		t.Spend(fee)
		m.run = max(m.run-1, 0)
	}
	return m.left >= 0
}

// credit follows a turn at the commons, which was no rest.
func (m *meter) credit(waited, drawn bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.queued, m.since = m.queued || waited, time.Now(); drawn {
		m.left += ration
		m.borrowed = max(m.left, 0)
	}
}

func (m *meter) earn(e *Effort, pause time.Duration) {
	if m.queued || m.anonymous {
		pause = max(pause-breath, 0)
	}
	m.left += time.Duration(min(pause.Seconds()*float64(e.Player.PerSecond), float64(e.Player.InHand-m.left)))
	m.run = min(m.run+pause.Seconds()*float64(e.Requests), longestRun)
	m.queued = m.queued && m.left < e.Player.InHand
}

func (t *Tab) addressPays(now time.Time, work time.Duration) bool {
	return t.address == nil || t.address.AllowN(now, int(work.Microseconds()))
}
