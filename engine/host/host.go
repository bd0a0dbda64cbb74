// Package host runs a game for its players. Each loaded player has one owner,
// which takes their requests in order, makes each command count exactly once,
// and answers only with what is on disk. Start reading at owner.command.
//
// A host has no timer and no goroutine of its own. It reads time from
// Config.Clock, starts work through Config.Go, and does its chores in Tick and Beat.
package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log/slog"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/live/tables"
	"example.com/tickless/internal/live/turns"
)

// TickEvery is how often Tick must be called.
const TickEvery = time.Second

// Config is what a host takes from outside. Only Store has no default.
type Config struct {
	Store Store
	// Clock is the wall clock. It may jump.
	Clock func() time.Time
	// Uptime never jumps, and so shows when Clock has. If only Clock is given, every jump is believed.
	Uptime func() time.Duration
	// Stopwatch, if given, times requests for their Payers, and cuts long turns into slices. It may be a thread's own.
	Stopwatch func() time.Duration
	// Encode turns what clients may see into a Reply's View, once for all who get it. Without it, there is none.
	Encode func(view any) []byte
	// Name is what others at a table know a player by.
	Name func(record.PlayerID) string
	// Seeds gives each new player and table its secret.
	Seeds io.Reader
	// Go runs a task later, or on another goroutine. Tasks may run in any order.
	Go       func(task func())
	Log      *slog.Logger
	Observer Observer
	// Admin is the address of this server's admin interface, for operators to look up.
	Admin string
	// Noticed hears of each player who was changed from outside. After an error it hears of them again.
	Noticed func(record.PlayerID) error
	Limits  Limits
	// Uncounted leaves its players out of the statistics, for a store that keeps none.
	Uncounted bool

	// trusting is set for a clock that may do as it likes.
	trusting bool
}

// Limits bound a host's work. A field left at 0 takes its default.
type Limits struct {
	// CommandRate is commands per second per player. Unlimited lifts it.
	CommandRate int
	// DailyCommands is how many a player may store in a day. By default it follows CommandRate.
	DailyCommands int
	// Queue is how many requests may wait for one player.
	Queue int
	// Backlog is about how many bytes of requests may wait for all players.
	Backlog int
	// Batch is how many commits may share a transaction.
	Batch int
	// Slice is how much work a catch-up does before it lets others run.
	Slice int
	// CatchUps is how many slices run at once. By default one core is left to those who wait for none.
	CatchUps int
	// CostlyWork is the work past which a catch-up is reported. By default that is about ten seconds.
	CostlyWork int64
	// Linger is how long a player stays loaded after their last connection.
	Linger time.Duration
}

// Rates that have a name.
const (
	Unlimited          = -1
	DefaultCommandRate = 100
)

// WithDefaults fills in what was left out.
func (c Config) WithDefaults() Config {
	c.trusting = c.trusting || c.Clock != nil && c.Uptime == nil
	if c.Clock == nil {
		c.Clock = time.Now
	}
	if wall, start := c.Clock, c.Clock(); c.Uptime == nil {
		// Readings of time.Now are compared by the monotonic clock.
		c.Uptime = func() time.Duration { return wall().Sub(start) }
	}
	if c.Observer == nil {
		c.Observer = nobody{}
	}
	if c.Noticed == nil {
		c.Noticed = func(record.PlayerID) error { return nil }
	}
	if c.Encode == nil {
		c.Encode = func(any) []byte { return []byte{} }
	}
	if c.Name == nil {
		c.Name = func(record.PlayerID) string { return "" }
	}
	if c.Go == nil {
		c.Go = func(task func()) { go task() }
	}
	c.Seeds = cmp.Or(c.Seeds, rand.Reader)
	c.Log = cmp.Or(c.Log, slog.Default())
	rate := cmp.Or(c.Limits.CommandRate, DefaultCommandRate)
	c.Limits = Limits{
		CommandRate:   rate,
		DailyCommands: cmp.Or(c.Limits.DailyCommands, max(min(rate, math.MaxInt32/dailyPerRate)*dailyPerRate, Unlimited)),
		Queue:         cmp.Or(c.Limits.Queue, 1024),
		Backlog:       cmp.Or(c.Limits.Backlog, 128<<20),
		Batch:         cmp.Or(c.Limits.Batch, 4096),
		Slice:         cmp.Or(c.Limits.Slice, journal.Slice),
		CatchUps:      cmp.Or(c.Limits.CatchUps, max(1, runtime.GOMAXPROCS(0)-1)),
		CostlyWork:    cmp.Or(c.Limits.CostlyWork, 10_000*journal.Slice),
		Linger:        cmp.Or(c.Limits.Linger, time.Minute),
	}
	return c
}

// Host is safe for concurrent use.
type Host struct {
	config Config
	// ctx never ends: a client may be gone, but it will resend, so work that has begun must finish.
	ctx         context.Context
	timeline    *timeline
	contents    *journal.Contents
	news        news
	multiServer multiServer
	runner      *turns.Runner
	tables      *tables.Tables
	slowLane    *lane
	lookLane    *lane
	helloLane   *lane
	reports     *reports
	ownFile     atomic.Pointer[ownFile]
	mark        atomic.Int64
	backlog     atomic.Int64
	// stopping makes long catch-ups give up.
	stopping atomic.Bool
	seeding  sync.Mutex

	mu     sync.Mutex
	owners map[record.PlayerID]*owner
	// idle holds the owners that have had no session since the last Tick, and perhaps a few more.
	idle []*owner
}

// Open starts hosting the game. If the store last served other content, the
// game takes over now. It refuses a clock that is far from what the store has seen.
func Open(ctx context.Context, game *registry.Game, config Config) (*Host, error) {
	config = config.WithDefaults()
	h := &Host{config: config, ctx: context.WithoutCancel(ctx), owners: map[record.PlayerID]*owner{}}
	h.multiServer.players = map[record.PlayerID]whereabouts{}
	h.reports = newReports(config.Log)
	h.contents = journal.NewContents(config.Store)
	h.slowLane = &lane{start: config.Go, width: config.Limits.CatchUps}
	h.lookLane = &lane{start: config.Go, width: h.slowLane.width}
	// Hellos also wait for the database.
	h.helloLane = &lane{start: config.Go, width: 2 * runtime.GOMAXPROCS(0)}
	h.timeline = &timeline{host: h, clock: clock.NewGuard(config.Clock, config.Uptime)}
	h.runner = turns.Start(&turns.Runner{
		Timeline: h.timeline, Context: h.ctx, Store: config.Store, Contents: h.contents, Go: config.Go, Write: h.write, Batch: config.Limits.Batch,
		Visit: h.queueVisit, NewSeed: h.newSeed, Panicked: h.reports.panicked, Failed: h.reports.sharedFailed,
	})
	news, err := config.Store.News(ctx, record.NoNotices)
	if err != nil {
		return nil, fmt.Errorf("read the notices: %w", err)
	}
	if err := clock.Check(h.Now(), news.Seen); err != nil && !config.trusting {
		return nil, err
	}
	h.mark.Store(news.Mark)
	h.news.notice = news.Notice
	if err := h.timeline.register(ctx); err != nil {
		return nil, err
	}
	if err := h.startContent(ctx, game); err != nil {
		return nil, err
	}
	h.tables, err = tables.New(tables.Config{Runner: h.runner, Encode: config.Encode, Name: config.Name, Connected: h.viewer, Faulted: h.reports.tableFaulted})
	if err != nil {
		return nil, err
	}
	return h, nil
}

// write stores a batch of commits.
func (h *Host) write(batch []record.Commit) (conflicts []int, err error) {
	start := h.config.Uptime()
	conflicts, err = h.config.Store.Commit(h.ctx, batch)
	h.reports.wrote(err)
	if err == nil {
		took := h.config.Uptime() - start
		h.reports.committed(took)
		h.config.Observer.Committed(len(batch)-len(conflicts), took)
	}
	return conflicts, err
}

// Now is the time that the host goes by: the wall clock's, unless that has leapt beyond belief.
func (h *Host) Now() time.Time { return h.timeline.clock.Now() }

// Tick renews the lease, retries what failed, follows the news, and unloads players who have left.
func (h *Host) Tick() {
	h.mu.Lock()
	h.idle = slices.DeleteFunc(h.idle, (*owner).sweep)
	loaded := len(h.owners)
	h.mu.Unlock()
	if loaded+h.tables.Len() > 0 || !h.Ready() || h.timeline.left() < -heartbeat {
		h.timeline.renew()
	}
	h.Listen()
	h.contents.Trim()
	h.reports.doubt(h.timeline.clock.Doubt())
}

// Ready is false from a failure of the store until the next write that succeeds. Tick keeps trying one.
func (h *Host) Ready() bool { return !h.reports.failing.Load() }

// Close waits for the work in hand. Close every session and stop calling Tick and
// Beat first. When ctx ends it gives up on long catch-ups, which loses nothing:
// those players' play ends with the lease, as after a crash.
func (h *Host) Close(ctx context.Context) {
	defer context.AfterFunc(ctx, func() { h.stopping.Store(true) })()
	h.Tick()
	h.runner.Busy.Wait()
}

// Stats returns the counts so far.
func (h *Host) Stats() Stats {
	stats := h.reports.snapshot()
	stats.Server, stats.ClockDoubt, stats.Tables = h.timeline.server, h.timeline.clock.Doubt(), h.tables.Len()
	h.mu.Lock()
	defer h.mu.Unlock()
	stats.Loaded = len(h.owners)
	return stats
}
