// Package turns runs every kind of stored thing in the same way. A thing takes one turn
// at a time: it works, its commit joins a batch, and it starts again if another writer was first.
//
// A player has a Loop. A thing that several players change is a Shared, which has a Loop too.
package turns

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// MaxConflicts is how often work starts again because another writer was first.
const MaxConflicts = 100

// The ways in which a turn stops short.
var (
	// ErrSuspended means that the worker has arranged for Loop.Run to be called again.
	ErrSuspended = errors.New("the turn goes on later")
	// ErrOccupied means that another turn holds a shared thing. The loop waits for it, and calls Work again.
	ErrOccupied = errors.New("another turn holds it")
	// ErrUnconfirmed means that the store failed, and may or may not have the commit.
	ErrUnconfirmed = errors.New("the commit was not confirmed")
	// ErrPanic means that a panic was contained and reported.
	ErrPanic = errors.New("panic")
	// ErrStopping is the panic that ends long work on a server that is stopping. Contain makes it an error.
	ErrStopping = errors.New("the server is stopping")
	// ErrSharedDamaged means that the shared thing is damaged, and not the player whose turn it is.
	ErrSharedDamaged = errors.New("a shared thing is damaged")
)

// Store is what turns read besides the things themselves.
type Store interface {
	journal.Store
	// Listings returns the side rows on a topic of a range of things, by key and then by number.
	Listings(ctx context.Context, topic record.Topic, from, through record.Key) ([]record.Listing, error)
}

// Timeline is a server's time, as its lease bounds it.
type Timeline interface {
	// Now may wait for a renewal of the lease. Leased never does, so it is the one to call after a commit.
	Now() journal.Moment
	Leased() journal.Moment
	Wall() record.Millis
	// Lapsed sums the time by which renewals came too late. Others may have taken the server for dead meanwhile.
	Lapsed() record.Millis
	Server() record.ServerID
}

// Visit is work on a player who has been brought to the present, in their turn. It may hold one shared thing.
type Visit func(*Loop, *journal.Player) error

// Command is a player's command that goes to a shared thing.
type Command interface {
	// Apply journals the command under its id, whether or not it is accepted, and returns that event.
	Apply(loop *Loop, p *journal.Player, id record.ID) (*journal.Event, error)
	// Matches reports whether an earlier event with the same id was this command.
	Matches(earlier *journal.Event) bool
}

// Runner is what the loops of one server share. The server sets all exported fields but Busy.
type Runner struct {
	Timeline
	// Context never ends, since work that has begun must finish.
	Context  context.Context
	Store    Store
	Contents *journal.Contents
	Go       func(task func())
	// Write stores a batch of at most Batch commits, and reports its own failure.
	Write func([]record.Commit) (conflicts []int, err error)
	Batch int
	// Visit queues work for a player, connected or not. Done follows it, and hears whether they have been erased.
	Visit    func(player record.PlayerID, work Visit, done func(erased bool))
	NewSeed  func() (core.Seed, error)
	Panicked func(key record.Key, cause any)
	// Failed hears of a failure of the store, or of damage to a shared thing.
	Failed func(key record.Key, err error)
	// Busy counts the turns that have yet to end.
	Busy sync.WaitGroup

	committer committer
}

// Start readies a runner whose fields are set.
func Start(r *Runner) *Runner {
	r.committer.runner, r.committer.write = r, r.committer.run
	return r
}

// Changed lists, in order, the things that are not stored at the revisions known of them.
func (r *Runner) Changed(known map[record.Key]int64) ([]record.Key, error) {
	if len(known) == 0 {
		return nil, nil
	}
	keys := slices.Sorted(maps.Keys(known))
	stored, err := r.Store.Revisions(r.Context, keys)
	if err != nil {
		return nil, fmt.Errorf("read the revisions: %w", err)
	}
	return slices.DeleteFunc(keys, func(key record.Key) bool { return stored[key] == known[key] }), nil
}

// Confirm returns record.ErrConflict if another writer has changed a thing. One with pending entries has its commit for that.
func (r *Runner) Confirm(log *journal.Log) error {
	if log == nil || len(log.Pending) > 0 {
		return nil
	}
	changed, err := r.Changed(map[record.Key]int64{log.Key: log.Revision})
	if len(changed) > 0 {
		return record.ErrConflict
	}
	return err
}

// Worker is the part of a turn that differs between kinds.
type Worker interface {
	// Work does the turn in memory, and returns what must be stored, if anything.
	Work() (record.Commit, error)
	// Forget drops all that is not known to be stored.
	Forget()
	// End takes the outcome, which is nil once the work is stored. It must Release what the loop holds.
	End(outcome error)
}

// Loop takes the turns of one thing. Its worker sees to it that they do not overlap.
type Loop struct {
	// Run takes a turn, or goes on with one. It is bound once, so that starting a turn allocates nothing.
	Run func()
	// Held is the shared thing that the turn holds, or nil. It holds one at most, so no two turns can wait for each other.
	Held *Shared

	runner    *Runner
	key       record.Key
	worker    Worker
	conflicts int
	// await queues for the thing that was occupied.
	await func()
}

// Init readies a loop, which must not be copied afterwards.
func (l *Loop) Init(r *Runner, key record.Key, worker Worker) {
	l.runner, l.key, l.worker, l.Run = r, key, worker, l.run
}

// Context is that of all work.
func (l *Loop) Context() context.Context { return l.runner.Context }

func (l *Loop) run() {
	commit, err := l.worker.Work()
	switch {
	case err == nil && len(commit) > 0:
		l.runner.committer.add(l, commit)
	case errors.Is(err, ErrOccupied):
		l.await()
	case !errors.Is(err, ErrSuspended):
		l.conclude(err)
	}
}

func (l *Loop) conclude(outcome error) {
	if errors.Is(outcome, record.ErrConflict) && l.conflicts < MaxConflicts {
		l.conflicts++
		l.Restart()
		return
	}
	l.conflicts = 0
	l.worker.End(outcome)
}

// Restart runs the turn again from what is stored.
func (l *Loop) Restart() {
	l.worker.Forget()
	l.runner.Go(l.Run)
}

// Commit ends the work. It joins a change, which may be nil, with that of the thing that is held.
func (l *Loop) Commit(own *record.Change) (commit record.Commit) {
	if own != nil {
		commit = append(commit, *own)
	}
	if l.Held != nil && l.Held.thing.Log() != nil {
		if change := l.Held.thing.TakeChange(); change != nil {
			commit = append(commit, *change)
		}
	}
	return commit
}

// Release lets go of the thing that is held, if there is one. Unless the turn was stored, that thing is read again.
func (l *Loop) Release(stored bool) {
	if held := l.Held; held != nil {
		l.Held = nil
		held.release(stored)
	}
}

// Contain turns a panic in the work into ErrPanic. Defer it.
func (l *Loop) Contain(err *error) {
	switch cause := recover(); cause {
	case nil:
	case ErrStopping:
		*err = ErrStopping
	default:
		l.runner.Panicked(l.key, cause)
		*err = ErrPanic
	}
}
