package storetest

import (
	"sync"

	"example.com/tickless/engine/record"
)

func playersOf(accounts []record.Account, err error) (players []record.PlayerID) {
	for _, a := range must(accounts, err) {
		players = append(players, a.Player)
	}
	return players
}

func (s subject) looks() {
	ctx, look := s.Context(), record.LookOf(record.Digest{})
	add := func(token byte, look record.Handle) record.PlayerID {
		a := accountAt(token)
		a.Name, a.Look = "Ann", look
		return must(s.store.AddPlayer(ctx, a, 0))
	}
	holder := func() record.PlayerID { return must(s.store.AccountAt(ctx, look)).Player }
	first, twin, _, old := add(1, look), add(2, look), s.guest(3), add(4, record.Handle{})
	s.equal([]any{holder(), playersOf(s.store.WithoutLook(ctx, 0, 9))}, []any{first, []record.PlayerID{twin, old}})
	s.equal([]any{playersOf(s.store.WithoutLook(ctx, 0, 1)), playersOf(s.store.WithoutLook(ctx, twin, 9))}, []any{[]record.PlayerID{twin}, []record.PlayerID{old}})

	change := changeOf(twin, 0, 2)
	change.Name, change.Look = "Ann", look
	s.ok(s.store.ChangeAccount(ctx, change))
	s.ok(s.store.ClaimLooks(ctx, []record.Account{{Player: old, Look: look}}))
	s.equal(holder(), first)
	s.ok(s.store.Erase(ctx, record.Erasing{Erasure: record.Erasure{Player: first}, Audit: record.AuditLine{Player: first}}))
	s.ok(s.store.ClaimLooks(ctx, []record.Account{{Player: first, Look: look}, {Player: twin, Version: 0, Look: look}, {Player: old, Look: look}}))
	s.equal([]any{holder(), playersOf(s.store.WithoutLook(ctx, 0, 9))}, []any{old, []record.PlayerID{twin}})
}

func (s subject) untouchedPlayers() {
	ctx := s.Context()
	unused, playing, changed, late := s.guest(1), s.guest(2), s.guest(3), s.guest(4)
	s.stores(s.change(playing, 1))
	s.ok(s.store.ChangeAccount(ctx, changeOf(changed, 0, 3)))
	s.equal([]any{playersOf(s.store.Untouched(ctx, 0, 9)), playersOf(s.store.Untouched(ctx, unused, 9))},
		[]any{[]record.PlayerID{unused, late}, []record.PlayerID{late}})
	s.stores(s.change(late, 1))
	s.ok(s.store.RemoveUntouched(ctx, []record.PlayerID{unused, playing, changed, late}))
	s.equal([]any{s.holders(1, 2, 3, 4), must(s.store.CountPlayers(ctx))}, []any{[]record.PlayerID{0, playing, changed, late}, int64(3)})

	// A first commit that races the removal is either refused or kept.
	for n := range byte(20) {
		racer := s.guest(10 + n)
		first := s.change(racer, 1)
		var removal sync.WaitGroup
		var err error
		removal.Go(func() { err = s.store.RemoveUntouched(ctx, []record.PlayerID{racer}) })
		refused := len(s.commit(record.Commit{first})) > 0
		removal.Wait()
		s.equal([]any{err, s.holders(10 + n)[0] == 0}, []any{nil, refused})
	}
}

func (s subject) arrivals() {
	ctx := s.Context()
	enrol := func(tokens ...byte) (id record.ImportID, all []record.Arrival) {
		id = must(s.store.BeginImport(ctx))
		for _, token := range tokens {
			origins := must(s.store.Enrol(ctx, id, []record.Newcomer{{Key: record.Digest{token}, Account: accountAt(token)}}, 0))
			all = append(all, record.Arrival{Import: id, Player: origins[0].Player, Unscored: true})
		}
		return id, all
	}
	id, all := enrol(1, 2, 3)
	s.equal(len(must(s.store.Arrivals(ctx, record.Arrival{}, 9))), 0)
	s.ok(s.store.FinishImport(ctx, id, record.AuditLine{}))
	enrol(4)
	s.ok(s.store.Post(ctx, []record.Posting{posting(all[0].Player, 0, "1")}))
	s.ok(s.store.Erase(ctx, record.Erasing{Erasure: record.Erasure{Player: all[1].Player}, Audit: record.AuditLine{Player: all[1].Player}}))
	all[0].Unscored, all[1].Unscored = false, false
	s.equal([]any{must(s.store.Arrivals(ctx, record.Arrival{}, 9)), must(s.store.Arrivals(ctx, all[0], 1))}, []any{all, all[1:2]})
}
