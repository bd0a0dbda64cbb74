package audit

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// noState is the checkpoint of a table that has events of another table.Version.
var noState = []byte{0}

// TableReplay is a table as its journal makes it, with the same cards from the same seed.
type TableReplay struct {
	// State is nil after an event of another table.Version.
	State *journal.Table
	// From is the revision of its checkpoint, and Revision that of the last event.
	From, Revision int64
}

// FollowTable replays a table from its checkpoint to a head. Visit, if given, follows each event.
func (a *Auditor) FollowTable(ctx context.Context, head Head, visit func(*TableReplay, *journal.TableEvent)) (r *TableReplay, err error) {
	defer Contain(&err)
	id := head.Player.Table()
	for failedFrom := int64(-1); ; failedFrom = r.From {
		if r, err = a.resumeTable(ctx, id); err != nil {
			return nil, err
		}
		err = a.entries(ctx, head, r.From, func(entry record.Entry) error {
			e, err := journal.ReadTableEvent(entry)
			if err == nil {
				err = a.playTable(ctx, id, r, &e)
			}
			if err == nil && visit != nil {
				visit(r, &e)
			}
			return err
		})
		// Retention may have pruned those events meanwhile.
		if !errors.Is(err, ErrMismatch) || r.From == failedFrom || r.Revision > r.From {
			return r, err
		}
	}
}

func (a *Auditor) resumeTable(ctx context.Context, id record.TableID) (*TableReplay, error) {
	stored, err := a.checkpoint(ctx, id.Key())
	if err != nil {
		return nil, fmt.Errorf("table %s: %w", id, err)
	}
	r := &TableReplay{From: stored.Revision, Revision: stored.Revision}
	if stored.Revision > 0 && !bytes.Equal(stored.Body, noState) {
		r.State, err = a.Contents.ReadTable(ctx, id, stored.Revision, stored.Body)
	}
	return r, err
}

func (a *Auditor) playTable(ctx context.Context, id record.TableID, r *TableReplay, e *journal.TableEvent) (err error) {
	switch r.Revision = e.Revision; {
	case e.Version != table.Version:
		r.State = nil
	case e.Snapshot != nil:
		r.State, err = a.Contents.ReadTable(ctx, id, e.Revision-1, e.Snapshot)
	case r.State != nil && !r.State.Table.Do(e.Event):
		return fmt.Errorf("%w: revision %d cannot have happened", ErrMismatch, e.Revision)
	}
	if r.State != nil {
		r.State.Revision = e.Revision
	}
	return err
}

// verifyTable is Verify for a table.
func (a *Auditor) verifyTable(ctx context.Context, id record.TableID) (Verdict, error) {
	v := Verdict{Tables: 1}
	stored, err := a.loadTable(ctx, id)
	if err != nil {
		return v, err
	}
	r, err := a.FollowTable(ctx, Head{id.Key(), stored.Revision, stored.Last}, nil)
	switch {
	case err != nil:
		return v, err
	case r.State == nil:
		v.Skipped = 1
	case r.Revision != stored.Revision || !r.State.PlaysAs(stored.Table):
		return v, fmt.Errorf("%w: it gives another table than the one stored at revision %d", ErrMismatch, stored.Revision)
	}
	v.Events = r.Revision - r.From
	return v, nil
}

func (a *Auditor) loadTable(ctx context.Context, id record.TableID) (*journal.Table, error) {
	if a.next != nil {
		return a.Contents.TableFrom(ctx, id, a.next.Player)
	}
	return a.Contents.LoadTable(ctx, id)
}

// foldTable is foldOne for a table. One that is finished, and has no later entries, is removed instead.
func (r *Retention) foldTable(ctx context.Context, head Head) (record.Checkpoint, error) {
	stored, err := r.Store.Load(ctx, head.Player)
	if err != nil {
		return record.Checkpoint{}, err
	}
	if stored.Revision == head.Revision && stored.Lease.Server == 0 {
		if err := r.Store.RemoveTable(ctx, head.Player.Table()); err != nil {
			return record.Checkpoint{}, fmt.Errorf("remove a table: %w", err)
		}
		return record.Checkpoint{}, record.ErrNotFound
	}
	replay, err := r.FollowTable(ctx, head, nil)
	if err != nil {
		return record.Checkpoint{}, err
	}
	c := record.Checkpoint{Player: head.Player, Revision: replay.Revision, Body: noState}
	if replay.State != nil {
		c.Body = replay.State.AppendState(nil)
	}
	return c, nil
}
