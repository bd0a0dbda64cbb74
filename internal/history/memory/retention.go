package memory

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/tickless/engine/record"
)

func (s *Store) visiblePlayers() []record.PlayerID {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.players)), func(id record.PlayerID) bool { return s.players[id].hidden })
}

// Players implements audit.Store.
func (s *Store) Players(_ context.Context, after record.PlayerID, limit int) ([]record.PlayerID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return first(slices.DeleteFunc(s.visiblePlayers(), func(id record.PlayerID) bool { return id <= after }), limit), nil
}

func first[T any](items []T, limit int) []T {
	return append([]T(nil), items[:min(limit, len(items))]...)
}

// CountPlayers implements audit.Store.
func (s *Store) CountPlayers(context.Context) (int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return int64(len(slices.DeleteFunc(s.visiblePlayers(), func(id record.PlayerID) bool { return id.Table() != 0 }))), nil
}

// Chain implements audit.Store.
func (s *Store) Chain(_ context.Context, player record.PlayerID, last record.ID, limit int) (chain []record.Entry, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(chain) < limit {
		e, found := s.journal[record.Position{ID: last, Player: player}]
		if !found {
			break
		}
		chain, last = append(chain, e), e.Previous
	}
	return chain, nil
}

// Checkpoint implements audit.Store.
func (s *Store) Checkpoint(_ context.Context, id record.PlayerID) (record.Checkpoint, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := find(s.players, id)
	if err != nil {
		return record.Checkpoint{}, err
	}
	return p.checkpoint, nil
}

// Kept implements audit.Store.
func (s *Store) Kept(_ context.Context, from, through record.PlayerID) (all []record.Kept, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id := from; id <= through; id++ {
		if p := s.players[id]; p != nil && !p.hidden {
			kept := record.Kept{Player: s.loaded(p), Checkpoint: p.checkpoint}
			kept.Checkpoint.Player = id
			all = append(all, kept)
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
	return cmp.Or(bytes.Compare(a.ID[:], b.ID[:]), cmp.Compare(a.Player, b.Player))
}

// Scan implements audit.Store.
func (s *Store) Scan(_ context.Context, after record.Position, before record.ID, limit int) (rows []record.Row, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for at, e := range s.journal {
		if compare(at, after) > 0 && before.After(at.ID) {
			rows = append(rows, record.Row{Player: at.Player, Entry: e})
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
		if p := s.players[c.Player]; p != nil && p.checkpoint.Revision < c.Revision {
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
		p := s.players[at.Player]
		return compare(at, after) > 0 && compare(at, through) <= 0 && at.ID.Time() < s.mark &&
			(p == nil || e.Revision <= p.checkpoint.Revision)
	})
	return nil
}
