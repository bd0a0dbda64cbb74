package memory

import (
	"context"
	"maps"
	"slices"

	"example.com/tickless/engine/record"
)

func (s *Store) accountsWhere(after record.PlayerID, limit int, fits func(*thing) bool) (found []record.Account, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(s.things)) {
		if account, err := s.account(key.Player()); err == nil && key.Player() > after && len(found) < limit && fits(s.things[key]) {
			found = append(found, account)
		}
	}
	return found, nil
}

// WithoutLook implements account.Upkeep.
func (s *Store) WithoutLook(_ context.Context, after record.PlayerID, limit int) ([]record.Account, error) {
	return s.accountsWhere(after, limit, func(p *thing) bool {
		return p.account.Name != "" && !slices.ContainsFunc(p.account.Handles, func(h record.Handle) bool { return h == record.LookOf(h) })
	})
}

// ClaimLooks implements account.Upkeep.
func (s *Store) ClaimLooks(_ context.Context, accounts []record.Account) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range accounts {
		if p := s.things[a.Player.Key()]; p != nil && p.account.Version == a.Version {
			s.claimLook(a.Player, a.Look)
		}
	}
	return nil
}

// untouched need not ask about imports and grants, since each makes a revision.
func untouched(p *thing) bool { return p.account.Version == 0 && p.Revision == 0 && !p.hidden }

// Untouched implements account.Upkeep.
func (s *Store) Untouched(_ context.Context, after record.PlayerID, limit int) ([]record.Account, error) {
	return s.accountsWhere(after, limit, untouched)
}

// RemoveUntouched implements account.Upkeep.
func (s *Store) RemoveUntouched(_ context.Context, players []record.PlayerID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, id := range players {
		if p := s.things[id.Key()]; p != nil && untouched(p) {
			s.remove(id)
		}
	}
	return nil
}
