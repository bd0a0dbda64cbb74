package storetest

import (
	"fmt"
	"maps"
	"sync"
	"time"

	"example.com/tickless/engine/record"
)

// follower keeps what a server would learn from the feed of scores: each name with its row.
type follower struct {
	subject
	cursor record.Cursor
	rows   map[record.PlayerID]string
}

func (s subject) follower() *follower {
	return &follower{subject: s, rows: map[record.PlayerID]string{}}
}

// read takes one page, and returns its length.
func (f *follower) read() int {
	f.Helper()
	rows, err := f.store.Feed(f.Context(), record.Scores, f.cursor, 2)
	f.ok(err)
	f.equal(len(rows) <= 2, true)
	for _, row := range rows {
		f.cursor, f.rows[row.Key.Player()] = row.Cursor, row.Name+string(row.Body)
		if row.Body == nil {
			delete(f.rows, row.Key.Player())
		}
	}
	return len(rows)
}

// sees also holds a follower that starts now to the same result. A store may hold rows back for a moment.
func (f *follower) sees(want map[record.PlayerID]string) {
	f.Helper()
	for _, f := range []*follower{f, f.follower()} {
		for end := time.Now().Add(10 * time.Second); f.read() > 0 || !maps.Equal(f.rows, want) && time.Now().Before(end); {
			time.Sleep(time.Millisecond)
		}
		f.equal(f.rows, want)
	}
}

func (s subject) scoring(player record.PlayerID, n byte, scores string) record.Change {
	s.Helper()
	c := s.change(player, n)
	c.SideRows = []record.SideRow{{Topic: record.Scores, Body: []byte(scores)}}
	return c
}

func posting(player record.PlayerID, revision int64, scores string) record.Posting {
	return record.Posting{Key: player.Key(), Revision: revision, SideRow: record.SideRow{Topic: record.Scores, Body: []byte(scores)}}
}

func (s subject) scores() {
	a, b, c, f := s.guest(1), s.guest(2), s.guest(3), s.follower()
	s.stores(s.scoring(a, 1, "a1"), s.scoring(b, 1, "b1"), s.scoring(c, 1, "c1"))
	f.sees(map[record.PlayerID]string{a: "a1", b: "b1", c: "c1"})

	s.stores(s.change(a, 2))
	s.refuses(s.scoring(a, 3, "lost"), s.scoring(b, 1, "lost"))
	s.equal(f.read(), 0)
	s.equal(string(s.load(a).Scores), "a1")

	away := s.scoring(c, 2, "c2")
	away.Server = 0
	s.ok(s.store.Amend(s.Context(), record.Amendment{Change: away}))
	f.sees(map[record.PlayerID]string{a: "a1", b: "b1", c: "c2"})

	s.ok(s.store.Post(s.Context(), []record.Posting{
		posting(a, 1, "stale"), posting(b, 1, "b2"),
		posting(c, 2, "c3"), posting(c+1, 0, "nobody"),
	}))
	f.sees(map[record.PlayerID]string{a: "a1", b: "b2", c: "c3"})
	s.equal(string(s.load(c).Scores), "c3")
	s.equal(s.load(c).Revision, int64(2))

	s.ok(s.store.Erase(s.Context(), erasing(c, 2, must(s.store.Account(s.Context(), c)).Version)))
	s.ok(s.store.Post(s.Context(), []record.Posting{posting(c, 2, "erased")}))
	f.sees(map[record.PlayerID]string{a: "a1", b: "b2"})
}

func (s subject) scoresOfTheBanned() {
	a, b, f := s.guest(1), s.guest(2), s.follower()
	change := func(name string, banned bool) {
		account, err := s.store.Account(s.Context(), a)
		s.ok(err)
		account.Name, account.Banned = name, banned
		s.ok(s.store.ChangeAccount(s.Context(), record.AccountChange{Account: account, Notify: true}))
	}
	s.stores(s.scoring(a, 1, "a1"), s.scoring(b, 1, "b1"))
	f.sees(map[record.PlayerID]string{a: "a1", b: "b1"})
	change("Ann", true)
	f.sees(map[record.PlayerID]string{b: "b1"})
	s.stores(s.scoring(a, 2, "a2"), s.scoring(b, 2, "b2"))
	f.sees(map[record.PlayerID]string{b: "b2"})
	change("Ann", false)
	f.sees(map[record.PlayerID]string{a: "Anna2", b: "b2"})
	change("", false)
	f.sees(map[record.PlayerID]string{a: "a2", b: "b2"})
}

// feedMissesNothing reads while commits land, each with the only row of its player.
func (s subject) feedMissesNothing() {
	f, want := s.follower(), map[record.PlayerID]string{}
	var changes []record.Change
	for n := range byte(48) {
		c := s.scoring(s.guest(n), 1, fmt.Sprint(n))
		changes, want[c.Key.Player()] = append(changes, c), fmt.Sprint(n)
	}
	var writers sync.WaitGroup
	defer writers.Wait()
	for _, c := range changes {
		writers.Go(func() {
			if conflicts, err := s.store.Commit(s.Context(), []record.Commit{{c}}); err != nil || len(conflicts) > 0 {
				s.Errorf("got %v, %v", conflicts, err)
			}
		})
	}
	f.sees(want)
}
