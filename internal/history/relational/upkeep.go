package relational

import (
	"context"

	"example.com/tickless/engine/record"
)

// scanWindow is how many accounts one statement of a search looks at, so that none takes long in a large game.
const scanWindow = 10_000

// search lists the first accounts after a player that a query selects. The query joins accounts and
// players, ends in a condition, and has its own arguments from $4.
func (s *Store) search(ctx context.Context, after record.PlayerID, limit int, query string, args ...any) (found []record.Account, err error) {
	for len(found) < limit {
		var through record.PlayerID
		err = s.db.One(ctx, `SELECT coalesce(max(player), 0) FROM (SELECT player FROM accounts WHERE player > $1 ORDER BY player LIMIT $2) AS ahead`,
			[]any{after, scanWindow}, &through)
		if err != nil || through == 0 {
			return found, err
		}
		more, err := list(ctx, s.db, query+` AND accounts.player > $1 AND accounts.player <= $2
			AND players.player > $1 AND players.player <= $2 ORDER BY player LIMIT $3`,
			append([]any{after, through, limit - len(found)}, args...), accountColumns)
		if err != nil {
			return nil, err
		}
		found, after = append(found, more...), through
	}
	return found, nil
}

// WithoutLook implements account.Upkeep. With NOT EXISTS, PostgreSQL may read all handles for each window.
func (s *Store) WithoutLook(ctx context.Context, after record.PlayerID, limit int) ([]record.Account, error) {
	return s.search(ctx, after, limit, selectAccount+`AND ((SELECT searchable FROM names WHERE names.player = accounts.player) = '' OR name <> ''
		AND (SELECT count(*) FROM handles WHERE handles.player = accounts.player AND substr(handle, 1, $4) = $5) = 0)`,
		len(record.LookPrefix), []byte(record.LookPrefix))
}

// ClaimLooks implements account.Upkeep.
func (s *Store) ClaimLooks(ctx context.Context, accounts []record.Account) error {
	return s.transact(ctx, func(w *script) {
		for _, a := range accounts {
			// The update holds the row, so that no change or erasure comes between it and the claim.
			if w.exec(`UPDATE accounts SET version = version WHERE player = $1 AND version = $2`, a.Player, a.Version) > 0 {
				w.claimLook(a.Player, a.Look)
				w.putName(a)
			}
		}
	})
}

func (s *Store) untouched() string {
	return ` FROM accounts JOIN players USING (player) WHERE version = 0 AND import = 0
		AND (SELECT revision FROM ` + s.dialect.Heads + ` AS heads WHERE key = accounts.player) = 0
		AND NOT EXISTS (SELECT 1 FROM grants WHERE grants.player = accounts.player) `
}

// Untouched implements account.Upkeep.
func (s *Store) Untouched(ctx context.Context, after record.PlayerID, limit int) ([]record.Account, error) {
	return s.search(ctx, after, limit, `SELECT player, version, name, banned, body`+s.untouched())
}

// RemoveUntouched implements account.Upkeep.
func (s *Store) RemoveUntouched(ctx context.Context, players []record.PlayerID) error {
	return s.transact(ctx, func(w *script) {
		for i := 0; i < len(players) && w.err == nil; i++ {
			w.hold(players[i].Key())
			if w.exec(`DELETE FROM accounts WHERE version = 0 AND player = (SELECT player`+s.untouched()+`AND player = $1)`, players[i]) > 0 {
				s.removePlayer(w, players[i])
			}
		}
	})
}
