// Package memory is a store that lasts as long as its process, for tests,
// simulations and trying out a game.
package memory

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"example.com/tickless/engine/record"
)

// Store implements host.Store and account.Store.
type Store struct {
	mu         sync.Mutex
	players    map[record.PlayerID]*player
	tokens     map[record.TokenHash]record.PlayerID
	leases     map[record.ServerID]record.Lease
	registries map[[32]byte][]byte
	eras       []record.Era
	mark       record.Millis
}

type player struct {
	record.Player
	history  []record.Entry
	receipts map[record.ID]int
}

// New returns an empty store.
func New() *Store {
	return &Store{
		players:    map[record.PlayerID]*player{},
		tokens:     map[record.TokenHash]record.PlayerID{},
		leases:     map[record.ServerID]record.Lease{},
		registries: map[[32]byte][]byte{},
	}
}

// AddGuest implements account.Store.
func (s *Store) AddGuest(_ context.Context, token record.TokenHash, _ record.Millis) (record.PlayerID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, taken := s.tokens[token]; taken {
		return 0, record.ErrConflict
	}
	id := record.PlayerID(len(s.players) + 1)
	s.players[id] = &player{receipts: map[record.ID]int{}}
	s.tokens[token] = id
	return id, nil
}

// TokenOwner implements account.Store.
func (s *Store) TokenOwner(_ context.Context, token record.TokenHash) (record.PlayerID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return find(s.tokens, token)
}

// Load implements host.Store.
func (s *Store) Load(_ context.Context, id record.PlayerID) (record.Player, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := find(s.players, id)
	if err != nil {
		return record.Player{}, err
	}
	loaded := p.Player
	loaded.Save, loaded.State = bytes.Clone(p.Save), bytes.Clone(p.State)
	loaded.Lease = s.leases[p.Lease.Server]
	return loaded, nil
}

// Commit implements host.Store.
func (s *Store) Commit(_ context.Context, batch []record.Commit) (conflicts []int, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, commit := range batch {
		if slices.ContainsFunc(commit, s.conflicts) {
			conflicts = append(conflicts, i)
			continue
		}
		for _, change := range commit {
			s.players[change.Player].apply(change)
		}
	}
	return conflicts, nil
}

func (s *Store) conflicts(c record.Change) bool {
	p, ok := s.players[c.Player]
	if !ok || p.Revision != c.Base {
		return true
	}
	seen := map[record.ID]bool{}
	for _, e := range c.Entries {
		if _, stored := p.receipts[e.ID]; stored || seen[e.ID] {
			return true
		}
		seen[e.ID] = true
	}
	return false
}

func (p *player) apply(c record.Change) {
	for _, e := range c.Entries {
		e.Body = bytes.Clone(e.Body)
		p.receipts[e.ID] = len(p.history)
		p.history = append(p.history, e)
		p.Revision, p.Last = e.Revision, e.ID
	}
	if c.Save != nil {
		p.Save = bytes.Clone(c.Save)
	}
	p.State, p.Lease.Server = bytes.Clone(c.State), c.Server
}

// Receipt implements host.Store.
func (s *Store) Receipt(_ context.Context, player record.PlayerID, id record.ID) (record.Entry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id.Time() < s.mark {
		return record.Entry{}, record.ErrExpired
	}
	if p, ok := s.players[player]; ok {
		if i, ok := p.receipts[id]; ok {
			return p.history[i], nil
		}
	}
	return record.Entry{}, record.ErrNotFound
}

// History implements host.Store.
func (s *Store) History(_ context.Context, player record.PlayerID, visit func(record.Entry) error) error {
	var history []record.Entry
	s.mu.Lock()
	if p, ok := s.players[player]; ok {
		history = p.history
	}
	s.mu.Unlock()
	for _, e := range history {
		if err := visit(e); err != nil {
			return err
		}
	}
	return nil
}

// Mark implements host.Store.
func (s *Store) Mark(context.Context) (record.Millis, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.mark, nil
}

// RaiseMark implements host.Store.
func (s *Store) RaiseMark(_ context.Context, mark record.Millis) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.mark = max(s.mark, mark)
	return nil
}

// AddServer implements host.Store.
func (s *Store) AddServer(context.Context) (record.ServerID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	server := record.ServerID(len(s.leases) + 1)
	s.leases[server] = record.Lease{Server: server}
	return server, nil
}

// Renew implements host.Store.
func (s *Store) Renew(_ context.Context, lease record.Lease) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leases[lease.Server] = lease
	return nil
}

// AddEra implements host.Store.
func (s *Store) AddEra(_ context.Context, era record.Era, registry []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if era.Number <= len(s.eras) {
		return record.ErrConflict
	}
	s.eras = append(s.eras, era)
	s.registries[era.Hash] = bytes.Clone(registry)
	return nil
}

// Eras implements host.Store.
func (s *Store) Eras(context.Context) ([]record.Era, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.eras), nil
}

// Registry implements host.Store.
func (s *Store) Registry(_ context.Context, hash [32]byte) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return find(s.registries, hash)
}

func find[K comparable, V any](in map[K]V, key K) (V, error) {
	value, ok := in[key]
	if !ok {
		return value, record.ErrNotFound
	}
	return value, nil
}
