package host

import (
	"errors"
	"log/slog"
	"math/bits"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Stats counts what a host has done.
type Stats struct {
	// Server names this run.
	Server record.ServerID
	// Transactions counts those that stored commits, which took the time Writing.
	Transactions int64
	Writing      time.Duration
	// Loaded is the number of players in memory, and Tables that of tables.
	Loaded, Tables int
	// Faults are those of formulas.
	Faults int64
	// Overruns are catch-ups that went past Limits.CostlyWork.
	Overruns int64
	// Failures are errors of the store.
	Failures int64
	Panics   int64
	// Lockouts are turns that met a damaged save.
	Lockouts int64
	// Stranded are players whose migration faulted.
	Stranded int64
	// ClockDoubt is how far the wall clock is from the time that the host goes by.
	ClockDoubt time.Duration
}

// Observer hears of a host's work. Its methods are called from many goroutines, and must be quick.
type Observer interface {
	// Answered hears each answer to a command. Code is empty for an accepted one.
	Answered(code Code, replayed bool)
	// Committed hears each transaction.
	Committed(commits int, took time.Duration)
	// CaughtUp hears how long a returning player took to reach the present.
	CaughtUp(took time.Duration)
	// Moved hears of changes to quantities once they are stored. It must not keep them.
	Moved(journal.Totals)
}

type nobody struct{}

func (nobody) Answered(Code, bool)          {}
func (nobody) Committed(int, time.Duration) {}
func (nobody) CaughtUp(time.Duration)       {}
func (nobody) Moved(journal.Totals)         {}

// reports counts everything, and logs it without flooding the log.
type reports struct {
	log                                            *slog.Logger
	failures, strandings, doubts, tables, overruns rate.Sometimes
	failing                                        atomic.Bool

	mu     sync.Mutex
	stats  Stats
	faults map[string]uint64
}

func newReports(log *slog.Logger) *reports {
	return &reports{
		log: log, faults: map[string]uint64{}, failures: rate.Sometimes{Interval: time.Second},
		strandings: rate.Sometimes{First: 10, Interval: time.Second}, doubts: rate.Sometimes{Interval: time.Minute},
		tables: rate.Sometimes{First: 10, Interval: time.Minute}, overruns: rate.Sometimes{First: 10, Interval: time.Minute},
	}
}

func (r *reports) snapshot() Stats {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stats
}

func (r *reports) add(counter *int64, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	*counter += int64(n)
}

func (r *reports) committed(took time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stats.Transactions++
	r.stats.Writing += took
}

// wrote takes the outcome of a write.
func (r *reports) wrote(err error) {
	r.failing.Store(err != nil)
	if err != nil {
		r.failure(err)
	}
}

func (r *reports) failure(err error) {
	r.failing.Store(true)
	r.add(&r.stats.Failures, 1)
	r.failures.Do(func() { r.log.Error("the store failed; players are told to try again", "error", err) })
}

// fault logs a formula's first fault, and then each time that its total doubles.
func (r *reports) fault(player record.PlayerID, fault core.Fault) {
	r.mu.Lock()
	r.stats.Faults += int64(fault.Count)
	before := r.faults[fault.Path]
	total := before + uint64(fault.Count)
	r.faults[fault.Path] = total
	r.mu.Unlock()
	if bits.Len64(total) > bits.Len64(before) {
		r.log.Warn("a formula faulted",
			"path", fault.Path, "formula", fault.Formula, "part", fault.Part, "total", total, "player", player)
	}
}

func (r *reports) overrun(player record.PlayerID, bound int64) {
	r.add(&r.stats.Overruns, 1)
	r.overruns.Do(func() {
		r.log.Warn("a catch-up is costly, and goes on behind shorter ones; contentc sim names the entries that cost most", "player", player, "work", bound)
	})
}

func (r *reports) panicked(key record.Key, cause any) {
	r.add(&r.stats.Panics, 1)
	r.log.Error("a panic was contained", "of", key.Describe(), "panic", cause, "stack", string(debug.Stack()))
}

func (r *reports) damaged(player record.PlayerID, err error) {
	r.add(&r.stats.Lockouts, 1)
	r.log.Error("a player is locked out; tickless restore rebuilds a save from the journal", "player", player, "error", err)
}

func (r *reports) sharedFailed(key record.Key, err error) {
	if !errors.Is(err, journal.ErrDamaged) {
		r.failure(err)
		return
	}
	r.add(&r.stats.Lockouts, 1)
	r.tables.Do(func() {
		if key.Kind() == record.Guilds {
			r.log.Error("a guild is damaged; tickless guild mend rebuilds it from the journal", "of", key.Describe(), "error", err)
			return
		}
		r.log.Error("a table is damaged; tickless table close rebuilds it from the journal, and sends its chips home", "table", key.Table(), "error", err)
	})
}

func (r *reports) tableFaulted(id record.TableID, fault string) {
	r.add(&r.stats.Faults, 1)
	r.tables.Do(func() {
		r.log.Warn("a table's rules failed, so it closed and voided its round", "table", id, "fault", fault)
	})
}

func (r *reports) stranded(player record.PlayerID, why error) {
	r.add(&r.stats.Stranded, 1)
	r.strandings.Do(func() {
		r.log.Error("a migration faulted, so the player keeps their content until the next change", "player", player, "error", why)
	})
}

func (r *reports) doubt(ahead time.Duration) {
	if ahead != 0 {
		r.doubts.Do(func() {
			r.log.Error("the wall clock has leapt and is not believed; correct it or, if it is right, run: tickless repair-clock",
				"ahead", ahead.Round(time.Second))
		})
	}
}
