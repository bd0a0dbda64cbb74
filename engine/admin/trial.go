package admin

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/rules/change"
)

const (
	// examples is how many players a summary names for each loss.
	examples = 5
	// losable are the kinds whose id reads something that a player has.
	losable = journal.Holdings | 1<<registry.Achievement | 1<<registry.Setting
)

// Loss is a way in which players would be worse off.
type Loss struct {
	// ID is the entry, or empty if the whole player is meant.
	ID   string `json:"id,omitempty"`
	What string `json:"what"`
	// Intended says that the new game declares it, does it by a migration, or has served before and only leaves it dormant.
	Intended bool `json:"intended"`
}

// Lost is one player's share of a Loss.
type Lost struct {
	Loss
	Amount decimal.Decimal
}

// Toll is all players' share of a Loss.
type Toll struct {
	Loss     `json:",inline"`
	Players  int64           `json:"players"`
	Total    decimal.Decimal `json:"total"`
	Examples []string        `json:"examples"`
}

// Trial is what a registry would do to the stored players.
type Trial struct {
	Players int64  `json:"players"`
	Tolls   []Toll `json:"losses"`
	// Undeclared lists the losses for which a push would be refused, whether or not anyone has those things yet.
	Undeclared []string `json:"undeclared"`
}

// Harmless says that players would lose only what the designer intends.
func (t *Trial) Harmless() bool {
	return len(t.Undeclared) == 0 && !slices.ContainsFunc(t.Tolls, func(toll Toll) bool { return !toll.Intended })
}

// Try brings every player to the present and then to a registry, and stores
// nothing. Tried hears of each, one at a time, with what they would lose.
func (o *Operator) Try(ctx context.Context, next *registry.Game, tried func(record.PlayerID, []Lost)) (result Trial, err error) {
	eras, err := o.eras(ctx)
	if err != nil {
		return result, err
	}
	if err := o.checkFollows(ctx, eras, next, journal.AnyLoss); err != nil {
		return result, err
	}
	result.Undeclared, err = o.Contents.Losses(ctx, eras, next, journal.DeclaredLosses)
	if err != nil {
		return result, err
	}
	now, err := o.Now(ctx)
	if err != nil {
		return result, err
	}
	t := &trial{next: core.NewGame(next), servedBefore: journal.HasServed(eras, next.Hash), tolls: map[Loss]*Toll{}}
	err = o.EachPlayer(ctx, func(ctx context.Context, player record.PlayerID) error {
		lost, err := t.try(ctx, o.Contents, player, now)
		switch {
		case errors.Is(err, record.ErrNotFound):
			return nil // erased meanwhile
		case audit.IsFinding(err):
			lost = []Lost{{Loss: Loss{What: "cannot be tried: " + err.Error()}}}
		case err != nil:
			return err
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		result.Players++
		t.count(player, lost)
		tried(player, lost)
		return nil
	})
	for toll := range maps.Values(t.tolls) {
		result.Tolls = append(result.Tolls, *toll)
	}
	slices.SortFunc(result.Tolls, func(a, b Toll) int {
		return cmp.Or(cmp.Compare(b.Players, a.Players), cmp.Compare(a.ID, b.ID), cmp.Compare(a.What, b.What))
	})
	return result, err
}

type trial struct {
	next         *core.Game
	servedBefore bool
	// comparisons holds a *comparison for each era that a player is in.
	comparisons sync.Map

	mu    sync.Mutex
	tolls map[Loss]*Toll
}

type comparison struct {
	renamed core.Renamed
	heirs   []int
	losses  map[string][]change.Loss
}

func (t *trial) compare(ctx context.Context, contents *journal.Contents, p *journal.Player) (*comparison, error) {
	if known, found := t.comparisons.Load(p.Era); found {
		return known.(*comparison), nil
	}
	renamed, err := contents.WouldRename(ctx, p.Era, t.next.Registry())
	if err != nil {
		return nil, err
	}
	pairing := change.PairRenaming(p.Game().Registry(), t.next.Registry(), renamed)
	c := &comparison{renamed: renamed, heirs: pairing.Heirs, losses: map[string][]change.Loss{}}
	for _, loss := range pairing.Losses() {
		id, _, _ := strings.Cut(loss.Key, ".")
		loss.Intended = journal.DeclaredLosses.Allows(loss, t.servedBefore)
		if loss.Sort != change.Shrunk && loss.Key != "queue.size" { // These take nothing that a player holds.
			c.losses[id] = append(c.losses[id], loss)
		}
	}
	t.comparisons.Store(p.Era, c)
	return c, nil
}

func (t *trial) try(ctx context.Context, contents *journal.Contents, player record.PlayerID, now journal.Moment) (lost []Lost, err error) {
	defer audit.Contain(&err)
	p, err := contents.Load(ctx, player)
	if err != nil || p.Player == nil {
		return nil, err
	}
	if err := catchUp(ctx, p, now); err != nil {
		return nil, err
	}
	c, err := t.compare(ctx, contents, p)
	if err != nil {
		return nil, err
	}
	after, err := p.MigrateRenaming(t.next, c.renamed)
	if err != nil {
		return []Lost{{Loss: Loss{What: "would be stranded under the old content: " + err.Error()}}}, nil
	}
	for i := range c.heirs {
		if e := &p.Game().Registry().Entries[i]; losable.Has(e.Kind) && !p.Own(i).IsZero() {
			lost = c.appendLost(lost, e, p.Own(i), after, c.heirs[i])
			lost = c.appendTakenOff(lost, p.Player, after, i)
		}
	}
	return lost, nil
}

func (c *comparison) appendLost(lost []Lost, e *registry.Entry, had decimal.Decimal, after *core.Player, heir int) []Lost {
	losses, before := c.losses[e.ID], len(lost)
	var now *registry.Entry
	if heir != change.None {
		now = &after.Game().Registry().Entries[heir]
		if now.ID != e.ID {
			losses = slices.Concat(losses, c.losses[now.ID])
		}
	}
	for _, loss := range losses {
		amount := had
		switch {
		case loss.Sort == change.MaxLowered && e.Kind != registry.Setting:
			limit, _ := after.Eval(now.Max.Expr)
			amount = after.Own(heir).Sub(limit)
		case loss.Sort == change.MadeWhole:
			amount = had.Sub(after.Own(heir))
		case loss.Sort == change.MaxLowered, loss.Sort == change.TakenOff:
			continue // It shows as a choice that moved, or as an item that came off.
		}
		if amount.Sign() > 0 {
			lost = append(lost, Lost{Loss{ID: e.ID, What: loss.Text, Intended: loss.Intended}, amount})
		}
	}
	if len(lost) > before || now == nil || now.Kind != e.Kind {
		return lost
	}
	switch fall := had.Sub(after.Own(heir)); {
	case e.Kind == registry.Setting && !fall.IsZero():
		return append(lost, Lost{Loss{ID: e.ID, What: "the choice is moved into the new range"}, fall.Abs()})
	case fall.Sign() > 0:
		return append(lost, Lost{Loss{ID: e.ID, What: "a migration lowers it", Intended: true}, fall})
	}
	return lost
}

// appendTakenOff adds an item that the player wears, and would keep but no longer wear.
func (c *comparison) appendTakenOff(lost []Lost, before, after *core.Player, item int) []Lost {
	e, heir := &before.Game().Registry().Entries[item], c.heirs[item]
	if e.Slot == "" || heir == change.None || !before.Standing(item).IsOn || after.Standing(heir).IsOn {
		return lost
	}
	intended := !slices.ContainsFunc(c.losses[e.Slot], func(l change.Loss) bool { return l.Sort == change.TakenOff && !l.Intended })
	return append(lost, Lost{Loss{ID: e.ID, What: "it is taken off", Intended: intended}, decimal.One})
}

func (t *trial) count(player record.PlayerID, lost []Lost) {
	for _, l := range lost {
		toll := t.tolls[l.Loss]
		if toll == nil {
			toll = &Toll{Loss: l.Loss}
			t.tolls[l.Loss] = toll
		}
		toll.Players, toll.Total = toll.Players+1, toll.Total.Add(l.Amount)
		if len(toll.Examples) < examples {
			toll.Examples = append(toll.Examples, player.String())
		}
	}
}
