// Package storetest is the contract that every store must keep.
package storetest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/operate/store"
)

// Run holds a kind of store to the contract. It calls open for an empty one in each case.
func Run(t *testing.T, open func(*testing.T) store.Store) {
	t.Helper()
	for name, check := range map[string]func(subject){
		"Guests":                    subject.guests,
		"AccountChangeIsAtomic":     subject.accountChanges,
		"OneWinnerPerAccountChange": subject.accountRaces,
		"LooksGoToTheFirst":         subject.looks,
		"OnlyUntouchedAreRemoved":   subject.untouchedPlayers,
		"ArrivalsOfFinishedImports": subject.arrivals,
		"RoundTrip":                 subject.roundTrip,
		"FenceInPlayAndAbsent":      subject.fence,
		"ReceiptsArePerPlayer":      subject.receipts,
		"RollbackOnLastWrite":       subject.rollback,
		"LargeCommit":               subject.large,
		"ConflictSparesTheBatch":    subject.sparesTheBatch,
		"OneWinnerPerRevision":      subject.race,
		"HistoryByRevision":         subject.history,
		"MarkOnlyRises":             subject.mark,
		"Leases":                    subject.leases,
		"RevisionsAndNotices":       subject.revisions,
		"Eras":                      subject.eras,
		"ErasWaitForLeases":         subject.erasWait,
		"RewindCutsLeasesAndMark":   subject.rewind,
		"AmendIsAtomic":             subject.amend,
		"PruneSparesWhatIsNeeded":   subject.prune,
		"Erase":                     subject.erase,
		"ImportIsHiddenUntilDone":   subject.imports,
		"Scores":                    subject.scores,
		"ScoresOfTheBanned":         subject.scoresOfTheBanned,
		"FeedMissesNothing":         subject.feedMissesNothing,
		"TableAndPlayerTogether":    subject.tables,
		"OneWinnerPerTableRevision": subject.tableRace,
		"SideRowsOfAnyKind":         subject.sideRows,
		"CommitOfSeveralKinds":      subject.severalKinds,
		"BulletinsWaitForLeases":    subject.bulletins,
		"Identity":                  subject.identity,
		"SummingIsFenced":           subject.summing,
		"CutOffPlayers":             subject.cutOff,
		"Rulings":                   subject.rulings,
		"APlanIsPushedOnce":         subject.plannedEras,
		"SearchByName":              subject.search,
		"Keys":                      subject.keys,
	} {
		t.Run(name, func(t *testing.T) {
			s := subject{T: t, store: open(t)}
			var err error
			s.server, err = s.store.AddServer(t.Context(), 0, "")
			s.ok(err)
			check(s)
		})
	}
}

type subject struct {
	*testing.T
	store  store.Store
	server record.ServerID
}

func (s subject) ok(err error) {
	s.Helper()
	s.is(err, nil)
}

func (s subject) is(err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Fatalf("got error %v, want %v", err, want)
	}
}

func (s subject) equal(got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// id has the time n.
func id(n byte) record.ID { return record.ID{5: n} }

func (s subject) guest(token byte) record.PlayerID {
	s.Helper()
	player, err := s.store.AddPlayer(s.Context(), accountAt(token), 0)
	s.ok(err)
	return player
}

func (s subject) load(player record.PlayerID) record.Stored {
	s.Helper()
	return s.stored(player.Key())
}

func (s subject) stored(key record.Key) record.Stored {
	s.Helper()
	stored, err := s.store.Load(s.Context(), key)
	s.ok(err)
	return stored
}

// change builds on what is stored, with an entry for each id, and leaves the player in play.
func (s subject) change(player record.PlayerID, ids ...byte) record.Change {
	s.Helper()
	return s.changeOf(player.Key(), ids...)
}

func (s subject) changeOf(key record.Key, ids ...byte) record.Change {
	s.Helper()
	p := s.stored(key)
	c := record.Change{Key: key, Base: p.Revision, Server: s.server}
	c.Save, c.State = fmt.Append(nil, "save", ids), fmt.Append(nil, "state", ids)
	for _, n := range ids {
		p.Revision++
		c.Entries = append(c.Entries, record.Entry{ID: id(n), Revision: p.Revision, Previous: p.Last, Body: []byte{n, 0}})
		p.Last = id(n)
	}
	return c
}

// commit returns the places of the conflicts.
func (s subject) commit(batch ...record.Commit) []int {
	s.Helper()
	conflicts, err := s.store.Commit(s.Context(), batch)
	s.ok(err)
	return append([]int{}, conflicts...)
}

func (s subject) stores(changes ...record.Change) {
	s.Helper()
	s.equal(s.commit(changes), []int{})
}

// refuses also checks that nothing of the commit was left behind.
func (s subject) refuses(changes ...record.Change) {
	s.Helper()
	snapshot := func() (all []any) {
		for _, c := range changes {
			all = append(all, s.stored(c.Key), must(s.store.Chain(s.Context(), c.Key, s.stored(c.Key).Last, 1000)))
			for _, e := range c.Entries {
				receipt, _ := s.store.Receipt(s.Context(), c.Key, e.ID)
				all = append(all, receipt)
			}
		}
		return all
	}
	before := snapshot()
	s.equal(s.commit(changes), []int{0})
	s.equal(snapshot(), before)
}

func (s subject) entries(player record.PlayerID) []record.Entry {
	s.Helper()
	entries := must(s.store.Chain(s.Context(), player.Key(), s.load(player).Last, 1000))
	slices.Reverse(entries)
	return entries
}

// must is for calls that are not meant to fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (s subject) roundTrip() {
	player := s.guest(1)
	first := s.change(player, 1, 2)
	s.stores(first)
	s.equal(s.load(player), record.Stored{
		Head: record.Head{Key: player.Key(), Revision: 2, Last: id(2)}, Save: first.Save, State: first.State, Lease: record.Lease{Server: s.server},
	})
	leave := s.change(player, 3)
	leave.Save, leave.Server = nil, 0
	s.stores(leave)
	s.equal(s.load(player), record.Stored{Head: record.Head{Key: player.Key(), Revision: 3, Last: id(3)}, Save: first.Save, State: leave.State})
	back := s.change(player, 4)
	s.stores(back)
	s.equal(s.load(player).Save, back.Save)
}

func (s subject) fence() {
	player := s.guest(1)
	var stale []record.Change
	for n, server := range []record.ServerID{s.server, s.server, 0, 0, s.server, s.server} {
		stale = append(stale, s.change(player, 100))
		next := s.change(player, byte(n+1))
		next.Server = server
		s.stores(next)
		ahead := s.change(player, 100)
		ahead.Base++
		for _, c := range append(stale, ahead) {
			s.refuses(c)
			c.Server = 0
			s.refuses(c)
		}
	}
	nobody := s.change(s.guest(2), 1)
	nobody.Key = 99
	s.equal(s.commit(record.Commit{nobody}), []int{0})
}

func (s subject) receipts() {
	first, second := s.guest(1), s.guest(2)
	c := s.change(first, 1, 2)
	s.stores(c)
	got, err := s.store.Receipt(s.Context(), first.Key(), id(2))
	s.ok(err)
	s.equal(got, c.Entries[1])
	_, err = s.store.Receipt(s.Context(), second.Key(), id(2))
	s.is(err, record.ErrNotFound)
	s.stores(s.change(second, 2))
	s.refuses(s.change(first, 2))
	s.refuses(s.change(first, 7, 7))
}

func (s subject) rollback() {
	first, second := s.guest(1), s.guest(2)
	s.stores(s.change(first, 1), s.change(second, 1))
	s.refuses(s.change(first, 2, 3), s.change(second, 2, 1))
	// Without the last entry the same commit is stored, so it was that one which undid the rest.
	s.stores(s.change(first, 2, 3), s.change(second, 2))
	s.equal([]int64{s.load(first).Revision, s.load(second).Revision}, []int64{3, 2})
}

func (s subject) large() {
	player := s.guest(1)
	var ids []byte
	for n := range byte(100) {
		ids = append(ids, n+1)
	}
	s.refuses(s.change(player, slices.Insert(slices.Clone(ids), 50, 1)...))
	c := s.change(player, ids...)
	s.stores(c)
	s.equal(s.entries(player), c.Entries)
}

func (s subject) sparesTheBatch() {
	a, b, c, d := s.guest(1), s.guest(2), s.guest(3), s.guest(4)
	stale := s.change(b, 2)
	s.stores(s.change(b, 1), s.change(c, 1))
	s.equal(s.commit(
		record.Commit{s.change(a, 5)}, record.Commit{stale}, record.Commit{s.change(c, 5, 1)}, record.Commit{s.change(d, 5)},
	), []int{1, 2})
	s.equal([]record.ID{s.load(a).Last, s.load(b).Last, s.load(c).Last, s.load(d).Last}, []record.ID{id(5), id(1), id(1), id(5)})
}

func (s subject) race() {
	player := s.guest(1)
	var rivals []record.Change
	for n := range byte(8) {
		rivals = append(rivals, s.change(player, n+1))
	}
	var writers sync.WaitGroup
	won := make([]bool, len(rivals))
	for i, c := range rivals {
		writers.Go(func() {
			conflicts, err := s.store.Commit(s.Context(), []record.Commit{{c}})
			won[i] = err == nil && len(conflicts) == 0
		})
	}
	writers.Wait()
	winner := slices.Index(won, true)
	s.equal(winner >= 0 && !slices.Contains(won[winner+1:], true), true)
	s.equal(s.entries(player), rivals[winner].Entries)
}

func (s subject) history() {
	player, other := s.guest(1), s.guest(2)
	var want []record.Entry
	for n, ids := range [][]byte{{9, 3}, {7}, {1, 8}} {
		c := s.change(player, ids...)
		c.Server *= record.ServerID(n % 2)
		s.stores(c, s.change(other, ids[0]))
		want = append(want, c.Entries...)
		s.equal(s.entries(player), want)
	}
	s.equal(must(s.store.Chain(s.Context(), player.Key(), id(7), 2)), []record.Entry{want[2], want[1]})
	s.equal(len(must(s.store.Chain(s.Context(), other.Key(), id(3), 2))), 0)
}

func (s subject) mark() {
	player := s.guest(1)
	s.stores(s.change(player, 4, 5))
	s.ok(s.store.RaiseMark(s.Context(), 5))
	s.ok(s.store.RaiseMark(s.Context(), 2))
	s.equal(s.news(0).Mark, record.Millis(5))
	for n, want := range map[byte]error{3: record.ErrExpired, 4: record.ErrExpired, 5: nil, 6: record.ErrNotFound} {
		_, err := s.store.Receipt(s.Context(), player.Key(), id(n))
		s.is(err, want)
	}
}

func (s subject) leases() {
	player := s.guest(1)
	s.stores(s.change(player, 1))
	lease := record.Lease{Server: s.server, Renewed: 10, Until: 12}
	s.ok(s.store.Renew(s.Context(), lease))
	seen := []record.ServerID{s.server}
	for range 2 {
		next, err := s.store.AddServer(s.Context(), 0, "")
		s.ok(err)
		s.equal(slices.Contains(seen, next), false)
		s.ok(s.store.Renew(s.Context(), record.Lease{Server: next, Renewed: 20, Until: 22}))
		seen = append(seen, next)
	}
	s.equal(s.load(player).Lease, lease)
	s.equal(must(s.store.Leases(s.Context(), []record.ServerID{seen[2], 99, s.server})),
		[]record.Lease{lease, {Server: seen[2], Renewed: 20, Until: 22}})
}

func (s subject) revisions() {
	playing, absent, fresh := s.guest(1), s.guest(2), s.guest(3)
	joins, leaves, stale := s.change(playing, 1, 2), s.change(absent, 1), s.change(absent, 2)
	joins.Notify, stale.Notify, leaves.Server = true, true, 0
	s.stores(leaves)
	s.equal(s.commit(record.Commit{stale}, record.Commit{joins}), []int{0})
	s.equal(s.news(0).Changed, []record.Key{playing.Key()})
	s.equal(must(s.store.Revisions(s.Context(), []record.Key{fresh.Key(), absent.Key(), playing.Key(), 99})),
		map[record.Key]int64{playing.Key(): 2, absent.Key(): 1, fresh.Key(): 0})
}

func (s subject) eras() {
	want := []record.Era{{Number: 1, Hash: [32]byte{1}, Since: 5}, {Number: 2, Hash: [32]byte{2}, Since: 6}, {Number: 3, Hash: [32]byte{1}, Since: 6}}
	for _, era := range want {
		s.ok(s.store.AddEra(s.Context(), era, era.Hash[:1], s.server))
	}
	s.is(s.store.AddEra(s.Context(), record.Era{Number: 3, Hash: [32]byte{9}}, []byte{9}, s.server), record.ErrConflict)
	got, err := s.store.Eras(s.Context(), 0)
	s.ok(err)
	s.equal(must(s.store.Eras(s.Context(), 2)), want[2:])
	s.equal(got, want)
	registry, err := s.store.Registry(s.Context(), [32]byte{2})
	s.ok(err)
	s.equal(registry, []byte{2})
	_, err = s.store.Registry(s.Context(), [32]byte{9})
	s.is(err, record.ErrNotFound)
}
