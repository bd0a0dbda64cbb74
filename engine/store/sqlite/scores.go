package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// PostScores implements ranking.Store.
func (s *Store) PostScores(ctx context.Context, postings []record.Posting) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		for _, p := range postings {
			err := s.writer.exec(ctx, `INSERT OR REPLACE INTO scores (player, body)
				SELECT player, ? FROM players LEFT JOIN playing USING (player)
				WHERE player = ? AND coalesce(playing.revision, players.revision) = ?`, p.Body, int64(p.Player), p.Revision)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
