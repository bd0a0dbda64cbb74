package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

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

// TokenOwner implements account.Store.
func (s *Store) TokenOwner(ctx context.Context, token record.TokenHash) (player record.PlayerID, err error) {
	err = s.reader.one(ctx, `SELECT player FROM tokens WHERE hash = ?`, []any{token[:]}, &player)
	return player, err
}

// Load implements host.Store.
func (s *Store) Load(ctx context.Context, player record.PlayerID) (p record.Player, err error) {
	err = s.reader.one(ctx, `
		SELECT coalesce(playing.revision, players.revision), coalesce(playing.last, players.last),
			coalesce(playing.state, players.state), save,
			coalesce(server, 0), coalesce(renewed, 0), coalesce(until, 0)
		FROM players LEFT JOIN playing USING (player) LEFT JOIN saves USING (player) LEFT JOIN leases USING (server)
		WHERE player = ?`, []any{player},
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

// History implements host.Store.
func (s *Store) History(ctx context.Context, player record.PlayerID, visit func(record.Entry) error) error {
	var e record.Entry
	return s.reader.each(ctx, `
		WITH RECURSIVE chain AS (
			SELECT id, revision, previous, body FROM journal WHERE player = ?1 AND id = coalesce(
				(SELECT last FROM playing WHERE player = ?1), (SELECT last FROM players WHERE player = ?1))
			UNION ALL
			SELECT j.id, j.revision, j.previous, j.body FROM chain
			JOIN journal j ON j.id = chain.previous AND j.player = ?1 AND j.revision < chain.revision)
		SELECT * FROM chain ORDER BY revision`, []any{player},
		[]any{into(e.ID[:]), &e.Revision, into(e.Previous[:]), &e.Body},
		func() error { return visit(e) })
}

// Mark implements host.Store.
func (s *Store) Mark(ctx context.Context) (mark record.Millis, err error) {
	err = s.reader.one(ctx, `SELECT mark FROM pruning`, nil, &mark)
	return mark, err
}

// RaiseMark implements host.Store.
func (s *Store) RaiseMark(ctx context.Context, mark record.Millis) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		return s.writer.exec(ctx, `UPDATE pruning SET mark = max(mark, ?)`, mark)
	})
}
