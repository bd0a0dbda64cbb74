package postgres

import (
	"context"
	"sync"
	"time"

	"example.com/tickless/engine/record"
)

// clock follows the database's, by this machine's monotonic clock in between readings.
type clock struct {
	mu sync.Mutex
	// remote was the database's time at the local moment at.
	remote, at time.Time
}

func (c *clock) when(local time.Time) time.Time { return c.remote.Add(local.Sub(c.at)) }

// correct takes a reading that was made between two local moments. It moves
// the clock only as far as that proves it wrong, so a slow answer does no harm.
func (c *clock) correct(reading, asked, answered time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.at.IsZero() || c.when(answered).Before(reading):
		c.remote, c.at = reading, answered
	case c.when(asked).After(reading):
		c.remote, c.at = reading, asked
	}
}

// Now is the time by the database's clock, on which all servers agree whatever their own say.
func (s *Store) Now() time.Time {
	s.clock.mu.Lock()
	defer s.clock.mu.Unlock()
	return s.clock.when(time.Now())
}

func (s *Store) readClock(ctx context.Context) error {
	var reading time.Time
	asked := time.Now()
	err := s.connections.use(func(p *pools) error {
		// A server that only reads would not notice otherwise that its node is no longer the primary.
		var readOnly bool
		err := one(ctx, p.general, `SELECT clock_timestamp(), current_setting('transaction_read_only')::boolean`, nil, &reading, &readOnly)
		if err == nil && readOnly {
			return errReadOnly
		}
		return err
	})
	if err == nil {
		s.clock.correct(reading, asked, time.Now())
	}
	return err
}

// News implements host.Store. A host asks every second, which also keeps Now right.
func (s *Store) News(ctx context.Context, after int64) (record.News, error) {
	if err := s.readClock(ctx); err != nil {
		return record.News{}, err
	}
	return s.Store.News(ctx, after)
}
