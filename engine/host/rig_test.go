package host_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/net/wire"
	"example.com/tickless/internal/proof/client"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// well starts with 100 gold and no income. Each pump brings one water a second.
const well = `
id: "well", name: "Well"
resources: {gold: start: 100, water: {}, drops: {}}
generators: pump: {start: 1, produces: water: *1 | _}
generators: statue: cost: gold: 80
actions: drip: {gain: drops: 1, perSecond: 1e6}
actions: pay: gain: gold: 100
`

// stepping is chaotic, so that no engine can skip a second of it.
const stepping = `
id: "moss", name: "Moss"
tick: "1s"
resources: {moss: start: 0.3, drops: {}}
actions: grow: {duration: "1s", auto: true, sets: moss: "3.9 * moss * (1 - moss)"}
actions: drip: gain: drops: 1
`

func game(t *testing.T, cue string) *registry.Game {
	t.Helper()
	result := compile.Text("package game\n" + cue)
	check(t, result.Err())
	return result.Game
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

var errDisk = errors.New("the disk is full")

// shakyStore fails on demand.
type shakyStore struct {
	*memory.Store
	// full fails writes; blind stores a commit and then reports an error.
	full, blind bool
	// afterCommit runs between a commit and its answers.
	afterCommit func()
	tamper      func(*record.Stored)
	// tampered is whose state tamper changes, and refuse fails the commits that it picks.
	tampered                  record.Key
	refuse                    func(record.Commit) bool
	writes, lookups, newSaves int
}

func (s *shakyStore) Commit(ctx context.Context, batch []record.Commit) ([]int, error) {
	if s.full || s.refuse != nil && slices.ContainsFunc(batch, s.refuse) {
		return nil, errDisk
	}
	s.writes++
	if batch[0][0].Save != nil {
		s.newSaves++
	}
	conflicts, err := s.Store.Commit(ctx, batch)
	if s.afterCommit != nil {
		s.afterCommit()
	}
	if s.blind {
		return nil, errDisk
	}
	return conflicts, err
}

func (s *shakyStore) Renew(ctx context.Context, lease record.Lease) error {
	if s.full {
		return errDisk
	}
	s.writes++
	return s.Store.Renew(ctx, lease)
}

func (s *shakyStore) Receipt(ctx context.Context, key record.Key, id record.ID) (record.Entry, error) {
	s.lookups++
	return s.Store.Receipt(ctx, key, id)
}

func (s *shakyStore) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	p, err := s.Store.Load(ctx, key)
	if s.tamper != nil && key == s.tampered {
		s.tamper(&p)
	}
	return p, err
}

// rig runs a real host on one goroutine, with a clock and a task queue that the test moves.
type rig struct {
	*testing.T
	store  *shakyStore
	game   *registry.Game
	limits host.Limits
	host   *host.Host
	now    time.Time
	tasks  []func()
	log    bytes.Buffer
	seeds  *rand.ChaCha8

	stopwatch func() time.Duration
}

func newRig(t *testing.T, cue string, limits host.Limits) *rig {
	t.Helper()
	r := &rig{
		T: t, store: &shakyStore{Store: memory.New(), tampered: 1}, game: game(t, cue), limits: limits,
		now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC), seeds: rand.NewChaCha8([32]byte{}),
	}
	for range byte(3) {
		_, err := r.store.AddPlayer(t.Context(), account.Imported{}.Record(0), 0)
		check(t, err)
	}
	r.crash()
	return r
}

func (r *rig) open() (*host.Host, error) {
	return host.Open(r.Context(), r.game, host.Config{
		Store: r.store, Clock: func() time.Time { return r.now }, Seeds: r.seeds, Limits: r.limits, Stopwatch: r.stopwatch,
		Encode: wire.Marshal,
		Go:     func(task func()) { r.tasks = append(r.tasks, task) },
		Log:    slog.New(slog.NewTextHandler(&r.log, nil)),
	})
}

// crash drops the host with all that it was doing, and starts another.
func (r *rig) crash() {
	r.Helper()
	var err error
	r.tasks = nil
	r.host, err = r.open()
	check(r.T, err)
}

func (r *rig) runTask(i int) {
	task := r.tasks[i]
	r.tasks = slices.Delete(r.tasks, i, i+1)
	task()
}

// run runs at most n tasks.
func (r *rig) run(n int) {
	for ; n > 0 && len(r.tasks) > 0; n-- {
		r.runTask(0)
	}
}

func (r *rig) settle() { r.run(1 << 30) }

func (r *rig) wait(d time.Duration) { r.now = r.now.Add(d) }

func (r *rig) id() record.ID { return record.ID(client.NewID(r.now.UnixMilli())) }

// tab is a session, and the replies that it has not yet read.
type tab struct {
	*host.Session
	rig      *rig
	replies  []host.Reply
	progress []host.Reply
	shown    []host.Reply
	look     func(*core.Player)
	welcome  host.Reply
}

func (c *tab) Look(p *core.Player) []byte {
	if c.look != nil {
		c.look(p)
	}
	return wire.View(p)
}

func (c *tab) Send(reply host.Reply) {
	switch reply.Kind {
	case host.Progress:
		c.progress = append(c.progress, reply)
	case host.TableShown:
		c.shown = append(c.shown, reply)
	default:
		c.replies = append(c.replies, reply)
	}
}

func (r *rig) dial(player record.PlayerID) *tab {
	c := &tab{rig: r}
	c.Session = r.host.Connect(player, c)
	return c
}

func (r *rig) connect(player record.PlayerID) *tab {
	r.Helper()
	c := r.dial(player)
	c.welcome = c.next()
	equal(r.T, c.welcome.Kind, host.Welcome)
	return c
}

func (c *tab) next() (reply host.Reply) {
	c.rig.Helper()
	if c.rig.settle(); len(c.replies) == 0 {
		c.rig.Fatal("no reply")
	}
	reply, c.replies = c.replies[0], c.replies[1:]
	return reply
}

// codes reads all replies, with "" for those that are no error.
func (c *tab) codes() (codes []host.Code) {
	for c.rig.settle(); len(c.replies) > 0; {
		codes = append(codes, c.next().Code)
	}
	return codes
}

func (c *tab) leave() {
	c.Close()
	c.rig.settle()
}

func act(target string) core.Command { return core.Command{Op: core.Act, Target: target} }
func buy(target string) core.Command { return core.Command{Op: core.Buy, Target: target} }

func (c *tab) do(id record.ID, command core.Command) host.Reply {
	c.rig.Helper()
	c.Command("", id, command)
	return c.next()
}

func amounts(t *testing.T, reply host.Reply) map[string]string {
	t.Helper()
	var view struct{ Amounts map[string]string }
	check(t, json.Unmarshal(reply.View, &view))
	return view.Amounts
}

func (c *tab) amount(id string) string {
	c.rig.Helper()
	c.Sync("")
	return amounts(c.rig.T, c.next())[id]
}

func (c *tab) has(id, want string) {
	c.rig.Helper()
	equal(c.rig.T, c.amount(id), want)
}
