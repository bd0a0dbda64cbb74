// Package simulation runs real hosts and the real core in a world where anything
// may fail. One goroutine takes every step, and one seed decides them all, so a
// failure repeats exactly. The witness judges solo play, the card room's referee the tables, and the books an operator's work.
//
// To simulate something new, add its steps to the events of a scene.
package simulation

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/books"
	"example.com/tickless/internal/proof/cardroom"
	"example.com/tickless/internal/proof/witness"
)

const (
	// restless is more steps than hosts take to come to rest.
	restless = 25_000
	// maxDepth is how many calls to the store may be under way at once.
	maxDepth = 3
)

// Config is one run.
type Config struct {
	Seed uint64
	// Store must be empty.
	Store store.Store
	Hosts int
	// Games are the witness's versions, or with Tables the card room's.
	Games  []*registry.Game
	Tables bool
	// Social has them be the village's, in which players get letters and form guilds.
	Social bool
	// Site, if set, takes the place of Store, and the Games are then those of the books.
	Site *Site
	// Plant, if set, puts a bug between each host and the store.
	Plant func(host.Store) host.Store
	// Trace, if set, gets a line for all that happens.
	Trace io.Writer
}

// Report is what runs did.
type Report struct {
	witness.Counts
	Tables cardroom.Counts
	// Faults counts each kind that struck.
	Faults map[string]int
}

type player struct {
	witness.History
	id record.PlayerID
}

// scene is what is played, and who judges it.
type scene interface {
	events() []event
	// size says how many steps a run has, and how many tabs each player.
	size() (steps int, tabs []int)
	// receive sees each reply first, and says whether that is the end of it.
	receive(*tab, host.Reply) bool
	// finish follows the last fault, and judges the run.
	finish() error
}

// preparer is a scene that has something to do before the first fault.
type preparer interface{ prepare() }

type world struct {
	Config
	scene  scene
	ctx    context.Context
	random *rand.Rand
	seeds  *rand.ChaCha8
	log    *slog.Logger
	report *Report
	// now is the true time. Each machine's clock is off by its own amount.
	now     time.Time
	limits  host.Limits
	version int

	machines []*machine
	players  []*player
	tabs     []*tab
	links    []*link
	gifts    []gift
	// late holds writes that were reported as failed, and may still reach the store.
	late []func()

	// deck holds each event as often as it weighs in this run.
	deck []func()
	// shakiness is the share of calls to the store that go wrong.
	shakiness float64
	calm      bool
	depth     int
	// busy keeps an operator to one thing at a time.
	busy bool
	// wrong is the first thing that no fault explains.
	wrong error
}

// Run adds what it did to a report, and returns the first broken promise.
func Run(ctx context.Context, config Config, report *Report) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a server would have crashed: %v\n%s", cause, debug.Stack())
		}
	}()
	if report.Faults == nil {
		report.Faults = map[string]int{}
	}
	if config.Site != nil {
		config.Store, err = config.Site.open(ctx)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, config.Site.database.Close()) }()
	}
	w := newWorld(ctx, config, report)
	steps, tabs := w.scene.size()
	if err := w.populate(tabs); err != nil {
		return err
	}
	if p, prepares := w.scene.(preparer); prepares {
		p.prepare()
	}
	w.calm = false
	for range steps {
		w.step()
	}
	return w.scene.finish()
}

func newWorld(ctx context.Context, config Config, report *Report) *world {
	w := &world{
		Config: config, ctx: ctx, report: report, calm: true, log: slog.New(slog.DiscardHandler),
		random: rand.New(rand.NewPCG(config.Seed, 0)), seeds: rand.NewChaCha8([32]byte{}),
		now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC),
	}
	// Tight limits make common what is rare in production.
	w.limits = host.Limits{
		CommandRate: choose(w, host.Unlimited, host.Unlimited, 5), Queue: choose(w, 4, 1024, 1024), Batch: choose(w, 1, 4096),
		Slice: choose(w, 8, 1000), CatchUps: choose(w, 1, 2), Linger: choose(w, time.Second, time.Minute),
	}
	w.shakiness = choose(w, 0, 0.01, 0.05, 0.15)
	switch {
	case config.Social:
		w.scene = newSocialScene(w)
	case config.Site != nil:
		w.scene = &operatorScene{world: w, books: books.New()}
	case config.Tables:
		w.scene = newTableScene(w)
	default:
		w.scene = solo{w}
	}
	for _, e := range w.scene.events() {
		weight := e.weight
		if e.optional {
			// A run without one kind of fault gets further into the others.
			weight *= w.random.IntN(3)
		}
		for range weight {
			w.deck = append(w.deck, e.happen)
		}
	}
	return w
}

type event struct {
	happen   func()
	weight   int
	optional bool
}

func (w *world) anyTab(do func(*tab)) func() { return func() { do(choose(w, w.tabs...)) } }

func (w *world) anyMachine(do func(*machine)) func() {
	return func() { do(choose(w, w.machines...)) }
}

func choose[T any](w *world, from ...T) T { return from[w.random.IntN(len(from))] }

func (w *world) step() { choose(w, w.deck...)() }

// meanwhile lets the world go on while a call to the store is under way.
func (w *world) meanwhile() {
	if w.calm || w.depth == maxDepth {
		return
	}
	w.depth++
	for range choose(w, 0, 0, 0, 1, 2, 10) {
		w.step()
	}
	w.depth--
}

func (w *world) wait(length time.Duration) { w.now = w.now.Add(length) }

func (w *world) trace(format string, args ...any) {
	if w.Trace != nil {
		_, _ = fmt.Fprintf(w.Trace, w.now.Format("04:05.000 ")+format+"\n", args...) // a trace is only an aid
	}
}

func (w *world) fault(kind string, where fmt.Stringer) {
	w.report.Faults[kind]++
	w.trace("%s: FAULT %s", where, kind)
}

// object notes an error that is no fault of the simulation's making.
func (w *world) object(err error) {
	if w.wrong == nil && err != nil && !errors.Is(err, errInjected) && !errors.Is(err, record.ErrConflict) {
		w.wrong = err
	}
}

// settle runs tasks and carries messages until there are none.
func (w *world) settle() {
	for left := restless; w.wrong == nil && (w.work() || w.carry()); left-- {
		if left == 0 {
			w.object(errors.New("the hosts never come to rest"))
		}
	}
}

// populate begins each player's game while nothing fails, so that their age is known.
func (w *world) populate(tabs []int) error {
	for number := range w.Hosts {
		w.machines = append(w.machines, &machine{world: w, number: number})
		w.machines[number].start()
	}
	for _, count := range tabs {
		w.addPlayer(count)
	}
	w.everyTab((*tab).recover)
	return w.wrong
}

func (w *world) addPlayer(tabs int) {
	id, err := w.Store.AddPlayer(w.ctx, account.Imported{}.Record(0), w.now.UnixMilli())
	w.object(err)
	p := &player{id: id}
	p.Player, w.players = id.String(), append(w.players, p)
	for number := range tabs {
		w.tabs = append(w.tabs, &tab{world: w, player: p, number: number, watches: choose(w, true, false)})
	}
}

func (w *world) everyTab(do func(*tab)) {
	for _, t := range w.tabs {
		do(t)
		w.settle()
	}
}

// second lets one pass as it does when nothing fails.
func (w *world) second() {
	w.wait(host.TickEvery)
	for _, m := range w.machines {
		m.start()
		m.beat()
		w.settle()
	}
}

// heal ends all faults. Then every command must get its answer, with no help but resends and time.
func (w *world) heal() {
	w.calm = true
	w.trace("all faults end")
	for len(w.late) > 0 {
		w.land()
	}
	for round := 0; round < 30 && w.wrong == nil && (round == 0 || w.unsettled()); round++ {
		w.second()
		if round == 20 {
			w.everyTab((*tab).timeOut)
		}
		w.everyTab((*tab).recover)
		w.everyTab((*tab).resend)
		w.machines[0].resendGifts()
	}
}

func (w *world) unsettled() bool {
	for _, t := range w.tabs {
		if t.link == nil || len(t.pending) > 0 {
			return true
		}
	}
	return len(w.gifts) > 0
}

// restart has every tab take a last look, on servers that remember nothing.
func (w *world) restart() {
	for _, m := range w.machines {
		m.crash()
	}
	w.wait(3 * host.TickEvery)
	w.second()
	w.everyTab((*tab).recover)
}

// verify is the engine's own replay of every journal.
func (w *world) verify() error {
	_, err := audit.New(w.Store).VerifyAll(w.ctx, func(of record.Key, finding error) {
		if finding != nil {
			w.object(fmt.Errorf("%s: %w", of.Describe(), finding))
		}
	})
	w.object(err)
	return w.wrong
}
