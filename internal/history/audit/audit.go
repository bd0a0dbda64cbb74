// Package audit replays the journal: to tell a player's history, to verify
// their stored state, and to fold old entries into a checkpoint so that they can be pruned.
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

// ErrMismatch means that a player's journal has a gap, or does not give what is stored.
var ErrMismatch = errors.New("the journal does not replay")

// Store is what an audit reads, and what retention writes.
type Store interface {
	journal.Store
	// Players lists ids above after, in order. Those below 0 are the keys of tables, which CountPlayers leaves out.
	Players(ctx context.Context, after record.PlayerID, limit int) ([]record.PlayerID, error)
	CountPlayers(ctx context.Context) (int64, error)
	// Chain lists the entry with that id and those before it, newest first, as far as they are stored.
	Chain(ctx context.Context, player record.PlayerID, last record.ID, limit int) ([]record.Entry, error)
	// Checkpoint is at revision 0 for a player who has none, and record.ErrNotFound for one who does not exist.
	Checkpoint(ctx context.Context, player record.PlayerID) (record.Checkpoint, error)
	// Kept lists what Load and Checkpoint give for a short run of players, in order and as of one moment.
	Kept(ctx context.Context, from, through record.PlayerID) ([]record.Kept, error)
	// News is that of host.Store.
	News(ctx context.Context, after int64) (record.News, error)

	// RaiseMark moves the mark up, never down. Notices older than it may go.
	RaiseMark(ctx context.Context, mark record.Millis) error
	// Scan lists the entries of all players in order, from after a position up to an id.
	Scan(ctx context.Context, after record.Position, before record.ID, limit int) ([]record.Row, error)
	// Fold stores each checkpoint whose player exists and has no later one.
	Fold(ctx context.Context, checkpoints []record.Checkpoint) error
	// Prune removes, from a stretch of the journal, the entries below the mark
	// that a checkpoint covers or whose player does not exist.
	Prune(ctx context.Context, after, through record.Position) error
	// RemoveTable removes a table and its checkpoint, unless it is in the lobby. Prune then takes its entries.
	RemoveTable(ctx context.Context, table record.TableID) error
}

// Auditor is safe for concurrent use, also beside servers.
type Auditor struct {
	Store    Store
	Contents *journal.Contents
	// Also, if set, is a further check of each player that is verified.
	Also func(context.Context, record.PlayerID) error
	// held has entries that were read in advance, and next the rows of the player who is about to be visited.
	held held
	next *record.Kept
}

// New returns an auditor of a store.
func New(store Store) *Auditor { return &Auditor{Store: store, Contents: journal.NewContents(store)} }

// page is how many rows are read at once, and heldPages how many pages of a chain stay in memory.
const (
	page      = 1000
	heldPages = 64
)

// crew works on all cores but one, which is left to a server.
func crew(ctx context.Context) (*errgroup.Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, runtime.GOMAXPROCS(0)-1))
	return group, ctx
}

// EachPlayer visits every player, several at a time.
func (a *Auditor) EachPlayer(ctx context.Context, visit func(context.Context, record.PlayerID) error) error {
	group, ctx := crew(ctx)
	for players, err := range a.playerPages(ctx, 0) {
		if err != nil {
			return cmp.Or(group.Wait(), err)
		}
		group.Go(func() error { return visitAll(ctx, players, visit) })
	}
	return group.Wait()
}

func (a *Auditor) playerPages(ctx context.Context, from record.PlayerID) iter.Seq2[[]record.PlayerID, error] {
	return func(yield func([]record.PlayerID, error) bool) {
		for after := from; ; {
			players, err := a.Store.Players(ctx, after, page/10)
			if err == nil && len(players) == 0 || !yield(players, err) || err != nil {
				return
			}
			after = players[len(players)-1]
		}
	}
}

func visitAll(ctx context.Context, players []record.PlayerID, visit func(context.Context, record.PlayerID) error) error {
	for _, player := range players {
		if err := cmp.Or(visit(ctx, player), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Head names the newest entry of a stretch of a player's journal.
type Head struct {
	Player   record.PlayerID
	Revision int64
	Last     record.ID
}

// Events visits a player's events after a revision and up to a head, in order.
func (a *Auditor) Events(ctx context.Context, head Head, after int64, visit func(*journal.Event) error) error {
	var event journal.Event
	return a.entries(ctx, head, after, func(entry record.Entry) (err error) {
		if event, err = journal.ReadEvent(entry); err != nil {
			return err
		}
		return visit(&event)
	})
}

// entries reads all but the oldest pages twice, since the chain runs backwards.
func (a *Auditor) entries(ctx context.Context, head Head, after int64, visit func(record.Entry) error) error {
	var heads []Head
	var pages [][]record.Entry
	for head.Revision > after {
		entries, err := a.chain(ctx, head, after)
		if err != nil {
			return err
		}
		if heads, pages = append(heads, head), append(pages, entries); len(pages) > heldPages {
			pages[len(pages)-1-heldPages] = nil
		}
		head.Revision, head.Last = head.Revision-int64(len(entries)), entries[len(entries)-1].Previous
	}
	for i, entries := range slices.Backward(pages) {
		var err error
		if pages[i] = nil; entries == nil {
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
func (a *Auditor) chain(ctx context.Context, head Head, after int64) (entries []record.Entry, err error) {
	want := int(min(page, head.Revision-after))
	if entries = a.held.chain(head, want); entries == nil {
		entries, err = a.Store.Chain(ctx, head.Player, head.Last, want)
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

// Contain turns a panic in the work on one player into an error about that player. Defer it.
func Contain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: panic: %v", journal.ErrDamaged, cause)
	}
}

// IsFinding tells what is wrong with one player from a failure of the store.
func IsFinding(err error) bool {
	return errors.Is(err, ErrMismatch) || errors.Is(err, journal.ErrDamaged)
}
