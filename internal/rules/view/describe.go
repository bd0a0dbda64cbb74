package view

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

func describeGame(game *registry.Game) *Game {
	described := &Game{ID: game.ID, Name: game.Name, Tick: game.Tick, Tables: len(game.Tables) > 0}
	for i := range game.Entries {
		if game.Entries[i].Kind == registry.Achievement {
			described.Achievements++
		}
	}
	for i := range game.Leaderboards {
		described.Leaderboards = append(described.Leaderboards, describeBoard(&game.Leaderboards[i]))
	}
	return described
}

func describeBoard(b *registry.Leaderboard) Leaderboard {
	board := Leaderboard{ID: b.ID, Name: b.Name, Description: b.Description, Format: "number", Repeats: b.Period != nil && b.Period.Repeats()}
	if b.Timed {
		board.Format = "duration"
	}
	if b.Meta != "" {
		board.Meta = jsontext.Value(b.Meta)
	}
	return board
}

func describe(content *core.Game, entry int) *About {
	game := content.Registry()
	e := &game.Entries[entry]
	about := &About{
		Kind: e.Kind.String(), Order: entry, Name: e.Name, Description: e.Description, Ops: operations(e),
		PerSecond: e.PerSecond, Repeats: e.Repeat || e.Auto != nil, Random: len(e.Outcomes) > 0, Group: e.Group, Resets: e.Resets.ID,
		PriceDrifts: content.PriceDrifts(entry),
		Bulk:        e.ForSale || e.Kind == registry.Action && e.Duration == nil && e.Warp == nil && e.Cooldown == nil,
	}
	if e.Meta != "" {
		about.Meta = jsontext.Value(e.Meta)
	}
	name := func(quantity registry.Ref) {
		if q := &game.Entries[quantity.Index]; q.Visible != nil || q.Requires != nil {
			put(&about.Names, q.ID, q.Name)
		}
	}
	for _, price := range e.Cost {
		name(price.Of)
	}
	for _, amount := range e.Consumes {
		name(amount.Of)
	}
	if e.Kind == registry.Setting {
		about.Min, about.Max = new(e.Min.Expr.Eval(nil)), new(e.Max.Expr.Eval(nil))
	}
	return about
}

func operations(e *registry.Entry) []string {
	var ops []string
	for _, op := range registry.Ops() {
		if e.Accepts(op) {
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
		Duration: s.Duration, EndsAt: s.EndsAt, ReadyAt: s.ReadyAt, Cooldown: s.Cooldown, RefilledAt: s.RefilledAt,
	}
	if !s.AtMax {
		state.Price = byID(game, p.AppendPrice(nil, entry))
	}
	switch game.Entries[entry].Kind {
	case registry.Value, registry.Setting:
		state.Value = &s.Own
	case registry.Generator:
		state.Produces, state.Consumes = byID(game, appendGiven(nil, p, entry)), byID(game, p.AppendNeeds(nil, entry))
	case registry.Action:
		gain := appendGiven(nil, p, entry)
		state.On, state.Gain = !s.Own.IsZero(), byID(game, gain)
		for _, amount := range gain {
			if q := &game.Entries[amount.Entry]; !p.Shows(amount.Entry) {
				put(&state.Names, q.ID, q.Name)
			}
		}
	case registry.Buff, registry.Achievement:
		state.On = !s.Own.IsZero()
	case registry.Resource, registry.Upgrade, registry.Automation:
	}
	return state
}

// appendGiven appends what an entry gains or produces of the quantities in view. A reset also tells of one that its gain would bring into view.
func appendGiven(given []core.Amount, p *core.Player, entry int) []core.Amount {
	resets, before := p.Game().Registry().Entries[entry].Resets.ID != "", len(given)
	given = p.AppendGain(given, entry)
	told := slices.DeleteFunc(given[before:], func(gain core.Amount) bool { return !p.Shows(gain.Entry) && (!resets || !p.WouldShow(gain)) })
	return given[:before+len(told)]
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
