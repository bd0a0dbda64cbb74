package view

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/explain"
)

// AmountsOf returns changes by their ids.
func AmountsOf(changes []core.Change) (amounts Amounts) {
	for _, change := range changes {
		put(&amounts, change.ID, change.By)
	}
	return amounts
}

// DrawnOf returns draws as a client is told of them.
func DrawnOf(d *core.Drawn) *Drawn {
	return &Drawn{Count: d.Count, Gain: AmountsOf(d.Gain), Spilled: AmountsOf(d.Spilled), Starts: AmountsOf(d.Starts)}
}

// odds lists what an action can draw now. Outcomes that look alike to the player are one.
func odds(p *core.Player, explainer *explain.Explainer, action int) (all []Odds) {
	e := &p.Game().Registry().Entries[action]
	if !e.ShowsOdds {
		return nil
	}
	// A die of many faces would otherwise cost the square of their number.
	places := map[string]int{}
	for i, chance := range explainer.Chances(p, action) {
		if chance.Share.IsZero() {
			continue
		}
		outcome, looks := describeOutcome(p, explainer, explain.Number{Entry: action, Part: explain.Gain, Outcome: i + 1}, &e.Outcomes[i])
		if _, listed := places[looks]; !listed {
			places[looks], all = len(all), append(all, outcome)
		}
		all[places[looks]].Chance = all[places[looks]].Chance.Add(chance.Share)
	}
	slices.SortStableFunc(all, func(a, b Odds) int { return b.Chance.Cmp(a.Chance) })
	return all
}

// describeOutcome also returns a text that is the same for outcomes which look alike.
func describeOutcome(p *core.Player, explainer *explain.Explainer, number explain.Number, outcome *registry.Outcome) (odds Odds, looks string) {
	for _, gain := range outcome.Gain {
		number.Of = gain.Of.Index
		switch why, _ := explainer.Explain(p, number); {
		case why.Each == decimal.Zero:
		case p.Shows(gain.Of.Index):
			put(&odds.Gain, gain.Of.ID, why.Each)
			looks += gain.Of.ID + " " + why.Each.String() + " "
		default:
			odds.Hidden = true
		}
	}
	for _, buff := range outcome.Starts {
		if p.Shows(buff.Index) {
			odds.Starts, looks = append(odds.Starts, buff.ID), looks+buff.ID+" "
		} else {
			odds.Hidden = true
		}
	}
	if odds.Hidden {
		looks += "?"
	}
	return odds, looks
}
