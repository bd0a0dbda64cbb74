package admin

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// eraseAtOnce keeps a transaction short enough for a server not to notice.
const eraseAtOnce = 200

// Erase removes a player for good, ends their sessions, and gives up their seats and their guild. If it is cut
// short, they are gone all the same, and retention removes the rest of their entries.
func (o *Operator) Erase(ctx context.Context, by string, player record.PlayerID) error {
	var last record.ID
	var member record.GuildID
	err := retry(ctx, func() error {
		stored, err := o.store.Load(ctx, player.Key())
		if err != nil {
			return ifMissing(player.Key(), err)
		}
		last = stored.Last
		if p, damage := o.Contents.Load(ctx, player); damage == nil {
			member = p.Following.Guild
		}
		erasing, err := o.erasing(ctx, by, player)
		if err != nil {
			return err
		}
		erasing.Revision, erasing.Report = stored.Revision, o.Contents.LastReport(stored, erasing.Audit.At)
		return o.store.Erase(ctx, erasing)
	})
	if err != nil {
		return err
	}
	o.config.Changed(nil)
	ctx = context.WithoutCancel(ctx)
	// This removes their profile. If it fails or does not reach them, a server does so within seconds.
	_ = o.Statistics(nil).AddUp(ctx, func() bool { return false })
	return errors.Join(o.unseat(ctx, player), o.Expel(ctx, member, player), o.eraseJournal(ctx, player, last))
}

func (o *Operator) eraseJournal(ctx context.Context, player record.PlayerID, last record.ID) error {
	for {
		entries, err := o.store.Chain(ctx, player.Key(), last, eraseAtOnce)
		if err == nil && len(entries) == 0 {
			return nil
		} else if err == nil {
			last = entries[len(entries)-1].Previous
			err = o.store.EraseEntries(ctx, player, entries)
		}
		if err != nil {
			return fmt.Errorf("player %s is erased, but some of their journal stays until it is pruned: %w", player, err)
		}
	}
}

// erasing decides what stays. An operator's erasure may be an accident that a restore
// undoes, and the player must then get neither their revoked secrets back nor fewer grants.
func (o *Operator) erasing(ctx context.Context, by string, player record.PlayerID) (record.Erasing, error) {
	stored, err := o.store.Account(ctx, player)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return record.Erasing{}, err
	}
	e := record.Erasing{AccountVersion: stored.Version, Erasure: record.Erasure{Player: player, Own: by == ThePlayer}, Audit: *o.auditLine(by, LoggedErase, player, "")}
	if e.Own {
		return e, nil
	}
	e.Version, e.Banned, e.Credentials = stored.Version, stored.Banned, account.Fingerprints(stored)
	e.Grants, err = o.store.Grants(ctx, player)
	for i := range e.Grants {
		e.Grants[i].Body = journal.WithoutNote(e.Grants[i].Body)
	}
	return e, err
}
