package memory

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"example.com/tickless/engine/record"
)

// Amend implements admin.Store.
func (s *Store) Amend(_ context.Context, a record.Amendment) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conflicts(a.Change) || a.Grant != nil && s.grants[a.Grant.Key].Player != 0 {
		return record.ErrConflict
	}
	s.apply(a.Change)
	if a.Grant != nil {
		s.grants[a.Grant.Key] = *a.Grant
	}
	if a.Audit != nil {
		s.addAuditLine(*a.Audit)
	}
	s.notices = append(s.notices, a.Change.Key)
	return nil
}

// Grant implements admin.Store.
func (s *Store) Grant(_ context.Context, key record.Digest) (record.Grant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return find(s.grants, key)
}

// Grants implements admin.Store.
func (s *Store) Grants(_ context.Context, player record.PlayerID) ([]record.Grant, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	grants := slices.SortedFunc(maps.Values(s.grants), func(a, b record.Grant) int { return cmp.Compare(a.Revision, b.Revision) })
	return slices.DeleteFunc(grants, func(g record.Grant) bool { return g.Player != player }), nil
}

// OwedGrants implements admin.Store. Only a restore leaves any, and this store has no backups.
func (*Store) OwedGrants(context.Context) ([]record.Grant, error) { return nil, nil }

// Identity implements admin.Store.
func (s *Store) Identity(context.Context) (record.Identity, error) { return s.identity, nil }

// Erase implements admin.Store.
func (s *Store) Erase(_ context.Context, e record.Erasing) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conflicts(record.Change{Key: e.Player.Key(), Base: e.Revision}) || s.things[e.Player.Key()].account.Version != e.AccountVersion {
		return record.ErrConflict
	}
	s.remove(e.Player)
	s.put(e.Player.Key(), record.SideRow{Topic: record.Reports, Number: record.LastReport, Body: e.Report})
	for key, g := range s.grants {
		if g.Player == e.Player {
			g.Body = nil
			s.grants[key] = g
		}
	}
	for _, g := range e.Grants {
		s.grants[g.Key] = g
	}
	for i := range s.auditLog {
		if s.auditLog[i].Player == e.Player {
			s.auditLog[i].Detail = ""
		}
	}
	s.addAuditLine(e.Audit)
	s.notices = append(s.notices, e.Player.Key())
	return nil
}

func (s *Store) remove(player record.PlayerID) {
	s.dropHandles(player)
	delete(s.things, player.Key())
	s.restamp(player.Key())
}

// EraseEntries implements admin.Store.
func (s *Store) EraseEntries(_ context.Context, player record.PlayerID, entries []record.Entry) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := 0; i < len(entries) && s.things[player.Key()] == nil; i++ {
		delete(s.journal, record.Position{ID: entries[i].ID, Key: player.Key()})
	}
	return nil
}

// AddAuditLine implements admin.Store.
func (s *Store) AddAuditLine(_ context.Context, line record.AuditLine) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addAuditLine(line)
	return nil
}

func (s *Store) addAuditLine(line record.AuditLine) {
	line.Number = int64(len(s.auditLog) + 1)
	s.auditLog = append(s.auditLog, line)
}

// AuditLog implements admin.Store.
func (s *Store) AuditLog(_ context.Context, player record.PlayerID, before int64, limit int) (lines []record.AuditLine, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, line := range slices.Backward(s.auditLog) {
		if line.Number < before && (player == 0 || line.Player == player) {
			lines = append(lines, line)
		}
	}
	return first(lines, limit), nil
}

// AddKey implements admin.Store.
func (s *Store) AddKey(_ context.Context, key record.AdminKey) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, taken := s.keys[key.Name]; taken {
		return record.ErrConflict
	}
	s.keys[key.Name] = key
	return nil
}

// RemoveKey implements admin.Store.
func (s *Store) RemoveKey(_ context.Context, name string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := find(s.keys, name)
	delete(s.keys, name)
	return err
}

// Keys implements admin.Store.
func (s *Store) Keys(context.Context) ([]record.AdminKey, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.SortedFunc(maps.Values(s.keys), func(a, b record.AdminKey) int { return cmp.Compare(a.Name, b.Name) }), nil
}

// Servers implements admin.Store.
func (s *Store) Servers(context.Context) ([]record.ServerInfo, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.running()), nil
}
