package storetest

import (
	"math"

	"example.com/tickless/engine/record"
)

func (s subject) news(after int64) record.News { return must(s.store.News(s.Context(), after)) }

func (s subject) erasWait() {
	s.ok(s.store.Renew(s.Context(), record.Lease{Server: s.server, Renewed: 10, Until: 12}))
	s.ok(s.store.AddEra(s.Context(), record.Era{Number: 1, Since: 9}, []byte{1}, s.server))
	s.equal(s.news(0).Seen, record.Millis(10))
	s.ok(s.store.AddEra(s.Context(), record.Era{Number: 2, Since: 11, By: "ann"}, []byte{1}, 0))
	s.ok(s.store.AddEra(s.Context(), record.Era{Number: 3, Since: 13}, []byte{1}, 0))
	s.equal(must(s.store.Eras(s.Context(), 0)), []record.Era{{Number: 1, Since: 9}, {Number: 2, Since: 12, By: "ann"}, {Number: 3, Since: 13}})
	s.equal(s.news(0).Seen, record.Millis(13))
}

func (s subject) rewind() {
	server := must(s.store.AddServer(s.Context(), 1, "there"))
	s.ok(s.store.Renew(s.Context(), record.Lease{Server: server, Renewed: 100, Until: 102}))
	s.ok(s.store.RaiseMark(s.Context(), 90))
	era := record.Era{Number: 1, Since: 7, Rewinds: true}
	s.ok(s.store.AddEra(s.Context(), era, []byte{1}, 0))
	s.equal(must(s.store.Eras(s.Context(), 0)), []record.Era{era})
	s.equal(s.news(0), record.News{Mark: 7, Seen: 7})
	servers := must(s.store.Servers(s.Context()))
	s.equal(servers[len(servers)-1], record.ServerInfo{Lease: record.Lease{Server: server, Renewed: 7, Until: 7}, Admin: "there"})
}

func (s subject) grant(player record.PlayerID, n, key byte) record.Amendment {
	return record.Amendment{
		Change: s.change(player, n), Audit: &record.AuditLine{At: 1, By: "ann", Action: "grant", Player: player, Detail: "gems"},
		Grant: &record.Grant{Key: record.Digest{key}, Player: player, Revision: int64(n), Body: []byte{n}},
	}
}

func (s subject) auditLog(player record.PlayerID) []record.AuditLine {
	return must(s.store.AuditLog(s.Context(), player, math.MaxInt64, 10))
}

func (s subject) amend() {
	a, b := s.guest(1), s.guest(2)
	first, stale := s.grant(a, 1, 1), s.grant(a, 2, 2)
	s.ok(s.store.Amend(s.Context(), first))
	heard := s.news(0)
	s.is(s.store.Amend(s.Context(), stale), record.ErrConflict)
	s.is(s.store.Amend(s.Context(), s.grant(b, 1, 1)), record.ErrConflict)
	_, err := s.store.Grant(s.Context(), stale.Grant.Key)
	s.is(err, record.ErrNotFound)
	s.equal([]any{s.load(b).Revision, len(s.auditLog(0)), heard.Changed, s.news(0)}, []any{int64(0), 1, []record.Key{a.Key()}, heard})
	s.equal(must(s.store.Grant(s.Context(), first.Grant.Key)), *first.Grant)

	s.ok(s.store.Amend(s.Context(), s.grant(b, 1, 2)))
	s.equal(s.news(heard.Notice).Changed, []record.Key{b.Key()})
	s.equal(len(s.news(record.NoNotices).Changed), 0)
	s.equal(must(s.store.Grants(s.Context(), a)), []record.Grant{*first.Grant})
	all := s.auditLog(0)
	s.equal([]any{all[0].Player, s.auditLog(a), must(s.store.AuditLog(s.Context(), 0, all[0].Number, 10))}, []any{b, all[1:], all[1:]})
}

func (s subject) scan() (times []record.Millis) {
	for at := (record.Position{}); ; {
		rows := must(s.store.Scan(s.Context(), at, id(200), 2))
		if len(rows) == 0 {
			return times
		}
		for _, row := range rows {
			times, at = append(times, row.ID.Time()), row.Position()
		}
	}
}

func (s subject) prune() {
	folded, unfolded, erased := s.guest(1), s.guest(2), s.guest(3)
	s.stores(s.change(folded, 1, 20, 2, 3, 4, 200), s.change(unfolded, 1), s.change(erased, 5))
	s.ok(s.store.Erase(s.Context(), erasing(erased, 1, 0)))
	s.equal(must(s.store.Scan(s.Context(), record.Position{ID: id(2)}, id(3), 9)), []record.Row{{Key: folded.Key(), Entry: s.entries(folded)[2]}})
	checkpoint := record.Checkpoint{Key: folded.Key(), Revision: 4, Body: []byte{4}}
	s.ok(s.store.Fold(s.Context(), []record.Checkpoint{
		checkpoint, {Key: folded.Key(), Revision: 3, Body: []byte{3}}, {Key: erased.Key(), Revision: 1, Body: []byte{1}},
	}))
	s.equal(must(s.store.Kept(s.Context(), folded.Key(), folded.Key()))[0].Checkpoint, checkpoint)
	s.equal(must(s.store.Kept(s.Context(), unfolded.Key(), unfolded.Key()))[0].Checkpoint, record.Checkpoint{Key: unfolded.Key()})
	s.equal(must(s.store.Kept(s.Context(), folded.Key(), erased.Key())), []record.Kept{
		{Stored: must(s.store.Load(s.Context(), folded.Key())), Checkpoint: checkpoint},
		{Stored: must(s.store.Load(s.Context(), unfolded.Key())), Checkpoint: record.Checkpoint{Key: unfolded.Key()}},
	})
	end := record.Position{ID: id(255)}
	s.ok(s.store.Prune(s.Context(), record.Position{}, end))
	s.equal(s.scan(), []record.Millis{1, 1, 2, 3, 4, 5, 20})
	s.ok(s.store.RaiseMark(s.Context(), 20))
	s.ok(s.store.Prune(s.Context(), record.Position{ID: id(1), Key: folded.Key()}, record.Position{ID: id(2), Key: folded.Key()}))
	s.equal(s.scan(), []record.Millis{1, 1, 3, 4, 5, 20})
	s.ok(s.store.Prune(s.Context(), record.Position{}, end))
	s.equal(s.scan(), []record.Millis{1, 4, 20})
}

func erasing(player record.PlayerID, revision, version int64) record.Erasing {
	return record.Erasing{
		Revision: revision, AccountVersion: version, Erasure: record.Erasure{Player: player}, Audit: record.AuditLine{At: 1, Action: "erase", Player: player},
	}
}

func (s subject) identity() {
	first := must(s.store.Identity(s.Context()))
	s.guest(1)
	s.equal([]any{len(first.ID), first.Generation, must(s.store.Identity(s.Context()))}, []any{20, int64(0), first})
}

func (s subject) erase() {
	gone, stays := s.guest(1), s.guest(2)
	s.ok(s.store.ChangeAccount(s.Context(), changeOf(gone, 0, 1, 3)))
	s.ok(s.store.Amend(s.Context(), s.grant(gone, 1, 1)))
	s.ok(s.store.Amend(s.Context(), s.grant(gone, 2, 2)))
	s.stores(s.change(stays, 1))
	late, entries, heard := s.change(gone, 3), s.entries(gone), s.news(0)
	s.is(s.store.Erase(s.Context(), erasing(gone, 1, 1)), record.ErrConflict)
	s.is(s.store.Erase(s.Context(), erasing(gone, 2, 0)), record.ErrConflict)
	right, kept := erasing(gone, 2, 1), record.Grant{Key: record.Digest{2}, Player: gone, Revision: 2, Body: []byte{9}}
	right.Grants = []record.Grant{kept}
	s.ok(s.store.Erase(s.Context(), right))
	s.equal(must(s.store.Grant(s.Context(), kept.Key)), kept)
	s.ok(s.store.EraseEntries(s.Context(), gone, entries))
	s.ok(s.store.EraseEntries(s.Context(), stays, entries))

	s.equal(s.commit(record.Commit{late}), []int{0})
	_, err := s.store.Load(s.Context(), gone.Key())
	s.is(err, record.ErrNotFound)
	_, err = s.store.Account(s.Context(), gone)
	s.is(err, record.ErrNotFound)
	s.equal(len(must(s.store.Kept(s.Context(), gone.Key(), gone.Key()))), 0)
	s.is(s.store.ChangeAccount(s.Context(), changeOf(gone, 1, 4)), record.ErrConflict)
	s.equal(s.holders(1, 2, 3, 4), []record.PlayerID{0, stays, 0, 0})
	s.equal(must(s.store.Grant(s.Context(), record.Digest{1})), record.Grant{Key: record.Digest{1}, Player: gone, Revision: 1})
	s.equal([]any{s.scan(), s.auditLog(gone)[1].Detail, s.news(heard.Notice).Changed}, []any{[]record.Millis{1}, "", []record.Key{gone.Key()}})
	s.equal(s.guest(1) > stays, true)
}

func (s subject) imports() {
	ctx, guest := s.Context(), s.guest(1)
	newcomers := []record.Newcomer{
		{Key: record.Digest{1}, Content: record.Digest{7}, Account: accountAt(2, 3)},
		{Key: record.Digest{1}, Account: accountAt()}, {Key: record.Digest{2}, Account: accountAt(4, 1)},
		{Key: record.Digest{3}, Account: accountAt(3)},
	}
	stage := func() (record.ImportID, record.PlayerID) {
		run := must(s.store.BeginImport(ctx))
		origins := must(s.store.Enrol(ctx, run, newcomers, 0))
		known := record.Origin{Key: record.Digest{1}, Content: record.Digest{7}, Player: origins[0].Player, Import: run}
		s.equal([]any{origins[0].New, origins[1:]}, []any{true, []record.Origin{known, {}, {}}})
		s.stores(record.Change{Key: known.Player.Key(), Save: []byte{1}, State: []byte{1}, Entries: []record.Entry{{ID: id(1), Revision: 1, Body: []byte{1}}}})
		s.equal(s.holders(2, 3), []record.PlayerID{0, 0})
		_, err := s.store.Account(ctx, known.Player)
		s.is(err, record.ErrNotFound)
		_, err = s.store.Load(ctx, known.Player.Key())
		s.is(err, record.ErrNotFound)
		s.equal([]any{must(s.store.List(ctx, 0, record.LastKey, 10)), must(s.store.CountPlayers(ctx))}, []any{[]record.Key{guest.Key()}, int64(1)})
		return run, known.Player
	}
	crashed, _ := stage()
	run, player := stage()
	s.is(s.store.FinishImport(ctx, crashed, record.AuditLine{}), record.ErrConflict)
	_, err := s.store.Enrol(ctx, crashed, newcomers, 0)
	s.is(err, record.ErrConflict)
	s.ok(s.store.FinishImport(ctx, run, record.AuditLine{}))
	s.ok(s.store.DiscardImport(ctx, run))
	s.equal([]any{s.holders(2, 3, 4), must(s.store.Origin(ctx, record.Digest{1})).Player}, []any{[]record.PlayerID{player, player, 0}, player})
	s.equal([]any{must(s.store.List(ctx, guest.Key()+1, record.LastKey, 10)), s.scan(), len(s.auditLog(0))}, []any{[]record.Key{player.Key()}, []record.Millis{1}, 1})
}

func (s subject) keys() {
	keys := []record.AdminKey{{Name: "ann", Scope: "admin", Hash: record.TokenHash{1}, Created: 5}, {Name: "shop", Scope: "grants"}}
	s.ok(s.store.AddKey(s.Context(), keys[1]))
	s.ok(s.store.AddKey(s.Context(), keys[0]))
	s.is(s.store.AddKey(s.Context(), record.AdminKey{Name: "ann"}), record.ErrConflict)
	s.equal(must(s.store.Keys(s.Context())), keys)
	s.ok(s.store.RemoveKey(s.Context(), "ann"))
	s.is(s.store.RemoveKey(s.Context(), "ann"), record.ErrNotFound)
	s.equal(must(s.store.Keys(s.Context())), keys[1:])
}
