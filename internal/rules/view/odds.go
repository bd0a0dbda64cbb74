package view

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

// tellOdds adds what an action can draw now. Outcomes that look alike to the player are one.
func (r *reader) tellOdds(detail *Detail, action int) {
	if !r.game.Entries[action].ShowsOdds {
		return
	}
	action = r.game.OddsShownBy(action)[0]
	e := &r.game.Entries[action]
	// A die of many faces would otherwise cost the square of their number.
	places := map[string]int{}
	for i, chance := range r.explainer.Chances(r.p, action) {
		if chance.Share.IsZero() {
			continue
		}
		outcome, looks := r.describeOutcome(action, i, &e.Outcomes[i])
		if _, listed := places[looks]; !listed {
			places[looks], detail.Odds = len(detail.Odds), append(detail.Odds, outcome)
		}
		listed := &detail.Odds[places[looks]]
		listed.Chance = listed.Chance.Add(chance.Share)
	}
	for i, chance := range r.explainer.Rolls(r.p, action) {
		roll, _ := r.describeOutcome(action, len(e.Outcomes)+i, &e.Rolls[i])
		roll.Chance = chance.Share
		// One that does nothing but write a line or set a number has nothing to show.
		if roll.Chance.Sign() > 0 && (roll.Hidden || len(roll.Name)+len(roll.Gain)+len(roll.Takes)+len(roll.Starts) > 0) {
			detail.Rolls = append(detail.Rolls, roll)
		}
	}
	for _, list := range [...][]Odds{detail.Odds, detail.Rolls} {
		slices.SortStableFunc(list, func(a, b Odds) int { return b.Chance.Cmp(a.Chance) })
		for i := range list {
			detail.Translations = r.game.Translate(detail.Translations, []registry.Wording{{Text: list[i].Name}})
		}
	}
}

// describeOutcome also returns a text that is the same for outcomes which look alike.
func (r *reader) describeOutcome(action, place int, outcome *registry.Outcome) (odds Odds, looks string) {
	odds.Name = outcome.Name
	gains, takes := r.p.DrawnSpans(action, place)
	gains = slices.DeleteFunc(gains, func(gain core.Span) bool { return gain.Most.IsZero() })
	isHidden := func(span core.Span) bool { return !r.p.Shows(span.Entry) }
	odds.Hidden = slices.ContainsFunc(gains, isHidden)
	gains, takes = slices.DeleteFunc(gains, isHidden), slices.DeleteFunc(takes, isHidden)
	odds.Gain, odds.GainUpTo = spansByID(r.game, gains)
	odds.Takes, odds.TakesUpTo = spansByID(r.game, takes)
	for _, buff := range outcome.Starts {
		if r.p.Shows(buff.Index) {
			odds.Starts = append(odds.Starts, buff.ID)
		} else {
			odds.Hidden = true
		}
	}
	return odds, fmt.Sprint(odds.Name, gains, takes, odds.Starts, odds.Hidden)
}
