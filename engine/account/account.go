// Package account says who a player is: a guest who has only a token, or
// someone who signs in with a password or through an identity provider.
//
// All that is known of one player is a single record, changed under a version
// fence. A change that ends a session leaves a notice, from which every server
// learns to close that session's connections.
package account

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/tickless/engine/account/provider"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/password"
)

// DefaultLifetime is how long an account's session lasts without use.
const DefaultLifetime = 90 * 24 * time.Hour

// Store keeps accounts. A write has reached the disk when it returns nil.
type Store interface {
	// AddPlayer makes a player at revision 0 with that account, or returns record.ErrTaken.
	AddPlayer(ctx context.Context, account record.Account, now record.Millis) (record.PlayerID, error)
	// Account finds a player's, or returns record.ErrNotFound.
	Account(ctx context.Context, player record.PlayerID) (record.Account, error)
	// AccountAt finds the one that a handle leads to, or returns record.ErrNotFound.
	AccountAt(ctx context.Context, handle record.Handle) (record.Account, error)
	// ChangeAccount stores it all or nothing. It returns record.ErrConflict if
	// the account is gone or at another version, and else perhaps record.ErrTaken.
	ChangeAccount(ctx context.Context, change record.AccountChange) error
	// SearchNames lists the accounts below a player that have a text in their Searchable, the newest first.
	SearchNames(ctx context.Context, part string, before record.PlayerID, limit int) ([]record.Account, error)
	// Ruling finds one, or returns record.ErrNotFound.
	Ruling(ctx context.Context, kind record.RulingKind, subject string) (record.Ruling, error)
	Rulings
	Upkeep
}

// Policy is what a studio may decide. Every field has a default.
type Policy struct {
	// Provider is the studio's identity provider, if it has one.
	Provider *provider.Provider
	// Lifetime is how long an account's session lasts without use.
	Lifetime time.Duration
	// UnusedGuests is how long a guest is kept who has never connected. If it is negative, that is for ever.
	UnusedGuests time.Duration
	Hasher       *password.Hasher
	// Pause is the least time that a failed sign-in takes, which hides what kind of hash was tried.
	Pause time.Duration
}

// Config is what Accounts take from outside. Only Store has no default.
type Config struct {
	Policy
	Store Store
	Clock func() time.Time
	// Noticed is called after a change that left a notice.
	Noticed func()
}

// Accounts is safe for concurrent use.
type Accounts struct {
	config Config
	// signIns are counted by name, whether or not it is an account's.
	signIns, exports *tries
	present          attendance
}

// New starts nothing.
func New(config Config) *Accounts {
	if config.Clock == nil {
		config.Clock = time.Now
	}
	if config.Noticed == nil {
		config.Noticed = func() {}
	}
	config.Lifetime = cmp.Or(config.Lifetime, DefaultLifetime)
	config.UnusedGuests = cmp.Or(config.UnusedGuests, DefaultUnusedGuests)
	config.Hasher = cmp.Or(config.Hasher, password.NewHasher(password.DefaultCost, 0))
	config.Pause = cmp.Or(config.Pause, time.Second)
	return &Accounts{config: config, signIns: newTries(), exports: newTries()}
}

func (a *Accounts) now() record.Millis { return a.config.Clock().UnixMilli() }

// NewGuest makes a player, and returns the only copy of their token.
func NewGuest(ctx context.Context, store Store, now record.Millis) (record.PlayerID, string, error) {
	var guest account
	token := guest.open("", now)
	player, err := store.AddPlayer(ctx, guest.record(), now)
	if err != nil {
		return 0, "", fmt.Errorf("add guest: %w", err)
	}
	return player, token, nil
}

func (a *Accounts) of(ctx context.Context, player record.PlayerID) (*account, error) {
	return decode(a.config.Store.Account(ctx, player))
}

// at returns an account with no way in if the handle leads nowhere, so that both cases take the same course.
func (a *Accounts) at(ctx context.Context, handle record.Handle) (*account, error) {
	found, err := decode(a.config.Store.AccountAt(ctx, handle))
	if errors.Is(err, record.ErrNotFound) {
		return &account{}, nil
	}
	return found, err
}

// attempts is how often a change is tried while others to the same account get in first.
const attempts = 100

// update stores what edit does to an account, unless it fails. Edit may run more than once.
func (a *Accounts) update(ctx context.Context, player record.PlayerID, edit func(*account) error) (err error) {
	for range attempts {
		err = a.tryUpdate(ctx, player, edit)
		if !errors.Is(err, record.ErrConflict) {
			break
		}
	}
	return err
}

func (a *Accounts) tryUpdate(ctx context.Context, player record.PlayerID, edit func(*account) error) error {
	acc, err := a.of(ctx, player)
	if err != nil {
		return err
	}
	before := acc.record()
	if err := edit(acc); err != nil {
		return err
	}
	change := record.AccountChange{Account: acc.record(), Notify: acc.notify, At: a.now(), Audit: acc.audit, Ruling: acc.ruling}
	if change.Audit == nil && change.Banned == before.Banned && bytes.Equal(change.Body, before.Body) {
		return nil
	}
	if err := a.config.Store.ChangeAccount(ctx, change); err != nil {
		return fmt.Errorf("store the account of player %s: %w", player, err)
	}
	if change.Notify {
		a.config.Noticed()
	}
	return nil
}
