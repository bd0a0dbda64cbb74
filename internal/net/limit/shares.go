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
	// requestBurst is how many requests an allowance covers at once, however cheap they are.
	// Without it, floods that start together would hold the server until each had used its allowance.
	requestBurst = 16
	// questionWeight is how many of those a question counts for, since its answer may be a whole view.
	questionWeight = 4
	// connectionBurst is how many connections it covers at once. After those it covers one a second.
	connectionBurst = 3
	// roundTrip is a pause that even a flood makes, while its answers are on their way.
	roundTrip = 25 * time.Millisecond
)

// ErrOverloaded means that a request has waited as long as it may, and is to be shed.
var ErrOverloaded = errors.New("too many are waiting for the server's time")

// Allowance is so much of the server's time each second, of which Burst can be saved up.
type Allowance struct{ PerSecond, Burst time.Duration }

// limiter counts microseconds.
func (a Allowance) limiter() *rate.Limiter {
	return rate.NewLimiter(rate.Limit(a.PerSecond.Microseconds()), int(a.Burst.Microseconds()))
}

// Shares divides the server's time, whatever it is spent on. A player within
// their allowance never waits. All who are past theirs queue for one shared
// pool, and earn none of their own meanwhile. So a hundred floods cost
// the server what one does, and a lone burst is hardly slowed.
type Shares struct {
	// Player is each player's own, and that of each address for its requests without a player.
	// Address bounds the sum of those at one address. If it is zero, nothing is limited per address.
	Player, Address Allowance
	// Requests is how many a second Player covers.
	Requests int
	// Pool is the time each second for all who are past their allowance.
	Pool time.Duration
	// MaxWait is how long a request may wait.
	MaxWait time.Duration

	open      sync.Once
	pool      *pool
	players   cache[record.PlayerID, *budget]
	anonymous cache[netip.Prefix, *budget]
	addresses cache[netip.Prefix, *rate.Limiter]
}

// budget is what remains of a player's allowance.
type budget struct {
	// spent is the nanoseconds that have not been settled.
	spent atomic.Int64
	// queue lets one request at a time wait for the pool, in order, and waiting counts all that are in it.
	queue   *semaphore.Weighted
	waiting atomic.Int32

	mu sync.Mutex
	// left is below zero for a player in debt.
	left time.Duration
	// borrowed is the part of left that came from the pool, and so does not count against the address.
	borrowed time.Duration
	// requests and connections are how many more it covers at once.
	requests    float64
	connections *rate.Limiter
	// queued is set from a wait for the pool until the allowance is full again.
	queued bool
	// anonymous says that it is an address's, for which nobody calls StartIdle.
	anonymous bool
	idleSince time.Time
}

func newBudget(left time.Duration) *budget {
	return &budget{
		queue: semaphore.NewWeighted(1), left: left, requests: requestBurst, connections: rate.NewLimiter(1, connectionBurst), idleSince: time.Now(),
	}
}

func (s *Shares) fullBudget() *budget { return newBudget(s.Player.Burst) }

func (s *Shares) anonymousBudget() *budget {
	b := s.fullBudget()
	b.anonymous = true
	return b
}

// Meter charges the work of one connection or request to a budget. With a nil Meter everything is free.
type Meter struct {
	shares  *Shares
	budget  *budget
	address *rate.Limiter
}

// Meter is for a client that has yet to say who it is.
func (s *Shares) Meter(address netip.Addr) *Meter {
	if s == nil {
		return nil
	}
	s.open.Do(func() { s.pool = newPool(s.Pool) })
	if s.Address.PerSecond == 0 {
		return &Meter{shares: s, budget: s.fullBudget()}
	}
	all := groups(address)
	return &Meter{s, s.anonymous.get(all[0].prefix, s.anonymousBudget), s.addresses.get(all[len(all)-1].prefix, s.Address.limiter)}
}

// SetPlayer moves the meter to a player's budget, which outlasts their connections. Call it before the meter is shared.
func (m *Meter) SetPlayer(player record.PlayerID) {
	if m == nil {
		return
	}
	b := m.shares.players.get(player, m.shares.fullBudget)
	m.budget = b
	b.mu.Lock()
	defer b.mu.Unlock()
	// A player who connects too often loses what they had saved, and earns nothing for the time that it took.
	if !b.connections.Allow() {
		b.left, b.idleSince = min(b.left, b.borrowed), time.Now()
	}
}

// ChargePool waits until the pool has paid for work that was of no use to any player.
func (m *Meter) ChargePool(ctx context.Context, work time.Duration) {
	if m != nil {
		empty := Meter{shares: m.shares, budget: newBudget(0)}
		empty.Spend(work)
		_ = empty.Wait(ctx, 0) // The client is refused either way.
	}
}

// Spend notes work that has been done. It does not wait.
func (m *Meter) Spend(work time.Duration) {
	if m != nil {
		m.budget.spent.Add(int64(work))
	}
}

// StartIdle notes that a request has had its answer. Only the idle time that follows earns
// allowance. Otherwise a flood would earn more, the slower it made the server.
func (m *Meter) StartIdle() {
	if m != nil {
		m.budget.mu.Lock()
		defer m.budget.mu.Unlock()
		m.budget.idleSince = time.Now()
	}
}

// Pressing says that a good part of the allowance is gone.
func (m *Meter) Pressing() bool {
	if m == nil {
		return false
	}
	b := m.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.queued || b.left < m.shares.Player.Burst*3/4 || b.requests < requestBurst/2
}

// Wait returns once what has been spent is paid for, and then spends the cost of the next request.
func (m *Meter) Wait(ctx context.Context, cost time.Duration) error { return m.wait(ctx, cost, 1) }

// WaitToAsk is Wait for a question, such as a sync or a detail.
func (m *Meter) WaitToAsk(ctx context.Context, cost time.Duration) error {
	return m.wait(ctx, cost, questionWeight)
}

func (m *Meter) wait(ctx context.Context, cost time.Duration, requests float64) error {
	if m == nil || m.budget.waiting.Load() == 0 && m.settle(cost, requests) {
		return nil
	}
	m.budget.waiting.Add(1)
	defer m.budget.waiting.Add(-1)
	ctx, cancel := context.WithTimeoutCause(ctx, m.shares.MaxWait, ErrOverloaded)
	defer cancel()
	if m.budget.queue.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	defer m.budget.queue.Release(1)
	for !m.settle(cost, requests) {
		waited, err := m.shares.pool.take(ctx)
		m.budget.afterPool(waited, err == nil)
		if err != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}

// settle pays what has been spent, and says whether the allowance covered it. If so, it spends the cost.
func (m *Meter) settle(cost time.Duration, requests float64) bool {
	b := m.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	b.earn(m.shares, now.Sub(b.idleSince))
	spent := time.Duration(b.spent.Swap(0))
	if own := min(spent, b.left) - b.borrowed; own > 0 && (b.requests < 1 || !m.addressPays(now, own)) {
		b.left = b.borrowed
	}
	b.left, b.borrowed, b.idleSince = max(b.left-spent, -maxDebt), max(b.borrowed-spent, 0), now
	if b.left >= 0 && cost > 0 {
		m.Spend(cost)
		b.requests = max(b.requests-requests, 0)
	}
	return b.left >= 0
}

// afterPool follows a turn at the pool. The wait for it does not count as idle time.
func (b *budget) afterPool(waited, gotQuantum bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.queued, b.idleSince = b.queued || waited, time.Now()
	if gotQuantum {
		b.left += quantum
		b.borrowed = max(b.left, 0)
	}
}

func (b *budget) earn(s *Shares, idle time.Duration) {
	if b.queued || b.anonymous {
		idle = max(idle-roundTrip, 0)
	}
	b.left += time.Duration(min(idle.Seconds()*float64(s.Player.PerSecond), float64(s.Player.Burst-b.left)))
	b.requests = min(b.requests+idle.Seconds()*float64(s.Requests), requestBurst)
	b.queued = b.queued && b.left < s.Player.Burst
}

func (m *Meter) addressPays(now time.Time, work time.Duration) bool {
	return m.address == nil || m.address.AllowN(now, int(work.Microseconds()))
}
