package explain

import "example.com/tickless/engine/decimal"

// Chance is how likely one outcome of an action is.
type Chance struct {
	Weight Term
	// Share is from 0 to 1. All are 0 if no weight is above 0.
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
