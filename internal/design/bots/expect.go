package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
)

// This file works out what one completion of an action brings on average.

// expectedChange appends what an action gains, less what it takes, with its draws by their chances and with the reactions to it.
func (b *bot) expectedChange(change []core.Amount, action int) []core.Amount {
	return b.addCompletions(change, action, one)
}

func (b *bot) addCompletions(change []core.Amount, action int, count number) []core.Amount {
	e := &b.entries[action]
	b.scratch = b.player.AppendGain(b.scratch[:0], action)
	for _, sure := range b.scratch {
		change = addAmount(change, sure.Entry, count.Mul(sure.Amount))
	}
	add := func(n explain.Number, gain, takes []registry.Amount, times number) {
		for _, a := range gain {
			n.Part, n.Of = explain.Gain, a.Of.Index
			if n.IsByChance() || a.Max != nil {
				change = addAmount(change, n.Of, times.Mul(b.explained(n)))
			}
		}
		for _, a := range takes {
			n.Part, n.Of = explain.Take, a.Of.Index
			change = addAmount(change, n.Of, times.Mul(b.explained(n)).Neg())
		}
	}
	add(explain.Number{Entry: action}, e.Gain, e.Takes, count)
	for i, chance := range b.explainer.Chances(b.player, action) {
		add(explain.Number{Entry: action, Outcome: i + 1}, e.Outcomes[i].Gain, e.Outcomes[i].Takes, count.Mul(chance.Share))
	}
	for i, chance := range b.explainer.Rolls(b.player, action) {
		add(explain.Number{Entry: action, Roll: i + 1}, e.Rolls[i].Gain, e.Rolls[i].Takes, count.Mul(chance.Share))
	}
	return b.addReactions(change, action, count)
}

// addReactions counts those that would be accepted now, and are not held back by a cooldown.
func (b *bot) addReactions(change []core.Amount, cause int, count number) []core.Amount {
	for _, reaction := range b.facts[cause].reactions {
		automation := &b.entries[reaction]
		action := automation.Act.Index
		if e := &b.entries[action]; !b.isAtWork(reaction) || !b.holds(e.Requires) || rests(e) {
			continue
		}
		price := b.player.AppendPrice(nil, action)
		if slices.ContainsFunc(price, func(part core.Amount) bool { return b.player.Own(part.Entry).Less(part.Amount) }) {
			continue
		}
		tries := count.Mul(decimal.Max(automation.Count, one))
		for _, part := range price {
			change = addAmount(change, part.Entry, tries.Mul(part.Amount).Neg())
		}
		change = b.addCompletions(change, action, tries)
	}
	return change
}

// explained is a number after effects, or the mean of a range.
func (b *bot) explained(n explain.Number) number {
	breakdown, _ := b.explainer.Explain(b.player, n)
	return breakdown.Mean()
}

// net counts what a way both takes and gives only by the difference. What it takes beyond its price becomes lost.
func (t *wayTerms) net() {
	for i, out := range t.out {
		if out.Amount.Sign() < 0 {
			t.lost, t.out[i].Amount = append(t.lost, core.Amount{Entry: out.Entry, Amount: out.Amount.Neg()}), zero
		}
	}
	for i, input := range t.in {
		if both := decimal.Min(input.Amount, amountOf(t.out, input.Entry)); !both.IsZero() {
			t.in[i].Amount, t.out = input.Amount.Sub(both), addAmount(t.out, input.Entry, both.Neg())
		}
	}
}

// noteReactions lists under each action the reactions that do an instant action after it.
func (s *survey) noteReactions() {
	for i := range s.entries {
		e := &s.entries[i]
		for _, cause := range e.After {
			if cause.Event == registry.Completion && !e.Act.IsZero() && !s.entries[e.Act.Index].IsTimed() {
				s.facts[cause.Entry].reactions = append(s.facts[cause.Entry].reactions, i)
			}
		}
	}
}

// broughtBy lists what an action can gain, by itself or through the reactions to it.
func (s *survey) broughtBy(action int) []int {
	gained := gainedBy(&s.entries[action])
	for _, reaction := range s.facts[action].reactions {
		gained = appendNew(gained, s.broughtBy(s.entries[reaction].Act.Index)...)
	}
	return gained
}

func appendNew(list []int, more ...int) []int {
	for _, entry := range more {
		if !slices.Contains(list, entry) {
			list = append(list, entry)
		}
	}
	return list
}
