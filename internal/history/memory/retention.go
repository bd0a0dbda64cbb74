package memory

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"example.com/tickless/engine/record"
)

// List implements audit.Store.
func (s *Store) List(_ context.Context, from, through record.Key, limit int) ([]record.Key, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	unwanted := func(key record.Key) bool { return key < from || key > through || s.things[key].hidden }
	return first(slices.DeleteFunc(slices.Sorted(maps.Keys(s.things)), unwanted), limit), nil
}

func first[T any](items []T, limit int) []T {
	return append([]T(nil), items[:min(limit, len(items))]...)
}

// CountPlayers implements audit.Store.
func (s *Store) CountPlayers(ctx context.Context) (int64, error) {
	players, err := s.List(ctx, record.Players.First(), record.Players.Last(), math.MaxInt)
	return int64(len(players)), err
}

// Remove implements audit.Store.
func (s *Store) Remove(_ context.Context, head record.Head) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t := s.things[head.Key]; t != nil && t.Revision == head.Revision && t.Lease.Server == 0 && len(s.sideRows[head.Key]) == 0 {
		delete(s.things, head.Key)
	}
	return nil
}

// Chain implements audit.Store.
func (s *Store) Chain(_ context.Context, key record.Key, last record.ID, limit int) (chain []record.Entry, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(chain) < limit {
		e, found := s.journal[record.Position{ID: last, Key: key}]
		if !found {
			break
		}
		chain, last = append(chain, e), e.Previous
	}
	return chain, nil
}

// Kept implements audit.Store.
func (s *Store) Kept(_ context.Context, from, through record.Key) (all []record.Kept, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for key := from; key <= through; key++ {
		if p := s.things[key]; p != nil && !p.hidden {
			all = append(all, record.Kept{Stored: s.loaded(p), Checkpoint: p.checkpoint})
		}
	}
	return all, nil
}

// RaiseMark implements audit.Store.
func (s *Store) RaiseMark(_ context.Context, mark record.Millis) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mark = max(s.mark, mark)
	return nil
}

func compare(a, b record.Position) int {
	return cmp.Or(bytes.Compare(a.ID[:], b.ID[:]), cmp.Compare(a.Key, b.Key))
}

// Scan implements audit.Store.
func (s *Store) Scan(_ context.Context, after record.Position, before record.ID, limit int) (rows []record.Row, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for at, e := range s.journal {
		if compare(at, after) > 0 && before.After(at.ID) {
			rows = append(rows, record.Row{Key: at.Key, Entry: e})
		}
	}
	slices.SortFunc(rows, func(a, b record.Row) int { return compare(a.Position(), b.Position()) })
	return first(rows, limit), nil
}

// Fold implements audit.Store.
func (s *Store) Fold(_ context.Context, checkpoints []record.Checkpoint) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, c := range checkpoints {
		if p := s.things[c.Key]; p != nil && p.checkpoint.Revision < c.Revision {
			p.checkpoint = c
		}
	}
	return nil
}

// Prune implements audit.Store.
func (s *Store) Prune(_ context.Context, after, through record.Position) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.journal, func(at record.Position, e record.Entry) bool {
		p := s.things[at.Key]
		return compare(at, after) > 0 && compare(at, through) <= 0 && at.ID.Time() < s.mark &&
			(p == nil || e.Revision <= p.checkpoint.Revision)
	})
	return nil
}
