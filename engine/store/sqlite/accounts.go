package sqlite

import (
	"context"
	"errors"

	"example.com/tickless/engine/record"
)

// AddPlayer implements account.Store.
func (s *Store) AddPlayer(ctx context.Context, account record.Account, now record.Millis) (record.PlayerID, error) {
	var player int64
	err := s.writer.transact(ctx, func(ctx context.Context) (err error) {
		if player, err = s.writer.insert(ctx, `INSERT INTO players (created) VALUES (?)`, now); err != nil {
			return err
		}
		return s.writer.addAccount(ctx, player, account)
	})
	return record.PlayerID(player), err
}

func (w *writer) addAccount(ctx context.Context, player int64, a record.Account) error {
	if err := w.addHandles(ctx, player, a.Handles); err != nil {
		return err
	}
	return w.exec(ctx, `INSERT INTO accounts VALUES (?, 0, ?, ?, ?)`, player, a.Name, a.Banned, a.Body)
}

func (w *writer) addHandles(ctx context.Context, player int64, handles []record.Handle) error {
	for _, handle := range handles {
		if err := w.exec(ctx, `INSERT INTO handles VALUES (?, ?)`, handle[:], player); errors.Is(err, record.ErrConflict) {
			return record.ErrTaken
		} else if err != nil {
			return err
		}
	}
	return nil
}

const selectAccount = `SELECT player, version, name, banned, body FROM accounts JOIN players USING (player) WHERE` + visible

func (s *Store) account(ctx context.Context, query string, key any) (a record.Account, err error) {
	err = s.reader.one(ctx, query, []any{key}, &a.Player, &a.Version, &a.Name, &a.Banned, &a.Body)
	return a, err
}

// Account implements account.Store.
func (s *Store) Account(ctx context.Context, player record.PlayerID) (record.Account, error) {
	return s.account(ctx, selectAccount+`AND player = ?`, player)
}

// AccountAt implements account.Store.
func (s *Store) AccountAt(ctx context.Context, handle record.Handle) (record.Account, error) {
	return s.account(ctx, selectAccount+`AND player = (SELECT player FROM handles WHERE handle = ?)`, handle[:])
}

// ChangeAccount implements account.Store.
func (s *Store) ChangeAccount(ctx context.Context, c record.AccountChange) error {
	w, player := s.writer, int64(c.Player)
	return w.transact(ctx, func(ctx context.Context) error {
		err := w.fenced(ctx, `UPDATE accounts SET version = version + 1, name = ?, banned = ?, body = ? WHERE player = ? AND version = ?`,
			c.Name, c.Banned, c.Body, player, c.Version)
		if err == nil {
			err = w.exec(ctx, `DELETE FROM handles WHERE player = ?`, player)
		}
		if err == nil {
			err = w.addHandles(ctx, player, c.Handles)
		}
		if err == nil && c.Deed != nil {
			err = w.writeDeed(ctx, *c.Deed)
		}
		if err == nil && c.Notify {
			err = w.exec(ctx, restamp, player)
		}
		if err == nil && c.Notify {
			err = w.notify(ctx, c.Player, c.At)
		}
		return err
	})
}
