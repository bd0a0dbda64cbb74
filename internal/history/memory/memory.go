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
	things     map[record.Key]*thing
	handles    map[record.Handle]record.PlayerID
	journal    map[record.Position]record.Entry
	lastPlayer record.PlayerID
	leases     []record.ServerInfo
	registries map[record.Digest][]byte
	eras       []record.Era
	mark       record.Millis
	notices    []record.Key
	grants     map[record.Digest]record.Grant
	auditLog   []record.AuditLine
	keys       map[string]record.AdminKey
	rulings    map[rulingKey]record.Ruling
	origins    map[record.Digest]record.Origin
	sideRows   map[record.Key][]sideRow
	statistics
	// stamped lists a key for each stamp that a side row has been given, from 1.
	stamped []record.Key
	// lastImport is unfinished while importing is set.
	lastImport record.ImportID
	importing  bool
}

type thing struct {
	record.Stored
	account    record.Account
	checkpoint record.Checkpoint
	// hidden is set until a player's import has finished.
	hidden bool
}

// New returns an empty store.
func New() *Store {
	id := make([]byte, 10)
	_, _ = rand.Read(id) // never fails
	return &Store{
		identity:   record.Identity{ID: hex.EncodeToString(id)},
		things:     map[record.Key]*thing{},
		handles:    map[record.Handle]record.PlayerID{},
		journal:    map[record.Position]record.Entry{},
		registries: map[record.Digest][]byte{},
		grants:     map[record.Digest]record.Grant{},
		keys:       map[string]record.AdminKey{},
		rulings:    map[rulingKey]record.Ruling{},
		origins:    map[record.Digest]record.Origin{},
		sideRows:   map[record.Key][]sideRow{},
		statistics: statistics{map[record.SumKey][]byte{}, map[record.PlayerID][]byte{}},
	}
}

func (s *Store) visible(key record.Key) (*thing, error) {
	if p := s.things[key]; p != nil && !p.hidden {
		return p, nil
	}
	return nil, record.ErrNotFound
}

// Load implements host.Store.
func (s *Store) Load(_ context.Context, key record.Key) (record.Stored, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.visible(key)
	if err != nil {
		return record.Stored{}, err
	}
	return s.loaded(p), nil
}

func (s *Store) loaded(t *thing) record.Stored {
	loaded := record.Stored{Head: t.Head, Save: bytes.Clone(t.Save), State: bytes.Clone(t.State), Lease: s.lease(t)}
	for _, row := range s.sideRows[t.Key] {
		if row.Topic == record.Scores && row.Number == 0 {
			loaded.Scores = row.Body
		}
	}
	return loaded
}

func (s *Store) lease(t *thing) record.Lease {
	if t.Lease.Server == 0 {
		return record.Lease{}
	}
	return s.leases[t.Lease.Server-1].Lease
}

func (s *Store) add(key record.Key) *thing {
	s.things[key] = &thing{Stored: record.Stored{Head: record.Head{Key: key}}, checkpoint: record.Checkpoint{Key: key}}
	return s.things[key]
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
	p, ok := s.things[c.Key]
	if ok == c.Adds() || ok && p.Revision != c.Base {
		return true
	}
	if c.Begins != 0 && slices.ContainsFunc(s.running(), func(server record.ServerInfo) bool { return server.Until > c.Begins }) {
		return true
	}
	seen := map[record.ID]bool{}
	for _, e := range c.Entries {
		if _, stored := s.journal[record.Position{ID: e.ID, Key: c.Key}]; stored || seen[e.ID] {
			return true
		}
		seen[e.ID] = true
	}
	return false
}

func (s *Store) apply(c record.Change) {
	if c.Adds() {
		s.add(c.Key)
	}
	p := s.things[c.Key]
	for _, e := range c.Entries {
		e.Body = bytes.Clone(e.Body)
		s.journal[record.Position{ID: e.ID, Key: c.Key}] = e
		p.Revision, p.Last = e.Revision, e.ID
	}
	for _, row := range c.SideRows {
		s.put(c.Key, row)
	}
	if c.Save != nil {
		p.Save = bytes.Clone(c.Save)
	}
	p.State, p.Lease.Server = bytes.Clone(c.State), c.Server
	if c.Notify {
		s.notices = append(s.notices, c.Key)
	}
}

// Receipt implements host.Store.
func (s *Store) Receipt(_ context.Context, key record.Key, id record.ID) (record.Entry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id.Time() < s.mark {
		return record.Entry{}, record.ErrExpired
	}
	return find(s.journal, record.Position{ID: id, Key: key})
}

// News implements host.Store.
func (s *Store) News(_ context.Context, after int64) (record.News, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	news := record.News{Mark: s.mark, Notice: int64(len(s.notices))}
	news.Changed = append(news.Changed, s.notices[min(after, news.Notice):]...)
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
func (s *Store) Revisions(_ context.Context, keys []record.Key) (map[record.Key]int64, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	revisions := map[record.Key]int64{}
	for _, key := range keys {
		if p := s.things[key]; p != nil {
			revisions[key] = p.Revision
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
	return s.addEra(era, registry, caller)
}

func (s *Store) addEra(era record.Era, registry []byte, caller record.ServerID) error {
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
