package admin

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// The deeds that a restored backup repeats.
const addedKey, removedKey, granted, erased = "add key", "remove key", "grant", "erase"

// Salvaged counts what a restored backup has taken over from the database that it replaced.
type Salvaged struct {
	Accounts, KeyChanges, Erasures, Grants int
	// Left says what was done since the backup, and has not been repeated.
	Left []string
}

// salvage is one run of Salvage.
type salvage struct {
	*Operator
	Salvaged
	later *Operator
	by    string
	mu    sync.Mutex
}

// Salvage is for a backup that has just been restored. From the database that it replaced, it takes what going back
// must not undo: passwords, sessions, bans, keys, grants and players' own erasures. An unrelated database gives nothing.
func (o *Operator) Salvage(ctx context.Context, by string, later *Operator) (Salvaged, error) {
	own, err := o.store.Eras(ctx, 0)
	if err != nil {
		return Salvaged{}, err
	}
	other, err := later.store.Eras(ctx, 0)
	if err != nil || len(own) == 0 || len(other) == 0 || own[0] != other[0] {
		return Salvaged{}, err
	}
	s := &salvage{Operator: o, later: later, by: by}
	err = errors.Join(s.repeatDeeds(ctx), o.EachPlayer(ctx, s.adoptAccount))
	return s.Salvaged, err
}

func (s *salvage) leave(format string, args ...any) {
	s.Left = append(s.Left, fmt.Sprintf(format, args...))
}

func (s *salvage) adoptAccount(ctx context.Context, player record.PlayerID) error {
	later, err := s.later.store.Account(ctx, player)
	changed := false
	if err == nil {
		changed, err = s.accounts.Adopt(ctx, later)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case errors.Is(err, record.ErrNotFound):
	case errors.Is(err, record.ErrTaken):
		s.leave("player %s's account is as it was in the backup, where another player has their later name or identity", player)
	case err != nil:
		return err
	case changed:
		s.Accounts++
	}
	return nil
}

// deedsSince lists those of the later database that the backup lacks, oldest first.
func (s *salvage) deedsSince(ctx context.Context) (deeds []record.Deed, err error) {
	newest, err := s.store.Deeds(ctx, 0, math.MaxInt64, 1)
	if err != nil {
		return nil, err
	}
	known := func(d record.Deed) bool { return len(newest) > 0 && (d == newest[0] || d.At < newest[0].At) }
	for before := int64(math.MaxInt64); ; before = deeds[len(deeds)-1].Number {
		page, err := s.later.store.Deeds(ctx, 0, before, 1000)
		end := slices.IndexFunc(page, known)
		if end >= 0 {
			page = page[:end]
		}
		if deeds = append(deeds, page...); err != nil || end >= 0 || len(page) == 0 {
			slices.Reverse(deeds)
			return deeds, err
		}
	}
}

func (s *salvage) repeatDeeds(ctx context.Context) error {
	deeds, err := s.deedsSince(ctx)
	var keysChanged bool
	regranted := map[record.PlayerID]bool{}
	for i := 0; i < len(deeds) && err == nil; i++ {
		switch d := deeds[i]; {
		case d.Action == addedKey || d.Action == removedKey:
			keysChanged = true
		case d.Action == granted && !regranted[d.Player]:
			regranted[d.Player], err = true, s.repeatGrants(ctx, d.Player)
		case d.Action == erased:
			err = s.repeatErasure(ctx, d)
		}
	}
	if keysChanged {
		err = errors.Join(err, s.adoptKeys(ctx))
	}
	return err
}

// repeatErasure leaves one of an operator's, which may be the accident that the restore is for.
func (s *salvage) repeatErasure(ctx context.Context, deed record.Deed) error {
	switch _, err := s.Head(ctx, deed.Player); {
	case errors.Is(err, record.ErrNotFound):
		return nil
	case err != nil:
		return err
	case deed.By != ThePlayer:
		s.leave("player %s, whom %s erased, is back", deed.Player, deed.By)
		return nil
	}
	s.Erasures++
	return s.Erase(ctx, ThePlayer, deed.Player)
}

func (s *salvage) adoptKeys(ctx context.Context) error {
	own, err := s.store.Keys(ctx)
	if err != nil {
		return err
	}
	later, err := s.later.store.Keys(ctx)
	for _, key := range own {
		if err == nil && !slices.Contains(later, key) {
			s.KeyChanges, err = s.KeyChanges+1, s.RemoveKey(ctx, s.by, key.Name)
		}
	}
	for _, key := range later {
		if err == nil && !slices.Contains(own, key) {
			s.KeyChanges, err = s.KeyChanges+1, s.addKey(ctx, s.by, key)
		}
	}
	return err
}

func (s *salvage) repeatGrants(ctx context.Context, player record.PlayerID) error {
	grants, err := s.later.store.Grants(ctx, player)
	for i := 0; i < len(grants) && err == nil; i++ {
		if _, err = s.store.Grant(ctx, grants[i].Key); errors.Is(err, record.ErrNotFound) {
			err = s.repeatGrant(ctx, grants[i])
		}
	}
	return err
}

func (s *salvage) repeatGrant(ctx context.Context, receipt record.Grant) error {
	if len(receipt.Body) == 0 {
		return nil // The player has been erased.
	}
	event, err := journal.ReadEvent(record.Entry{Body: receipt.Body})
	if err == nil {
		err = s.checkUnits(ctx, event.Era)
	}
	if err == nil {
		_, err = s.grant(ctx, event.By, receipt.Player, gifting{receipt.Key, event.Gifts, event.Note, true})
	}
	if err != nil {
		s.leave("player %s lacks the grant %s %s: %v", receipt.Player, listGifts(event.Gifts), event.Note, err)
	} else {
		s.Grants++
	}
	return ctx.Err()
}

// checkUnits keeps an amount from being given under content in which it may mean another.
func (s *salvage) checkUnits(ctx context.Context, era int) error {
	then, err := s.later.Registry(ctx, era)
	if err != nil {
		return err
	}
	now, err := s.Registry(ctx, 0)
	if err == nil && len(then.Migrations) != len(now.Migrations) {
		err = errors.New("it was made after a migration that the backup has not had")
	}
	return err
}

// CloseTables is for a restored backup, whose tables would deal cards that their players have seen. It counts them.
func (o *Operator) CloseTables(ctx context.Context, by string) (closed int, err error) {
	open, err := o.Tables(ctx)
	for _, t := range open {
		failure := o.CloseTable(ctx, by, t.Code)
		if _, closedAlready := errors.AsType[*Refusal](failure); failure == nil {
			closed++
		} else if !closedAlready {
			err = errors.Join(err, fmt.Errorf("close table %s: %w", t.Code, failure))
		}
	}
	return closed, err
}
