package admin

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/names"
)

// Search lists the players who have a text in their name or alias, in any case, the newest first.
// It starts below a player's number or, for 0, at the top. There the one who signs in with just that name comes first.
func (o *Operator) Search(ctx context.Context, part string, before record.PlayerID, limit int) ([]account.Profile, error) {
	if err := checkText("name", part); err != nil {
		return nil, err
	}
	return o.accounts.Search(ctx, part, cmp.Or(before, record.NoPlayerAbove), limit)
}

// HideName has others see an alias in place of a player's name or, if that is empty, their number. They sign in as before.
func (o *Operator) HideName(ctx context.Context, by string, player record.PlayerID, alias string) error {
	return inOperatorsWords(player, o.accounts.HideName(ctx, o.auditLine(by, LoggedHideName, player, ""), alias))
}

// ShowName undoes HideName.
func (o *Operator) ShowName(ctx context.Context, by string, player record.PlayerID) error {
	return inOperatorsWords(player, o.accounts.ShowName(ctx, o.auditLine(by, LoggedShowName, player, "")))
}

// Reserved lists the reserved names.
func (o *Operator) Reserved(ctx context.Context) (all []account.Reservation, err error) {
	stored, err := o.store.Rulings(ctx, record.Reservation)
	for _, ruling := range stored {
		all = append(all, account.ReadReservation(ruling))
	}
	slices.SortFunc(all, func(a, b account.Reservation) int { return cmp.Compare(names.Fold(a.Name), names.Fold(b.Name)) })
	return all, err
}

// Reserve keeps players and guilds from taking a name or, with anywhere, any name that has it inside.
func (o *Operator) Reserve(ctx context.Context, by, typed string, anywhere bool) error {
	name, err := names.Parse(typed)
	if err != nil {
		return refuse(BadRequest, "%.80q: %v", typed, err)
	}
	ruling := account.Reservation{Name: name.Shown, Anywhere: anywhere, By: by, Since: timeOf(o.config.Clock().UnixMilli())}.Ruling()
	return o.rule(ctx, ruling, o.auditLine(by, LoggedReserve, 0, strconv.Quote(name.Shown)), func([]byte) error { return nil })
}

// Release undoes Reserve.
func (o *Operator) Release(ctx context.Context, by, typed string) error {
	name, _ := names.Parse(typed) // One that is unfit has never been reserved.
	ruling := record.Ruling{Kind: record.Reservation, Subject: names.Outline(name.Shown)}
	return o.rule(ctx, ruling, o.auditLine(by, LoggedRelease, 0, strconv.Quote(name.Shown)), func(was []byte) error {
		if was == nil {
			return refuse(NotFound, "%.80q is not reserved", typed)
		}
		return nil
	})
}

// rule stores or removes a ruling, if check allows that after the body which is stored now. That is nil if there is none.
func (o *Operator) rule(ctx context.Context, ruling record.Ruling, line *record.AuditLine, check func(was []byte) error) error {
	return retry(ctx, func() error {
		was, err := o.store.Ruling(ctx, ruling.Kind, ruling.Subject)
		if err != nil && !errors.Is(err, record.ErrNotFound) {
			return err
		}
		if err := check(was.Body); err != nil {
			return err
		}
		return o.store.ChangeRuling(ctx, record.RulingChange{Ruling: ruling, Was: was.Body, Audit: line})
	})
}
