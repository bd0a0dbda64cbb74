// Package standalone runs a game for one player with no server: the same host
// and session, on a save that the device keeps. An exported game has one Engine
// in each tab. Their hosts share the save as servers share a database.
package standalone

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/net/session"
	"example.com/tickless/internal/net/wire"
)

// longestGap is the most time that may pass between two ticks. After more, the device has slept or its clock was set.
const longestGap = 30 * time.Second

// Outdated answers a hello once another tab has brought a different version of the game.
const Outdated host.Code = "outdated"

var errOutdated = errors.New("another version of the game has taken over the save")

// Config is what an engine takes from outside.
type Config struct {
	// Game has no tables or leaderboards.
	Game    *registry.Game
	Storage Storage
	// Former, if given, is where this game was last saved. An empty Storage starts from a copy.
	Former Storage
	// The rest are those of host.Config, and optional.
	Clock     func() time.Time
	Stopwatch func() time.Duration
	Seeds     io.Reader
	Go        func(task func())
	Log       *slog.Logger
}

// Engine is one tab's. Call its methods, and those of its connections, from one goroutine.
type Engine struct {
	config Config
	conns  map[*Conn]struct{}
	// run is nil until a client says hello.
	run *run
	// tookOver says that the game has been the save's newest. An old tab must not bring its version back.
	tookOver bool
}

// run is a host, for as long as it has the same save and time passes evenly.
type run struct {
	store
	sessions session.Service
	player   record.PlayerID

	mu sync.Mutex
	// now is the last reading of the clock.
	now time.Time
}

// New starts nothing.
func New(config Config) *Engine {
	if config.Clock == nil {
		config.Clock = time.Now
	}
	config.Seeds, config.Log = cmp.Or(config.Seeds, rand.Reader), cmp.Or(config.Log, slog.Default())
	return &Engine{config: config, conns: map[*Conn]struct{}{}}
}

// readClock ends the run if the clock has jumped. The host never sees the jump, so its
// lease ends before it, and to the next host the time asleep is an absence.
func (r *run) readClock(clock func() time.Time) time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := clock().Round(0) // This drops the monotonic reading, which may stand still in a sleep.
	if now.Sub(r.now).Abs() > longestGap {
		r.superseded.Store(true)
	} else {
		r.now = now
	}
	return r.now
}

// Tick must be called every host.TickEvery.
func (e *Engine) Tick() {
	e.stopIfSuperseded()
	if e.run != nil {
		e.run.sessions.Host.Tick()
	}
	e.stopIfSuperseded()
}

func (e *Engine) stopIfSuperseded() {
	if e.run == nil {
		return
	}
	e.run.readClock(e.config.Clock)
	if e.run.superseded.Load() {
		e.stop()
	}
}

// stop abandons the host, as a crash would. Its clients connect again, which starts another.
func (e *Engine) stop() {
	if e.run == nil {
		return
	}
	e.run.superseded.Store(true)
	e.run = nil
	for c := range e.conns {
		c.Close()
	}
}

func (e *Engine) start(ctx context.Context) error {
	if err := e.copyFormer(ctx); err != nil {
		return err
	}
	r := &run{now: e.config.Clock().Round(0)}
	err := updateSave(e.config.Storage, func(s *save) error {
		if s.change.Expected == nil {
			s.head = e.newHead()
		} else if s.content() != e.config.Game.Hash && (e.tookOver || e.isTooOldFor(s)) {
			return errOutdated
		}
		s.prepare(e.config.Game, r.now.UnixMilli())
		r.storage, r.generation, r.content, r.player = e.config.Storage, s.Generation, s.content(), s.Player
		return s.mendRegistry(e.config.Storage, e.config.Game)
	})
	if err != nil {
		return err
	}
	e.tookOver = true
	hosted, err := host.Open(ctx, e.config.Game, host.Config{
		Store: &r.store, Clock: func() time.Time { return r.readClock(e.config.Clock) }, Encode: wire.Marshal, Uncounted: true,
		Stopwatch: e.config.Stopwatch, Seeds: e.config.Seeds, Go: e.config.Go, Log: e.config.Log, Limits: host.Limits{CommandRate: host.Unlimited},
	})
	if err != nil {
		return err
	}
	r.sessions.Host, r.sessions.Ranks, e.run = hosted, noRanks, r
	return nil
}

// isTooOldFor holds for an engine from a cache or an old upload, which could only call a newer save damaged.
func (e *Engine) isTooOldFor(s *save) bool {
	rows, _ := e.config.Storage.Read(registryRow(s.content())) // The host reports a registry that cannot be had.
	_, err := registry.Decode(rows[registryRow(s.content())])
	return errors.Is(refusalOf(err), TooNew)
}

// newHead draws the player's id, so that commands which wait for one game never reach the next.
func (e *Engine) newHead() head {
	return head{Format: saveFormat, Generation: e.draw(), Player: record.PlayerID(e.draw())}
}

// draw returns a number from 1 that JavaScript holds exactly.
func (e *Engine) draw() int64 {
	var bits [8]byte
	_, _ = io.ReadFull(e.config.Seeds, bits[:6]) // If it fails, so does the drawing of the player's seed.
	return int64(binary.LittleEndian.Uint64(bits[:])) + 1
}

func (e *Engine) copyFormer(ctx context.Context) error {
	if e.config.Former == nil {
		return nil
	}
	own, err := e.config.Storage.Read(HeadRow)
	if err != nil || len(own) > 0 {
		return err
	}
	rows, err := e.config.Former.Read()
	if err != nil {
		return err
	}
	if _, err := verify(ctx, rows, e.config.Game.ID); err == nil {
		_, err = e.config.Storage.Write(Change{Rows: rows, Durable: true})
		return err
	}
	return nil // There is nothing to go on from.
}

// Download returns the save as a file, even if it is damaged.
func (e *Engine) Download() (string, error) {
	rows, err := e.config.Storage.Read()
	return encodeFile(rows), err
}

// Load makes a file the save. After an error, which may be a Refusal, the present save is as it was.
func (e *Engine) Load(ctx context.Context, file string) error {
	rows, err := decodeFile(file)
	if err != nil {
		return err
	}
	s, err := verify(ctx, rows, e.config.Game.ID)
	if err != nil {
		return err
	}
	s.Generation, s.change.Rows = e.draw(), rows
	return e.replace(s)
}

// Erase starts the game over.
func (e *Engine) Erase() error {
	return e.replace(&save{head: e.newHead(), change: Change{Rows: Rows{}}})
}

// replace does not decode the present save, which may be damaged.
func (e *Engine) replace(s *save) error {
	s.prepare(e.config.Game, e.config.Clock().UnixMilli())
	s.put(HeadRow, &s.head)
	for {
		present, err := e.config.Storage.Read(HeadRow)
		if err != nil {
			return err
		}
		written, err := e.config.Storage.Write(Change{Expected: present[HeadRow], Rows: s.change.Rows, Replace: true, Durable: true})
		if err != nil {
			return err
		}
		if written {
			e.stop()
			return nil
		}
	}
}

// explain turns a failure to start into what the client is told.
func (e *Engine) explain(err error) host.Reply {
	if errors.Is(err, errOutdated) || errors.Is(err, errTooNew) {
		return host.Reply{Kind: host.Failed, Code: Outdated, Message: "Another version of the game has the save. Reload the page."}
	}
	e.config.Log.Error("the game cannot start", "error", err)
	if errors.Is(err, journal.ErrDamaged) {
		return host.Damaged.Reply()
	}
	return host.Unavailable.Reply()
}
