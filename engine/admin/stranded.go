package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/rules/change"
)

// Stranding is a player whom a migration keeps from the newest content.
type Stranding struct {
	Player record.PlayerID `json:"player,string"`
	// Content is the number of the version that they play under.
	Content int    `json:"content"`
	Why     string `json:"why"`
}

// Stranded lists the players who are stranded, or will be when they return, in order. It changes nothing.
func (o *Operator) Stranded(ctx context.Context) (all []Stranding, err error) {
	now, err := o.Now(ctx)
	if err != nil {
		return nil, err
	}
	now.At = min(now.At, now.Eras[len(now.Eras)-1].Since) // What follows the last change strands nobody.
	var mu sync.Mutex
	err = o.EachPlayer(ctx, func(ctx context.Context, player record.PlayerID) error {
		found, err := o.stranding(ctx, player, now)
		if errors.Is(err, record.ErrNotFound) || audit.IsFinding(err) {
			return nil // They are erased, or for verify to name.
		}
		mu.Lock()
		defer mu.Unlock()
		if found != nil {
			all = append(all, *found)
		}
		return err
	})
	slices.SortFunc(all, func(a, b Stranding) int { return cmp.Compare(a.Player, b.Player) })
	return all, err
}

func (o *Operator) stranding(ctx context.Context, player record.PlayerID, now journal.Moment) (found *Stranding, err error) {
	defer audit.Contain(&err)
	p, err := o.Contents.Load(ctx, player)
	if err != nil || p.Player == nil || p.Era >= len(now.Eras) {
		return nil, err
	}
	if err := catchUp(ctx, p, now); err != nil || p.Era == p.Passed {
		return nil, err
	}
	found = &Stranding{Player: player, Content: p.Era, Why: "a migration faulted then, but would not now"}
	_, err = o.Contents.Migrate(ctx, p.Player, p.Era, p.Passed)
	if fault, faulted := errors.AsType[journal.Fault](err); faulted {
		found.Why, err = fault.Error(), nil
	}
	return found, err
}

// MoveStrandedOn takes the stranded players to the newest version, as their next visit or command would.
// Until then the statistics count them as stranded, even if that version has freed them.
func (o *Operator) MoveStrandedOn(ctx context.Context, log *slog.Logger, rest func()) error {
	players, err := o.Statistics(log).Stranded(ctx)
	for i := 0; i < len(players) && err == nil; i++ {
		err = retry(ctx, func() error { return o.moveOn(ctx, players[i]) })
		if errors.Is(err, record.ErrNotFound) || audit.IsFinding(err) {
			err = nil // They are erased, or for verify to name.
		}
		rest()
	}
	return err
}

func (o *Operator) moveOn(ctx context.Context, player record.PlayerID) error {
	now, err := o.Now(ctx)
	if err != nil {
		return err
	}
	p, err := o.Contents.Load(ctx, player)
	if err != nil || p.Player == nil || p.Passed >= len(now.Eras) {
		return err
	}
	now.At = min(now.At, now.Eras[len(now.Eras)-1].Since) // What follows the last change can wait.
	moved := journal.Totals{}
	p.Listen(moved.Hear)
	p.RecordActivity()
	if err := p.CatchUp(ctx, now, keeping{straight{ctx}, o, now, moved}); err != nil {
		return err
	}
	return o.amend(ctx, p, record.Amendment{}, moved)
}

// keepMovingStrandedOn calls MoveStrandedOn under each new version, until ctx ends.
func (o *Operator) keepMovingStrandedOn(ctx context.Context, log *slog.Logger) {
	// It takes a second version to strand anybody, and a third to free them.
	for doneUnder := 2; clock.Sleep(ctx, time.Second); {
		// The host reports a store that is away.
		if now, err := o.Now(ctx); err == nil && len(now.Eras) > doneUnder && o.MoveStrandedOn(ctx, log, clock.Pacer(ctx, 3)) == nil {
			doneUnder = len(now.Eras)
		}
	}
}

// forStranded turns a grant, which is in today's ids and units, into those of a stranded player's content.
// Their migrations then make of it what was asked for.
func (o *Operator) forStranded(ctx context.Context, p *journal.Player, g gifting) (gifts []journal.Gift, err error) {
	game, err := o.Contents.Game(ctx, p.Passed)
	if err != nil {
		return nil, err
	}
	renamed, err := o.Contents.Renamed(ctx, p.Era, p.Passed)
	if err != nil {
		return nil, err
	}
	today := game.Registry()
	if err := checkLasting(today, g.gifts, g.perishable); err != nil {
		return nil, err
	}
	pairing := change.PairRenaming(p.Game().Registry(), today, renamed)
	for _, gift := range g.gifts {
		entry, _ := today.Find(gift.ID)
		if err := game.CheckGrant(core.Amount{Entry: entry, Amount: gift.Amount}); err != nil {
			return nil, refuse(Refused, "%v", err) // Their old content may allow a fraction that today's would drop.
		}
		converted, err := convertBack(pairing, entry, gift.Amount)
		if err != nil {
			return nil, refuse(Refused, "player %s is stranded under version %d, and cannot be given %s yet: %v; "+
				"send the grant again once content with a mended migration serves", p.ID, p.Era, gift.ID, err)
		}
		gifts = append(gifts, converted)
	}
	return gifts, nil
}

// convertBack returns what becomes an amount of an entry of the new game.
func convertBack(pairing *change.Pairing, entry int, amount decimal.Decimal) (journal.Gift, error) {
	var origin *registry.Entry
	place := pairing.Origins[entry]
	if place != change.None {
		origin = &pairing.Old.Entries[place]
	}
	if origin == nil || origin.Kind != pairing.New.Entries[entry].Kind {
		return journal.Gift{}, errors.New("that version has no such thing")
	}
	rate, err := core.Exchange(pairing.Old, pairing.New, place, entry)
	if err != nil {
		return journal.Gift{}, err
	}
	converted, valid := amount.Div(rate)
	if !valid {
		return journal.Gift{}, errors.New("the amount is out of range there")
	}
	if converted.Mul(rate).Less(amount) {
		converted = converted.Add(converted.Shift(-33)) // The last digit must not leave them short of a price.
	}
	if origin.Form == registry.Item && !converted.IsWhole() {
		return journal.Gift{}, fmt.Errorf("that would be %v %s there, and an item is whole", converted, origin.ID)
	}
	return journal.Gift{ID: origin.ID, Amount: converted}, nil
}
