package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// AddNotice takes a time and a player. It is a transaction's last statement,
// since on PostgreSQL it makes other notices wait for the commit.
const AddNotice = `INSERT INTO notices (at, player) VALUES ($1, $2)`

// Amend implements admin.Store.
func (s *Store) Amend(ctx context.Context, a record.Amendment) error {
	return s.transact(ctx, func(w *script) {
		w.err = w.tx.Write(record.Commit{a.Change})
		if g := a.Grant; g != nil {
			w.exec(`INSERT INTO grants VALUES ($1, $2, $3, $4)`, g.Key[:], g.Player, g.Revision, g.Body)
		}
		w.addDeed(a.Deed)
		w.notify(a.Change.Player, a.Change.Newest().ID.Time())
	})
}

func (w *script) notify(player record.PlayerID, at record.Millis) { w.exec(AddNotice, at, player) }

func (w *script) addDeed(d *record.Deed) {
	if d != nil {
		w.exec(`INSERT INTO deeds (at, operator, action, player, detail) VALUES ($1, $2, $3, $4, $5)`, d.At, d.By, d.Action, d.Player, d.Detail)
	}
}

func grantColumns(g *record.Grant) []any {
	return []any{into(g.Key[:]), &g.Player, &g.Revision, &g.Body}
}

// Grant implements admin.Store.
func (s *Store) Grant(ctx context.Context, key record.Digest) (g record.Grant, err error) {
	err = s.db.One(ctx, `SELECT * FROM grants WHERE key = $1`, []any{key[:]}, grantColumns(&g)...)
	return g, err
}

// Grants implements admin.Store.
func (s *Store) Grants(ctx context.Context, player record.PlayerID) ([]record.Grant, error) {
	return list(ctx, s.db, `SELECT * FROM grants WHERE player = $1 ORDER BY revision`, []any{player}, grantColumns)
}

// Erase implements admin.Store.
func (s *Store) Erase(ctx context.Context, revision int64, deed record.Deed) error {
	return s.transact(ctx, func(w *script) {
		w.err = w.tx.HoldPlayer(deed.Player)
		w.must(record.ErrConflict, `DELETE FROM players
			WHERE player = $1 AND (SELECT revision FROM `+s.dialect.Heads+` AS heads WHERE player = $1) = $2`, deed.Player, revision)
		w.execAll(deed.Player, `UPDATE grants SET body = NULL WHERE player = $1`, `UPDATE deeds SET detail = '' WHERE player = $1`)
		s.removeBelongings(w, deed.Player)
		w.addDeed(&deed)
		w.notify(deed.Player, deed.At)
	})
}

func (s *Store) removeBelongings(w *script, player record.PlayerID) {
	w.execAll(player, `DELETE FROM saves WHERE player = $1`,
		`DELETE FROM accounts WHERE player = $1`, `DELETE FROM handles WHERE player = $1`, `DELETE FROM checkpoints WHERE player = $1`,
		`UPDATE scores SET body = NULL WHERE player = $1`, s.dialect.Restamp)
	w.execAll(player, s.dialect.Remove...)
}

// EraseEntries implements admin.Store.
func (s *Store) EraseEntries(ctx context.Context, player record.PlayerID, entries []record.Entry) error {
	return s.transact(ctx, func(w *script) {
		for i := range entries {
			w.exec(`DELETE FROM journal WHERE id = $1 AND player = $2
				AND NOT EXISTS (SELECT 1 FROM players WHERE player = $2)`, entries[i].ID[:], player)
		}
	})
}

// AddDeed implements admin.Store.
func (s *Store) AddDeed(ctx context.Context, deed record.Deed) error {
	return s.transact(ctx, func(w *script) { w.addDeed(&deed) })
}

// Deeds implements admin.Store.
func (s *Store) Deeds(ctx context.Context, player record.PlayerID, before int64, limit int) ([]record.Deed, error) {
	query, args := `SELECT * FROM deeds WHERE number < $1`, []any{before, limit}
	if player != 0 {
		query, args = query+` AND player = $3`, append(args, player)
	}
	return list(ctx, s.db, query+` ORDER BY number DESC LIMIT $2`, args,
		func(d *record.Deed) []any { return []any{&d.Number, &d.At, &d.By, &d.Action, &d.Player, &d.Detail} })
}

// AddKey implements admin.Store.
func (s *Store) AddKey(ctx context.Context, key record.Key) error {
	return s.write(ctx, `INSERT INTO keys VALUES ($1, $2, $3, $4)`, key.Name, key.Scope, key.Hash[:], key.Created)
}

// RemoveKey implements admin.Store.
func (s *Store) RemoveKey(ctx context.Context, name string) error {
	return s.transact(ctx, func(w *script) { w.must(record.ErrNotFound, `DELETE FROM keys WHERE name = $1`, name) })
}

// Keys implements admin.Store.
func (s *Store) Keys(ctx context.Context) ([]record.Key, error) {
	return list(ctx, s.db, `SELECT * FROM keys ORDER BY name`, nil,
		func(k *record.Key) []any { return []any{&k.Name, &k.Scope, into(k.Hash[:]), &k.Created} })
}
