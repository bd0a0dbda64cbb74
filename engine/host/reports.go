package host

import (
	"log/slog"
	"math/bits"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
)

// Stats counts what a host has done.
type Stats struct {
	// Loaded is the number of players in memory.
	Loaded int
	// Commits were stored by Batches, one transaction each.
	Commits, Batches int64
	// Faults are those of formulas.
	Faults int64
	// Overruns are catch-ups that went past Limits.StepBound.
	Overruns int64
	// Failures are errors of the store.
	Failures int64
	Panics   int64
}

// reports counts everything, and logs it without flooding the log.
type reports struct {
	log      *slog.Logger
	failures rate.Sometimes

	mu     sync.Mutex
	stats  Stats
	faults map[string]uint64
}

func newReports(log *slog.Logger) *reports {
	return &reports{log: log, failures: rate.Sometimes{Interval: time.Second}, faults: map[string]uint64{}}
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

func (r *reports) batch(commits int) {
	r.add(&r.stats.Batches, 1)
	r.add(&r.stats.Commits, commits)
}

func (r *reports) failure(err error) {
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
	r.log.Warn("a catch-up needs more steps than the rules allow, and goes on; contentc check names the formula",
		"player", player, "bound", bound)
}

func (r *reports) panicked(player record.PlayerID, cause any) {
	r.add(&r.stats.Panics, 1)
	r.log.Error("a panic was contained", "player", player, "panic", cause, "stack", string(debug.Stack()))
}

func (r *reports) damaged(player record.PlayerID, err error) {
	r.log.Error("a player is locked out", "player", player, "error", err)
}
