package storetest

import (
	"sync"
	"sync/atomic"

	"example.com/tickless/engine/record"
)

const someTable record.TableID = 1<<50 - 1

func (s subject) opening() record.Change {
	return record.Change{
		Key: someTable.Key(), Server: s.server, State: []byte("opened"), SideRows: []record.SideRow{{Topic: record.Lobby, Body: []byte("one seat")}},
		Entries: []record.Entry{{ID: id(1), Revision: 1, Body: []byte{1}}},
	}
}

func (s subject) lobby() []record.Listing {
	s.Helper()
	listings, err := s.store.Listings(s.Context(), record.Lobby, record.Tables.First(), record.Tables.Last())
	s.ok(err)
	return append([]record.Listing{}, listings...)
}

func (s subject) tables() {
	player, key := s.guest(1), someTable.Key()
	stale := s.change(player, 1)
	s.stores(stale)

	// A table is not opened without its player's side.
	s.equal(s.commit(record.Commit{stale, s.opening()}), []int{0})
	_, err := s.store.Load(s.Context(), key)
	s.is(err, record.ErrNotFound)
	s.equal(s.lobby(), []record.Listing{})

	s.stores(s.change(player, 2), s.opening())
	s.equal(s.lobby(), []record.Listing{{Key: key, Revision: 1, Body: []byte("one seat"), Lease: record.Lease{Server: s.server}}})
	s.refuses(s.change(player, 3), s.opening())

	// Nor does the player's side of a move stay without the table's, whatever else is in the batch.
	move, other := s.changeOf(key, 2), s.guest(2)
	s.stores(s.change(player, 3), move)
	s.equal(s.commit(record.Commit{s.change(player, 4), move}, record.Commit{s.change(other, 1)}), []int{0})
	s.equal([]int64{s.load(player).Revision, s.stored(key).Revision, s.load(other).Revision}, []int64{3, 2, 1})
	s.equal(s.lobby()[0].Body, []byte("one seat"))

	count, err := s.store.CountPlayers(s.Context())
	s.ok(err)
	s.equal(count, int64(2))
	all, err := s.store.List(s.Context(), 0, record.LastKey, 10)
	s.ok(err)
	s.equal(all, []record.Key{player.Key(), other.Key(), key})
	s.equal(s.guest(3), other+1)

	s.ok(s.store.Remove(s.Context(), s.stored(key).Head))
	finish := s.changeOf(key, 3)
	finish.Save, finish.SideRows, finish.Server = nil, []record.SideRow{{Topic: record.Lobby}}, 0
	s.stores(finish)
	s.equal(s.lobby(), []record.Listing{})
	s.ok(s.store.Remove(s.Context(), record.Head{Key: key, Revision: 2}))
	s.equal(s.stored(key).Revision, int64(3))
	s.ok(s.store.Remove(s.Context(), s.stored(key).Head))
	_, err = s.store.Load(s.Context(), key)
	s.is(err, record.ErrNotFound)
}

func (s subject) tableRace() {
	s.stores(s.opening())
	var commits []record.Commit
	for n := range byte(8) {
		commits = append(commits, record.Commit{s.change(s.guest(n+1), 1), s.changeOf(someTable.Key(), n+2)})
	}
	var winners, moved atomic.Int64
	var racing sync.WaitGroup
	for _, commit := range commits {
		racing.Go(func() {
			if conflicts, err := s.store.Commit(s.Context(), []record.Commit{commit}); err == nil && len(conflicts) == 0 {
				winners.Add(1)
			}
		})
	}
	racing.Wait()
	for _, commit := range commits {
		moved.Add(s.stored(commit[0].Key).Revision)
	}
	s.equal([]int64{winners.Load(), moved.Load()}, []int64{1, 1})
}
