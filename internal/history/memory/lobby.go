package memory

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"example.com/tickless/engine/record"
)

func (s *Store) list(key record.PlayerID, listing []byte) {
	if s.lobby[key] = bytes.Clone(listing); len(listing) == 0 {
		delete(s.lobby, key)
	}
}

// Lobby implements host.Store.
func (s *Store) Lobby(context.Context) (listings []record.Listing, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, key := range slices.Sorted(maps.Keys(s.lobby)) {
		p := s.players[key]
		listings = append(listings, record.Listing{Key: key, Revision: p.Revision, Body: s.lobby[key], Keeper: s.leases[p.Lease.Server-1].Lease})
	}
	return listings, nil
}

// RemoveTable implements audit.Store.
func (s *Store) RemoveTable(_ context.Context, table record.TableID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lobby[table.Key()] == nil {
		delete(s.players, table.Key())
	}
	return nil
}
