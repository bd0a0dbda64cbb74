package postgres

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
	"example.com/tickless/internal/proof/storetest"
)

func TestTheContractHoldsBehindPgBouncerWithAStandby(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	cluster := pgtest.Start(t)
	cluster.Standby()
	bouncer := cluster.PgBouncer()
	storetest.Run(t, func(t *testing.T) store.Store {
		t.Helper()
		return serve(t, cluster.Via(cluster.Database(t), bouncer))
	})
}

// cancelWaits does what an operator does about commits that hang, until the test ends or stop is called.
func cancelWaits(t *testing.T, url string) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	operator, done := serve(t, url), make(chan struct{})
	go func() {
		defer close(done)
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			_ = operator.pool.One(ctx, `SELECT count(pg_cancel_backend(pid)) FROM pg_stat_activity WHERE wait_event = 'SyncRep'`, nil, nil)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return stop
}

func TestNothingIsAnsweredFromWhatTheStandbyLacks(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	primary := pgtest.Start(t)
	standby, url, ctx := primary.Standby(), primary.Database(t), t.Context()
	first, second := serve(t, url), serve(t, url)
	command, err := Attach(ctx, url)
	check(t, err)
	t.Cleanup(func() { check(t, command.Close()) })
	player, buyer := addPlayer(t, first), addPlayer(t, first)
	click, grant := change(player, 0), record.Grant{Key: record.Digest{1}, Player: buyer, Revision: 1}
	reads := map[string]func() error{
		"a receipt":         func() error { _, err := second.Receipt(ctx, player.Key(), click[0].Entries[0].ID); return err },
		"a player":          func() error { _, err := second.Load(ctx, player.Key()); return err },
		"an account":        func() error { _, err := second.Account(ctx, player); return err },
		"a grant":           func() error { _, err := second.Grant(ctx, grant.Key); return err },
		"a command's grant": func() error { _, err := command.Grant(ctx, grant.Key); return err },
		"a token that is out": func() error {
			_, err := second.AccountAt(ctx, record.Handle{9})
			return ignoring(record.ErrNotFound, err)
		},
	}
	noneIsAnswered := func(when string) {
		var all errgroup.Group
		for what, read := range reads {
			all.Go(func() error {
				if err := read(); err == nil || errors.Is(err, record.ErrNotFound) {
					t.Errorf("%s, %s: got %v", when, what, err)
				}
				return nil
			})
		}
		_ = all.Wait()
	}

	standby.Stop()
	stop := cancelWaits(t, url)
	_, err = first.Commit(ctx, []record.Commit{click})
	fails(t, err, "synchronous standby")
	fails(t, first.Amend(ctx, record.Amendment{Change: change(buyer, 0)[0], Grant: &grant}), "synchronous standby")
	noneIsAnswered("while waits are cancelled")
	stop()
	primary.Restart()
	// An operator can still look, and sees that the primary has the click.
	eventually(t, func() bool { p, err := command.Load(ctx, player.Key()); return err == nil && p.Revision == 1 })
	time.Sleep(1100 * time.Millisecond) // The pools now test their idle connections, so that no read fails for the restart alone.
	noneIsAnswered("after a restart")

	standby.Resume()
	for _, read := range reads {
		eventually(t, func() bool { return read() == nil })
	}
	primary.Crash()
	standby.Promote()
	_, err = serve(t, primary.Via(url, standby.Address)).Receipt(ctx, player.Key(), click[0].Entries[0].ID)
	check(t, err)
}

func ignoring(expected, err error) error {
	if errors.Is(err, expected) {
		return nil
	}
	return err
}

func TestAStoreFollowsThePrimary(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	for name, demote := range map[string]func(old, next *pgtest.Cluster){
		"the old one returns as a standby": func(old, next *pgtest.Cluster) { old.Stop(); old.Follow(next) },
		"the old one turns read-only":      func(old, _ *pgtest.Cluster) { old.Set("default_transaction_read_only", "on") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			old := pgtest.Start(t)
			next, url := old.Standby(), old.Database(t)
			var primary atomic.Pointer[pgtest.Cluster]
			primary.Store(old)
			proxied := old.Via(url, old.HAProxy(primary.Load, old, next))
			stores := []*Store{serve(t, old.Via(url, old.Address, next.Address)), serve(t, proxied)}
			idle := serve(t, proxied)
			for _, s := range stores {
				_, err := s.Commit(t.Context(), []record.Commit{change(addPlayer(t, s), 0)})
				check(t, err)
			}
			demote(old, next)
			// They try while there is no primary, and so find the old node again.
			for i, s := range stores {
				eventually(t, func() bool {
					_, err := s.Commit(t.Context(), []record.Commit{change(record.PlayerID(i+1), 7)})
					return err != nil
				})
			}
			next.Promote()
			primary.Store(next)
			for i, s := range stores {
				eventually(t, func() bool {
					conflicts, err := s.Commit(t.Context(), []record.Commit{change(record.PlayerID(i+1), 1)})
					return err == nil && len(conflicts) == 0
				})
			}
			// One that only listens moves too.
			eventually(t, func() bool {
				_, err := idle.News(t.Context(), 0)
				var address string
				err = errors.Join(err, idle.pool.One(t.Context(), `SELECT '127.0.0.1:' || inet_server_port()`, nil, &address))
				return err == nil && address == next.Address
			})
		})
	}
}

func TestAHostThatSyncsByItselfCanBeAllowed(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t, "fsync=off", "full_page_writes=off").Database(t)
	_, err := Open(t.Context(), url)
	fails(t, err, "--allow-fsync-off")
	s := serve(t, AllowFsyncOff(url))
	_, err = s.Commit(t.Context(), []record.Commit{change(addPlayer(t, s), 0)})
	check(t, err)
	_, err = Open(t.Context(), AllowFsyncOff(url)+"&synchronous_commit=off")
	fails(t, err, "synchronous_commit is off")
}

func TestACommandLeavesTheFormatAloneUnderAnOlderServer(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).Database(t)
	serve(t, url)
	pgtest.Exec(t, url, `DELETE FROM tickless_format WHERE version_id > 1`)
	_, err := Attach(t.Context(), url)
	fails(t, err, "stop the older servers")
}
