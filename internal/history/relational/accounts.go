package relational

import (
	"context"
	"errors"

	"example.com/tickless/engine/record"
)

// AddPlayer implements account.Store.
func (s *Store) AddPlayer(ctx context.Context, account record.Account, now record.Millis) (player record.PlayerID, err error) {
	err = s.transact(ctx, func(w *script) {
		s.guardNumbers(w)
		player = record.PlayerID(w.insert("player", `INSERT INTO players (created) VALUES ($1)`, now))
		w.setUpPlayer(player, account)
	})
	return player, err
}

// setUpPlayer gives a new player their state and their account.
func (w *script) setUpPlayer(player record.PlayerID, a record.Account) {
	w.exec(AddState, player.Key())
	w.addHandles(player, a.Handles)
	w.claimLook(player, a.Look)
	w.exec(`INSERT INTO accounts VALUES ($1, 0, $2, $3, $4)`, player, a.Name, a.Banned, a.Body)
	w.addName(player, a.Searchable)
}

func (w *script) addName(player record.PlayerID, searchable string) {
	if searchable != "" {
		w.exec(`INSERT INTO names VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET searchable = $2 WHERE names.searchable <> $2`, player, searchable)
	}
}

func (w *script) putName(a record.Account) {
	if a.Searchable == "" {
		w.exec(`DELETE FROM names WHERE player = $1`, a.Player)
	}
	w.addName(a.Player, a.Searchable)
}

func (w *script) addHandles(player record.PlayerID, handles []record.Handle) {
	for i := 0; i < len(handles) && w.err == nil; i++ {
		w.exec(`INSERT INTO handles VALUES ($1, $2)`, handles[i][:], player)
		if errors.Is(w.err, record.ErrConflict) {
			w.err = record.ErrTaken
		}
	}
}

func (w *script) claimLook(player record.PlayerID, look record.Handle) {
	if look != (record.Handle{}) {
		w.exec(`INSERT INTO handles VALUES ($1, $2) ON CONFLICT DO NOTHING`, look[:], player)
	}
}

func accountColumns(a *record.Account) []any {
	return []any{&a.Player, &a.Version, &a.Name, &a.Banned, &a.Body}
}

const selectAccount = `SELECT player, version, name, banned, body FROM accounts LEFT JOIN players USING (player) WHERE` + visible

func (s *Store) account(ctx context.Context, query string, key any) (a record.Account, err error) {
	err = s.db.One(ctx, query, []any{key}, accountColumns(&a)...)
	return a, err
}

// Account implements account.Store.
func (s *Store) Account(ctx context.Context, player record.PlayerID) (record.Account, error) {
	return s.account(ctx, selectAccount+`AND player = $1`, player)
}

// AccountAt implements account.Store.
func (s *Store) AccountAt(ctx context.Context, handle record.Handle) (record.Account, error) {
	return s.account(ctx, selectAccount+`AND player = (SELECT player FROM handles WHERE handle = $1)`, handle[:])
}

// SearchNames implements account.Store. It reads every name, since no index that both databases have finds a part of one.
func (s *Store) SearchNames(ctx context.Context, part string, before record.PlayerID, limit int) ([]record.Account, error) {
	return list(ctx, s.db, selectAccount+`AND player IN (SELECT player FROM names
		WHERE player < $2 AND `+s.dialect.Position+`(searchable, $1) > 0 AND searchable <> ''
		AND (SELECT import FROM players WHERE players.player = names.player) NOT IN (SELECT import FROM imports) ORDER BY player DESC LIMIT $3) ORDER BY player DESC`,
		[]any{Text(part), before, limit}, accountColumns)
}

// ChangeAccount implements account.Store.
func (s *Store) ChangeAccount(ctx context.Context, c record.AccountChange) error {
	return s.transact(ctx, func(w *script) {
		if c.Notify {
			// Their first scores must not slip in between a ban's restamping and its commit.
			w.hold(c.Player.Key())
		}
		w.must(record.ErrConflict, `UPDATE accounts SET version = `+nextVersion+`, name = $1, banned = $2, body = $3 WHERE player = $4 AND version = $5`,
			c.Name, c.Banned, c.Body, c.Player, c.Version)
		w.exec(`DELETE FROM handles WHERE player = $1`, c.Player)
		w.addHandles(c.Player, c.Handles)
		w.claimLook(c.Player, c.Look)
		w.putName(c.Account)
		w.putRuling(c.Ruling)
		w.addAuditLine(c.Audit)
		if c.Notify {
			w.exec(s.dialect.Restamp, c.Player)
			w.notify(c.Player.Key(), c.At)
		}
	})
}
