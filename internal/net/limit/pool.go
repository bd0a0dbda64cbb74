package limit

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const (
	// quantum is what one turn at the pool gives, so that a small debt does not queue behind large ones.
	quantum = time.Millisecond
	// poolBurst makes up for coarse timers.
	poolBurst = 2 * quantum
	// A timer that is more than timerSlack late shows that the machine is short of cores.
	// The pool then pauses for pauseFactor times the excess, up to longestPause.
	timerSlack, pauseFactor, longestPause = 2 * time.Millisecond, 4, 200 * time.Millisecond
)

// pool is one allowance for all who are past their own. They take a quantum each, in turn.
type pool struct {
	queue   *semaphore.Weighted
	limiter *rate.Limiter
	// pause belongs to whoever is first in the queue.
	pause time.Duration
}

func newPool(perSecond time.Duration) *pool {
	return &pool{queue: semaphore.NewWeighted(1), limiter: Allowance{perSecond, poolBurst}.limiter()}
}

// take waits for a quantum.
func (p *pool) take(ctx context.Context) (waited bool, err error) {
	waited = !p.queue.TryAcquire(1)
	if waited {
		if err := p.queue.Acquire(ctx, 1); err != nil {
			return true, err
		}
	}
	defer p.queue.Release(1)
	now := time.Now()
	wait := p.pause + p.limiter.ReserveN(now, int(quantum.Microseconds())).DelayFrom(now)
	p.pause = 0
	if wait == 0 {
		return waited, nil
	}
	select {
	case <-time.After(wait):
		late := time.Since(now) - wait
		p.pause = min(max(late-timerSlack, 0)*pauseFactor, longestPause)
		return true, nil
	case <-ctx.Done():
		return true, ctx.Err()
	}
}
