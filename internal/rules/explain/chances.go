package explain

import "example.com/tickless/engine/decimal"

// Chance is how likely one of an action's outcomes or rolls is.
type Chance struct {
	// Weight is a roll's `chance`.
	Weight Term
	// Share is from 0 to 1. That of every outcome is 0 if no weight is above 0.
	Share decimal.Decimal
}

// Chances lists those of an action's outcomes, in order.
func (x *Explainer) Chances(state State, action int) []Chance {
	var chances []Chance
	total := decimal.Zero
	for _, outcome := range x.game.Entries[action].Outcomes {
		weight := reading{x, state}.term(outcome.Weight)
		share := decimal.Max(weight.Value, decimal.Zero)
		chances, total = append(chances, Chance{*weight, share}), total.Add(share)
	}
	for i := range chances {
		chances[i].Share, _ = chances[i].Share.Div(total)
	}
	return chances
}

// Rolls lists the chances of an action's rolls, in order.
func (x *Explainer) Rolls(state State, action int) (chances []Chance) {
	for _, roll := range x.game.Entries[action].Rolls {
		chance := reading{x, state}.term(roll.Weight)
		chances = append(chances, Chance{*chance, decimal.Max(decimal.Zero, decimal.Min(chance.Value, decimal.One))})
	}
	return chances
}
