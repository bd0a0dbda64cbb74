package sqlite

import (
	"context"

	"example.com/tickless/engine/record"
)

// Amend implements admin.Store.
func (s *Store) Amend(ctx context.Context, a record.Amendment) error {
	w := s.writer
	return w.transact(ctx, func(ctx context.Context) error {
		if err := w.writeAll(ctx, []record.Commit{{a.Change}}); err != nil {
			return err
		}
		if g := a.Grant; g != nil {
			if err := w.exec(ctx, `INSERT INTO grants VALUES (?, ?, ?, ?)`, g.Key[:], int64(g.Player), g.Revision, g.Body); err != nil {
				return err
			}
		}
		if a.Deed != nil {
			if err := w.writeDeed(ctx, *a.Deed); err != nil {
				return err
			}
		}
		return w.notify(ctx, a.Change.Player, a.Change.Newest().ID.Time())
	})
}

func (w *writer) notify(ctx context.Context, player record.PlayerID, at record.Millis) error {
	return w.exec(ctx, `INSERT INTO notices (at, player) VALUES (?, ?)`, at, int64(player))
}

func (w *writer) writeDeed(ctx context.Context, d record.Deed) error {
	return w.exec(ctx, `INSERT INTO deeds VALUES (NULL, ?, ?, ?, ?, ?)`, d.At, d.By, d.Action, int64(d.Player), d.Detail)
}

func grantColumns(g *record.Grant) []any {
	return []any{into(g.Key[:]), &g.Player, &g.Revision, &g.Body}
}

// Grant implements admin.Store.
func (s *Store) Grant(ctx context.Context, key record.Digest) (g record.Grant, err error) {
	err = s.reader.one(ctx, `SELECT * FROM grants WHERE key = ?`, []any{key[:]}, grantColumns(&g)...)
	return g, err
}

// Grants implements admin.Store.
func (s *Store) Grants(ctx context.Context, player record.PlayerID) ([]record.Grant, error) {
	return list(ctx, s.reader, `SELECT * FROM grants WHERE player = ? ORDER BY revision`, []any{player}, grantColumns)
}

// Erase implements admin.Store.
func (s *Store) Erase(ctx context.Context, revision int64, deed record.Deed) error {
	w, player := s.writer, int64(deed.Player)
	return w.transact(ctx, func(ctx context.Context) error {
		err := w.fenced(ctx, `DELETE FROM players WHERE player = ?1
			AND coalesce((SELECT revision FROM playing WHERE player = ?1), revision) = ?2`, player, revision)
		if err != nil {
			return err
		}
		err = w.execAll(ctx, player, `UPDATE grants SET body = NULL WHERE player = ?`, `UPDATE deeds SET detail = '' WHERE player = ?`)
		if err != nil {
			return err
		}
		if err := w.removeBelongings(ctx, player); err != nil {
			return err
		}
		if err := w.writeDeed(ctx, deed); err != nil {
			return err
		}
		return w.notify(ctx, deed.Player, deed.At)
	})
}

func (w *writer) removeBelongings(ctx context.Context, player int64) error {
	return w.execAll(ctx, player, `DELETE FROM playing WHERE player = ?`, `DELETE FROM saves WHERE player = ?`,
		`DELETE FROM accounts WHERE player = ?`, `DELETE FROM handles WHERE player = ?`, `DELETE FROM checkpoints WHERE player = ?`,
		`UPDATE scores SET body = NULL WHERE player = ?`, restamp)
}

// EraseEntries implements admin.Store.
func (s *Store) EraseEntries(ctx context.Context, player record.PlayerID, entries []record.Entry) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		for i := range entries {
			err := s.writer.exec(ctx, `DELETE FROM journal WHERE id = ?1 AND player = ?2
				AND NOT EXISTS (SELECT 1 FROM players WHERE player = ?2)`, entries[i].ID[:], int64(player))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// AddDeed implements admin.Store.
func (s *Store) AddDeed(ctx context.Context, deed record.Deed) error {
	return s.writer.transact(ctx, func(ctx context.Context) error { return s.writer.writeDeed(ctx, deed) })
}

// Deeds implements admin.Store.
func (s *Store) Deeds(ctx context.Context, player record.PlayerID, before int64, limit int) ([]record.Deed, error) {
	query := `SELECT * FROM deeds WHERE number < ?2 AND player = ?1 ORDER BY number DESC LIMIT ?3`
	if player == 0 {
		query = `SELECT * FROM deeds WHERE number < ?2 ORDER BY number DESC LIMIT ?3`
	}
	return list(ctx, s.reader, query, []any{player, before, limit},
		func(d *record.Deed) []any { return []any{&d.Number, &d.At, &d.By, &d.Action, &d.Player, &d.Detail} })
}

// AddKey implements admin.Store.
func (s *Store) AddKey(ctx context.Context, key record.Key) error {
	return s.writer.write(ctx, `INSERT INTO keys VALUES (?, ?, ?, ?)`, key.Name, key.Scope, key.Hash[:], key.Created)
}

// RemoveKey implements admin.Store.
func (s *Store) RemoveKey(ctx context.Context, name string) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		return s.writer.found(ctx, `DELETE FROM keys WHERE name = ?`, name)
	})
}

// Keys implements admin.Store.
func (s *Store) Keys(ctx context.Context) ([]record.Key, error) {
	return list(ctx, s.reader, `SELECT * FROM keys ORDER BY name`, nil,
		func(k *record.Key) []any { return []any{&k.Name, &k.Scope, into(k.Hash[:]), &k.Created} })
}
