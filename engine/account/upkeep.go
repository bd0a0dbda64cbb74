package account

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/live/names"
)

// DefaultUnusedGuests is how long a guest is kept who has never connected.
const DefaultUnusedGuests = 30 * 24 * time.Hour

const (
	upkeepEvery = 6 * time.Hour
	// upkeepBatch accounts share a transaction, and upkeepRest after each leaves the database to the players.
	upkeepBatch = 200
	upkeepRest  = 20 * time.Millisecond
)

// Upkeep is what a store does for accounts as a whole. Its lists are in the order of the players, and leave out hidden ones.
type Upkeep interface {
	// WithoutLook lists the accounts that have a public name, and to which no look leads, and those whose Searchable has yet to be stored.
	WithoutLook(ctx context.Context, after record.PlayerID, limit int) ([]record.Account, error)
	// ClaimLooks stores each account's Searchable, and has its Look lead to it unless that is taken. It passes over one that is no longer at its Version.
	ClaimLooks(ctx context.Context, accounts []record.Account) error
	// Untouched lists the accounts at version 0 whose players are at revision 0, and were neither imported nor granted anything.
	Untouched(ctx context.Context, after record.PlayerID, limit int) ([]record.Account, error)
	// RemoveUntouched removes those of the players who still are so.
	RemoveUntouched(ctx context.Context, players []record.PlayerID) error
}

// Keep does the upkeep at once, and then from time to time until ctx ends. Any number of servers may.
func (a *Accounts) Keep(ctx context.Context, log *slog.Logger) {
	for ctx.Err() == nil {
		wait := upkeepEvery
		if err := errors.Join(a.claimLooks(ctx), a.removeUnusedGuests(ctx)); err != nil && ctx.Err() == nil {
			log.Error("the upkeep of accounts failed, and is tried again in a minute", "error", err)
			wait = time.Minute
		}
		clock.Sleep(ctx, wait)
	}
}

// claimLooks guards the names whose looks are free: those stored without one, and those whose twin has been erased.
// It also makes the names of format 1 searchable.
func (a *Accounts) claimLooks(ctx context.Context) error {
	return inBatches(ctx, a.config.Store.WithoutLook, func(batch []record.Account) error {
		for i := range batch {
			batch[i] = indexed(batch[i])
		}
		return a.config.Store.ClaimLooks(ctx, batch)
	})
}

// indexed gives a stored account its Look and its Searchable. For a damaged one, they follow from its public name.
func indexed(stored record.Account) record.Account {
	read, damage := Reread(stored)
	if damage != nil && stored.Name != "" {
		read.Look, read.Searchable = lookHandle(stored.Name), names.Fold(stored.Name)
	}
	return read
}

func (a *Accounts) removeUnusedGuests(ctx context.Context) error {
	if a.config.UnusedGuests < 0 {
		return nil
	}
	before := a.now() - a.config.UnusedGuests.Milliseconds()
	return inBatches(ctx, a.config.Store.Untouched, func(batch []record.Account) error {
		var unused []record.PlayerID
		for _, stored := range batch {
			// One that cannot be read is left for an operator to look at.
			if acc, err := decode(stored, nil); err == nil && acc.isGuest() && len(acc.Sessions) == 1 && acc.Sessions[0].Created < before {
				unused = append(unused, acc.player)
			}
		}
		if len(unused) == 0 {
			return nil
		}
		return a.config.Store.RemoveUntouched(ctx, unused)
	})
}

func inBatches(ctx context.Context, list func(context.Context, record.PlayerID, int) ([]record.Account, error), work func([]record.Account) error) error {
	for after := record.PlayerID(0); ctx.Err() == nil; clock.Sleep(ctx, upkeepRest) {
		batch, err := list(ctx, after, upkeepBatch)
		if err != nil || len(batch) == 0 {
			return err
		}
		if err := work(batch); err != nil {
			return err
		}
		after = batch[len(batch)-1].Player
	}
	return ctx.Err()
}
