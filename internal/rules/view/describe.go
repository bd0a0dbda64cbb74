package view

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

func describeGame(game *registry.Game) *Game {
	described := &Game{ID: game.ID, Name: game.Name, Tick: game.Tick, Tables: len(game.Tables) > 0, Loadouts: game.Loadouts.ID, Fights: game.Fight != nil}
	for _, slot := range game.Slots {
		described.Slots = append(described.Slots, Slot(slot))
	}
	for i := range game.Entries {
		if game.Entries[i].Kind == registry.Achievement {
			described.Achievements++
		}
	}
	for i := range game.Leaderboards {
		described.Leaderboards = append(described.Leaderboards, describeBoard(game, &game.Leaderboards[i]))
	}
	if game.Guilds != nil {
		described.Guilds = true
		for i := range game.Guilds.Economy.Leaderboards {
			board := describeBoard(game, &game.Guilds.Economy.Leaderboards[i])
			board.Guilds = true
			described.Leaderboards = append(described.Leaderboards, board)
		}
	}
	return described
}

func describeBoard(game *registry.Game, b *registry.Leaderboard) Leaderboard {
	board := Leaderboard{ID: b.ID, Name: b.Name, Description: b.Description, Format: "number", Repeats: b.Period != nil && b.Period.Repeats()}
	board.Prizes = describePrizes(game, b)
	if b.Timed {
		board.Format = "duration"
	}
	if b.Meta != "" {
		board.Meta = jsontext.Value(b.Meta)
	}
	return board
}

// label is the part of an About that says what an entry is called.
func label(e *registry.Entry, entry int) *About {
	about := &About{Kind: e.Kind.String(), Order: entry, Name: e.Name}
	if e.Form != registry.Plain {
		about.Form = e.Section().String()
	}
	if e.Meta != "" {
		about.Meta = jsontext.Value(e.Meta)
	}
	return about
}

func describe(content *core.Game, entry int) *About {
	game := content.Registry()
	e := &game.Entries[entry]
	about := label(e, entry)
	about.Description, about.Parent, about.Ops = e.Description, e.Parent.ID, operations(game, e)
	about.PerSecond, about.Group, about.Resets, about.Once = e.PerSecond, e.Group, e.Resets.ID, e.Once.String()
	about.Repeats, about.Random = e.IsTimed() && (e.Repeat || e.Auto != nil), e.HasOdds() || e.ShowsOdds
	about.Clears = clearsPurchases(game, e)
	about.PriceDrifts = content.PriceDrifts(entry)
	about.Bulk = e.ForSale || e.Kind == registry.Action && !e.IsTimed() && e.Warp == nil && e.Cooldown == nil && e.Once == registry.NoPeriod && e.Form != registry.Answer
	about.Category, about.Slot, about.Charges, about.Use = e.Category, e.Slot, e.Charges, e.Use.ID
	about.Rooms, about.Reacts = len(e.Foes), len(e.After) > 0
	name := func(quantity registry.Ref) {
		if q := &game.Entries[quantity.Index]; q.Visible != nil || q.Requires != nil || q.Form == registry.Item {
			put(&about.Names, q.ID, q.Name)
		}
	}
	for _, price := range e.Cost {
		name(price.Of)
	}
	for _, amount := range slices.Concat(e.Consumes, e.Sells) {
		name(amount.Of)
	}
	if e.Kind == registry.Setting {
		about.Min, about.Max, about.Step, about.Options = new(e.Min.Expr.Eval(nil)), new(e.Max.Expr.Eval(nil)), e.Step, e.Options
	}
	return about
}

// clearsPurchases reports whether an action takes back what the player may have bought, as a fresh choice of skills does.
func clearsPurchases(game *registry.Game, e *registry.Entry) bool {
	return !e.IsFight() && slices.ContainsFunc(e.Clears, func(cleared registry.Ref) bool { return game.Entries[cleared.Index].ForSale })
}

func operations(game *registry.Game, e *registry.Entry) []string {
	var ops []string
	for _, op := range registry.Ops() {
		queues := op == registry.Queue || op == registry.Unqueue
		if e.Accepts(op) && e.Form != registry.Use && (!queues || game.QueueSize != nil) {
			ops = append(ops, op.String())
		}
	}
	return ops
}

func stateOf(p *core.Player, entry int, s core.Standing) *State {
	game := p.Game().Registry()
	state := &State{
		Numbers: describedNumbers(p, entry),
		Locked:  s.Locked, On: s.IsOn, Curved: s.Curved, Bought: s.Bought, AtMax: s.AtMax,
		Cap: optional(s.Cap, s.HasCap), Max: optional(s.Max, s.HasMax),
		Duration: s.Duration, StartsAt: s.StartsAt, EndsAt: s.EndsAt, ReadyAt: s.ReadyAt, Cooldown: s.Cooldown, RefilledAt: s.RefilledAt,
	}
	if !s.AtMax {
		state.Price = byID(game, p.AppendPrice(nil, entry))
	}
	switch e := &game.Entries[entry]; e.Kind {
	case registry.Value, registry.Setting:
		state.Value = &s.Own
	case registry.Generator:
		state.Produces, state.Consumes = byID(game, appendProducts(nil, p, entry)), byID(game, p.AppendNeeds(nil, entry))
	case registry.Action:
		gains, more := appendGains(nil, p, entry)
		state.GainsMore = more
		state.On, state.Wins = !s.Own.IsZero(), wins(p, entry)
		state.Gain, state.GainUpTo = spansByID(game, gains)
		state.Takes, state.TakesUpTo = spansByID(game, appendTakes(nil, p, entry))
		for _, gain := range gains {
			if q := &game.Entries[gain.Entry]; !p.Shows(gain.Entry) {
				put(&state.Names, q.ID, q.Name)
			}
		}
	case registry.Buff, registry.Achievement:
		state.On = !s.Own.IsZero()
	case registry.Resource:
		state.Sells, state.Kept, state.Charges = byID(game, p.AppendSale(nil, entry)), e.Form == registry.Item && s.Sellable.Less(s.Own), s.Charges
	case registry.Upgrade, registry.Automation:
	}
	return state
}

func wins(p *core.Player, action int) decimal.Decimal {
	if !p.Game().Registry().Entries[action].IsFight() {
		return decimal.Zero
	}
	return p.Completions(action)
}

// appendProducts appends what a generator produces of the quantities in view.
func appendProducts(products []core.Amount, p *core.Player, generator int) []core.Amount {
	return keepFrom(len(products), p.AppendGain(products, generator), func(product core.Amount) bool { return p.Shows(product.Entry) })
}

// appendGains appends what an action gains of the quantities in view, and of the items that it is sure to gain.
// A reset also tells of a quantity that its gain would bring into view. Of any other such quantity, more says only that there is one.
func appendGains(gains []core.Span, p *core.Player, action int) (told []core.Span, more bool) {
	entries := p.Game().Registry().Entries
	told = keepFrom(len(gains), p.AppendGains(gains, action), func(gain core.Span) bool {
		q := &entries[gain.Entry]
		if p.Shows(gain.Entry) || q.Form == registry.Item && gain.Least.Sign() > 0 ||
			entries[action].Resets.ID != "" && p.WouldShow(core.Amount{Entry: gain.Entry, Amount: gain.Least}) {
			return true
		}
		showsOnceOwned := q.Form == registry.Item || q.Kind == registry.Generator
		more = more || gain.Most.Sign() > 0 && (showsOnceOwned || p.WouldShow(core.Amount{Entry: gain.Entry, Amount: gain.Most}))
		return false
	})
	return told, more
}

// appendTakes appends what an action takes of the quantities in view.
func appendTakes(takes []core.Span, p *core.Player, action int) []core.Span {
	return keepFrom(len(takes), p.AppendTakes(takes, action), func(taken core.Span) bool { return p.Shows(taken.Entry) })
}

// keepFrom filters a list in place, from a place on.
func keepFrom[T any](first int, list []T, keep func(T) bool) []T {
	kept := slices.DeleteFunc(list[first:], func(item T) bool { return !keep(item) })
	return list[:first+len(kept)]
}

// spansByID returns the least of each, and the most of those that are ranges.
func spansByID(game *registry.Game, spans []core.Span) (least, most Amounts) {
	for _, span := range spans {
		id := game.Entries[span.Entry].ID
		put(&least, id, span.Least)
		if span.Most != span.Least {
			put(&most, id, span.Most)
		}
	}
	return least, most
}

func optional(value decimal.Decimal, exists bool) *decimal.Decimal {
	if !exists {
		return nil
	}
	return &value
}

func byID(game *registry.Game, amounts []core.Amount) Amounts {
	var named Amounts
	for _, amount := range amounts {
		put(&named, game.Entries[amount.Entry].ID, amount.Amount)
	}
	return named
}
