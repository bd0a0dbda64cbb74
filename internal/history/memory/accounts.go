package memory

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strings"

	"example.com/tickless/engine/record"
)

// AddPlayer implements account.Store.
func (s *Store) AddPlayer(_ context.Context, account record.Account, _ record.Millis) (record.PlayerID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken(account.Handles, 0) {
		return 0, record.ErrTaken
	}
	return s.addPlayer(account, false), nil
}

func (s *Store) addPlayer(account record.Account, hidden bool) record.PlayerID {
	s.lastPlayer++
	s.add(s.lastPlayer.Key()).hidden = hidden
	account.Player, account.Version = s.lastPlayer, 0
	s.file(account)
	return s.lastPlayer
}

func (s *Store) taken(handles []record.Handle, by record.PlayerID) bool {
	return slices.ContainsFunc(handles, func(h record.Handle) bool { return s.handles[h] != 0 && s.handles[h] != by })
}

func (s *Store) file(account record.Account) {
	s.dropHandles(account.Player)
	for _, handle := range account.Handles {
		s.handles[handle] = account.Player
	}
	account.Body, account.Handles = bytes.Clone(account.Body), slices.Clone(account.Handles)
	s.things[account.Player.Key()].account = account
	s.claimLook(account.Player, account.Look)
}

func (s *Store) claimLook(player record.PlayerID, look record.Handle) {
	if account := &s.things[player.Key()].account; look != (record.Handle{}) && s.handles[look] == 0 {
		s.handles[look] = player
		account.Handles = append(account.Handles, look)
	}
}

func (s *Store) dropHandles(player record.PlayerID) {
	for _, handle := range s.things[player.Key()].account.Handles {
		delete(s.handles, handle)
	}
}

// Account implements account.Store.
func (s *Store) Account(_ context.Context, player record.PlayerID) (record.Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.account(player)
}

// AccountAt implements account.Store.
func (s *Store) AccountAt(_ context.Context, handle record.Handle) (record.Account, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.account(s.handles[handle])
}

func (s *Store) account(player record.PlayerID) (record.Account, error) {
	p, err := s.visible(player.Key())
	if err != nil {
		return record.Account{}, err
	}
	account := p.account
	account.Body, account.Handles, account.Look = bytes.Clone(account.Body), nil, record.Handle{}
	account.Searchable = ""
	return account, nil
}

// SearchNames implements account.Store.
func (s *Store) SearchNames(_ context.Context, part string, before record.PlayerID, limit int) ([]record.Account, error) {
	found, err := s.accountsWhere(0, math.MaxInt, func(p *thing) bool {
		return p.account.Player < before && p.account.Searchable != "" && strings.Contains(p.account.Searchable, part)
	})
	slices.Reverse(found)
	return first(found, limit), err
}

// ChangeAccount implements account.Store.
func (s *Store) ChangeAccount(_ context.Context, c record.AccountChange) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.things[c.Player.Key()]; p == nil || p.account.Version != c.Version {
		return record.ErrConflict
	}
	if s.taken(c.Handles, c.Player) {
		return record.ErrTaken
	}
	c.Version++
	s.file(c.Account)
	if c.Ruling != nil {
		s.putRuling(*c.Ruling)
	}
	if c.Audit != nil {
		s.addAuditLine(*c.Audit)
	}
	if c.Notify {
		s.restamp(c.Player.Key())
		s.notices = append(s.notices, c.Player.Key())
	}
	return nil
}
