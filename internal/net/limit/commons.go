package limit

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

const (
	// ration is what one turn at the commons gives, so that a small debt does not queue behind large ones.
	ration = time.Millisecond
	// commonsInHand makes up for coarse timers.
	commonsInHand = 2 * ration
	// A timer that is later than punctual shows that the machine is short of cores. The commons
	// then closes for so many times as long, up to longestPause, and leaves them to those who play.
	punctual, yielding, longestPause = 2 * time.Millisecond, 4, 200 * time.Millisecond
)

// commons is the allowance for all who are past their own. They take a ration each, in turn.
type commons struct {
	line    *semaphore.Weighted
	limiter *rate.Limiter
	// pause belongs to the head of the line.
	pause time.Duration
}

func newCommons(perSecond time.Duration) *commons {
	return &commons{line: semaphore.NewWeighted(1), limiter: Allowance{perSecond, commonsInHand}.limiter()}
}

// draw returns once a ration has been paid for.
func (c *commons) draw(ctx context.Context) (waited bool, err error) {
	if waited = !c.line.TryAcquire(1); waited {
		if err := c.line.Acquire(ctx, 1); err != nil {
			return true, err
		}
	}
	defer c.line.Release(1)
	now := time.Now()
	wait := c.pause + c.limiter.ReserveN(now, int(ration.Microseconds())).DelayFrom(now)
	if c.pause = 0; wait == 0 {
		return waited, nil
	}
	select {
	case <-time.After(wait):
		c.pause = pauseAfter(time.Since(now) - wait)
		return true, nil
	case <-ctx.Done():
		return true, ctx.Err()
	}
}

func pauseAfter(late time.Duration) time.Duration {
	return min(max(late-punctual, 0)*yielding, longestPause)
}
