package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// resemblance is how many leading digits two versions of the arithmetic must share.
const resemblance = 18

// Resembles says that two states under one content are the same, but for
// the last digits in which two versions of the arithmetic may differ.
func (p *Player) Resembles(q *Player) bool {
	if p.rules != q.rules || p.clock != q.clock {
		return false
	}
	// A balance is only as exact as the largest amount that has passed through it.
	largest := map[string]decimal.Decimal{}
	for _, stored := range p.rules.Stored {
		if stored.Field != rules.FieldStream && stored.Field != rules.FieldTag && stored.Field != rules.FieldUntil && !stored.Field.IsBooked() {
			largest[stored.ID] = decimal.Max(largest[stored.ID], p.sheet.Get(stored.Cell).Abs())
		}
	}
	for _, stored := range p.rules.Stored {
		gap := p.sheet.Get(stored.Cell).Sub(q.sheet.Get(stored.Cell)).Abs()
		if largest[stored.ID].Shift(-resemblance).Less(gap) && !stored.Field.IsBooked() {
			return false
		}
	}
	return true
}

// Draws returns how many random draws the entries of this content have made.
func (p *Player) Draws() (draws decimal.Decimal) {
	for i := range p.rules.Stored {
		if stored := &p.rules.Stored[i]; stored.Field == rules.FieldDraws {
			draws = draws.Add(p.sheet.Get(stored.Cell))
		}
	}
	return draws
}
