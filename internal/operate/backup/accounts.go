package backup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
)

// found turns the error of a read by key into whether there is such a row.
func found(err error) (bool, error) {
	if errors.Is(err, record.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// banned decides between the draft's and the later word on a player's ban. Without an audit line, it goes with the account that is kept.
func (c *carrier) banned(player record.PlayerID, own, later, laterIsKept bool) bool {
	ban := matter{action: admin.LoggedBan, player: player}
	if c.laterDid[ban] || !c.draftDid[ban] && laterIsKept {
		return later
	}
	return own
}

func (c *carrier) erasures(ctx context.Context) error {
	before := c.report.Erasures
	err := c.later.EachErasure(ctx, func(e record.Erasure) error {
		own, err := c.Account(ctx, e.Player)
		switch present, err := found(err); {
		case err != nil:
			return err
		case present && !e.Own:
			return c.undoErasure(ctx, own, e)
		case present:
			c.report.Erasures++
		}
		known, err := c.Erasure(ctx, e.Player)
		if erased, err := found(err); err != nil || erased && (known.Own || !e.Own && known.Version > e.Version) {
			return err
		}
		return c.erase(ctx, e)
	})
	if err != nil || c.report.Erasures == before {
		return err
	}
	return c.DropStrayEntries(ctx)
}

// undoErasure is for an operator's, which may be the accident that the restore is for.
func (c *carrier) undoErasure(ctx context.Context, own record.Account, e record.Erasure) error {
	newer := e.Version > own.Version
	kept, err := account.Reread(own)
	if newer && e.Credentials != nil {
		kept, err = account.Narrow(own, e.Credentials)
	}
	if err != nil {
		return err
	}
	kept.Version, kept.Banned = max(own.Version, e.Version), c.banned(e.Player, own.Banned, e.Banned, newer)
	if string(kept.Body) == string(own.Body) {
		c.report.note("player %s, whom an operator erased, is back", e.Player)
	} else {
		c.report.note("player %s, whom an operator erased, is back without the passwords and tokens that had been replaced, and may need a recovery code or a token", e.Player)
	}
	if c.hiddenSince[e.Player] {
		kept, err = account.WithNameHidden(kept)
	}
	return cmp.Or(err, c.putAccount(ctx, kept))
}

func (c *carrier) accounts(ctx context.Context) error {
	defer c.noteDisplaced()
	return c.later.EachAccount(ctx, func(later record.Account) error {
		own, err := c.Account(ctx, later.Player)
		switch present, err := found(err); {
		case err != nil:
			return err
		case present:
			return c.mergeAccount(ctx, own, later)
		}
		grants, err := c.later.Grants(ctx, later.Player)
		if err != nil || isPlainGuest(later) && len(grants) == 0 {
			return err
		}
		_, err = c.bringBack(ctx, later)
		return err
	})
}

func (c *carrier) mergeAccount(ctx context.Context, own, later record.Account) error {
	place, bad := slices.BinarySearch(c.badAccounts, own.Player)
	newer := later.Version > own.Version || bad
	kept := own
	if newer {
		sound, err := leadsHome(ctx, c.later.Copy, later)
		if err != nil {
			return err
		}
		if _, damage := account.Reread(later); damage == nil {
			kept = later
			delete(c.displaced, own.Player)
		}
		if !sound {
			c.report.note("the account of player %s is damaged in %s, so a later change of password or a sign-out may be lost", own.Player, c.later.name)
		} else if bad && later.Version >= own.Version {
			c.badAccounts = slices.Delete(c.badAccounts, place, place+1)
		}
	}
	kept.Banned = c.banned(own.Player, own.Banned, later.Banned, newer)
	kept, err := c.withNamesHidden(kept, own, later)
	if err != nil {
		return err
	}
	if !newer && kept.Banned == own.Banned && bytes.Equal(kept.Body, own.Body) {
		return nil
	}
	c.report.Accounts++
	return c.putAccount(ctx, kept)
}

// bansOfLostAccounts goes by the audit lines where the later account was on a page that is lost.
func (c *carrier) bansOfLostAccounts(ctx context.Context) error {
	if !c.later.Lost("accounts") {
		return nil
	}
	for player, banned := range c.bannedSince {
		own, err := c.Account(ctx, player)
		if err == nil && own.Banned != banned {
			c.report.Accounts++
			own.Banned = banned
			err = c.putAccount(ctx, own)
		}
		if _, err := found(err); err != nil {
			return err
		}
	}
	return nil
}

// bringBack makes a player whom the draft lacks, unless they are to stay erased.
func (c *carrier) bringBack(ctx context.Context, later record.Account) (back bool, err error) {
	erasure, err := c.Erasure(ctx, later.Player)
	// An operator's erasure gives way only to a database that knew of it, and so has undone it.
	if erased, err := found(err); err != nil || erased && (erasure.Own || c.draftDid[matter{action: admin.LoggedErase, player: later.Player}]) {
		return false, err
	}
	if _, damage := account.Reread(later); damage != nil {
		c.report.note("the account of player %s is damaged in %s, so they need a token", later.Player, c.later.name)
		later = blankAccount(later)
	}
	c.report.Newcomers++
	c.anew[later.Player] = true
	return true, errors.Join(c.putAccount(ctx, later), c.StartAnew(ctx, later.Player.Key()))
}

// putAccount takes the account's name and identity from any other player that has them in the draft.
func (c *carrier) putAccount(ctx context.Context, stored record.Account) error {
	a, err := account.Reread(stored)
	for i := 0; i < len(a.Handles) && err == nil; i++ {
		err = c.free(ctx, a.Handles[i], a.Player)
	}
	return cmp.Or(err, c.PutAccount(ctx, a, c.now.UnixMilli()))
}

func (c *carrier) free(ctx context.Context, handle record.Handle, forPlayer record.PlayerID) error {
	holder, err := c.AccountAt(ctx, handle)
	if held, err := found(err); !held || holder.Player == forPlayer {
		return err
	}
	holder, err = account.Without(holder, handle)
	if err != nil {
		return err
	}
	c.displaced[holder.Player] = forPlayer
	return c.PutAccount(ctx, holder, c.now.UnixMilli())
}
