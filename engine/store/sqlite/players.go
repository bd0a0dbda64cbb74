package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// visible leaves out the players of an import that has not finished.
const visible = ` import NOT IN (SELECT import FROM imports) `

// AddGuest implements account.Store.
func (s *Store) AddGuest(ctx context.Context, token record.TokenHash, now record.Millis) (record.PlayerID, error) {
	var player int64
	err := s.writer.transact(ctx, func(ctx context.Context) (err error) {
		if player, err = s.writer.insert(ctx, `INSERT INTO players (created) VALUES (?)`, now); err != nil {
			return err
		}
		return s.writer.exec(ctx, `INSERT INTO tokens VALUES (?, ?)`, token[:], player)
	})
	return record.PlayerID(player), err
}

// AddToken implements account.Store.
func (s *Store) AddToken(ctx context.Context, token record.TokenHash, player record.PlayerID) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		return s.writer.found(ctx, `INSERT INTO tokens SELECT ?, player FROM players WHERE player = ?`, token[:], int64(player))
	})
}

// TokenOwner implements account.Store.
func (s *Store) TokenOwner(ctx context.Context, token record.TokenHash) (player record.PlayerID, err error) {
	err = s.reader.one(ctx, `SELECT player FROM tokens JOIN players USING (player) WHERE hash = ? AND`+visible, []any{token[:]}, &player)
	return player, err
}

// Load implements host.Store.
func (s *Store) Load(ctx context.Context, player record.PlayerID) (p record.Player, err error) {
	err = s.reader.one(ctx, `
		SELECT coalesce(playing.revision, players.revision), coalesce(playing.last, players.last),
			coalesce(playing.state, players.state), save,
			coalesce(server, 0), coalesce(renewed, 0), coalesce(until, 0)
		FROM players LEFT JOIN playing USING (player) LEFT JOIN saves USING (player) LEFT JOIN leases USING (server)
		WHERE player = ? AND`+visible, []any{player},
		&p.Revision, into(p.Last[:]), &p.State, &p.Save, &p.Lease.Server, &p.Lease.Renewed, &p.Lease.Until)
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
