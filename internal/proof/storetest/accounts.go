package storetest

import (
	"errors"
	"sync"
	"sync/atomic"

	"example.com/tickless/engine/record"
)

// accountAt has a handle for each number.
func accountAt(handles ...byte) record.Account {
	a := record.Account{Body: append([]byte{0}, handles...)}
	for _, n := range handles {
		a.Handles = append(a.Handles, record.Handle{n})
	}
	return a
}

func changeOf(player record.PlayerID, version int64, handles ...byte) record.AccountChange {
	c := record.AccountChange{Account: accountAt(handles...)}
	c.Player, c.Version = player, version
	return c
}

// holders has 0 for a handle that leads nowhere.
func (s subject) holders(handles ...byte) (players []record.PlayerID) {
	s.Helper()
	for _, n := range handles {
		a, err := s.store.AccountAt(s.Context(), record.Handle{n})
		if !errors.Is(err, record.ErrNotFound) {
			s.ok(err)
		}
		players = append(players, a.Player)
	}
	return players
}

func (s subject) guests() {
	first, second := s.guest(1), s.guest(2)
	s.equal(first != second && first > 0 && second > 0, true)
	s.equal(s.load(first), record.Stored{Head: record.Head{Key: first.Key()}})
	s.equal(must(s.store.Account(s.Context(), first)), record.Account{Player: first, Body: []byte{0, 1}})
	_, err := s.store.AddPlayer(s.Context(), accountAt(3, 1), 0)
	s.is(err, record.ErrTaken)
	s.equal([]any{s.holders(1, 2, 3), must(s.store.CountPlayers(s.Context()))}, []any{[]record.PlayerID{first, second, 0}, int64(2)})
	_, err = s.store.Load(s.Context(), 99)
	s.is(err, record.ErrNotFound)
	_, err = s.store.Account(s.Context(), 99)
	s.is(err, record.ErrNotFound)
}

func (s subject) accountChanges() {
	ctx, player, other, heard := s.Context(), s.guest(1), s.guest(2), s.news(0).Notice
	s.ok(s.store.ChangeAccount(ctx, changeOf(player, 0, 1, 3)))
	ban := changeOf(player, 1, 3, 4, 2)
	ban.Name, ban.Banned, ban.Notify, ban.Audit = "Zoë", true, true, &record.AuditLine{Action: "ban", Player: player}
	s.is(s.store.ChangeAccount(ctx, ban), record.ErrTaken)
	ban.Handles, ban.Version = ban.Handles[:2], 0
	s.is(s.store.ChangeAccount(ctx, ban), record.ErrConflict)
	s.equal(must(s.store.Account(ctx, player)), record.Account{Player: player, Version: 1, Body: []byte{0, 1, 3}})
	s.equal([]any{s.holders(1, 2, 3, 4), len(s.auditLog(0)), len(s.news(heard).Changed)}, []any{[]record.PlayerID{player, other, player, 0}, 0, 0})

	ban.Version = 1
	s.ok(s.store.ChangeAccount(ctx, ban))
	s.equal(must(s.store.AccountAt(ctx, record.Handle{4})), record.Account{Player: player, Version: 2, Name: "Zoë", Banned: true, Body: ban.Body})
	s.equal([]any{s.holders(1, 2, 3), len(s.auditLog(player)), s.news(heard).Changed}, []any{[]record.PlayerID{0, other, player}, 1, []record.Key{player.Key()}})
	s.ok(s.store.ChangeAccount(ctx, changeOf(other, 0, 1)))
}

func (s subject) accountRaces() {
	var forVersion, forHandle atomic.Int64
	var all sync.WaitGroup
	shared := s.guest(100)
	try := func(wins *atomic.Int64, change record.AccountChange, loss error) {
		if err := s.store.ChangeAccount(s.Context(), change); err == nil {
			wins.Add(1)
		} else if !errors.Is(err, loss) {
			s.Errorf("got %v, want %v", err, loss)
		}
	}
	for n := range byte(8) {
		own := s.guest(n)
		all.Go(func() { try(&forVersion, changeOf(shared, 0, 50+n), record.ErrConflict) })
		all.Go(func() { try(&forHandle, changeOf(own, 0, 200), record.ErrTaken) })
	}
	all.Wait()
	s.equal([]int64{forVersion.Load(), forHandle.Load()}, []int64{1, 1})
}
