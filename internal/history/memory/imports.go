package memory

import (
	"cmp"
	"context"
	"slices"

	"example.com/tickless/engine/record"
)

// BeginImport implements importer.Store.
func (s *Store) BeginImport(context.Context) (record.ImportID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discard(s.lastImport)
	s.lastImport, s.importing = s.lastImport+1, true
	return s.lastImport, nil
}

func (s *Store) isOpen(id record.ImportID) bool { return s.importing && id == s.lastImport }

// Enrol implements importer.Store.
func (s *Store) Enrol(_ context.Context, id record.ImportID, newcomers []record.Newcomer, _ record.Millis) ([]record.Origin, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isOpen(id) {
		return nil, record.ErrConflict
	}
	origins := make([]record.Origin, len(newcomers))
	for i, n := range newcomers {
		origins[i] = s.origins[n.Key]
		if origins[i].Player != 0 || s.taken(n.Account.Handles, 0) {
			continue
		}
		origins[i] = record.Origin{Key: n.Key, Content: n.Content, Player: s.addPlayer(n.Account, true), Import: id}
		s.origins[n.Key] = origins[i]
		origins[i].New = true
	}
	return origins, nil
}

// Origin implements admin.Store.
func (s *Store) Origin(_ context.Context, key record.Digest) (record.Origin, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return find(s.origins, key)
}

// Arrivals implements ranking.Store. Later imports have the higher players.
func (s *Store) Arrivals(_ context.Context, after record.Arrival, limit int) (arrivals []record.Arrival, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range s.origins {
		if p := s.things[o.Player.Key()]; o.Player > after.Player && !s.isOpen(o.Import) {
			arrivals = append(arrivals, record.Arrival{Import: o.Import, Player: o.Player, Unscored: p != nil && s.loaded(p).Scores == nil})
		}
	}
	slices.SortFunc(arrivals, func(a, b record.Arrival) int { return cmp.Compare(a.Player, b.Player) })
	return arrivals[:min(limit, len(arrivals))], nil
}

// FinishImport implements importer.Store.
func (s *Store) FinishImport(_ context.Context, id record.ImportID, line record.AuditLine) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isOpen(id) {
		return record.ErrConflict
	}
	for _, p := range s.things {
		p.hidden = false
	}
	s.importing = false
	s.addAuditLine(line)
	return nil
}

// DiscardImport implements importer.Store.
func (s *Store) DiscardImport(_ context.Context, id record.ImportID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.discard(id)
	return nil
}

func (s *Store) discard(id record.ImportID) {
	if !s.isOpen(id) {
		return
	}
	for key, origin := range s.origins {
		if origin.Import == id {
			delete(s.journal, record.Position{ID: s.things[origin.Player.Key()].Last, Key: origin.Player.Key()})
			delete(s.origins, key)
			s.remove(origin.Player)
		}
	}
	s.importing = false
}
