package guild

import (
	"math"
	"strconv"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/view"
)

// Listing leaves the code to the caller.
func (g *Guild) Listing() GuildListing {
	if !g.Exists() {
		return GuildListing{}
	}
	return GuildListing{Name: g.Name, Closed: g.Closed, Members: g.Count(), Size: g.Size()}
}

// View shows the guild to someone with a role. It leaves the code, the invitation and the members' names to the caller.
func (g *Guild) View(role registry.Role, at core.Millis) *GuildView {
	g = g.asOf(at)
	v := &GuildView{About: g.Listing(), Role: role.String()}
	if role == registry.Applicant {
		return v
	}
	v.Notice, v.Spends = g.Notice, role >= g.rules().Spend
	for _, m := range g.Members {
		v.Members = append(v.Members, GuildMember{Player: strconv.FormatInt(m.Player, 10), Role: m.Role.String()})
	}
	entries := g.Economy.Game().Registry().Entries
	for i := range entries {
		switch kind := entries[i].Kind; {
		case kind == registry.Value || !g.Economy.Shows(i):
		case kind == registry.Resource:
			v.Resources = append(v.Resources, g.holding(i))
		default:
			v.Upgrades = append(v.Upgrades, g.holding(i))
		}
	}
	for i := range g.rules().Goals {
		goal := &g.rules().Goals[i]
		if effort := g.effort(goal, at); effort != nil {
			v.Goals = append(v.Goals, g.goal(goal, effort))
		}
	}
	return v
}

// asOf returns a copy to look at, since a price or a size may follow the clock.
func (g *Guild) asOf(at core.Millis) *Guild {
	later := *g
	later.Economy = g.Economy.Clone()
	for arrived := false; !arrived; {
		arrived = later.Economy.Advance(at, math.MaxInt32)
	}
	return &later
}

func (g *Guild) holding(entry int) GuildHolding {
	entries := g.Economy.Game().Registry().Entries
	e, standing := &entries[entry], g.Economy.Standing(entry)
	from, _ := g.rules().Takes(e.ID)
	h := GuildHolding{ID: e.ID, Name: e.Name, Description: e.Description, Amount: standing.Own, From: from.ID, Locked: standing.Locked, AtMax: standing.AtMax}
	if e.ForSale && !h.Locked && !h.AtMax {
		for _, price := range g.Economy.AppendPrice(nil, entry) {
			h.Price = append(h.Price, view.Gift{ID: entries[price.Entry].ID, Name: entries[price.Entry].Name, Amount: price.Amount})
		}
	}
	return h
}

func (g *Guild) goal(goal *registry.Goal, effort *Effort) GuildGoal {
	parts := map[string]decimal.Decimal{}
	for _, part := range effort.Parts {
		parts[strconv.FormatInt(part.Player, 10)] = decimal.FromInt(part.Amount)
	}
	return GuildGoal{
		ID: goal.ID, Name: goal.Name, Description: goal.Description, From: goal.From.ID, Until: effort.Until, Parts: parts,
		Total: decimal.FromInt(effort.Total), Target: decimal.FromInt(effort.Target), Least: decimal.FromInt(goal.Least), Gifts: view.Gifts(g.Game.Registry(), goal.Gain),
	}
}
