package admin_test

import (
	"bytes"
	"errors"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/client"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const day = 24 * time.Hour

// farm gives one grain a second. Gems outlast the reset, and have a cap.
const farm = `
id: "farm", name: "Farm"
resources: {grain: {}, gems: {layer: "forever", cap: 50}}
generators: field: {start: 1, produces: grain: *1 | _}
upgrades: hat: {layer: "forever", cost: gems: 10}
actions: reap: {gain: grain: 10, perSecond: 1e6}
actions: burn: resets: "run"
`

func yielding(rate string) string { return farm + "generators: field: produces: grain: " + rate + "\n" }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func fails(t testing.TB, err error, why string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), why) {
		t.Fatalf("got %v, want %q", err, why)
	}
}

func refused(t testing.TB, err error, code admin.Code, why string) {
	t.Helper()
	fails(t, err, why)
	if refusal, ok := errors.AsType[*admin.Refusal](err); !ok || refusal.Code != code {
		t.Fatalf("got %#v, want the code %s", err, code)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

func game(cue string) *registry.Game {
	result := compile.Text("package game\n" + cue)
	return must(result.Game, result.Err())
}

// rig is a host and an operator that share only a store, on one goroutine and a clock that the test moves.
type rig struct {
	testing.TB
	*admin.Operator
	store  store.Store
	game   *registry.Game
	host   *host.Host
	now    time.Time
	uptime time.Duration
	tasks  []func()
	log    bytes.Buffer
}

func newRig(t testing.TB, cue string) *rig { return rigOn(t, memory.New(), cue, 3) }

func rigOn(t testing.TB, s store.Store, cue string, players int) *rig {
	t.Helper()
	r := &rig{TB: t, store: s, game: game(cue), now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	r.Operator = admin.New(admin.Config{Store: s, Clock: r.clock, Sleep: r.wait})
	for range players {
		must(s.AddPlayer(t.Context(), account.Imported{}.Record(0), 0))
	}
	check(t, r.restart())
	return r
}

func (r *rig) clock() time.Time { return r.now }

func (r *rig) logger() *slog.Logger { return slog.New(slog.NewTextHandler(&r.log, nil)) }

// restart drops the host, as a crash would, and starts another.
func (r *rig) restart() (err error) {
	r.tasks = nil
	r.host, err = host.Open(r.Context(), r.game, host.Config{
		Store: r.store, Clock: r.clock, Uptime: func() time.Duration { return r.uptime }, Log: r.logger(),
		Go: func(task func()) { r.tasks = append(r.tasks, task) }, Limits: host.Limits{CommandRate: host.Unlimited},
	})
	return err
}

func (r *rig) settle() {
	for len(r.tasks) > 0 {
		task := r.tasks[0]
		r.tasks = r.tasks[1:]
		task()
	}
}

func (r *rig) tick() {
	r.host.Tick()
	r.settle()
}

// wait lets time pass, at the end of which the host has had its Tick.
func (r *rig) wait(d time.Duration) {
	r.now, r.uptime = r.now.Add(d), r.uptime+d
	if r.host != nil {
		r.tick()
	}
}

func (r *rig) change(cue string) {
	r.Helper()
	r.game = game(cue)
	check(r, r.host.SetContent(r.Context(), r.game))
}

func (r *rig) sweep(period time.Duration) *audit.Retention {
	r.Helper()
	retention := &audit.Retention{Auditor: r.Auditor, Period: period, Log: r.logger()}
	check(r, retention.Sweep(r.Context(), r.host.Now()))
	r.tick()
	return retention
}

func (r *rig) verified() {
	r.Helper()
	must(r.VerifyAll(r.Context(), func(_ record.Key, finding error) { check(r, finding) }))
}

func (r *rig) grant(player record.PlayerID, key string, pairs ...string) (admin.Granted, error) {
	g := admin.Grant{Key: key, Amounts: map[string]admin.Amount{}, Perishable: strings.HasSuffix(key, "!")}
	for i := 0; i < len(pairs); i += 2 {
		g.Amounts[pairs[i]] = must(admin.ParseAmount(pairs[i+1]))
	}
	return r.Grant(r.Context(), "ann", player, g)
}

func (r *rig) restore(player record.PlayerID, to admin.Restore) (admin.Restored, error) {
	defer r.tick()
	return r.Restore(r.Context(), "ann", player, to)
}

// tab is a session, with the amounts that it last saw.
type tab struct {
	*host.Session
	rig     *rig
	replies []host.Reply
	amounts map[string]string
}

func (c *tab) Look(p *core.Player) []byte {
	c.amounts = map[string]string{}
	for id, amount := range p.Amounts() {
		c.amounts[id] = amount.String()
	}
	return []byte{}
}

func (c *tab) Send(reply host.Reply) { c.replies = append(c.replies, reply) }

func (r *rig) dial(player record.PlayerID) *tab {
	c := &tab{rig: r}
	c.Session = r.host.Connect(player, c)
	return c
}

func (r *rig) connect(player record.PlayerID) *tab {
	defer r.settle()
	return r.dial(player)
}

func (r *rig) watch(player record.PlayerID) *tab {
	c := &tab{rig: r}
	c.Session = r.host.Watch(player, c)
	return c
}

func (c *tab) last() host.Reply {
	c.rig.settle()
	return c.replies[len(c.replies)-1]
}

func (r *rig) id() record.ID { return record.ID(client.NewID(r.host.Now().UnixMilli())) }

func (c *tab) send(id record.ID, op core.Op, target string) host.Reply {
	c.Command("", id, core.Command{Op: op, Target: target})
	return c.last()
}

func (c *tab) do(op core.Op, target string) host.Reply {
	c.rig.Helper()
	reply := c.send(c.rig.id(), op, target)
	equal(c.rig, reply.Code, "")
	return reply
}

func (c *tab) leave() {
	c.Close()
	c.rig.settle()
}

// has takes ids and their amounts in turn.
func (c *tab) has(pairs ...string) {
	c.rig.Helper()
	c.Sync("")
	equal(c.rig, c.last().Kind, host.State)
	for i := 0; i < len(pairs); i += 2 {
		equal(c.rig, pairs[i]+"="+c.amounts[pairs[i]], pairs[i]+"="+pairs[i+1])
	}
}
