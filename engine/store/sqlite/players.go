package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// visible leaves out the players of an import that has not finished.
const visible = ` import NOT IN (SELECT import FROM imports) `

// Load implements host.Store.
func (s *Store) Load(ctx context.Context, player record.PlayerID) (p record.Player, err error) {
	err = s.reader.one(ctx, `
		SELECT coalesce(playing.revision, players.revision), coalesce(playing.last, players.last),
			coalesce(playing.state, players.state), save, scores.body,
			coalesce(server, 0), coalesce(renewed, 0), coalesce(until, 0)
		FROM players LEFT JOIN playing USING (player) LEFT JOIN saves USING (player) LEFT JOIN scores USING (player)
			LEFT JOIN leases USING (server)
		WHERE player = ? AND`+visible, []any{player},
		&p.Revision, into(p.Last[:]), &p.State, &p.Save, &p.Scores, &p.Lease.Server, &p.Lease.Renewed, &p.Lease.Until)
	return p, err
}

// Receipt implements host.Store.
func (s *Store) Receipt(ctx context.Context, player record.PlayerID, id record.ID) (record.Entry, error) {
	e, mark := record.Entry{ID: id}, record.Millis(0)
	err := s.reader.one(ctx, `SELECT mark, coalesce(revision, 0), previous, body
		FROM pruning LEFT JOIN journal ON id = ? AND player = ?`, []any{id[:], player},
		&mark, &e.Revision, into(e.Previous[:]), &e.Body)
	switch {
	case err != nil:
		return record.Entry{}, err
	case id.Time() < mark:
		return record.Entry{}, record.ErrExpired
	case e.Revision == 0:
		return record.Entry{}, record.ErrNotFound
	}
	return e, nil
}

// Players implements audit.Store.
func (s *Store) Players(ctx context.Context, after record.PlayerID, limit int) ([]record.PlayerID, error) {
	return list(ctx, s.reader, `SELECT player FROM players WHERE player > ? AND`+visible+`ORDER BY player LIMIT ?`,
		[]any{after, limit}, func(p *record.PlayerID) []any { return []any{p} })
}

// CountPlayers implements audit.Store.
func (s *Store) CountPlayers(ctx context.Context) (n int64, err error) {
	err = s.reader.one(ctx, `SELECT count(*) FROM players WHERE`+visible, nil, &n)
	return n, err
}
