// Package memory is a store that lasts as long as its process, for tests,
// simulations and trying out a game.
package memory

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"sync"

	"example.com/tickless/engine/record"
)

// Store implements store.Store.
type Store struct {
	// ManyServers says that any may be running, as with PostgreSQL. Else only the newest may, as with SQLite.
	ManyServers bool

	identity record.Identity

	mu         sync.Mutex
	players    map[record.PlayerID]*player
	handles    map[record.Handle]record.PlayerID
	journal    map[record.Position]record.Entry
	lastPlayer record.PlayerID
	leases     []record.ServerInfo
	registries map[record.Digest][]byte
	eras       []record.Era
	mark       record.Millis
	notices    []record.PlayerID
	grants     map[record.Digest]record.Grant
	deeds      []record.Deed
	keys       map[string]record.Key
	origins    map[record.Digest]record.Origin
	lobby      map[record.PlayerID][]byte
	feed       feed
	// lastImport is unfinished while importing is set.
	lastImport record.ImportID
	importing  bool
}

type player struct {
	record.Player
	account    record.Account
	checkpoint record.Checkpoint
	// hidden is set until their import has finished.
	hidden bool
}

// New returns an empty store.
func New() *Store {
	id := make([]byte, 10)
	_, _ = rand.Read(id) // never fails
	return &Store{
		identity:   record.Identity{ID: hex.EncodeToString(id)},
		players:    map[record.PlayerID]*player{},
		handles:    map[record.Handle]record.PlayerID{},
		journal:    map[record.Position]record.Entry{},
		registries: map[record.Digest][]byte{},
		grants:     map[record.Digest]record.Grant{},
		keys:       map[string]record.Key{},
		origins:    map[record.Digest]record.Origin{},
		lobby:      map[record.PlayerID][]byte{},
	}
}

func (s *Store) visible(id record.PlayerID) (*player, error) {
	if p := s.players[id]; p != nil && !p.hidden {
		return p, nil
	}
	return nil, record.ErrNotFound
}

// Load implements host.Store.
func (s *Store) Load(_ context.Context, id record.PlayerID) (record.Player, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.visible(id)
	if err != nil {
		return record.Player{}, err
	}
	return s.loaded(p), nil
}

func (s *Store) loaded(p *player) record.Player {
	loaded := p.Player
	loaded.Save, loaded.State = bytes.Clone(p.Save), bytes.Clone(p.State)
	if p.Lease.Server != 0 {
		loaded.Lease = s.leases[p.Lease.Server-1].Lease
	}
	return loaded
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
			s.apply(change)
		}
	}
	return conflicts, nil
}

func (s *Store) conflicts(c record.Change) bool {
	p, ok := s.players[c.Player]
	if ok == c.AddsTable() || ok && p.Revision != c.Base {
		return true
	}
	seen := map[record.ID]bool{}
	for _, e := range c.Entries {
		if _, stored := s.journal[record.Position{ID: e.ID, Player: c.Player}]; stored || seen[e.ID] {
			return true
		}
		seen[e.ID] = true
	}
	return false
}

func (s *Store) apply(c record.Change) {
	if c.AddsTable() {
		s.players[c.Player] = &player{}
	}
	if c.Listing != nil {
		s.list(c.Player, c.Listing)
	}
	p := s.players[c.Player]
	for _, e := range c.Entries {
		e.Body = bytes.Clone(e.Body)
		s.journal[record.Position{ID: e.ID, Player: c.Player}] = e
		p.Revision, p.Last = e.Revision, e.ID
	}
	if c.Scores != nil {
		s.setScores(c.Player, c.Scores)
	}
	if c.Save != nil {
		p.Save = bytes.Clone(c.Save)
	}
	p.State, p.Lease.Server = bytes.Clone(c.State), c.Server
	if c.Notify {
		s.notices = append(s.notices, c.Player)
	}
}

// Receipt implements host.Store.
func (s *Store) Receipt(_ context.Context, player record.PlayerID, id record.ID) (record.Entry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id.Time() < s.mark {
		return record.Entry{}, record.ErrExpired
	}
	return find(s.journal, record.Position{ID: id, Player: player})
}

// News implements host.Store.
func (s *Store) News(_ context.Context, after int64) (record.News, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	news := record.News{Mark: s.mark, Notice: int64(len(s.notices))}
	news.Players = append(news.Players, s.notices[min(after, news.Notice):]...)
	for _, lease := range s.running() {
		news.Seen = max(news.Seen, lease.Renewed)
	}
	if len(s.eras) > 0 {
		news.Seen = max(news.Seen, s.eras[len(s.eras)-1].Since)
	}
	return news, nil
}

// AddServer implements host.Store.
func (s *Store) AddServer(_ context.Context, now record.Millis, admin string) (record.ServerID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	server := record.ServerID(len(s.leases) + 1)
	s.leases = append(s.leases, record.ServerInfo{Lease: record.Lease{Server: server, Renewed: now, Until: now}, Admin: admin})
	return server, nil
}

// Shared implements host.Store.
func (s *Store) Shared() bool { return s.ManyServers }

func (s *Store) running() []record.ServerInfo {
	if s.ManyServers {
		return s.leases
	}
	return s.leases[max(0, len(s.leases)-1):]
}

// Leases implements journal.Store.
func (s *Store) Leases(_ context.Context, servers []record.ServerID) (leases []record.Lease, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, info := range s.leases {
		if slices.Contains(servers, info.Server) {
			leases = append(leases, info.Lease)
		}
	}
	return leases, nil
}

// Revisions implements host.Store.
func (s *Store) Revisions(_ context.Context, players []record.PlayerID) (map[record.PlayerID]int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	revisions := map[record.PlayerID]int64{}
	for _, id := range players {
		if p := s.players[id]; p != nil {
			revisions[id] = p.Revision
		}
	}
	return revisions, nil
}

// Renew implements host.Store.
func (s *Store) Renew(_ context.Context, lease record.Lease) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leases[lease.Server-1].Lease = lease
	return nil
}

// AddEra implements host.Store.
func (s *Store) AddEra(_ context.Context, era record.Era, registry []byte, caller record.ServerID) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if era.Number <= len(s.eras) {
		return record.ErrConflict
	}
	if era.Rewinds {
		s.mark = min(s.mark, era.Since)
		for i, lease := range s.leases {
			s.leases[i].Renewed, s.leases[i].Until = min(lease.Renewed, era.Since), min(lease.Until, era.Since)
		}
	}
	asked := era.Since
	for _, lease := range s.leases {
		if lease.Server != caller && (lease.Renewed > asked || slices.Contains(s.running(), lease)) {
			era.Since = max(era.Since, lease.Until)
		}
	}
	s.eras = append(s.eras, era)
	s.registries[era.Hash] = bytes.Clone(registry)
	return nil
}

// Eras implements journal.Store.
func (s *Store) Eras(_ context.Context, after int) ([]record.Era, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]record.Era(nil), s.eras[min(after, len(s.eras)):]...), nil
}

// Registry implements host.Store.
func (s *Store) Registry(_ context.Context, hash record.Digest) ([]byte, error) {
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
