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
	var key any = int64(c.Key)
	if c.Adds() {
		if err := w.exec(ctx, relational.AddState, key); err != nil {
			return err
		}
	}
	if c.Begins != 0 {
		// This changes nothing, and finds its row only if the lease ends in time.
		err := w.fenced(ctx, `UPDATE pruning SET mark = mark WHERE NOT EXISTS (SELECT 1 FROM `+dialect.Running+` WHERE until > ?)`, c.Begins)
		if err != nil {
			return err
		}
	}
	if err := w.writeState(ctx, key, c); err != nil {
		return err
	}
	for _, row := range c.SideRows {
		query := `INSERT OR REPLACE INTO side_rows (key, topic, number, body) VALUES (?, ?, ?, ?)`
		if len(row.Body) == 0 {
			query = `DELETE FROM side_rows WHERE key = ? AND topic = ? AND number = ?`
		}
		if err := w.exec(ctx, query, key, int64(row.Topic), row.Number, row.Body); err != nil {
			return err
		}
	}
	if c.Notify {
		if err := w.exec(ctx, relational.AddNotice, c.Newest().ID.Time(), key); err != nil {
			return err
		}
	}
	if c.Save != nil {
		if err := w.exec(ctx, `INSERT OR REPLACE INTO saves VALUES (?, ?)`, key, c.Save); err != nil {
			return err
		}
	}
	for i := range c.Entries {
		e := &c.Entries[i]
		w.entries = append(w.entries, e.ID[:], key, e.Revision, e.Previous[:], e.Body)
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

// writeState is the fence: it must find the thing at revision c.Base.
// The state goes in `playing` while a server runs the thing, and otherwise in `states`.
func (w *writer) writeState(ctx context.Context, key any, c *record.Change) error {
	newest := c.Newest()
	args := []any{int64(c.Server), newest.Revision, newest.ID[:], c.State, key, c.Base}
	err := w.fenced(ctx, `UPDATE playing SET server = ?, revision = ?, last = ?, state = ?
		WHERE key = ? AND revision = ?`, args...)
	if errors.Is(err, record.ErrConflict) {
		// If it is in `playing` at another revision, this collides with that row.
		err = w.fenced(ctx, `INSERT INTO playing (key, server, revision, last, state)
			SELECT key, ?, ?, ?, ? FROM states WHERE key = ? AND revision = ?`, args...)
	}
	if err != nil || c.Server != 0 {
		return err
	}
	if err := w.exec(ctx, `UPDATE states SET revision = ?, last = ?, state = ? WHERE key = ?`, args[1:5]...); err != nil {
		return err
	}
	return w.exec(ctx, `DELETE FROM playing WHERE key = ?`, key)
}

// Post implements ranking.Store.
func (s *Store) Post(ctx context.Context, postings []record.Posting) error {
	return s.writer.transact(ctx, func(ctx context.Context) (err error) {
		for i := 0; i < len(postings) && err == nil; i++ {
			p := &postings[i]
			err = s.writer.exec(ctx, `INSERT OR REPLACE INTO side_rows (key, topic, number, body)
				SELECT key, ?, ?, ? FROM `+dialect.Heads+` WHERE key = ? AND revision = ?`, int64(p.Topic), p.Number, p.Body, int64(p.Key), p.Revision)
		}
		return err
	})
}
