package postgres

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/pgtest"
	"example.com/tickless/internal/proof/storetest"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func TestPostgreSQLKeepsTheContract(t *testing.T) {
	url := pgtest.Start(t, "fsync=off").Database(t)
	storetest.Run(t, func(t *testing.T) store.Store {
		t.Helper()
		pgtest.Exec(t, url, `DROP SCHEMA public CASCADE; CREATE SCHEMA public`) // A new database would cost far more.
		return serve(t, AllowFsyncOff(url))
	})
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if text := fmt.Sprint(err); !strings.Contains(text, want) || strings.Contains(text, pgtest.Password) {
		t.Fatalf("got %v, want %q and no password", err, want)
	}
}

func addPlayer(t *testing.T, s *Store) record.PlayerID {
	t.Helper()
	player, err := s.AddPlayer(t.Context(), record.Account{Body: []byte{0}}, 0)
	check(t, err)
	return player
}

func change(player record.PlayerID, base int64) record.Commit {
	entry := record.Entry{ID: record.FirstID(base + 1), Revision: base + 1, Body: []byte{1}}
	scores := []record.SideRow{{Topic: record.Scores, Body: []byte{1}}}
	return record.Commit{{Key: player.Key(), Base: base, Entries: []record.Entry{entry}, State: []byte{1}, SideRows: scores}}
}

// eventually is for what the database does in its own time.
func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for end := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatal("it did not come about")
		}
	}
}

// begun is another program's open transaction.
func begun(t *testing.T, s *Store, statements string) (commit func()) {
	t.Helper()
	tx, err := s.pool.BeginTx(t.Context(), pgx.TxOptions{})
	check(t, err)
	t.Cleanup(func() { _ = tx.Rollback(context.Background()) })
	_, err = tx.Exec(t.Context(), statements)
	check(t, err)
	return func() { check(t, tx.Commit(t.Context())) }
}

// overtakes runs work, and lets an open transaction commit only once work waits for it.
func overtakes(t *testing.T, s *Store, commit func(), work func() error) {
	t.Helper()
	var group errgroup.Group
	group.Go(work)
	eventually(t, func() (waiting bool) {
		check(t, s.pool.One(t.Context(), `SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted)`, nil, &waiting))
		return waiting
	})
	commit()
	check(t, group.Wait())
}

func TestServersStartAtOnce(t *testing.T) {
	url := pgtest.Start(t).Database(t)
	_, err := Attach(t.Context(), url)
	fails(t, err, "holds no game")
	var group errgroup.Group
	for range 6 {
		group.Go(func() error {
			s, err := Open(t.Context(), url)
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	check(t, group.Wait())
	pgtest.Exec(t, url, `INSERT INTO tickless_format (version_id, is_applied) VALUES (9999, true)`)
	_, err = Open(t.Context(), url)
	fails(t, err, "newer version")
}

func TestUnsafeSettingsAreRefusedAlsoWhileServing(t *testing.T) {
	url := pgtest.Start(t).Database(t)
	s := serve(t, url)
	player, revision := addPlayer(t, s), int64(0)
	commit := func() error {
		_, err := s.Commit(t.Context(), []record.Commit{change(player, revision)})
		if err == nil {
			revision++
		}
		return err
	}
	_, err := Open(t.Context(), url+"&synchronous_commit=off")
	fails(t, err, "synchronous_commit is off")
	for _, setting := range []string{"fsync", "synchronous_commit", "full_page_writes"} {
		set := func(value string) {
			pgtest.Exec(t, url, "ALTER SYSTEM SET "+setting+" = "+value)
			pgtest.Exec(t, url, "SELECT pg_reload_conf()")
		}
		set("off")
		eventually(t, func() bool { return commit() != nil })
		fails(t, commit(), setting+" is off")
		_, err := Open(t.Context(), url)
		fails(t, err, setting+" is off")
		set("on")
		eventually(t, func() bool { return commit() == nil })
	}
	if p, err := s.Load(t.Context(), player.Key()); err != nil || p.Revision != revision {
		t.Errorf("got revision %d and %v, want %d", p.Revision, err, revision)
	}
	_, err = Open(t.Context(), url+"&default_transaction_read_only=on")
	fails(t, err, "read-only")
}

func TestOpenTransactionsHideNothing(t *testing.T) {
	s := serve(t, pgtest.Start(t).Database(t))
	ctx, slow, quick := t.Context(), addPlayer(t, s), addPlayer(t, s)

	commit := begun(t, s, `INSERT INTO notices (at, key) VALUES (0, 1)`)
	overtakes(t, s, commit, func() error { return s.Amend(ctx, record.Amendment{Change: change(quick, 0)[0]}) })
	if news, err := s.News(ctx, 0); err != nil || !slices.Equal(news.Changed, []record.Key{slow.Key(), quick.Key()}) {
		t.Errorf("got %+v and %v", news, err)
	}

	server, err := s.AddServer(ctx, 0, "")
	check(t, err)
	commit = begun(t, s, fmt.Sprint(`UPDATE leases SET until = 500 WHERE server = `, server))
	overtakes(t, s, commit, func() error { return s.AddEra(ctx, record.Era{Number: 1, Since: 9}, []byte{1}, 0) })
	if eras, err := s.Eras(ctx, 0); err != nil || eras[0].Since != 500 {
		t.Errorf("got %+v and %v, want the era to wait for the lease", eras, err)
	}

	listed := func() int {
		rows, err := s.Feed(ctx, record.Scores, record.Cursor{}, 9)
		check(t, err)
		return len(rows)
	}
	commit = begun(t, s, `INSERT INTO side_rows (key, topic, number, body) VALUES (1, 1, 0, 'a')`)
	_, err = s.Commit(ctx, []record.Commit{change(quick, 1)})
	if check(t, err); listed() != 0 {
		t.Error("a later row was listed before an earlier one")
	}
	commit()
	eventually(t, func() bool { return listed() == 2 })
}

func TestScoresFromAnotherClusterAreListed(t *testing.T) {
	url := pgtest.Start(t).Database(t)
	serve(t, url)
	pgtest.Exec(t, url, `INSERT INTO side_rows VALUES (1, 1, 0, 1e15, 'a')`)
	if rows, err := serve(t, url).Feed(t.Context(), record.Scores, record.Cursor{}, 9); err != nil || len(rows) != 1 {
		t.Errorf("got %v and %v", rows, err)
	}
}

func TestCrossingBatchesHaveOneWinnerEach(t *testing.T) {
	url := pgtest.Start(t, "deadlock_timeout=1min").Database(t)
	stores := []*Store{serve(t, url), serve(t, url), serve(t, url)}
	var players []record.PlayerID
	for range 40 {
		players = append(players, addPlayer(t, stores[0]))
	}
	for round := range int64(20) {
		var group errgroup.Group
		var stored atomic.Int64
		for i, s := range stores {
			batch := column(players, func(p record.PlayerID) record.Commit { return change(p, round) })
			rand.New(rand.NewPCG(uint64(round), uint64(i))).Shuffle(len(batch), reflect.Swapper(batch))
			group.Go(func() error {
				conflicts, err := s.Commit(t.Context(), batch)
				stored.Add(int64(len(batch) - len(conflicts)))
				return err
			})
		}
		if check(t, group.Wait()); stored.Load() != 40 {
			t.Fatalf("round %d stored %d changes of 40 players", round, stored.Load())
		}
	}
}

func TestNoErrorHoldsThePassword(t *testing.T) {
	cluster := pgtest.Start(t)
	password, at := pgtest.Password, "@"+cluster.Address
	for url, want := range map[string]string{
		"postgres://tickless:x" + password + at + "/postgres":                      "password authentication failed",
		"postgres://tickless:" + password + at + "/missing":                        `"missing" does not exist`,
		"postgresql://tickless" + at + "/missing?password=" + password:             `"missing" does not exist`,
		" Postgres://tickless:" + password + at + "/missing\r\n":                   `"missing" does not exist`,
		"postgres://tickless:" + password + at + "/postgres?sslmode=sure":          "cannot be used",
		"postgres://tickless:" + password + "%" + at + "/postgres":                 "cannot be used",
		"postgres://tickless:a@" + password + at + "/postgres":                     "cannot be used",
		"postgres://" + cluster.Address + "/" + password + at + "/postgres":        "cannot be used",
		"postgres:/tickless:" + password + at + "/postgres":                        "cannot be used",
		"postgres://tickless:" + password + at + "x/postgres?password=" + password: "cannot be used",
	} {
		_, err := Open(t.Context(), url)
		fails(t, fmt.Errorf("%s: %w", Name(url), err), want)
	}
}

func TestClockFollowsTheDatabase(t *testing.T) {
	var c clock
	local, remote := time.Unix(1000, 0), time.Unix(5000, 0)
	for _, step := range []struct {
		what                           string
		reading, asked, answered, want time.Duration
	}{
		{"the first", 0, 0, 2, 0},
		{"a slow answer", 15, 10, 50, 48},
		{"a leap ahead", 900, 60, 62, 900},
		{"a leap back", 100, 70, 72, 102},
	} {
		c.correct(remote.Add(step.reading), local.Add(step.asked), local.Add(step.answered))
		if got := c.when(local.Add(step.answered)).Sub(remote); got != step.want {
			t.Errorf("%s: got %v, want %v", step.what, got, step.want)
		}
	}
}
