package web

import (
	"sync"
	"time"
)

const (
	// maxLead keeps the clock well inside what a time.Duration holds.
	maxLead  = 100 * 365 * 24 * time.Hour
	maxSpeed = 1000
)

// clock is the one that all of a designer's tabs share. It can be put forward, and made to run fast.
// A connected player catches up with their next message.
type clock struct {
	mu sync.Mutex
	// ahead is its lead over real time at the moment since. From then it gains extra seconds in each real second.
	ahead time.Duration
	since time.Time
	extra int
}

// accrue adds what the clock has gained. The caller holds the lock.
func (c *clock) accrue() {
	now := time.Now()
	if c.extra > 0 {
		extra := time.Duration(c.extra)
		c.ahead = min(c.ahead+extra*min(now.Sub(c.since), maxLead/extra+1), maxLead)
	}
	c.since = now
}

func (c *clock) now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.accrue()
	return c.since.Add(c.ahead)
}

func (c *clock) read() (ahead time.Duration, speed int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.accrue()
	return c.ahead, c.extra + 1
}

func (c *clock) setSpeed(speed int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.accrue()
	c.extra = speed - 1
}

// skip reports whether there was room for that much.
func (c *clock) skip(length time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	fits := c.ahead+length <= maxLead
	if fits {
		c.ahead += length
	}
	return fits
}
