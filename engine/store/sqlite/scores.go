package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// restamp moves a player's row of scores to the end of the feed.
const restamp = `INSERT OR REPLACE INTO scores (player, body) SELECT player, body FROM scores WHERE player = ?`

// Scores implements ranking.Store.
func (s *Store) Scores(ctx context.Context, after record.ScoresCursor, limit int) ([]record.Scores, error) {
	return list(ctx, s.reader, `SELECT stamp, player, iif(banned, NULL, scores.body), coalesce(name, '')
		FROM scores LEFT JOIN accounts USING (player) WHERE stamp > ? ORDER BY stamp LIMIT ?`, []any{after.Stamp, limit},
		func(r *record.Scores) []any { return []any{&r.Stamp, &r.Player, &r.Body, &r.Name} })
}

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
