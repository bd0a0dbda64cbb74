package guild

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/unpack"
)

// donate moves a whole amount exactly, or not at all.
func (g *Guild) donate(e Event, p *core.Player, o *Outcome) core.Refusal {
	from, found := g.rules().Takes(e.Text)
	switch {
	case !found:
		return core.UnknownTarget
	case e.Number < 1 || e.Number > MaxAmount:
		return core.OutOfRange
	}
	take := func(amount int64) core.Refusal {
		transfer := core.Transfer{Stake: from.ID, By: -amount, Donation: true}
		refusal := core.Accepted
		if p != nil {
			refusal = p.Transfer(transfer)
		}
		if refusal == core.Accepted {
			o.Transfers = []core.Transfer{transfer}
		}
		return refusal
	}
	if goal := g.rules().Goal(e.Text); goal != nil {
		return g.contribute(e, goal, take, o)
	}
	_, balance, _ := g.Economy.StakeCalled(e.Text)
	amount := decimal.FromInt(e.Number)
	if after := balance.Add(amount); after.Sub(balance) != amount || after.Sub(amount) != balance {
		return core.Inexact
	}
	refusal := take(e.Number)
	if refusal == core.Accepted {
		g.Economy.Transfer(core.Transfer{Stake: e.Text, Prizes: []core.Change{{ID: e.Text, By: amount}}})
	}
	return refusal
}

// contribute takes no more than the goal still needs.
func (g *Guild) contribute(e Event, goal *registry.Goal, take func(int64) core.Refusal, o *Outcome) core.Refusal {
	open := g.effort(goal, e.At)
	if open == nil {
		return core.Locked
	}
	effort := *open
	amount := min(e.Number, effort.Target-effort.Total)
	if amount == 0 {
		return core.AtMax
	}
	if refusal := take(amount); refusal != core.Accepted {
		return refusal
	}
	place, known := slices.BinarySearchFunc(effort.Parts, e.Player, func(part Part, player int64) int { return cmp.Compare(part.Player, player) })
	if !known {
		effort.Parts = slices.Insert(effort.Parts, place, Part{Player: e.Player})
	}
	effort.Parts[place].Amount += amount
	effort.Total += amount
	effort.At = max(e.At, effort.From)
	g.Efforts = append(slices.DeleteFunc(g.Efforts, func(other Effort) bool { return other.Goal == goal.ID || other.isGone(g.rules(), e.At) }), effort)
	if effort.Total == effort.Target {
		effort.Parts = slices.DeleteFunc(slices.Clone(effort.Parts), func(part Part) bool { return part.Amount < goal.Least })
		o.News = &News{Reached: &effort}
	}
	return core.Accepted
}

// Rewards say when a player last had each goal's reward, in whichever guild.
type Rewards []Effort

// Fields describes their stored form.
func (r *Rewards) Fields(c *unpack.Codec) {
	unpack.List(c, (*[]Effort)(r), func(e *Effort, c *unpack.Codec) {
		unpack.Text(c, &e.Goal)
		c.Ints(&e.Until, &e.At)
	})
}

// Earn reports whether a player is rewarded for a goal that has been reached, and then remembers that.
func (r *Rewards) Earn(player int64, reached *Effort) bool {
	tookPart := slices.ContainsFunc(reached.Parts, func(part Part) bool { return part.Player == player })
	// It goes by the moment, since new content may have moved the periods.
	hadIt := slices.ContainsFunc(*r, func(had Effort) bool {
		return had.Goal == reached.Goal && had.At >= reached.From && had.At < reached.Until+clockSlack
	})
	if !tookPart || hadIt {
		return false
	}
	*r = slices.DeleteFunc(slices.Clone(*r), func(had Effort) bool { return had.Goal == reached.Goal })
	*r = append(*r, Effort{Goal: reached.Goal, Until: reached.Until, At: reached.At})
	return true
}

// Prune forgets the goals that are gone by a moment.
func (r *Rewards) Prune(rules *registry.Guilds, at core.Millis) {
	*r = slices.DeleteFunc(slices.Clone(*r), func(had Effort) bool { return had.isGone(rules, at) })
}

// isGone reports whether its period has ended and its goal has left the game. Otherwise new content may yet make the period longer.
func (e *Effort) isGone(rules *registry.Guilds, at core.Millis) bool {
	return e.Until+clockSlack < at && rules != nil && rules.Goal(e.Goal) == nil
}
