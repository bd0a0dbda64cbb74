package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// WithoutLook implements account.Upkeep.
func (s *Store) WithoutLook(ctx context.Context, after record.PlayerID, limit int) ([]record.Account, error) {
	return list(ctx, s.db, selectAccount+`AND player > $1 AND name <> ''
		AND NOT EXISTS (SELECT 1 FROM handles WHERE handles.player = accounts.player AND substr(handle, 1, $3) = $4)
		ORDER BY player LIMIT $2`, []any{after, limit, len(record.LookPrefix), []byte(record.LookPrefix)}, accountColumns)
}

// ClaimLooks implements account.Upkeep.
func (s *Store) ClaimLooks(ctx context.Context, accounts []record.Account) error {
	return s.transact(ctx, func(w *script) {
		for _, a := range accounts {
			// The update holds the row, so that no change or erasure comes between it and the claim.
			if w.exec(`UPDATE accounts SET version = version WHERE player = $1 AND version = $2`, a.Player, a.Version) > 0 {
				w.claimLook(a.Player, a.Look)
			}
		}
	})
}

func (s *Store) untouched() string {
	return ` FROM accounts JOIN ` + s.dialect.Heads + ` AS heads USING (player) WHERE version = 0 AND revision = 0 AND import = 0
		AND NOT EXISTS (SELECT 1 FROM grants WHERE grants.player = accounts.player) `
}

// Untouched implements account.Upkeep.
func (s *Store) Untouched(ctx context.Context, after record.PlayerID, limit int) ([]record.Account, error) {
	return list(ctx, s.db, `SELECT player, version, name, banned, body`+s.untouched()+`AND player > $1 ORDER BY player LIMIT $2`,
		[]any{after, limit}, accountColumns)
}

// RemoveUntouched implements account.Upkeep.
func (s *Store) RemoveUntouched(ctx context.Context, players []record.PlayerID) error {
	return s.transact(ctx, func(w *script) {
		for i := 0; i < len(players) && w.err == nil; i++ {
			w.err = w.tx.HoldPlayer(players[i])
			if w.exec(`DELETE FROM accounts WHERE version = 0 AND player = (SELECT player`+s.untouched()+`AND player = $1)`, players[i]) > 0 {
				w.execAll(players[i], `DELETE FROM handles WHERE player = $1`, `DELETE FROM players WHERE player = $1`)
			}
		}
	})
}
