package change

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Rescale returns what an amount of an entry of the new game is under the old, which must have it.
func (p *Pairing) Rescale(amount decimal.Decimal, entry int) (_ decimal.Decimal, valid bool) {
	return amount.Mul(unitRate(p.Old, p.Origins[entry], p.New)).Div(unitRate(p.New, entry, p.Old))
}

// unitRate is how many of an entry one has become, through the migrations of its game that another lacks.
// What is no change of units counts as 1: a sum that is added, a limit, a wipe, or a factor that differs between players.
func unitRate(game *registry.Game, entry int, other *registry.Game) decimal.Decimal {
	rate := decimal.One
	for _, m := range game.Migrations {
		if slices.ContainsFunc(other.Migrations, func(o registry.Migration) bool { return o.Name == m.Name }) {
			continue
		}
		step := decimal.One
		for _, scale := range m.Change.Scales {
			if factor, fixed := scale.Formula.Expr.Fixed(); scale.Of.Index == entry && fixed && factor.Sign() > 0 {
				step = factor
			}
		}
		for _, set := range m.Change.Sets {
			if set.Of.Index == entry {
				step = slope(set.Formula.Expr, entry)
			}
		}
		rate = rate.Mul(step)
	}
	return rate
}

// slope is the factor by which a formula follows an entry, if it is the same for a small and a large amount, and whatever else the player has. Else it is 1.
func slope(e *formula.Expr, entry int) decimal.Decimal {
	const step = 1_000_000
	at := func(amount, others int64) decimal.Decimal {
		return e.Eval(probe{entry, decimal.FromInt(amount), decimal.FromInt(others)})
	}
	rise := at(step, 1).Sub(at(0, 1))
	factor, valid := rise.Div(decimal.FromInt(step))
	if !valid || factor.Sign() <= 0 || at(step*step+step, 2).Sub(at(step*step, 2)) != rise {
		return decimal.One
	}
	return factor
}

// probe is a player who has an amount of one entry, and the same number of all else.
type probe struct {
	entry          int
	amount, others decimal.Decimal
}

func (p probe) Read(r *formula.Reading) decimal.Decimal {
	if r.Index == p.entry && r.Measure == formula.Own {
		return p.amount
	}
	return p.others
}

func (probe) Fault(*formula.Expr) {}
