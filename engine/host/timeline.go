package host

import (
	"context"
	"fmt"
	"sync"

	"example.com/tickless/engine/record"
)

// leaseAhead is how far the lease runs ahead of the clock, and so the most
// absence that a crash can turn into play.
const leaseAhead = record.Millis(2 * TickEvery / 1e6)

// moment is a point that players may be brought to, and shown.
type moment struct {
	// at is the wall clock's time, unless the lease could not be renewed that far.
	at, wall record.Millis
	// eras is all content that had served by then.
	eras []record.Era
}

// timeline hands out moments. Two stored facts bound them, so that a restart
// comes to the same state: the lease, and the time at which each era began.
type timeline struct {
	host     *Host
	server   record.ServerID
	renewing sync.Mutex

	mu    sync.Mutex
	until record.Millis
	// latest is the furthest that any player may have been brought.
	latest record.Millis
	eras   []record.Era
}

func (t *timeline) register(ctx context.Context) (err error) {
	if t.server, err = t.host.config.Store.AddServer(ctx); err != nil {
		return fmt.Errorf("take a lease: %w", err)
	}
	return nil
}

func (t *timeline) wall() record.Millis { return t.host.config.Clock().UnixMilli() }

// now returns the present. While the store takes no writes, time stands still at the lease's end.
func (t *timeline) now() moment {
	wall := t.wall()
	now := t.leased(wall)
	if now.at < wall {
		t.renew()
		now = t.leased(wall)
	}
	return now
}

func (t *timeline) leased(wall record.Millis) moment {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := min(wall, t.until)
	t.latest = max(t.latest, at)
	return moment{at: at, wall: wall, eras: t.eras}
}

// renew extends the lease, unless it has most of its length left.
func (t *timeline) renew() {
	t.renewing.Lock()
	defer t.renewing.Unlock()
	now := t.wall()
	if t.until > now+leaseAhead*3/4 {
		return
	}
	lease := record.Lease{Server: t.server, Renewed: now, Until: now + leaseAhead}
	if err := t.host.config.Store.Renew(t.host.ctx, lease); err != nil {
		t.host.reports.failure(fmt.Errorf("renew the lease: %w", err))
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.until = lease.Until
}

// endOfPlay is when play ended on a server that stopped without a word: the
// last moment that it can have shown.
func (now moment) endOfPlay(lease record.Lease) moment {
	end := moment{at: lease.Until, wall: now.wall, eras: now.eras}
	if now.at >= lease.Renewed {
		// The clock has not gone back, so nothing later than now was shown.
		end.at = min(end.at, now.at)
	}
	for len(end.eras) > 0 && end.eras[len(end.eras)-1].Since > end.at {
		end.eras = end.eras[:len(end.eras)-1]
	}
	return end
}
