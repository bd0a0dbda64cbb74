package memory

import (
	"bytes"
	"context"

	"example.com/tickless/engine/record"
)

// feed lists a player for each stamp, from 1. Only their latest counts.
type feed struct {
	stamped []record.PlayerID
	latest  map[record.PlayerID]int64
}

func (s *Store) setScores(id record.PlayerID, body []byte) {
	if s.feed.latest == nil {
		s.feed.latest = map[record.PlayerID]int64{}
	}
	s.players[id].Scores = bytes.Clone(body)
	s.feed.latest[id] = 0
	s.restamp(id)
}

// restamp moves a player's row of scores, if they have one, to the end of the feed.
func (s *Store) restamp(id record.PlayerID) {
	if _, has := s.feed.latest[id]; has {
		s.feed.stamped = append(s.feed.stamped, id)
		s.feed.latest[id] = int64(len(s.feed.stamped))
	}
}

// Scores implements ranking.Store.
func (s *Store) Scores(_ context.Context, after record.ScoresCursor, limit int) (rows []record.Scores, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for stamp := after.Stamp + 1; stamp <= int64(len(s.feed.stamped)) && len(rows) < limit; stamp++ {
		row := record.Scores{ScoresCursor: record.ScoresCursor{Stamp: stamp, Player: s.feed.stamped[stamp-1]}}
		if p := s.players[row.Player]; p != nil {
			if row.Name = p.account.Name; !p.account.Banned {
				row.Body = p.Scores
			}
		}
		if s.feed.latest[row.Player] == stamp {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// PostScores implements ranking.Store.
func (s *Store) PostScores(_ context.Context, postings []record.Posting) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range postings {
		if !s.conflicts(record.Change{Player: p.Player, Base: p.Revision}) {
			s.setScores(p.Player, p.Body)
		}
	}
	return nil
}
