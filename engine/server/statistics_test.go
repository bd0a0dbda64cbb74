package server

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/memory"
)

// fullDisk refuses the notes of servers while it is full.
type fullDisk struct {
	*memory.Store
	full bool
}

func (d *fullDisk) PutSums(ctx context.Context, sums []record.Sum) error {
	if d.full {
		return errors.New("the disk is full")
	}
	return d.Store.PutSums(ctx, sums)
}

func TestPlayEndsAMinuteAfterItsLeaseButNotForAnOutageOrAWrongClock(t *testing.T) {
	ctx, now, store := t.Context(), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), &fullDisk{Store: memory.New()}
	store.ManyServers = true
	ok := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	game, err := registry.Decode(minerloop.Registry)
	ok(err)
	s, err := New(ctx, game, Config{Store: store, Clock: func() time.Time { return now }, Log: slog.New(slog.DiscardHandler)})
	ok(err)
	other, noLease := store.AddServer(ctx, now.UnixMilli(), "")
	player, noPlayer := store.AddPlayer(ctx, account.Imported{}.Record(0), 0)
	p := s.host.Contents().Blank(player, record.Stored{Lease: record.Lease{Server: other}})
	ok(noLease, noPlayer, p.Begin(ctx, core.Seed{}, journal.Moment{At: now.UnixMilli(), Wall: now.UnixMilli(), Eras: make([]record.Era, 1)}))
	_, err = store.Commit(ctx, []record.Commit{{*p.TakeChange()}})
	ok(err)

	c := checkups{Server: s}
	for i, step := range []struct {
		pass                       time.Duration
		renews, full, stopsPlaying bool
	}{
		{renews: true}, {renews: true}, {renews: true},
		{pass: -time.Hour, renews: true}, {renews: true}, {renews: true},
		{full: true}, {full: true}, {full: true}, {}, {renews: true},
		{}, {}, {stopsPlaying: true},
	} {
		now, store.full = now.Add(step.pass+30*time.Second), step.full
		if step.renews {
			ok(store.Renew(ctx, record.Lease{Server: other, Renewed: now.UnixMilli(), Until: now.UnixMilli() + 2000}))
		}
		failure := c.next(ctx)
		stored, err := store.Load(ctx, player.Key())
		ok(err)
		if (failure != nil) != step.full || (stored.Lease.Server == 0) != step.stopsPlaying {
			t.Fatalf("at step %d the player is on server %d, after %v", i, stored.Lease.Server, failure)
		}
	}
}
