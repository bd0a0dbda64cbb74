package sqlite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/relational"
)

// Commit implements host.Store.
func (s *Store) Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error) {
	// Conflicts are rare and savepoints are dear, so the first try does without them.
	err = s.writer.transact(ctx, func(ctx context.Context) error { return s.writer.writeAll(ctx, batch) })
	if errors.Is(err, record.ErrConflict) {
		err = s.writer.transact(ctx, func(ctx context.Context) (err error) {
			conflicts, err = relational.WriteEach(tx{ctx, s.writer}, batch)
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("commit: %w", err)
	}
	return conflicts, nil
}

// A statement that inserts many entries costs a third less for each. FAIL
// spares it an undo log of its own: its transaction or savepoint is undone anyway.
const (
	entryColumns = 5
	manyEntries  = 32
	insertEntry  = `INSERT OR FAIL INTO journal VALUES (?, ?, ?, ?, ?)`
)

var insertEntries = insertEntry + strings.Repeat(`, (?, ?, ?, ?, ?)`, manyEntries-1)

func (w *writer) writeAll(ctx context.Context, batch []record.Commit) error {
	w.entries = w.entries[:0]
	for _, commit := range batch {
		for i := range commit {
			if err := w.writeChange(ctx, &commit[i]); err != nil {
				return err
			}
		}
	}
	for entry := range slices.Chunk(w.entries, entryColumns) {
		if err := w.exec(ctx, insertEntry, entry...); err != nil {
			return err
		}
	}
	return nil
}

// writeChange may leave some of its entries in w.entries.
func (w *writer) writeChange(ctx context.Context, c *record.Change) error {
	var player any = int64(c.Player)
	if c.Listing != nil {
		if err := w.writeListing(ctx, player, c); err != nil {
			return err
		}
	}
	if err := w.writeState(ctx, player, c); err != nil {
		return err
	}
	if c.Scores != nil {
		if err := w.exec(ctx, `INSERT OR REPLACE INTO scores (player, body) VALUES (?, ?)`, player, c.Scores); err != nil {
			return err
		}
	}
	if c.Notify {
		if err := w.exec(ctx, relational.AddNotice, c.Newest().ID.Time(), player); err != nil {
			return err
		}
	}
	if c.Save != nil {
		if err := w.exec(ctx, `INSERT OR REPLACE INTO saves VALUES (?, ?)`, player, c.Save); err != nil {
			return err
		}
	}
	for i := range c.Entries {
		e := &c.Entries[i]
		w.entries = append(w.entries, e.ID[:], player, e.Revision, e.Previous[:], e.Body)
		if len(w.entries) < manyEntries*entryColumns {
			continue
		}
		if err := w.exec(ctx, insertEntries, w.entries...); err != nil {
			return err
		}
		w.entries = w.entries[:0]
	}
	return nil
}

func (w *writer) writeListing(ctx context.Context, key any, c *record.Change) error {
	if c.AddsTable() {
		if err := w.exec(ctx, `INSERT INTO players (player, created) VALUES (?, ?)`, key, c.Newest().ID.Time()); err != nil {
			return err
		}
	}
	if len(c.Listing) == 0 {
		return w.exec(ctx, `DELETE FROM lobby WHERE player = ?`, key)
	}
	return w.exec(ctx, `INSERT OR REPLACE INTO lobby VALUES (?, ?)`, key, c.Listing)
}

// writeState is the fence: it finds the player at revision c.Base, in play or
// not, and leaves them in the table where they now belong.
func (w *writer) writeState(ctx context.Context, player any, c *record.Change) error {
	newest := c.Newest()
	args := []any{int64(c.Server), newest.Revision, newest.ID[:], c.State, player, c.Base}
	err := w.fenced(ctx, `UPDATE playing SET server = ?, revision = ?, last = ?, state = ?
		WHERE player = ? AND revision = ?`, args...)
	if errors.Is(err, record.ErrConflict) {
		// If they are in play at another revision, this collides with that row.
		err = w.fenced(ctx, `INSERT INTO playing (player, server, revision, last, state)
			SELECT player, ?, ?, ?, ? FROM players WHERE player = ? AND revision = ?`, args...)
	}
	if err != nil || c.Server != 0 {
		return err
	}
	if err := w.exec(ctx, `UPDATE players SET revision = ?, last = ?, state = ? WHERE player = ?`, args[1:5]...); err != nil {
		return err
	}
	return w.exec(ctx, `DELETE FROM playing WHERE player = ?`, player)
}
