package account

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// An operator decides what others see of a name. The name that signs in never changes by that.

// mostHidden is how many of a player's names stay barred to them.
const mostHidden = 20

func hiddenDigest(shown string) record.Digest { return digest("hidden", names.Outline(shown)) }

func (a *account) mayNotShow(name string) bool {
	return len(a.Hidden) > 0 && slices.Contains(a.Hidden, hiddenDigest(name))
}

// shown is what others call the player, or empty.
func (a *account) shown() string {
	switch {
	case a.Name != "" && a.mayNotShow(a.Name):
		return a.Alias
	case a.nameIsPublic():
		return a.Name
	}
	return ""
}

func (a *account) hide(alias string) {
	if !a.mayNotShow(a.Name) {
		a.Hidden = append(a.Hidden[max(0, len(a.Hidden)+1-mostHidden):], hiddenDigest(a.Name))
	}
	a.Alias = alias
}

// HideName has others see an alias in place of a player's name or, if that is empty, their number.
func (a *Accounts) HideName(ctx context.Context, line *record.AuditLine, alias string) error {
	if alias != "" {
		name, err := names.Parse(alias)
		if err != nil {
			return refuse(BadRequest, err)
		} else if names.IsLabel(name.Shown) {
			return errNameIsLabel
		}
		alias = name.Shown
	}
	return a.changeShown(ctx, line, func(acc *account) {
		line.Detail = strconv.Quote(acc.Name)
		if alias != "" {
			line.Detail += " is shown as " + strconv.Quote(alias)
		}
		acc.hide(alias)
	})
}

// ShowName undoes HideName, for all names that the player has had.
func (a *Accounts) ShowName(ctx context.Context, line *record.AuditLine) error {
	return a.changeShown(ctx, line, func(acc *account) { acc.Hidden, acc.Alias = nil, "" })
}

func (a *Accounts) changeShown(ctx context.Context, line *record.AuditLine, edit func(*account)) error {
	err := a.intervene(ctx, line, func(acc *account) error {
		if acc.Name == "" {
			return errNoPassword
		}
		before := acc.shown()
		edit(acc)
		acc.publishes, acc.notify = acc.shown() != before, true
		return nil
	})
	if errors.Is(err, record.ErrTaken) {
		return errNameTaken
	}
	return err
}

// WithNamesHiddenAs returns a stored account with what an operator has decided about the names of another copy of it.
func WithNamesHiddenAs(stored, other record.Account) (record.Account, error) {
	model, err := decode(other, nil)
	if err != nil {
		return stored, nil // What is damaged has decided nothing.
	}
	return rewrite(stored, func(acc *account) { acc.Hidden, acc.Alias = model.Hidden, model.Alias })
}

// WithNameHidden returns a stored account whose name others do not see.
func WithNameHidden(stored record.Account) (record.Account, error) {
	return rewrite(stored, func(acc *account) {
		if acc.Name != "" {
			acc.hide("")
		}
	})
}

// SetBanned leaves the sessions in place, so that a guest still has their save when a ban is lifted.
func (a *Accounts) SetBanned(ctx context.Context, line *record.AuditLine, banned bool) error {
	return a.intervene(ctx, line, func(acc *account) error {
		acc.setBanned(banned, 0)
		return nil
	})
}

// BanUntil is SetBanned for a ban that EndBan lifts.
func (a *Accounts) BanUntil(ctx context.Context, line *record.AuditLine, end record.Millis) error {
	return a.intervene(ctx, line, func(acc *account) error {
		acc.setBanned(true, end)
		return nil
	})
}

func (a *account) setBanned(banned bool, end record.Millis) {
	a.banned, a.notify = banned, true
	a.ruling = &record.Ruling{Kind: record.BanEnd, Subject: a.player.String(), Player: a.player, Due: end}
	if end != 0 {
		a.ruling.Body = strconv.AppendInt(nil, end, 10)
	}
}

// BanEnd returns when a player's ban ends, or 0.
func (a *Accounts) BanEnd(ctx context.Context, player record.PlayerID) (record.Millis, error) {
	ruling, err := a.config.Store.Ruling(ctx, record.BanEnd, player.String())
	if errors.Is(err, record.ErrNotFound) {
		return 0, nil
	}
	return ruling.Due, err
}

// EndBan lifts a ban whose end has come. Any number of servers may try, and a newer ban stays.
func (a *Accounts) EndBan(ctx context.Context, line *record.AuditLine) error {
	return a.update(ctx, line.Player, func(acc *account) error {
		// This is read after the account, so a ban that comes in between fails the account's fence.
		end, err := a.BanEnd(ctx, acc.player)
		if err == nil && end != 0 && end <= a.now() {
			acc.audit = line
			acc.setBanned(false, 0)
		}
		return err
	})
}

// searchable is record.Account.Searchable.
func (a *account) searchable() string {
	return strings.TrimSpace(a.NameKey + "\n" + names.Fold(a.Alias))
}

// Search lists the players below a number who have a text in their name or alias, the newest first.
// On the first page, the one who signs in with just that name comes before them.
func (a *Accounts) Search(ctx context.Context, part string, before record.PlayerID, limit int) (found []Profile, err error) {
	all, err := a.config.Store.SearchNames(ctx, names.Fold(part), before, limit)
	if err != nil {
		return nil, err
	}
	exact, err := a.config.Store.AccountAt(ctx, typedHandle(part))
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(stored record.Account) bool { return stored.Player == exact.Player })
	if exact.Player != 0 && before == record.NoPlayerAbove {
		all = slices.Insert(all, 0, exact)
	}
	for _, stored := range all {
		acc, damage := decode(stored, nil)
		if damage != nil {
			acc = &account{player: stored.Player, banned: stored.Banned, Name: stored.Name}
		}
		found = append(found, a.profileOf(acc, ""))
	}
	return found, nil
}
