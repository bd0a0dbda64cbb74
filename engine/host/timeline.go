package host

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
)

const (
	// leaseAhead is how far the lease runs ahead of the clock, and so the most
	// absence that a crash can turn into play.
	leaseAhead = journal.LeaseAhead
	// heartbeat is how often a server without players renews it, which tells the next one what time it was.
	heartbeat = 3600_000
)

// timeline hands out moments. Two stored facts bound them, so that a restart
// comes to the same state: the lease, and the time at which each era began.
type timeline struct {
	host     *Host
	clock    *clock.Guard
	server   record.ServerID
	renewing sync.Mutex
	// lapsed sums the time by which renewals came too late. Others may have taken this server for dead, and ended its players' play.
	lapsed atomic.Int64

	mu    sync.Mutex
	until record.Millis
	// counted is how far lapses are in lapsed.
	counted record.Millis
	// latest is the furthest that any player may have been brought.
	latest record.Millis
	// eras may end with one that has yet to begin.
	eras []record.Era
}

func (t *timeline) register(ctx context.Context) (err error) {
	t.eras, err = t.host.contents.Refresh(ctx)
	if err != nil {
		return err
	}
	t.until = t.Wall() - 1 // The first moment that is asked for renews it.
	t.server, err = t.host.config.Store.AddServer(ctx, t.until, t.host.config.Admin)
	if err != nil {
		return fmt.Errorf("take a lease: %w", err)
	}
	return nil
}

func (t *timeline) Wall() record.Millis { return t.clock.Now().UnixMilli() }

func (t *timeline) Lapsed() record.Millis { return t.lapsed.Load() }

func (t *timeline) Server() record.ServerID { return t.server }

// Now returns the present. While the store takes no writes, time stands still at the lease's end.
func (t *timeline) Now() journal.Moment {
	now := t.Leased()
	if now.At < now.Wall {
		t.renewInPassing()
		now = t.Leased()
	}
	return now
}

// Leased is Now, without waiting for a renewal.
func (t *timeline) Leased() journal.Moment {
	wall := t.Wall()
	t.mu.Lock()
	defer t.mu.Unlock()
	at := min(wall, t.until)
	t.latest = max(t.latest, at)
	return journal.Moment{At: at, Wall: wall, Eras: journal.Begun(t.eras, t.latest)}
}

// known returns all eras, begun or not.
func (t *timeline) known() []record.Era {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.eras
}

// left is how much of the lease remains. It is negative once that has ended.
func (t *timeline) left() record.Millis {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.until - t.Wall()
}

// renew extends the lease, unless it has most of its length left.
func (t *timeline) renew() {
	t.renewing.Lock()
	defer t.renewing.Unlock()
	t.extend()
}

// renewInPassing is renew for a request. A store that hangs must not have them queue up, each for a timeout of its own.
func (t *timeline) renewInPassing() {
	ready := t.host.Ready()
	if ready {
		t.renewing.Lock()
	} else if !t.renewing.TryLock() {
		return
	}
	defer t.renewing.Unlock()
	if !ready || t.host.Ready() {
		t.extend()
	}
}

// extend needs t.renewing.
func (t *timeline) extend() {
	for t.left() <= leaseAhead*3/4 {
		now := t.Wall()
		lease := record.Lease{Server: t.server, Renewed: now, Until: now + leaseAhead}
		err := t.host.config.Store.Renew(t.host.ctx, lease)
		if err == nil {
			t.noteLapse()
			// An era that is not found after this write begins after this lease.
			var rewound bool
			rewound, err = t.readEras(lease.Until)
			if rewound {
				continue
			}
		}
		if err != nil {
			err = fmt.Errorf("renew the lease: %w", err)
		}
		t.host.reports.wrote(err)
		return
	}
}

// noteLapse counts each moment once, even if the renewal that ends a lapse fails halfway.
func (t *timeline) noteLapse() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if now := t.Wall(); now > t.until {
		t.lapsed.Add(max(1, now-max(t.until, t.counted)))
		t.counted = now
	}
}

// learn looks for eras that others have added.
func (t *timeline) learn() error {
	t.renewing.Lock()
	defer t.renewing.Unlock()
	_, err := t.readEras(0)
	return err
}

// readEras then extends the lease to until, unless it finds that the clock has been repaired.
func (t *timeline) readEras(until record.Millis) (rewound bool, err error) {
	eras, err := t.host.contents.Refresh(t.host.ctx)
	if err != nil {
		return false, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(eras) > len(t.eras) {
		rewound = slices.ContainsFunc(eras[len(t.eras):], func(e record.Era) bool { return e.Rewinds })
		t.eras = eras
	}
	t.until = max(t.until, until)
	if rewound {
		t.clock.Believe()
		since := eras[len(eras)-1].Since
		t.until, t.latest, t.counted = since, since, since
	}
	return rewound, nil
}
