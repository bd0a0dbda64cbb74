package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// Chain implements audit.Store.
func (s *Store) Chain(ctx context.Context, key record.Key, last record.ID, limit int) ([]record.Entry, error) {
	entries, err := list(ctx, s.db, `
		WITH RECURSIVE chain AS (
			SELECT revision, previous, body, 1 AS length FROM journal WHERE id = $2 AND key = $1
			UNION ALL
			SELECT j.revision, j.previous, j.body, length + 1 FROM chain
			JOIN journal j ON j.id = chain.previous AND j.key = $1 AND j.revision < chain.revision
			WHERE length < CAST($3 AS BIGINT))
		SELECT revision, previous, body FROM chain`, []any{key, last[:], limit},
		func(e *record.Entry) []any { return []any{&e.Revision, into(e.Previous[:]), &e.Body} })
	for i := range entries {
		entries[i].ID, last = last, entries[i].Previous
	}
	return entries, err
}

// RaiseMark implements audit.Store.
func (s *Store) RaiseMark(ctx context.Context, mark record.Millis) error {
	return s.transact(ctx, func(w *script) {
		w.execAll(mark, `UPDATE pruning SET mark = $1 WHERE mark < $1`, `DELETE FROM notices WHERE at < $1`)
	})
}

// Scan implements audit.Store.
func (s *Store) Scan(ctx context.Context, after record.Position, before record.ID, limit int) ([]record.Row, error) {
	return list(ctx, s.db, `SELECT id, key, revision, previous, body FROM journal
		WHERE (id, key) > ($1, $2) AND id < $3 ORDER BY id, key LIMIT $4`, []any{after.ID[:], after.Key, before[:], limit},
		func(r *record.Row) []any {
			return []any{into(r.ID[:]), &r.Key, &r.Revision, into(r.Previous[:]), &r.Body}
		})
}

// Fold implements audit.Store.
func (s *Store) Fold(ctx context.Context, checkpoints []record.Checkpoint) error {
	return s.transact(ctx, func(w *script) {
		for _, c := range checkpoints {
			w.exec(`INSERT INTO checkpoints SELECT key, $2, $3 FROM states WHERE key = $1
				ON CONFLICT (key) DO UPDATE SET revision = $2, body = $3 WHERE checkpoints.revision < $2`, c.Key, c.Revision, c.Body)
		}
	})
}

// Prune implements audit.Store.
func (s *Store) Prune(ctx context.Context, after, through record.Position) error {
	return s.write(ctx, `DELETE FROM journal
		WHERE (id, key) > ($1, $2) AND (id, key) <= ($3, $4) AND id < (`+s.dialect.MarkID+`)
		AND (revision <= (SELECT revision FROM checkpoints WHERE key = journal.key)
			OR (SELECT key FROM states WHERE key = journal.key) IS NULL)`,
		after.ID[:], after.Key, through.ID[:], through.Key)
}
