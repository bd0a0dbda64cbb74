package sqlite

import (
	"context"
	"errors"

	"example.com/tickless/engine/record"
)

// discardAtOnce keeps a transaction short enough for a server not to notice.
const discardAtOnce = 200

// BeginImport implements importer.Store.
func (s *Store) BeginImport(ctx context.Context) (record.ImportID, error) {
	var id int64
	err := s.writer.transact(ctx, func(ctx context.Context) (err error) {
		id, err = s.writer.insert(ctx, `INSERT INTO imports (open) VALUES (1)`)
		return err
	})
	if err != nil {
		return 0, err
	}
	earlier, err := list(ctx, s.reader, `SELECT import FROM imports WHERE import < ?`, []any{id},
		func(id *record.ImportID) []any { return []any{id} })
	for i := 0; i < len(earlier) && err == nil; i++ {
		err = s.DiscardImport(ctx, earlier[i])
	}
	return record.ImportID(id), err
}

// Enrol implements importer.Store.
func (s *Store) Enrol(ctx context.Context, id record.ImportID, newcomers []record.Newcomer, now record.Millis) ([]record.Origin, error) {
	origins := make([]record.Origin, len(newcomers))
	w := s.writer
	err := w.transact(ctx, func(ctx context.Context) error {
		if err := w.fenced(ctx, `UPDATE imports SET open = 1 WHERE import = ? AND open`, int64(id)); err != nil {
			return err
		}
		for i, n := range newcomers {
			player, err := w.enrol(ctx, int64(id), n, now)
			if err != nil {
				return err
			}
			origins[i] = record.Origin{Key: n.Key, Content: n.Content, Player: record.PlayerID(player), Import: id, New: player != 0}
		}
		return nil
	})
	for i := 0; i < len(origins) && err == nil; i++ {
		if !origins[i].New {
			if origins[i], err = s.Origin(ctx, newcomers[i].Key); errors.Is(err, record.ErrNotFound) {
				origins[i], err = record.Origin{}, nil
			}
		}
	}
	return origins, err
}

// enrol returns 0 if the key or a handle is taken.
func (w *writer) enrol(ctx context.Context, id int64, n record.Newcomer, now record.Millis) (player int64, err error) {
	query, args := `INSERT INTO players (created, import) SELECT ?, ? WHERE NOT EXISTS (SELECT 1 FROM origins WHERE key = ?)`, []any{now, id, n.Key[:]}
	for _, handle := range n.Account.Handles {
		query, args = query+` AND NOT EXISTS (SELECT 1 FROM handles WHERE handle = ?)`, append(args, handle[:])
	}
	result, err := w.run(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	if added, err := result.RowsAffected(); err != nil || added == 0 {
		return 0, err
	}
	if player, err = result.LastInsertId(); err == nil {
		err = w.addAccount(ctx, player, n.Account)
	}
	if err != nil {
		return 0, err
	}
	return player, w.exec(ctx, `INSERT INTO origins VALUES (?, ?, ?, ?)`, n.Key[:], n.Content[:], player, id)
}

// Origin implements admin.Store.
func (s *Store) Origin(ctx context.Context, key record.Digest) (record.Origin, error) {
	o := record.Origin{Key: key}
	err := s.reader.one(ctx, `SELECT content, player, import FROM origins WHERE key = ?`, []any{key[:]}, into(o.Content[:]), &o.Player, &o.Import)
	return o, err
}

// FinishImport implements importer.Store.
func (s *Store) FinishImport(ctx context.Context, id record.ImportID, deed record.Deed) error {
	return s.writer.transact(ctx, func(ctx context.Context) error {
		if err := s.writer.fenced(ctx, `DELETE FROM imports WHERE import = ? AND open`, int64(id)); err != nil {
			return err
		}
		return s.writer.writeDeed(ctx, deed)
	})
}

// DiscardImport implements importer.Store.
func (s *Store) DiscardImport(ctx context.Context, id record.ImportID) error {
	if err := s.writer.write(ctx, `UPDATE imports SET open = 0 WHERE import = ?`, int64(id)); err != nil {
		return err
	}
	for {
		players, err := list(ctx, s.reader, `SELECT player FROM imports JOIN origins USING (import) WHERE import = ? LIMIT ?`,
			[]any{id, discardAtOnce}, func(p *int64) []any { return []any{p} })
		if err != nil {
			return err
		}
		if len(players) == 0 {
			return s.writer.write(ctx, `DELETE FROM imports WHERE import = ?`, int64(id))
		}
		if err := s.writer.transact(ctx, func(ctx context.Context) error { return s.writer.discard(ctx, players) }); err != nil {
			return err
		}
	}
}

func (w *writer) discard(ctx context.Context, players []int64) error {
	for _, player := range players {
		err := w.execAll(ctx, player,
			`DELETE FROM journal WHERE player = ?1 AND id = (SELECT last FROM players WHERE player = ?1)`,
			`DELETE FROM origins WHERE player = ?1 AND import = (SELECT import FROM players WHERE player = ?1)`,
			`DELETE FROM players WHERE player = ?`)
		if err == nil {
			err = w.removeBelongings(ctx, player)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
