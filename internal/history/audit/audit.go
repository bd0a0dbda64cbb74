// Package audit replays the journal: to tell the history of a stored thing, to verify
// its stored state, and to fold old entries into a checkpoint so that they can be pruned.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// ErrMismatch means that a journal has a gap, or does not give what is stored.
var ErrMismatch = errors.New("the journal does not replay")

// Store is what an audit reads, and what retention writes.
type Store interface {
	journal.Store
	// List returns the first keys of a range, in order.
	List(ctx context.Context, from, through record.Key, limit int) ([]record.Key, error)
	CountPlayers(ctx context.Context) (int64, error)
	// Chain lists the entry with that id and those before it, newest first, as far as they are stored.
	Chain(ctx context.Context, key record.Key, last record.ID, limit int) ([]record.Entry, error)
	// Kept lists the things of a short range of keys, in order and as of one moment.
	Kept(ctx context.Context, from, through record.Key) ([]record.Kept, error)
	// RaiseMark moves the mark up, never down. Notices older than it may go.
	RaiseMark(ctx context.Context, mark record.Millis) error
	// Scan lists the entries of all things in order, from after a position up to an id.
	Scan(ctx context.Context, after record.Position, before record.ID, limit int) ([]record.Row, error)
	// Fold stores each checkpoint whose thing exists and has no later one.
	Fold(ctx context.Context, checkpoints []record.Checkpoint) error
	// Prune removes, from a stretch of the journal, the entries below the mark
	// that a checkpoint covers or whose thing does not exist.
	Prune(ctx context.Context, after, through record.Position) error
	// Remove removes a thing that is at that head, and has no server and no side row. Prune then takes its entries.
	Remove(ctx context.Context, head record.Head) error
}

// Auditor is safe for concurrent use, also beside servers.
type Auditor struct {
	Store    Store
	Contents *journal.Contents
	// Also, if set, is a further check of each player that is verified.
	Also func(context.Context, record.PlayerID) error
	// readAhead holds entries that need not be read from the store.
	readAhead entriesByKey
}

// New returns an auditor of a store.
func New(store Store) *Auditor { return &Auditor{Store: store, Contents: journal.NewContents(store)} }

// page is how many rows are read at once, and heldPages how many pages of a chain stay in memory.
const (
	page      = 1000
	heldPages = 64
)

// workers run on all cores but one, which is left to a server.
func workers(ctx context.Context) (*errgroup.Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, runtime.GOMAXPROCS(0)-1))
	return group, ctx
}

// EachPlayer visits every player, several at a time.
func (a *Auditor) EachPlayer(ctx context.Context, visit func(context.Context, record.PlayerID) error) error {
	group, ctx := workers(ctx)
	for keys, err := range a.keyPages(ctx, record.Players.Last()) {
		if err != nil {
			return cmp.Or(group.Wait(), err)
		}
		group.Go(func() (err error) {
			for i := 0; i < len(keys) && err == nil; i++ {
				err = cmp.Or(visit(ctx, keys[i].Player()), ctx.Err())
			}
			return err
		})
	}
	return group.Wait()
}

func (a *Auditor) keyPages(ctx context.Context, through record.Key) iter.Seq2[[]record.Key, error] {
	return func(yield func([]record.Key, error) bool) {
		for from := record.Key(0); ; {
			keys, err := a.Store.List(ctx, from, through, page/10)
			if err == nil && len(keys) == 0 || !yield(keys, err) || err != nil {
				return
			}
			from = keys[len(keys)-1] + 1
		}
	}
}

// Events visits a player's events after a revision and up to a head, in order.
func (a *Auditor) Events(ctx context.Context, head record.Head, after int64, visit func(*journal.Event) error) error {
	var event journal.Event
	return a.entries(ctx, head, after, func(entry record.Entry) (err error) {
		event, err = journal.ReadEvent(entry)
		if err != nil {
			return err
		}
		return visit(&event)
	})
}

// entries reads all but the oldest pages twice, since the chain runs backwards.
func (a *Auditor) entries(ctx context.Context, head record.Head, after int64, visit func(record.Entry) error) error {
	var heads []record.Head
	var pages [][]record.Entry
	for head.Revision > after {
		entries, err := a.chain(ctx, head, after)
		if err != nil {
			return err
		}
		heads, pages = append(heads, head), append(pages, entries)
		if len(pages) > heldPages {
			pages[len(pages)-1-heldPages] = nil
		}
		head.Revision, head.Last = head.Revision-int64(len(entries)), entries[len(entries)-1].Previous
	}
	for i, entries := range slices.Backward(pages) {
		var err error
		pages[i] = nil
		if entries == nil {
			entries, err = a.chain(ctx, heads[i], after)
		}
		for n := len(entries) - 1; n >= 0 && err == nil; n-- {
			err = visit(entries[n])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// chain reads one page, and checks that no revision is missing from it.
func (a *Auditor) chain(ctx context.Context, head record.Head, after int64) (entries []record.Entry, err error) {
	want := int(min(page, head.Revision-after))
	entries = a.readAhead.chain(head, want)
	if entries == nil {
		entries, err = a.Store.Chain(ctx, head.Key, head.Last, want)
	}
	if err != nil {
		return nil, fmt.Errorf("read the journal: %w", err)
	}
	for i := range want {
		if revision := head.Revision - int64(i); i == len(entries) || entries[i].Revision != revision {
			return nil, fmt.Errorf("%w: revision %d is missing", ErrMismatch, revision)
		}
	}
	return entries, nil
}

// Contain turns a panic in the work on one thing into an error about that thing. Defer it.
func Contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: panic: %v", journal.ErrDamaged, cause)
	}
}

// IsFinding reports whether an error is about one stored thing, and not a failure of the store.
func IsFinding(err error) bool {
	return errors.Is(err, ErrMismatch) || errors.Is(err, journal.ErrDamaged)
}
