package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// AddNotice takes a time and a key. It is a transaction's last statement,
// since on PostgreSQL it makes other notices wait for the commit.
const AddNotice = `INSERT INTO notices (at, key) VALUES ($1, $2)`

// Amend implements admin.Store.
func (s *Store) Amend(ctx context.Context, a record.Amendment) error {
	return s.transact(ctx, func(w *script) {
		w.err = w.tx.Write(record.Commit{a.Change})
		if g := a.Grant; g != nil && g.Owed {
			w.must(record.ErrConflict, `UPDATE grants SET owed = FALSE, revision = $2, content = $3, worth = $4 WHERE key = $1 AND owed`,
				g.Key[:], g.Revision, g.Content[:], g.Worth)
		} else if g != nil {
			w.exec(`INSERT INTO grants (key, player, revision, body) VALUES ($1, $2, $3, $4)`, g.Key[:], g.Player, g.Revision, g.Body)
		}
		w.addAuditLine(a.Audit)
		w.notify(a.Change.Key, a.Change.Newest().ID.Time())
	})
}

func (w *script) notify(key record.Key, at record.Millis) { w.exec(AddNotice, at, key) }

func (w *script) addAuditLine(d *record.AuditLine) {
	if d != nil {
		w.exec(`INSERT INTO deeds (at, operator, action, player, detail) VALUES ($1, $2, $3, $4, $5)`, d.At, d.By, d.Action, d.Player, d.Detail)
	}
}

func grantColumns(g *record.Grant) []any {
	return []any{into(g.Key[:]), &g.Player, &g.Revision, &g.Body, into(g.Content[:]), &g.Worth, &g.Owed}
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

// OwedGrants implements admin.Store.
func (s *Store) OwedGrants(ctx context.Context) ([]record.Grant, error) {
	return list(ctx, s.db, `SELECT * FROM grants WHERE owed ORDER BY player, revision`, nil, grantColumns)
}

// Erase implements admin.Store.
func (s *Store) Erase(ctx context.Context, e record.Erasing) error {
	return s.transact(ctx, func(w *script) {
		w.hold(e.Player.Key())
		w.must(record.ErrConflict, `DELETE FROM states
			WHERE key = $1 AND (SELECT revision FROM `+s.dialect.Heads+` AS heads WHERE key = $1) = $2`, e.Player.Key(), e.Revision)
		w.exec(`DELETE FROM accounts WHERE player = $1 AND version = $2`, e.Player, e.AccountVersion)
		if w.exec(`DELETE FROM accounts WHERE player = $1`, e.Player) > 0 {
			w.err = record.ErrConflict
		}
		w.blank(e.Player)
		for _, g := range e.Grants {
			w.exec(`UPDATE grants SET body = $2, worth = $3 WHERE key = $1`, g.Key[:], g.Body, g.Worth)
		}
		s.removePlayer(w, e.Player)
		w.putLastReport(e.Player, e.Report)
		w.putErasure(e.Erasure)
		w.addAuditLine(&e.Audit)
		w.notify(e.Player.Key(), e.Audit.At)
	})
}

// blank takes what tells of a player out of the rows that outlive them.
func (w *script) blank(player record.PlayerID) {
	w.execAll(player, `UPDATE grants SET body = NULL, worth = NULL, owed = FALSE WHERE player = $1`, `UPDATE deeds SET detail = '' WHERE player = $1`)
}

func (w *script) putErasure(e record.Erasure) {
	w.exec(`INSERT INTO erasures VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player) DO UPDATE SET own = $2, version = $3, banned = $4, credentials = $5`,
		e.Player, e.Own, e.Version, e.Banned, e.Credentials)
}

// removePlayer leaves their entries and reports, and their other side rows without a body, so that servers hear of it.
func (s *Store) removePlayer(w *script, player record.PlayerID) {
	s.removeState(w, player.Key())
	w.execAll(player, `DELETE FROM players WHERE player = $1`, `DELETE FROM accounts WHERE player = $1`, `DELETE FROM handles WHERE player = $1`,
		`DELETE FROM names WHERE player = $1`)
	w.exec(`UPDATE side_rows SET body = NULL WHERE key = $1 AND topic <> $2`, player.Key(), record.Reports)
	w.exec(s.dialect.Restamp, player.Key())
}

// EraseEntries implements admin.Store.
func (s *Store) EraseEntries(ctx context.Context, player record.PlayerID, entries []record.Entry) error {
	return s.transact(ctx, func(w *script) {
		for i := range entries {
			w.exec(`DELETE FROM journal WHERE id = $1 AND key = $2
				AND NOT EXISTS (SELECT 1 FROM states WHERE key = $2)`, entries[i].ID[:], player.Key())
		}
	})
}

// AddAuditLine implements admin.Store.
func (s *Store) AddAuditLine(ctx context.Context, line record.AuditLine) error {
	return s.transact(ctx, func(w *script) { w.addAuditLine(&line) })
}

// AuditLog implements admin.Store.
func (s *Store) AuditLog(ctx context.Context, player record.PlayerID, before int64, limit int) ([]record.AuditLine, error) {
	query, args := `SELECT * FROM deeds WHERE number < $1`, []any{before, limit}
	if player != 0 {
		query, args = query+` AND player = $3`, append(args, player)
	}
	return list(ctx, s.db, query+` ORDER BY number DESC LIMIT $2`, args, auditColumns)
}

func auditColumns(d *record.AuditLine) []any {
	return []any{&d.Number, &d.At, &d.By, &d.Action, &d.Player, &d.Detail}
}

// AddKey implements admin.Store.
func (s *Store) AddKey(ctx context.Context, key record.AdminKey) error {
	return s.write(ctx, `INSERT INTO keys VALUES ($1, $2, $3, $4)`, key.Name, key.Scope, key.Hash[:], key.Created)
}

// RemoveKey implements admin.Store.
func (s *Store) RemoveKey(ctx context.Context, name string) error {
	return s.transact(ctx, func(w *script) { w.must(record.ErrNotFound, `DELETE FROM keys WHERE name = $1`, name) })
}

// Keys implements admin.Store.
func (s *Store) Keys(ctx context.Context) ([]record.AdminKey, error) {
	return list(ctx, s.db, `SELECT * FROM keys ORDER BY name`, nil,
		func(k *record.AdminKey) []any { return []any{&k.Name, &k.Scope, into(k.Hash[:]), &k.Created} })
}
