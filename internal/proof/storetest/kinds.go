package storetest

import (
	"fmt"
	"slices"
	"time"

	"example.com/tickless/engine/record"
)

// No store has heard of this kind or these topics, and none needs to.
const (
	club            record.Kind  = 100
	members, notice record.Topic = 200, 201
)

func founding(key record.Key, rows ...record.SideRow) record.Change {
	return record.Change{Key: key, State: []byte("founded"), SideRows: rows, Entries: []record.Entry{{ID: id(1), Revision: 1, Body: []byte{1}}}}
}

func member(number int64, role string) record.SideRow {
	return record.SideRow{Topic: members, Number: number, Body: []byte(role)}
}

func (s subject) members(from, through record.Key) (rows []string) {
	for _, l := range must(s.store.Listings(s.Context(), members, from, through)) {
		rows = append(rows, fmt.Sprintf("%d@%d %d %s", l.Key.ID(club), l.Revision, l.Number, l.Body))
	}
	return rows
}

func (s subject) sideRows() {
	first, second := club.Key(1), club.Key(2)
	s.stores(founding(second, member(5, "leader")))
	s.stores(founding(first, member(9, "member"), member(7, "leader"), record.SideRow{Topic: notice, Body: []byte("hello")}))
	s.equal(s.members(club.First(), club.Last()), []string{"1@1 7 leader", "1@1 9 member", "2@1 5 leader"})

	change := s.changeOf(first, 2)
	change.Server, change.SideRows = 0, []record.SideRow{member(7, ""), member(9, "leader"), member(8, "member"), member(3, "")}
	stale := change
	stale.SideRows = []record.SideRow{member(9, ""), member(4, "lost")}
	s.stores(change)
	s.refuses(stale)
	s.equal(s.members(first, first), []string{"1@2 8 member", "1@2 9 leader"})
	s.equal(len(must(s.store.Listings(s.Context(), notice, first, second))), 1)

	// A page may end between two rows of one change. A store may hold rows back for a moment.
	var cursor record.Cursor
	fed := map[int64]string{}
	for end := time.Now().Add(10 * time.Second); len(fed) < 3 && time.Now().Before(end); time.Sleep(time.Millisecond) {
		for _, row := range must(s.store.Feed(s.Context(), members, cursor, 1)) {
			cursor, fed[row.Number] = row.Cursor, fed[row.Number]+string(row.Body)
		}
	}
	s.equal(fed, map[int64]string{5: "leader", 8: "member", 9: "leader"})

	// A side row keeps its thing, even if no server runs that.
	s.ok(s.store.Remove(s.Context(), s.stored(first).Head))
	s.equal(s.stored(first).Revision, int64(2))
}

func (s subject) severalKinds() {
	player := s.guest(1)
	table, other := record.TableID(player).Key(), club.Key(int64(player))
	s.stores(s.change(player, 1), founding(table), founding(other))
	s.refuses(s.change(player, 2), s.changeOf(table, 2), founding(other))
	s.stores(s.change(player, 2), s.changeOf(table, 2, 3), s.changeOf(other, 2, 3, 4))
	s.equal(must(s.store.Revisions(s.Context(), []record.Key{player.Key(), table, other})), map[record.Key]int64{player.Key(): 2, table: 3, other: 4})

	// A number that no player can have does not lead to another kind.
	_, err := s.store.Load(s.Context(), record.PlayerID(table).Key())
	s.is(err, record.ErrNotFound)
	s.equal(s.guest(2), player+1)
}

func (s subject) bulletins() {
	s.ok(s.store.Renew(s.Context(), record.Lease{Server: s.server, Renewed: 1000, Until: 3000}))
	rows := []record.SideRow{{Topic: record.Bulletins, Number: -4, Body: []byte("a")}, {Topic: record.Bulletins, Number: 9, Body: []byte("b")}}
	change := founding(record.PostOffice)
	change.SideRows, change.Begins = slices.Concat(rows, []record.SideRow{{Topic: record.Receipts, Number: 1, Body: []byte("c")}}), 2999
	s.is(s.store.Amend(s.Context(), record.Amendment{Change: change}), record.ErrConflict)
	s.equal(s.commit(record.Commit{s.change(s.guest(1), 1)}, record.Commit{change}), []int{1})
	change.Begins = 3000
	s.stores(change)
	s.equal(must(s.store.SideRows(s.Context(), record.PostOffice, record.Bulletins, -4, 9)), rows)
	s.equal(must(s.store.SideRows(s.Context(), record.PostOffice, record.Bulletins, -3, 100)), rows[1:])
}
