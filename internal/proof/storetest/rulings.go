package storetest

import (
	"errors"
	"sync"

	"example.com/tickless/engine/record"
)

func (s subject) rulings() {
	ctx, player := s.Context(), s.guest(1)
	name := record.Ruling{Kind: record.Reservation, Subject: "ann", Body: []byte("a")}
	s.ok(s.store.ChangeRuling(ctx, record.RulingChange{Ruling: name, Audit: &record.AuditLine{Action: "first"}}))
	for _, was := range []string{"", "other"} {
		s.is(s.store.ChangeRuling(ctx, record.RulingChange{Ruling: name, Was: []byte(was), Audit: &record.AuditLine{}}), record.ErrConflict)
	}
	s.equal([]any{must(s.store.Rulings(ctx, record.Reservation)), len(must(s.store.AuditLog(ctx, 0, 9, 9)))}, []any{[]record.Ruling{name}, 1})

	end := record.Ruling{Kind: record.BanEnd, Subject: "1", Player: player, Due: 20, Body: []byte("b")}
	plan := record.Ruling{Kind: record.PlannedPush, Subject: "1", Due: 10, Body: []byte("c")}
	ban := changeOf(player, 0, 1)
	ban.Ruling = &end
	s.ok(errors.Join(s.store.ChangeAccount(ctx, ban), s.store.ChangeRuling(ctx, record.RulingChange{Ruling: plan})))
	s.equal([]any{len(must(s.store.DueRulings(ctx, 9))), must(s.store.DueRulings(ctx, 20))}, []any{0, []record.Ruling{plan, end}})
	s.ok(s.store.Erase(ctx, record.Erasing{AccountVersion: 1, Erasure: record.Erasure{Player: player}}))
	s.equal([]any{must(s.store.DueRulings(ctx, 20)), must(s.store.Ruling(ctx, record.BanEnd, "1"))}, []any{[]record.Ruling{plan}, end})

	s.ok(s.store.ChangeRuling(ctx, record.RulingChange{Ruling: record.Ruling{Kind: name.Kind, Subject: "ann"}, Was: name.Body}))
	_, err := s.store.Ruling(ctx, name.Kind, "ann")
	s.is(err, record.ErrNotFound)
}

// plannedEras races two servers, which have seen different numbers of eras, and an operator who cancels.
func (s subject) plannedEras() {
	ctx := s.Context()
	for range 10 {
		plan := record.Ruling{Kind: record.PlannedPush, Subject: "noon", Due: 1, Body: []byte("a")}
		s.ok(s.store.ChangeRuling(ctx, record.RulingChange{Ruling: plan}))
		removal := record.RulingChange{Ruling: record.Ruling{Kind: plan.Kind, Subject: plan.Subject}, Was: plan.Body}
		before := len(must(s.store.Eras(ctx, 0)))
		var racers sync.WaitGroup
		var errs [3]error
		for i := range 2 {
			racers.Go(func() { errs[i] = s.store.AddPlannedEra(ctx, record.Era{Number: before + 1}, []byte("game"), removal) })
		}
		racers.Go(func() { errs[2] = s.store.ChangeRuling(ctx, removal) })
		racers.Wait()
		s.is(s.store.AddPlannedEra(ctx, record.Era{Number: before + 2}, []byte("game"), removal), record.ErrConflict)
		winners := 0
		for _, err := range errs {
			if !errors.Is(err, record.ErrConflict) {
				s.ok(err)
				winners++
			}
		}
		s.equal([]any{winners, len(must(s.store.Eras(ctx, before))) == 0}, []any{1, errs[2] == nil})
	}
}

func (s subject) search() {
	ctx := s.Context()
	for i, name := range []string{"anna", "", "hannah\nbo", "100%", "zoë"} {
		a := accountAt(byte(i + 1))
		a.Searchable = name
		must(s.store.AddPlayer(ctx, a, 0))
	}
	finds := func(part string, before record.PlayerID, limit int, want ...record.PlayerID) {
		s.Helper()
		s.equal(playersOf(s.store.SearchNames(ctx, part, before, limit)), want)
	}
	// The players of an unfinished import are the newest, and must not take the place of any that can be seen.
	hidden := record.Newcomer{Key: record.Digest{1}, Account: accountAt(9)}
	hidden.Account.Searchable = "annie"
	must(s.store.Enrol(ctx, must(s.store.BeginImport(ctx)), []record.Newcomer{hidden}, 0))
	finds("ann", record.NoPlayerAbove, 1, 3)
	finds("ann", record.NoPlayerAbove, 9, 3, 1)
	finds("", 5, 2, 4, 3)
	finds("", 3, 2, 1)
	finds("%", 9, 9, 4)
	finds("ë", 9, 9, 5)
	finds("a_", 9, 9)
	finds("\x00", 9, 9)

	renamed := changeOf(1, 0, 1)
	renamed.Searchable = "bob"
	s.ok(s.store.ChangeAccount(ctx, renamed))
	finds("bo", 9, 9, 3, 1)
	s.ok(s.store.Erase(ctx, record.Erasing{Erasure: record.Erasure{Player: 3}}))
	finds("ann", 9, 9)
	finds("bo", 9, 1, 1)
}
