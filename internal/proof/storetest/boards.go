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
	cursor record.ScoresCursor
	rows   map[record.PlayerID]string
}

func (s subject) follower() *follower {
	return &follower{subject: s, rows: map[record.PlayerID]string{}}
}

// read takes one page, and returns its length.
func (f *follower) read() int {
	f.Helper()
	rows, err := f.store.Scores(f.Context(), f.cursor, 2)
	f.ok(err)
	f.equal(len(rows) <= 2, true)
	for _, row := range rows {
		if f.cursor, f.rows[row.Player] = row.ScoresCursor, row.Name+string(row.Body); row.Body == nil {
			delete(f.rows, row.Player)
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
	c.Scores = []byte(scores)
	return c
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

	s.ok(s.store.PostScores(s.Context(), []record.Posting{
		{Player: a, Revision: 1, Body: []byte("stale")}, {Player: b, Revision: 1, Body: []byte("b2")},
		{Player: c, Revision: 2, Body: []byte("c3")}, {Player: c + 1, Body: []byte("nobody")},
	}))
	f.sees(map[record.PlayerID]string{a: "a1", b: "b2", c: "c3"})
	s.equal(string(s.load(c).Scores), "c3")
	s.equal(s.load(c).Revision, int64(2))

	s.ok(s.store.Erase(s.Context(), erasing(c, 2, must(s.store.Account(s.Context(), c)).Version)))
	s.ok(s.store.PostScores(s.Context(), []record.Posting{{Player: c, Revision: 2, Body: []byte("erased")}}))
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
		changes, want[c.Player] = append(changes, c), string(c.Scores)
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
