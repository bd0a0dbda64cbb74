package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// Chain implements audit.Store.
func (s *Store) Chain(ctx context.Context, player record.PlayerID, last record.ID, limit int) ([]record.Entry, error) {
	entries, err := list(ctx, s.db, `
		WITH RECURSIVE chain AS (
			SELECT revision, previous, body, 1 AS length FROM journal WHERE id = $2 AND player = $1
			UNION ALL
			SELECT j.revision, j.previous, j.body, length + 1 FROM chain
			JOIN journal j ON j.id = chain.previous AND j.player = $1 AND j.revision < chain.revision
			WHERE length < CAST($3 AS BIGINT))
		SELECT revision, previous, body FROM chain`, []any{player, last[:], limit},
		func(e *record.Entry) []any { return []any{&e.Revision, into(e.Previous[:]), &e.Body} })
	for i := range entries {
		entries[i].ID, last = last, entries[i].Previous
	}
	return entries, err
}

// Checkpoint implements audit.Store.
func (s *Store) Checkpoint(ctx context.Context, player record.PlayerID) (record.Checkpoint, error) {
	c := record.Checkpoint{Player: player}
	err := s.db.One(ctx, `SELECT coalesce(checkpoints.revision, 0), body
		FROM players LEFT JOIN checkpoints USING (player) WHERE player = $1`, []any{player}, &c.Revision, &c.Body)
	return c, err
}

// RaiseMark implements audit.Store.
func (s *Store) RaiseMark(ctx context.Context, mark record.Millis) error {
	return s.transact(ctx, func(w *script) {
		w.execAll(mark, `UPDATE pruning SET mark = $1 WHERE mark < $1`, `DELETE FROM notices WHERE at < $1`)
	})
}

// Scan implements audit.Store.
func (s *Store) Scan(ctx context.Context, after record.Position, before record.ID, limit int) ([]record.Row, error) {
	return list(ctx, s.db, `SELECT id, player, revision, previous, body FROM journal
		WHERE (id, player) > ($1, $2) AND id < $3 ORDER BY id, player LIMIT $4`, []any{after.ID[:], after.Player, before[:], limit},
		func(r *record.Row) []any {
			return []any{into(r.ID[:]), &r.Player, &r.Revision, into(r.Previous[:]), &r.Body}
		})
}

// Fold implements audit.Store.
func (s *Store) Fold(ctx context.Context, checkpoints []record.Checkpoint) error {
	return s.transact(ctx, func(w *script) {
		for _, c := range checkpoints {
			w.exec(`INSERT INTO checkpoints SELECT player, $2, $3 FROM players WHERE player = $1
				ON CONFLICT (player) DO UPDATE SET revision = $2, body = $3 WHERE checkpoints.revision < $2`, c.Player, c.Revision, c.Body)
		}
	})
}

// Prune implements audit.Store.
func (s *Store) Prune(ctx context.Context, after, through record.Position) error {
	return s.write(ctx, `DELETE FROM journal
		WHERE (id, player) > ($1, $2) AND (id, player) <= ($3, $4) AND id < (`+s.dialect.MarkID+`)
		AND (revision <= (SELECT revision FROM checkpoints WHERE player = journal.player)
			OR (SELECT player FROM players WHERE player = journal.player) IS NULL)`,
		after.ID[:], after.Player, through.ID[:], through.Player)
}
