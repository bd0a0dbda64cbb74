package backup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/audit"
)

// check reads all of the backup as a server would. Its checksums cannot stand in for
// that: older backups have none, and they vouch for a row that was damaged before it was copied.
func (d *draft) check(ctx context.Context) (err error) {
	d.report.Damage, d.anew = d.Damage, map[record.PlayerID]bool{}
	identity, err := d.Identity(ctx)
	if err != nil {
		return err
	}
	d.generation = identity.Generation
	d.eras, err = d.Eras(ctx, 0)
	if err != nil {
		return err
	}
	if n := len(d.eras); n == 0 && len(d.Damage) == 0 {
		return errors.New("the backup holds no game")
	} else if n == 0 || d.eras[n-1].Number != n {
		return errors.New("the history of its content is damaged, so nothing can be salvaged; restore an older backup, and carry forward from this one")
	}
	for _, check := range []func(context.Context) error{d.readClock, d.DiscardImports, d.checkContent, d.checkAccounts, d.checkGrants, d.checkPlayers} {
		if err := check(ctx); err != nil {
			return err
		}
	}
	if len(d.report.Damage) > 0 && !d.order.Salvage {
		return ErrDamaged
	}
	return nil
}

func (d *draft) damaged(format string, args ...any) {
	d.report.Damage = append(d.report.Damage, fmt.Sprintf(format, args...))
}

func (d *draft) checkContent(ctx context.Context) error {
	checked := map[record.Digest]bool{}
	for _, era := range d.eras {
		if checked[era.Hash] {
			continue
		}
		checked[era.Hash] = true
		if game, err := registryOf(ctx, d.Copy, era.Hash); err != nil {
			return err
		} else if game == nil {
			d.damaged("the registry of version %d is damaged", era.Number)
		}
	}
	return nil
}

// leadsHome says whether an account can be read, and each of its tokens and names leads to it.
func leadsHome(ctx context.Context, in *sqlite.Copy, stored record.Account) (bool, error) {
	read, damage := account.Reread(stored)
	if damage != nil {
		return false, nil
	}
	for _, handle := range read.Handles {
		if holder, err := in.Holder(ctx, handle); err != nil || holder != stored.Player {
			return false, err
		}
	}
	return true, nil
}

func (d *draft) checkAccounts(ctx context.Context) (err error) {
	d.badAccounts, err = d.Incomplete(ctx)
	if err != nil {
		return err
	}
	err = d.EachAccount(ctx, func(a record.Account) error {
		sound, err := leadsHome(ctx, d.Copy, a)
		if !sound {
			d.badAccounts = append(d.badAccounts, a.Player)
		}
		return err
	})
	slices.Sort(d.badAccounts)
	d.badAccounts = slices.Compact(d.badAccounts)
	for _, player := range d.badAccounts {
		d.damaged("the account of player %s is damaged", player)
	}
	return err
}

func isReadable(g record.Grant) bool {
	event, err := journal.ReadEvent(record.Entry{Body: g.Body})
	return len(g.Body) == 0 || err == nil && (event.Kind == journal.Granted || event.Kind == journal.TakenBack)
}

func (d *draft) checkGrants(ctx context.Context) error {
	return d.EachGrant(ctx, func(g record.Grant) error {
		if !isReadable(g) {
			d.badGrants = append(d.badGrants, g)
			d.damaged("the receipt of player %s's grant at revision %d is damaged", g.Player, g.Revision)
		}
		return nil
	})
}

func (d *draft) checkPlayers(ctx context.Context) error {
	findings := map[record.Key]error{}
	_, err := d.operator.VerifyAll(ctx, func(key record.Key, finding error) {
		if finding != nil {
			findings[key], d.unsound = finding, append(d.unsound, key)
		}
	})
	slices.Sort(d.unsound)
	for _, key := range d.unsound {
		d.damaged("%s: %v", key.Describe(), findings[key])
	}
	return err
}

// verify leaves out the shared things that were unsound, whose journals nothing mends.
func (d *draft) verify(ctx context.Context) (first error) {
	_, err := d.operator.VerifyAll(ctx, func(key record.Key, finding error) {
		if _, known := slices.BinarySearch(d.unsound, key); finding != nil && first == nil && (key.Player() != 0 || !known) {
			first = fmt.Errorf("%s: %w", key.Describe(), finding)
		}
	})
	return errors.Join(err, first)
}

// mend leaves a salvaged backup sound, at the least cost to each player, and names that cost.
func (d *draft) mend(ctx context.Context) error {
	if len(d.report.Damage) == 0 {
		return nil
	}
	newest := d.eras[len(d.eras)-1]
	if game, err := registryOf(ctx, d.Copy, newest.Hash); err != nil {
		return err
	} else if game == nil {
		return errors.New("the newest registry of the backup is damaged; carry forward from another backup that has it")
	}
	for _, g := range d.badGrants {
		// Its key stays used, since the player has had it.
		if err := d.PutGrant(ctx, record.Grant{Key: g.Key, Player: g.Player, Revision: g.Revision}); err != nil {
			return err
		}
	}
	for _, player := range d.badAccounts {
		if err := d.mendAccount(ctx, player); err != nil {
			return err
		}
	}
	for _, key := range d.unsound {
		if err := d.mendThing(ctx, key); err != nil {
			return fmt.Errorf("%s: %w", key.Describe(), err)
		}
	}
	return d.DropStrayEntries(ctx)
}

func (d *draft) mendThing(ctx context.Context, key record.Key) error {
	switch key.Kind() {
	case record.Players:
		return d.mendPlayer(ctx, key)
	case record.Tables:
		return d.mendTable(ctx, key)
	case record.Guilds:
		if err := d.operator.MendGuild(ctx, d.order.By, record.GuildID(key.ID(record.Guilds))); !isAboutOne(err) {
			d.report.note("%s has been rebuilt from its journal", key.Describe())
			return err
		}
		fallthrough
	default:
		d.report.note("what is damaged of %s is lost, and the rest goes on", key.Describe())
		return nil
	}
}

// blankAccount has no way in.
func blankAccount(of record.Account) record.Account {
	blank := account.Imported{}.Record(0)
	blank.Player, blank.Version, blank.Banned = of.Player, of.Version, of.Banned
	return blank
}

func (d *draft) mendAccount(ctx context.Context, player record.PlayerID) error {
	_, missing := d.Load(ctx, player.Key())
	if errors.Is(missing, record.ErrNotFound) {
		if err := d.startAnew(ctx, player); err != nil {
			return err
		}
	}
	stored, err := d.Account(ctx, player)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return err
	}
	stored.Player = player
	read, damage := account.Reread(stored)
	if damage != nil {
		read = blankAccount(stored)
	}
	return d.PutAccount(ctx, read, d.now.UnixMilli())
}

func (d *draft) startAnew(ctx context.Context, player record.PlayerID) error {
	d.anew[player] = true
	d.report.note("the save of player %s is lost: they start again, with their account and their grants", player)
	return d.StartAnew(ctx, player.Key())
}

func (d *draft) mendPlayer(ctx context.Context, key record.Key) error {
	player := key.Player()
	_, err := d.operator.Auditor.Verify(ctx, player.Key())
	if !audit.IsFinding(err) {
		return err // A registry that has been replaced was all that they lacked.
	}
	p, err := d.operator.Contents.Load(ctx, player)
	if err == nil && p.Player != nil {
		d.report.note("the history of player %s is lost, and their save is not", player)
		return errors.Join(d.DropCheckpoint(ctx, player), d.operator.StartOver(ctx, p))
	} else if err != nil && !audit.IsFinding(err) {
		return err
	}
	_, err = d.operator.Restore(ctx, d.order.By, player, admin.Restore{At: d.now, Note: "from a damaged backup"})
	if err == nil {
		_, err = d.operator.Auditor.Verify(ctx, player.Key())
	}
	if err == nil {
		d.report.note("the save of player %s has been rebuilt from their journal", player)
		return nil
	} else if !isAboutOne(err) {
		return err
	}
	return d.startAnew(ctx, player)
}

// isAboutOne tells what is wrong with one player or table from a failure of the machine.
func isAboutOne(err error) bool {
	return admin.IsRefusal(err) || audit.IsFinding(err) || errors.Is(err, record.ErrConflict)
}

func (d *draft) mendTable(ctx context.Context, key record.Key) error {
	err := d.operator.CloseTable(ctx, d.order.By, key.Table().String())
	if admin.IsRefusal(err) {
		return nil // It has closed already.
	} else if !isAboutOne(err) {
		return err
	}
	d.report.note("%s is lost, with the chips that it held", key.Describe())
	return d.StartAnew(ctx, key)
}
