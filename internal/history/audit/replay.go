package audit

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// replayer is what a kind of stored thing supplies to be replayed, verified and pruned.
type replayer interface {
	// resume starts afresh at a checkpoint, or before the first entry if that is at revision 0.
	resume(ctx context.Context, from record.Checkpoint) error
	// playEntry returns ErrMismatch for an entry that does not go as it did.
	playEntry(ctx context.Context, entry record.Entry) error
	// checkpoint encodes what resume needs to go on from the last entry.
	checkpoint() ([]byte, error)
	// compare returns ErrMismatch unless the replay has come to the stored state.
	compare(ctx context.Context, stored record.Stored, v *Verdict) error
}

// replayerFor also returns a verdict that counts the thing.
func (a *Auditor) replayerFor(key record.Key) (replayer, Verdict) {
	switch key.Kind() {
	case record.Tables:
		return &TableReplay{contents: a.Contents}, Verdict{Tables: 1}
	case record.Offices:
		return postReplay{a.Contents}, Verdict{}
	case record.Guilds:
		return &guildReplay{contents: a.Contents}, Verdict{Guilds: 1}
	default:
		return &Replay{contents: a.Contents}, Verdict{Players: 1}
	}
}

// replay plays a journal from a checkpoint to a head, and returns the checkpoint that it last started from.
// If a sweep prunes those entries meanwhile, it starts again from the sweep's checkpoint.
func (a *Auditor) replay(ctx context.Context, r replayer, from record.Checkpoint, to record.Head) (_ record.Checkpoint, err error) {
	defer Contain(&err)
	for {
		if err := r.resume(ctx, from); err != nil {
			return from, err
		}
		failure := a.entries(ctx, to, from.Revision, func(entry record.Entry) error { return r.playEntry(ctx, entry) })
		if !errors.Is(failure, ErrMismatch) {
			return from, failure
		}
		kept, err := a.kept(ctx, to.Key)
		if err != nil {
			return from, err
		} else if kept.Checkpoint.Revision == from.Revision {
			return from, failure
		}
		from = kept.Checkpoint
	}
}

// follow is replay from the checkpoint that is stored now.
func (a *Auditor) follow(ctx context.Context, r replayer, to record.Head) (from record.Checkpoint, err error) {
	kept, err := a.kept(ctx, to.Key)
	if err != nil {
		return from, err
	}
	return a.replay(ctx, r, kept.Checkpoint, to)
}

func (a *Auditor) kept(ctx context.Context, key record.Key) (record.Kept, error) {
	all, err := a.Store.Kept(ctx, key, key)
	if err == nil && len(all) == 0 {
		err = record.ErrNotFound
	}
	if err != nil {
		return record.Kept{}, fmt.Errorf("%s: %w", key.Describe(), err)
	}
	return all[0], nil
}

// Head returns where a journal ends now. It does not need a sound state.
func (a *Auditor) Head(ctx context.Context, key record.Key) (record.Head, error) {
	kept, err := a.kept(ctx, key)
	return kept.Head, err
}

// ErrCannotRebuild is for a damaged state that a replay does not give back either.
var ErrCannotRebuild = fmt.Errorf("%w, and the journal cannot rebuild it", journal.ErrDamaged)
