package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// Lobby implements host.Store.
func (s *Store) Lobby(ctx context.Context) ([]record.Listing, error) {
	return list(ctx, s.db, `SELECT player, revision, body, server, renewed, until
		FROM lobby JOIN `+s.dialect.Heads+` AS heads USING (player) JOIN leases USING (server) ORDER BY player`, nil,
		func(l *record.Listing) []any {
			return []any{&l.Key, &l.Revision, &l.Body, &l.Keeper.Server, &l.Keeper.Renewed, &l.Keeper.Until}
		})
}

// RemoveTable implements audit.Store.
func (s *Store) RemoveTable(ctx context.Context, table record.TableID) error {
	return s.transact(ctx, func(w *script) {
		if w.exec(`DELETE FROM players WHERE player = $1 AND player NOT IN (SELECT player FROM lobby)`, table.Key()) > 0 {
			w.exec(`DELETE FROM checkpoints WHERE player = $1`, table.Key())
		}
	})
}
