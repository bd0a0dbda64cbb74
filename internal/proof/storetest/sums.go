package storetest

import (
	"example.com/tickless/engine/record"
)

func (s subject) report(player record.PlayerID, n byte) record.Report {
	s.Helper()
	c := s.change(player, n)
	c.SideRows = []record.SideRow{{Topic: record.Reports, Number: c.Base + 1, Body: []byte{n}}}
	s.equal(len(must(s.store.Commit(s.Context(), []record.Commit{{c}}))), 0)
	return record.Report{Player: player, Number: c.Base + 1, Body: []byte{n}}
}

func (s subject) summing() {
	ctx, ann, bob := s.Context(), s.guest(1), s.guest(2)
	first, other, second := s.report(ann, 1), s.report(bob, 2), s.report(ann, 3)
	s.equal(must(s.store.Reports(ctx, 1)), []record.Report{first, second})

	summing := record.Summing{Fence: record.Sum{Body: []byte("one")}, Reports: []record.Report{first}, Profiles: []record.Profile{{Player: ann, Body: []byte("ann")}}}
	for number := range int64(40) {
		summing.Sums = append(summing.Sums, record.Sum{SumKey: record.SumKey{Section: 1, Part: 2, Number: number}, Body: []byte{byte(number)}})
	}
	s.ok(s.store.AddUp(ctx, summing))
	late := record.Summing{Fence: record.Sum{Body: []byte("two")}, Reports: []record.Report{second}, Sums: []record.Sum{{SumKey: summing.Sums[5].SumKey}}}
	s.is(s.store.AddUp(ctx, late), record.ErrConflict)
	late.Was = []byte("none")
	s.is(s.store.AddUp(ctx, late), record.ErrConflict)
	second.Profile = []byte("ann")
	s.equal(must(s.store.Profile(ctx, ann)), second.Profile)
	s.equal(must(s.store.Profiles(ctx, 0, 10)), summing.Profiles)
	s.equal(len(must(s.store.Profiles(ctx, ann, 10))), 0)
	s.equal(must(s.store.Reports(ctx, 9)), []record.Report{second, other})
	s.equal(must(s.store.Sums(ctx, summing.Sums[3].SumKey, 38)), summing.Sums[3:39])

	s.ok(s.store.Erase(ctx, record.Erasing{Revision: 2, Erasure: record.Erasure{Player: ann}, Report: []byte("last")}))
	last := record.Report{Player: ann, Number: record.LastReport, Body: []byte("last"), Profile: second.Profile}
	s.equal(must(s.store.Reports(ctx, 9)), []record.Report{second, last, other})
	late.Was, late.Profiles = []byte("one"), []record.Profile{{Player: ann}}
	s.ok(s.store.AddUp(ctx, late))
	last.Profile = nil
	s.equal([]any{must(s.store.Reports(ctx, 9)), must(s.store.CountReports(ctx))}, []any{[]record.Report{last, other}, int64(2)})
	s.equal(must(s.store.Sums(ctx, summing.Sums[5].SumKey, 6)), summing.Sums[6:7])
}

func (s subject) cutOff() {
	ctx, playing, absent := s.Context(), s.guest(1), s.guest(2)
	left := s.change(absent, 2)
	left.Server = 0
	must(s.store.Commit(ctx, []record.Commit{{s.change(playing, 1)}, {left}, {s.newTable()}}))
	s.ok(s.store.Renew(ctx, record.Lease{Server: s.server, Renewed: 10, Until: 20}))
	s.equal(must(s.store.CutOff(ctx, 20, 21)), []record.PlayerID{playing})
	s.equal([]int{len(must(s.store.CutOff(ctx, 0, 20))), len(must(s.store.CutOff(ctx, 21, 99)))}, []int{0, 0})
}

func (s subject) newTable() record.Change {
	return record.Change{Key: record.Tables.First(), Server: s.server, State: []byte("state"), Entries: []record.Entry{{ID: id(3), Revision: 1, Body: []byte{3}}}}
}
