package relational

import (
	"context"
	"errors"

	"example.com/tickless/engine/record"
)

// What a restore reads of a later database, and how it writes its draft. Nobody else has the draft open, so no write is fenced.

func each[T any](ctx context.Context, r Reader, query string, columns func(*T) []any, visit func(T) error) error {
	var item T
	return r.Each(ctx, query, nil, columns(&item), func() error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(item)
	})
}

// EachAccount visits them in the order of their players.
func (s *Store) EachAccount(ctx context.Context, visit func(record.Account) error) error {
	return each(ctx, s.db, selectAccount+`ORDER BY player`, accountColumns, visit)
}

// Holder returns the player that a handle leads to, or 0.
func (s *Store) Holder(ctx context.Context, handle record.Handle) (player record.PlayerID, err error) {
	err = s.db.One(ctx, `SELECT coalesce((SELECT player FROM handles WHERE handle = $1), 0)`, []any{handle[:]}, &player)
	return player, err
}

// Incomplete lists the players who have an account without a state or a row in players, or the other way round.
func (s *Store) Incomplete(ctx context.Context) ([]record.PlayerID, error) {
	return list(ctx, s.db, `SELECT player FROM (SELECT player FROM accounts UNION ALL SELECT player FROM players UNION ALL SELECT key FROM states WHERE key <= $1)
		AS parts GROUP BY player HAVING count(*) < 3 ORDER BY player`, []any{record.Players.Last()}, alone[record.PlayerID])
}

// PutAccount stores an account as it is, and makes its player if there is none, who is then erased no more. It takes its handles from whoever has them.
func (s *Store) PutAccount(ctx context.Context, a record.Account, now record.Millis) error {
	return s.transact(ctx, func(w *script) {
		w.exec(`INSERT INTO players (player, created) VALUES ($1, $2) ON CONFLICT DO NOTHING`, a.Player, now)
		w.exec(AddState+` ON CONFLICT DO NOTHING`, a.Player.Key())
		w.exec(`INSERT INTO accounts VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player) DO UPDATE SET version = $2, name = $3, banned = $4, body = $5`,
			a.Player, a.Version, a.Name, a.Banned, a.Body)
		w.execAll(a.Player, `DELETE FROM erasures WHERE player = $1`, `DELETE FROM handles WHERE player = $1`)
		for _, handle := range a.Handles {
			w.exec(`INSERT INTO handles VALUES ($1, $2) ON CONFLICT (handle) DO UPDATE SET player = $2`, handle[:], a.Player)
		}
		w.claimLook(a.Player, a.Look)
		w.putName(a)
	})
}

func erasureColumns(e *record.Erasure) []any {
	return []any{&e.Player, &e.Own, &e.Version, &e.Banned, &e.Credentials}
}

// EachErasure visits them in the order of their players.
func (s *Store) EachErasure(ctx context.Context, visit func(record.Erasure) error) error {
	return each(ctx, s.db, `SELECT * FROM erasures ORDER BY player`, erasureColumns, visit)
}

// Erasure finds a player's, or returns record.ErrNotFound.
func (s *Store) Erasure(ctx context.Context, player record.PlayerID) (e record.Erasure, err error) {
	err = s.db.One(ctx, `SELECT * FROM erasures WHERE player = $1`, []any{player}, erasureColumns(&e)...)
	return e, err
}

// PutErasure stores one, and removes all of its player but their entries.
func (s *Store) PutErasure(ctx context.Context, e record.Erasure, lastReport []byte) error {
	return s.transact(ctx, func(w *script) {
		s.removePlayer(w, e.Player)
		w.putLastReport(e.Player, lastReport)
		if e.Own {
			w.blank(e.Player)
		}
		w.putErasure(e)
	})
}

// StartAnew takes a thing back to before its first entry, but for the entries themselves.
// Only a player exists there, and is then owed all their grants.
func (s *Store) StartAnew(ctx context.Context, key record.Key) error {
	return s.transact(ctx, func(w *script) {
		s.removeState(w, key)
		w.exec(`DELETE FROM side_rows WHERE key = $1`, key)
		if player := key.Player(); player != 0 {
			w.exec(AddState, key)
			w.exec(`UPDATE grants SET owed = TRUE WHERE player = $1 AND body IS NOT NULL`, player)
		}
	})
}

// DropStrayEntries removes those of players who are gone, or have been started anew.
func (s *Store) DropStrayEntries(ctx context.Context) error {
	return s.write(ctx, `DELETE FROM journal WHERE key NOT IN (SELECT key FROM `+s.dialect.Heads+` AS heads WHERE revision > 0)`)
}

// EachGrant visits all receipts, by player and then oldest first.
func (s *Store) EachGrant(ctx context.Context, visit func(record.Grant) error) error {
	return each(ctx, s.db, `SELECT * FROM grants ORDER BY player, revision`, grantColumns, visit)
}

// PutGrant stores a receipt as it is.
func (s *Store) PutGrant(ctx context.Context, g record.Grant) error {
	return s.write(ctx, `INSERT INTO grants VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (key) DO UPDATE SET player = $2, revision = $3, body = $4, content = $5, worth = $6, owed = $7`,
		g.Key[:], g.Player, g.Revision, g.Body, g.Content[:], g.Worth, g.Owed)
}

// DropCheckpoint makes room for one at any revision.
func (s *Store) DropCheckpoint(ctx context.Context, player record.PlayerID) error {
	return s.write(ctx, `DELETE FROM checkpoints WHERE key = $1`, player.Key())
}

// EachOrigin visits those of the imports that have finished.
func (s *Store) EachOrigin(ctx context.Context, visit func(record.Origin) error) error {
	return each(ctx, s.db, `SELECT key, content, player FROM origins WHERE`+visible+`ORDER BY player`,
		func(o *record.Origin) []any { return []any{into(o.Key[:]), into(o.Content[:]), &o.Player} }, visit)
}

// PutOrigin stores one as of no import.
func (s *Store) PutOrigin(ctx context.Context, o record.Origin) error {
	return s.write(ctx, `INSERT INTO origins VALUES ($1, $2, $3, 0) ON CONFLICT (key) DO UPDATE SET content = $2, player = $3, import = 0`,
		o.Key[:], o.Content[:], o.Player)
}

// DiscardImports removes the players of every import that has not finished.
func (s *Store) DiscardImports(ctx context.Context) error {
	unfinished, err := list(ctx, s.db, `SELECT import FROM imports`, nil, alone[record.ImportID])
	for _, id := range unfinished {
		err = errors.Join(err, s.DiscardImport(ctx, id))
	}
	return err
}

// EachAuditLine visits them all, oldest first.
func (s *Store) EachAuditLine(ctx context.Context, visit func(record.AuditLine) error) error {
	return each(ctx, s.db, `SELECT * FROM deeds ORDER BY number`, auditColumns, visit)
}

// Registries lists the hashes of all that are kept, whether or not an era names them.
func (s *Store) Registries(ctx context.Context) ([]record.Digest, error) {
	return list(ctx, s.db, `SELECT hash FROM registries ORDER BY hash`, nil, func(hash *record.Digest) []any { return []any{into(hash[:])} })
}

// PutRegistry keeps one without starting an era.
func (s *Store) PutRegistry(ctx context.Context, hash record.Digest, registry []byte) error {
	return s.write(ctx, `INSERT INTO registries VALUES ($1, $2) ON CONFLICT (hash) DO UPDATE SET registry = $2`, hash[:], registry)
}
