//go:build unix

package main

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/relational"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
)

func isFile(db string) bool { return !postgres.IsURL(db) }

func onEachStore(t *testing.T, test func(*machine)) {
	t.Helper()
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { test(newMachine(t)) })
	t.Run("PostgreSQL", func(t *testing.T) {
		effort.Slow(t)
		test(newMachine(t).on(pgtest.Start(t).Database(t)))
	})
}

// on is another machine like this one, with that database.
func (m *machine) on(db string) *machine {
	other := *m
	other.flags = slices.Concat([]string{"--db", db}, m.flags[2:])
	return &other
}

func (m *machine) awaitReadiness(want int) {
	m.Helper()
	m.eventually(func() error {
		if status, _ := m.http(http.MethodGet, "http://"+m.server.Address+"/readyz", "", ""); status != want {
			return client.Status(status)
		}
		return nil
	})
}

func (p *player) at(m *machine) *player {
	p.Helper()
	other := &player{machine: m, token: p.token}
	other.connect()
	return other
}

func TestServersShareOneGame(t *testing.T) {
	t.Parallel()
	one := newMachine(t).on(pgtest.Start(t).Database(t))
	two := one.on(one.flags[1])
	started := make(chan error)
	for _, m := range []*machine{one, two} {
		go func() {
			var err error
			m.server, err = client.Start(m.ctx, os.Args[0], m.flags...)
			started <- err
		}()
	}
	one.check(errors.Join(<-started, <-started))
	t.Cleanup(one.server.Kill)
	t.Cleanup(two.server.Kill)
	one.says("(?s)version 1 .*admin page.*admin page", "status")

	a := one.newPlayer()
	b := a.at(two)
	for i, tab := range []*player{a, b, b, a, b, a} {
		click := command("act", "mine")
		one.equal(tab.ask(click).Type, "ack")
		one.equal([]any{a.ore(a.state()), b.ore(b.state())}, []any{float64(i + 1), float64(i + 1)})
		one.equal([]any{a.ask(click).Replayed, b.ask(click).Replayed}, []any{true, true})
		time.Sleep(60 * time.Millisecond) // The game limits clicks.
	}
	one.says("Granted", "grant", "1", "ore=19", "--key", "k")
	one.equal(b.ask(command("buy", "pickaxe")).Type, "ack")
	one.equal(a.state().View.Amounts["pickaxe"], "1")
	one.says("Version 2", "content", "push", one.writeRegistry("minerloop", "7"))
	one.equal([]string{a.ask(command("act", "mine")).Type, b.ask(command("act", "mine")).Type}, []string{"ack", "ack"})
	one.says("switched", "history", "1")

	one.says("banned", "ban", "1", "--reason", "spam")
	for _, tab := range []*player{a, b} {
		last, err := tab.conn.Next(one.ctx)
		one.equal([]any{last.Code, err}, []any{"banned", nil})
	}
	one.check(errors.Join(one.server.Stop(), two.server.Stop()))
	one.says("0 failed", "verify")
}

func TestServerWithALeftoverFileTakesNoOtherBack(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	m := newMachine(t).on(pgtest.Start(t).Database(t))
	m.flags = append(m.flags, "--registry", filepath.Join(m.dir, "registry.json"))
	for _, gain := range []string{"1", "10", "1"} {
		m.writeRegistry("minerloop", gain)
		m.start()
	}
	p := m.newPlayer()
	p.ask(command("act", "mine"))
	m.equal([]any{p.ore(p.state()), strings.Contains(m.server.Log(), "content revert")}, []any{10.0, true})
}

func TestPlayResumesAfterTheDatabaseWasAway(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	cluster := pgtest.Start(t)
	m := newMachine(t).on(cluster.Database(t))
	m.start()
	p := m.newPlayer()
	for i, outage := range []func(){cluster.Stop, cluster.Crash} {
		before, during := command("act", "mine"), command("act", "mine")
		m.equal(p.ask(before).Type, "ack")
		outage()
		refused := p.ask(during)
		m.equal([]any{refused.Code, refused.Retryable, p.state().Code}, []any{"unavailable", true, "unavailable"})
		_, err := client.NewGuest(m.ctx, m.server.Address)
		m.equal(errors.Is(err, client.Status(http.StatusServiceUnavailable)), true)
		_, answer, _ := client.Connect(m.ctx, m.server.Address, p.token)
		m.equal(answer.Code, "unavailable")
		m.awaitReadiness(http.StatusServiceUnavailable)
		cluster.Resume()
		m.awaitReadiness(http.StatusOK)
		m.eventually(func() error {
			if answer := p.ask(during); answer.Type != "ack" {
				return errors.New(answer.Code)
			}
			return nil
		})
		m.equal([]any{p.ask(before).Replayed, p.ore(p.state())}, []any{true, float64(2 * (i + 1))})
	}
	m.check(m.server.Stop())
	log, err := m.server.Await(`(?s).*the store failed.*`)
	m.equal([]any{strings.Contains(log, pgtest.Password), err}, []any{false, nil})
}

// A database that takes statements and never answers is found out by the clock alone.
func TestPlayResumesAfterTheDatabaseHung(t *testing.T) {
	effort.Slow(t)
	t.Parallel()
	m := newMachine(t).on(pgtest.Start(t).Database(t))
	m.start()
	players := []*player{m.newPlayer(), m.newPlayer(), m.newPlayer()}
	holder, err := pgx.Connect(m.ctx, m.flags[1])
	m.check(err)
	_, err = holder.Exec(m.ctx, `BEGIN; LOCK TABLE states, leases`)
	m.check(err)
	click := command("act", "mine")
	for _, p := range players {
		m.check(p.conn.Send(m.ctx, click))
	}
	for _, p := range players {
		answer, err := p.conn.Next(m.ctx)
		m.equal([]any{answer.Code, err}, []any{"unavailable", nil})
	}
	m.awaitReadiness(http.StatusServiceUnavailable)
	m.check(holder.Close(m.ctx))
	m.awaitReadiness(http.StatusOK)
	for _, p := range players {
		m.equal([]any{p.ask(click).Type, p.ore(p.state())}, []any{"ack", 1.0})
	}
}

func TestMistypedCallsShowNoPassword(t *testing.T) {
	m := newMachine(t)
	t.Chdir(m.dir)
	url := "postgres://ann:" + pgtest.Password + "@127.0.0.1:bad/game"
	for db, args := range map[string][]string{
		"other.db": {"status", url}, "another.db": {"move", url}, url: {"status"}, "pg" + url[8:]: {"serve"},
		"host=127.0.0.1 password=" + pgtest.Password: {"serve"}, strings.Replace(url, "://", ":/", 1): {"serve"},
	} {
		if args[0] == "serve" {
			args = append(args, "--listen", "127.0.0.1:0")
		}
		if out, err := m.on(db).try(args...); err == nil || strings.Contains(out, pgtest.Password) {
			t.Errorf("%v: got %q and %v", args, out, err)
		}
	}
	files, err := os.ReadDir(m.dir)
	m.equal([]any{len(files), err}, []any{0, nil})
}

func TestMoveKeepsEverything(t *testing.T) {
	t.Parallel()
	cluster := pgtest.Start(t)
	file := newMachine(t)
	shared := file.on(cluster.Database(t))
	file.start()
	p, click := file.newPlayer(), command("act", "mine")
	p.ask(click)
	file.newPlayer()
	file.says("erased", "erase", "2", "--yes")
	file.says("Granted", "grant", "1", "ore=7", "--key", "k")
	file.says(`\w`, "key", "add", "shop")
	early := filepath.Join(file.dir, "early.db")
	file.says("Backed up", "backup", early)
	file.refuses("stop it first", "move", "--to", shared.flags[1])
	file.server.Kill()

	file.says("(?s)Copied.*0 failed", "move", "--to", shared.flags[1])
	file.refuses("holds a game already", "move", "--to", shared.flags[1])
	file.refuses("has moved from this file", "move", "--to", cluster.Database(t))
	file.refuses("has moved from this file", "grant", "1", "ore=1", "--key", "lost")
	file.refusesToStart("has moved from this file")
	shared.refuses("from a SQLite file", "move", "--to", shared.flags[1])
	shared.says("granted before", "grant", "1", "ore=7", "--key", "k")
	shared.says("shop", "key", "list")
	shared.start()
	p = p.at(shared)
	file.equal([]any{p.ask(click).Replayed, p.ore(p.state()), shared.newPlayer().welcome.Player}, []any{true, 8.0, "3"})

	// A backup is the way back.
	back := file.on(filepath.Join(file.dir, "back.db"))
	shared.says("Backed up", "backup", back.flags[1])
	back.start()
	p = p.at(back)
	file.equal([]any{p.ask(click).Replayed, p.ore(p.state()), len(back.newPlayer().welcome.Player) > 1}, []any{true, 8.0, true})
	back.says("0 failed", "verify")

	// The file that was left takes only a backup from after the move.
	file.refuses("has moved from this file", "restore-backup", early)
	late := filepath.Join(file.dir, "late.db")
	shared.says("Backed up", "backup", late)
	file.says("Restored", "restore-backup", late)
	file.says("ore +resource +8", "show", "1")

	// A database that changes what it is given is found out, and left empty.
	faulty := file.on(cluster.Database(t))
	prepared, err := postgres.Prepare(file.ctx, faulty.flags[1])
	file.check(errors.Join(err, prepared.Close()))
	pgtest.Exec(t, faulty.flags[1], `CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.revision = 0; RETURN NEW; END $$;
		CREATE TRIGGER spoil BEFORE INSERT ON grants FOR EACH ROW EXECUTE FUNCTION spoil()`)
	back.server.Kill()
	back.refuses("grants: its 1 rows read back as 1 that differ", "move", "--to", faulty.flags[1])
	back.says("0 failed", "verify")
	faulty.refuses("holds no game", "status")
}

// A table or a column that is added to a schema, and not to relational.All, would be lost in a move.
func TestACopyKnowsEveryColumn(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	var want []string
	for _, table := range relational.All {
		for _, column := range table.Columns {
			want = append(want, table.Name+"."+column)
		}
	}
	expect := func(from backend, query string, notCopied ...string) {
		t.Helper()
		var got []string
		var column string
		m.check(errors.Join(from.Read(m.ctx, func(s relational.Snapshot) error {
			return s.Each(m.ctx, query, nil, []any{&column}, func() error {
				got = append(got, column)
				return nil
			})
		}), from.Close()))
		m.equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(append(notCopied, want...))))
	}
	file, err := sqlite.Open(m.ctx, m.flags[1])
	m.check(err)
	expect(file, `SELECT DISTINCT replace(t.name, 'playing', 'states') || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT IN ('sqlite_sequence', 'goose_db_version')`, "side_rows.stamp")
	shared, err := postgres.Open(m.ctx, pgtest.Start(t).Database(t))
	m.check(err)
	expect(shared, `SELECT table_name || '.' || column_name FROM information_schema.columns
		WHERE table_schema = 'public' AND table_name != 'tickless_format'`, "side_rows.stamp", "identity.place")
}
