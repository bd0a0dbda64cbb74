package relational

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/record"
)

// discardAtOnce keeps a transaction short enough for a server not to notice.
const discardAtOnce = 200

// BeginImport implements importer.Store.
func (s *Store) BeginImport(ctx context.Context) (id record.ImportID, err error) {
	err = s.transact(ctx, func(w *script) { id = record.ImportID(w.insert("import", `INSERT INTO imports (open) VALUES (TRUE)`)) })
	if err != nil {
		return 0, err
	}
	earlier, err := list(ctx, s.db, `SELECT import FROM imports WHERE import < $1`, []any{id}, alone[record.ImportID])
	for i := 0; i < len(earlier) && err == nil; i++ {
		err = s.DiscardImport(ctx, earlier[i])
	}
	return id, err
}

// Enrol implements importer.Store.
func (s *Store) Enrol(ctx context.Context, id record.ImportID, newcomers []record.Newcomer, now record.Millis) ([]record.Origin, error) {
	origins := make([]record.Origin, len(newcomers))
	err := s.transact(ctx, func(w *script) {
		w.must(record.ErrConflict, `UPDATE imports SET open = TRUE WHERE import = $1 AND open`, id)
		s.guardNumbers(w)
		for i, n := range newcomers {
			player := w.enrol(id, n, now)
			origins[i] = record.Origin{Key: n.Key, Content: n.Content, Player: player, Import: id, New: player != 0}
		}
	})
	for i := 0; i < len(origins) && err == nil; i++ {
		if !origins[i].New {
			origins[i], err = s.Origin(ctx, newcomers[i].Key)
			if errors.Is(err, record.ErrNotFound) {
				origins[i], err = record.Origin{}, nil
			}
		}
	}
	return origins, err
}

// enrol returns 0 if the key or a handle is taken.
func (w *script) enrol(id record.ImportID, n record.Newcomer, now record.Millis) record.PlayerID {
	query := `INSERT INTO players (created, import) SELECT $1, $2 WHERE NOT EXISTS (SELECT 1 FROM origins WHERE key = $3)`
	args := []any{now, id, n.Key[:]}
	for _, handle := range n.Account.Handles {
		args = append(args, handle[:])
		query += fmt.Sprintf(` AND NOT EXISTS (SELECT 1 FROM handles WHERE handle = $%d)`, len(args))
	}
	player := record.PlayerID(w.insert("player", query, args...))
	if player != 0 {
		w.setUpPlayer(player, n.Account)
		w.exec(`INSERT INTO origins VALUES ($1, $2, $3, $4)`, n.Key[:], n.Content[:], player, id)
	}
	return player
}

// Origin implements admin.Store.
func (s *Store) Origin(ctx context.Context, key record.Digest) (record.Origin, error) {
	o := record.Origin{Key: key}
	err := s.db.One(ctx, `SELECT content, player, import FROM origins WHERE key = $1`, []any{key[:]}, into(o.Content[:]), &o.Player, &o.Import)
	return o, err
}

// Arrivals implements ranking.Store. An import begins by discarding the unfinished ones, so none below the oldest of those is hidden.
func (s *Store) Arrivals(ctx context.Context, after record.Arrival, limit int) ([]record.Arrival, error) {
	return list(ctx, s.db, `SELECT import, player, EXISTS (SELECT 1 FROM players WHERE players.player = origins.player)
			AND NOT EXISTS (SELECT 1 FROM side_rows WHERE side_rows.key = origins.player AND topic + 0 = $4)
		FROM origins WHERE (import, player) > ($1, $2) AND import < (SELECT coalesce(min(import), 9223372036854775807) FROM imports)
		ORDER BY import, player LIMIT $3`, []any{after.Import, after.Player, limit, record.Scores},
		func(a *record.Arrival) []any { return []any{&a.Import, &a.Player, &a.Unscored} })
}

// FinishImport implements importer.Store.
func (s *Store) FinishImport(ctx context.Context, id record.ImportID, line record.AuditLine) error {
	return s.transact(ctx, func(w *script) {
		w.must(record.ErrConflict, `DELETE FROM imports WHERE import = $1 AND open`, id)
		w.addAuditLine(&line)
	})
}

// DiscardImport implements importer.Store.
func (s *Store) DiscardImport(ctx context.Context, id record.ImportID) error {
	err := s.write(ctx, `UPDATE imports SET open = FALSE WHERE import = $1`, id)
	for err == nil {
		var players []record.PlayerID
		players, err = list(ctx, s.db, `SELECT player FROM imports JOIN origins USING (import) WHERE import = $1 LIMIT $2`,
			[]any{id, discardAtOnce}, alone[record.PlayerID])
		if err != nil {
			return err
		}
		if len(players) == 0 {
			return s.write(ctx, `DELETE FROM imports WHERE import = $1`, id)
		}
		err = s.transact(ctx, func(w *script) { s.discard(w, id, players) })
	}
	return err
}

func (s *Store) discard(w *script, id record.ImportID, players []record.PlayerID) {
	for _, player := range players {
		w.exec(`DELETE FROM origins WHERE player = $1 AND import = $2`, player, id)
		w.exec(`DELETE FROM journal WHERE key = $1 AND id = (SELECT last FROM states WHERE key = $1)`, player.Key())
		s.removePlayer(w, player)
	}
}
