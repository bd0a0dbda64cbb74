package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// Chain implements audit.Store.
func (s *Store) Chain(ctx context.Context, player record.PlayerID, last record.ID, limit int) ([]record.Entry, error) {
	entries, err := list(ctx, s.reader, `
		WITH RECURSIVE chain AS (
			SELECT revision, previous, body FROM journal WHERE id = ?2 AND player = ?1
			UNION ALL
			SELECT j.revision, j.previous, j.body FROM chain
			JOIN journal j ON j.id = chain.previous AND j.player = ?1 AND j.revision < chain.revision
			LIMIT ?3)
		SELECT * FROM chain`, []any{player, last[:], limit},
		func(e *record.Entry) []any { return []any{&e.Revision, into(e.Previous[:]), &e.Body} })
	for i := range entries {
		entries[i].ID, last = last, entries[i].Previous
	}
	return entries, err
}

// Checkpoint implements audit.Store.
func (s *Store) Checkpoint(ctx context.Context, player record.PlayerID) (record.Checkpoint, error) {
	c := record.Checkpoint{Player: player}
	err := s.reader.one(ctx, `SELECT coalesce(checkpoints.revision, 0), body
		FROM players LEFT JOIN checkpoints USING (player) WHERE player = ?`, []any{player}, &c.Revision, &c.Body)
	return c, err
}

// RaiseMark implements audit.Store.
func (s *Store) RaiseMark(ctx context.Context, mark record.Millis) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		return s.writer.execAll(ctx, mark, `UPDATE pruning SET mark = max(mark, ?)`, `DELETE FROM notices WHERE at < ?`)
	})
}

// Scan implements audit.Store.
func (s *Store) Scan(ctx context.Context, after record.Position, before record.ID, limit int) ([]record.Row, error) {
	return list(ctx, s.reader, `SELECT id, player, revision, previous, body FROM journal
		WHERE (id, player) > (?, ?) AND id < ? ORDER BY id, player LIMIT ?`, []any{after.ID[:], after.Player, before[:], limit},
		func(r *record.Row) []any {
			return []any{into(r.ID[:]), &r.Player, &r.Revision, into(r.Previous[:]), &r.Body}
		})
}

// Fold implements audit.Store.
func (s *Store) Fold(ctx context.Context, checkpoints []record.Checkpoint) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		for _, c := range checkpoints {
			err := s.writer.exec(ctx, `INSERT INTO checkpoints SELECT player, ?2, ?3 FROM players WHERE player = ?1
				ON CONFLICT DO UPDATE SET revision = ?2, body = ?3 WHERE revision < ?2`, int64(c.Player), c.Revision, c.Body)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Prune implements audit.Store.
func (s *Store) Prune(ctx context.Context, after, through record.Position) error {
	return s.writer.write(ctx, `DELETE FROM journal
		WHERE (id, player) > (?, ?) AND (id, player) <= (?, ?)
		AND id < (SELECT unhex(format('%012x', mark)) FROM pruning)
		AND (revision <= (SELECT revision FROM checkpoints WHERE player = journal.player)
			OR NOT EXISTS (SELECT 1 FROM players WHERE player = journal.player))`,
		after.ID[:], int64(after.Player), through.ID[:], int64(through.Player))
}
