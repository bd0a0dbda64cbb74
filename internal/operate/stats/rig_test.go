package stats_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/operate/stats"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/proof/pgtest"
)

const day = 24 * time.Hour

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func game(cue string) *registry.Game {
	result := compile.Text("package game\nid: \"farm\", name: \"Farm\"\n" + cue)
	return must(result.Game, result.Err())
}

func openFile(t *testing.T, path string) *sqlite.Store {
	s := must(sqlite.Open(t.Context(), path))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func onEachStore(t *testing.T, test func(*testing.T, store.Store)) {
	t.Helper()
	for name, open := range map[string]func(*testing.T) store.Store{
		"memory": func(*testing.T) store.Store {
			s := memory.New()
			s.ManyServers = true
			return s
		},
		"SQLite": func(t *testing.T) store.Store { return openFile(t, filepath.Join(t.TempDir(), "game.db")) },
		"PostgreSQL": func(t *testing.T) store.Store {
			effort.Slow(t)
			s := must(postgres.Open(t.Context(), postgres.AllowFsyncOff(pgtest.Start(t, "fsync=off").Database(t))))
			t.Cleanup(func() { _ = s.Close() })
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, open(t))
		})
	}
}

// outcome is what becomes of a write.
type outcome int

const (
	confirmed outcome = iota
	lost
	storedUnconfirmed
)

var errOutage = errors.New("the connection broke")

// unsteady gives its next commit or summing an outcome, and can let something happen just before a summing.
type unsteady struct {
	store.Store
	next          outcome
	beforeSumming func()
}

func (u *unsteady) write(write func() error) error {
	next := u.next
	u.next = confirmed
	if next == lost {
		return errOutage
	}
	if err := write(); err != nil || next == confirmed {
		return err
	}
	return errOutage
}

func (u *unsteady) Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error) {
	err = u.write(func() (err error) {
		conflicts, err = u.Store.Commit(ctx, batch)
		return err
	})
	return conflicts, err
}

func (u *unsteady) AddUp(ctx context.Context, summing record.Summing) error {
	if before := u.beforeSumming; before != nil {
		u.beforeSumming = nil
		before()
	}
	return u.write(func() error { return u.Store.AddUp(ctx, summing) })
}

// rig is servers and an operator that share only a store, on one goroutine and a clock that the test moves.
type rig struct {
	testing.TB
	*admin.Operator
	stats *stats.Statistics
	store *unsteady
	game  *registry.Game
	hosts []*host.Host
	now   time.Time
	tasks []func()
	log   strings.Builder
}

// newRig has two servers if the store can.
func newRig(t testing.TB, s store.Store, content *registry.Game, now time.Time) *rig {
	r := &rig{TB: t, store: &unsteady{Store: s}, game: content, now: now}
	r.Operator = admin.New(admin.Config{Store: r.store, Clock: r.clock, Sleep: r.wait})
	r.stats = r.Statistics(slog.New(slog.NewTextHandler(&r.log, nil)))
	r.hosts = append(r.hosts, r.start())
	if s.Shared() {
		r.hosts = append(r.hosts, r.start())
	}
	return r
}

func (r *rig) clock() time.Time { return r.now }

func (r *rig) start() *host.Host {
	return must(host.Open(r.Context(), r.game, host.Config{
		Store: r.store, Clock: r.clock, Log: slog.New(slog.DiscardHandler),
		Go: func(task func()) { r.tasks = append(r.tasks, task) }, Limits: host.Limits{CommandRate: host.Unlimited},
	}))
}

func (r *rig) settle() {
	for len(r.tasks) > 0 {
		task := r.tasks[0]
		r.tasks = r.tasks[1:]
		task()
	}
}

// wait lets time pass, at the end of which each server has had its Tick.
func (r *rig) wait(d time.Duration) {
	r.now = r.now.Add(d)
	// In the second round, each hears of what the other has stored in the first.
	for range len(r.hosts) {
		for _, h := range r.hosts {
			h.Tick()
		}
		r.settle()
	}
}

func (r *rig) change(content *registry.Game) {
	r.game = content
	check(r, r.hosts[0].SetContent(r.Context(), content))
	r.wait(3 * time.Second)
}

func (r *rig) newPlayer() record.PlayerID {
	return must(r.store.AddPlayer(r.Context(), account.Imported{}.Record(0), r.now.UnixMilli()))
}

func (r *rig) grant(player record.PlayerID, id, amount string) {
	key := fmt.Sprint(len(must(r.store.Grants(r.Context(), player))), " of ", player)
	must(r.Grant(r.Context(), "ann", player, admin.Grant{Key: key, Amounts: map[string]admin.Amount{id: must(admin.ParseAmount(amount))}}))
	r.wait(0)
}

// csv is a reading as a spreadsheet gets it, without the byte order mark.
func csv(table stats.Table, err error) string {
	var out strings.Builder
	must(0, errors.Join(err, stats.WriteCSV(&out, table)))
	return strings.TrimPrefix(out.String(), "\uFEFF")
}

// tab is a session on one server.
type tab struct {
	*host.Session
	rig    *rig
	server int
	last   host.Reply
}

func (*tab) Look(*core.Player) []byte { return []byte{} }

func (c *tab) Send(reply host.Reply) { c.last = reply }

func (r *rig) connect(player record.PlayerID, server int) *tab {
	c := &tab{rig: r, server: server}
	c.Session = r.hosts[server].Connect(player, c)
	r.settle()
	r.wait(0)
	return c
}

// do sends a command until it is answered.
func (c *tab) do(op core.Op, target string) host.Reply {
	id := record.ID(client.NewID(c.rig.now.UnixMilli()))
	for {
		c.Command("", id, core.Command{Op: op, Target: target})
		c.rig.settle()
		reply := c.last
		c.rig.wait(0)
		if reply.Code != host.Unavailable {
			return reply
		}
	}
}

func (c *tab) leave() {
	c.Close()
	c.rig.settle()
	c.rig.wait(0)
}
