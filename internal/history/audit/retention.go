package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
)

const (
	// DefaultRetention is how long entries are kept.
	DefaultRetention = 7 * 24 * time.Hour
	// ShortestRetention leaves a client time to resend.
	ShortestRetention = time.Hour

	// sweepsPerPeriod trades the size of the journal against how often an active player's checkpoint is written.
	sweepsPerPeriod = 16
	// firstSweep lets an operator see a wrong clock before anything is pruned by it.
	firstSweep = 10 * time.Minute
	// roundThings and roundPages bound the memory of a sweep.
	roundThings = 200_000
	roundPages  = 100_000
	// foldBytes bounds a transaction of checkpoints.
	foldBytes = 64 << 10
)

// Retention keeps the journal to a period. Several servers may each run one.
type Retention struct {
	*Auditor
	Period time.Duration
	Log    *slog.Logger
	// Rest, if set, is called after each piece of a sweep, to leave time for players.
	Rest func()
	// Unfolded counts the times that a thing's entries were kept because they do not replay.
	Unfolded atomic.Int64
}

// Run sweeps now and then, until ctx ends, and rests for as long as it works.
func (r *Retention) Run(ctx context.Context, now func() time.Time) {
	for wait := firstSweep; clock.Sleep(ctx, wait); wait = r.Period / sweepsPerPeriod {
		r.Rest = clock.Pacer(ctx, 1)
		if err := r.Sweep(ctx, now()); err != nil && ctx.Err() == nil {
			r.Log.Error("the journal could not be pruned, and is tried again later", "error", err)
		}
	}
}

// Sweep expires the ids that are older than the period, folds their entries
// into checkpoints, and only then prunes them. It can be cut short anywhere.
func (r *Retention) Sweep(ctx context.Context, now time.Time) error {
	mark := now.Add(-r.Period).UnixMilli()
	if err := r.Store.RaiseMark(ctx, mark); err != nil {
		return fmt.Errorf("raise the mark: %w", err)
	}
	for from := (record.Position{}); ; {
		heads, stops, err := r.survey(ctx, from, mark)
		if err != nil || len(stops) == 0 {
			return err
		}
		if err := r.fold(ctx, heads); err != nil {
			return err
		}
		for _, stop := range stops {
			if err := errors.Join(r.Store.Prune(ctx, from, stop), r.rest(ctx)); err != nil {
				return fmt.Errorf("prune: %w", err)
			}
			from = stop
		}
	}
}

func (r *Retention) rest(ctx context.Context) error {
	if r.Rest != nil {
		r.Rest()
	}
	return ctx.Err()
}

// survey finds each thing's last entry below the mark, and where the pages of such entries end.
func (r *Retention) survey(ctx context.Context, from record.Position, mark record.Millis) (map[record.Key]record.Head, []record.Position, error) {
	heads := map[record.Key]record.Head{}
	var stops []record.Position
	for len(heads) < roundThings && len(stops) < roundPages {
		rows, err := r.Store.Scan(ctx, from, record.FirstID(mark), page)
		if err != nil || len(rows) == 0 {
			return heads, stops, err
		}
		for _, row := range rows {
			if row.Revision > heads[row.Key].Revision && happenedBefore(&row, mark) {
				heads[row.Key] = record.Head{Key: row.Key, Revision: row.Revision, Last: row.ID}
			}
		}
		from = rows[len(rows)-1].Position()
		stops = append(stops, from)
		if r.rest(ctx) != nil {
			break
		}
	}
	return heads, stops, ctx.Err()
}

// happenedBefore is for an entry whose id is below the mark. A client chooses
// its ids, so an old one on a recent command must not fold away recent history.
func happenedBefore(row *record.Row, mark record.Millis) bool {
	if row.Key.Kind() != record.Players {
		return true
	}
	event, err := journal.ReadEvent(row.Entry)
	return err == nil && event.At < mark
}

func (r *Retention) fold(ctx context.Context, heads map[record.Key]record.Head) error {
	var batch []record.Checkpoint
	size := 0
	ordered := slices.SortedFunc(maps.Values(heads), func(a, b record.Head) int { return cmp.Compare(a.Key, b.Key) })
	for i, head := range ordered {
		c, err := r.foldOne(ctx, head)
		switch {
		case err == nil:
			batch, size = append(batch, c), size+len(c.Body)
		case IsFinding(err):
			r.Unfolded.Add(1)
			r.Log.Error("old entries are kept, since they do not replay", "of", head.Key.Describe(), "error", err)
		case !errors.Is(err, record.ErrNotFound):
			return err
		}
		if size > foldBytes || i == len(ordered)-1 {
			if err := errors.Join(r.Store.Fold(ctx, batch), r.rest(ctx)); err != nil {
				return fmt.Errorf("store checkpoints: %w", err)
			}
			batch, size = nil, 0
		}
	}
	return nil
}

// foldOne returns the checkpoint at a head. A shared thing that has ended there is removed instead, with record.ErrNotFound.
func (r *Retention) foldOne(ctx context.Context, head record.Head) (record.Checkpoint, error) {
	replayer, _ := r.replayerFor(head.Key)
	if player, isPlayer := replayer.(*Replay); isPlayer {
		player.start = keepTotals
	} else if err := r.removeIfEnded(ctx, head); err != nil {
		return record.Checkpoint{}, err
	}
	from, err := r.follow(ctx, replayer, head)
	if err != nil || from.Revision >= head.Revision {
		return from, err
	}
	body, err := replayer.checkpoint()
	return record.Checkpoint{Key: head.Key, Revision: head.Revision, Body: body}, err
}

func keepTotals(r *Replay) func(*journal.Event) error {
	r.Listen(nil)
	return nil
}

func (r *Retention) removeIfEnded(ctx context.Context, head record.Head) error {
	stored, err := r.Store.Load(ctx, head.Key)
	if err != nil || stored.Revision != head.Revision || stored.Lease.Server != 0 {
		return err
	}
	return r.Store.Remove(ctx, head)
}
