// Package clock guards a game against a wall clock that is far off. Time that
// players were given cannot be taken back, so a great leap is not believed until an operator says so.
// It also paces the chores that run beside players.
package clock

import (
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	day = 24 * time.Hour
	// MaxLeap is how far the clock may jump ahead while a server runs. A sleeping machine does that honestly.
	MaxLeap = 7 * day
	// MaxOutage is how long a database may have gone without a server.
	MaxOutage = 90 * day
	// MaxSetback is how far the clock may go back. Players stand still until it has caught up.
	MaxSetback = day
)

// ErrDoubted means that the clock disagrees with what the database has seen.
var ErrDoubted = errors.New("correct the machine's clock or, if it is right, run: tickless repair-clock")

// Check compares the clock with the latest Unix millisecond at which a server is known to have run, if any.
func Check(now time.Time, seen int64) error {
	last := time.UnixMilli(seen)
	if gap := now.Sub(last); seen == 0 || -MaxSetback <= gap && gap <= MaxOutage {
		return nil
	}
	return fmt.Errorf("the clock reads %s, but this database was last served at %s; %w",
		now.UTC().Format(time.RFC3339), last.UTC().Format(time.RFC3339), ErrDoubted)
}

// Guard follows the wall clock, except that across a great leap it goes on by elapsed time.
type Guard struct {
	wall   func() time.Time
	uptime func() time.Duration

	mu sync.Mutex
	// origin is the believed time at an uptime of 0.
	origin time.Time
	doubt  time.Duration
}

// NewGuard believes the clock as it reads now. Uptime never jumps.
func NewGuard(wall func() time.Time, uptime func() time.Duration) *Guard {
	g := &Guard{wall: wall, uptime: uptime}
	g.Believe()
	return g
}

// Believe accepts the wall clock, however far it has leapt.
func (g *Guard) Believe() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.origin, g.doubt = g.wall().Round(0).Add(-g.uptime()), 0
}

// Now returns the believed time.
func (g *Guard) Now() time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	// Round drops the monotonic reading, by which Sub would see no leap.
	wall, uptime := g.wall().Round(0), g.uptime()
	expected := g.origin.Add(uptime)
	g.doubt = wall.Sub(expected)
	if g.doubt < -MaxSetback || g.doubt > MaxLeap {
		return expected
	}
	g.origin, g.doubt = wall.Add(-uptime), 0
	return wall
}

// Doubt is how far the wall clock is ahead of the believed time, or 0 while it is believed.
func (g *Guard) Doubt() time.Duration {
	g.Now()
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.doubt
}
