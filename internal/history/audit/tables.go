package audit

import (
	"bytes"
	"context"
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

	id       record.TableID
	contents *journal.Contents
	visit    func(*TableReplay, *journal.TableEvent)
	// visited keeps a replay that starts again from visiting a revision twice.
	visited int64
}

// FollowTable replays a table from its checkpoint to a head. Visit, if given, is called after each event.
func (a *Auditor) FollowTable(ctx context.Context, head record.Head, visit func(*TableReplay, *journal.TableEvent)) (*TableReplay, error) {
	r := &TableReplay{contents: a.Contents, visit: visit}
	_, err := a.follow(ctx, r, head)
	return r, err
}

func (r *TableReplay) resume(ctx context.Context, from record.Checkpoint) (err error) {
	r.id, r.State = from.Key.Table(), nil
	if from.Revision > 0 && !bytes.Equal(from.Body, noState) {
		r.State, err = r.contents.ReadTable(ctx, r.id, from.Revision, from.Body)
	}
	return err
}

func (r *TableReplay) playEntry(ctx context.Context, entry record.Entry) error {
	e, err := journal.ReadTableEvent(entry)
	switch {
	case err != nil:
	case e.Version != table.Version:
		r.State = nil
	case e.Snapshot != nil:
		r.State, err = r.contents.ReadTable(ctx, r.id, e.Revision-1, e.Snapshot)
	case r.State != nil && !r.State.Table.Do(e.Event):
		err = fmt.Errorf("%w: revision %d cannot have happened", ErrMismatch, e.Revision)
	}
	if err != nil {
		return err
	}
	if r.State != nil {
		r.State.Revision = e.Revision
	}
	if r.visit != nil && e.Revision > r.visited {
		r.visited = e.Revision
		r.visit(r, &e)
	}
	return nil
}

func (r *TableReplay) checkpoint() ([]byte, error) {
	if r.State == nil {
		return noState, nil
	}
	return r.State.AppendState(nil), nil
}

func (r *TableReplay) compare(ctx context.Context, row record.Stored, v *Verdict) error {
	stored, err := r.contents.ReadTable(ctx, r.id, row.Revision, row.State)
	switch {
	case err != nil:
	case r.State == nil:
		v.Skipped = 1
	case !r.State.PlaysAs(stored.Table):
		err = fmt.Errorf("%w: it gives another table than the one stored at revision %d", ErrMismatch, row.Revision)
	}
	return err
}
