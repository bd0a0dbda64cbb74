package change

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// limits compares formulas for a limit on made-up players, the same under both games.
type limits [][2]*registry.Imagined

func newLimits(p *Pairing) limits {
	var l limits
	for _, size := range []int64{0, 1, 3, 10, 1000, 1e12} {
		l = append(l, [2]*registry.Imagined{sample(p.Old, decimal.FromInt(size)), sample(p.New, decimal.FromInt(size))})
	}
	return l
}

func (l limits) lower(before, after *formula.Expr) bool {
	return slices.ContainsFunc(l, func(s [2]*registry.Imagined) bool { return after.Eval(s[1]).Less(before.Eval(s[0])) })
}

// sample is a player who has about the same amount of everything.
func sample(game *registry.Game, size decimal.Decimal) *registry.Imagined {
	return game.Imagine(func(r *formula.Reading) decimal.Decimal {
		if r.Measure != formula.Own {
			return size
		}
		switch e := &game.Entries[r.Index]; e.Kind {
		case registry.Resource, registry.Generator, registry.Setting:
			return size
		case registry.Upgrade:
			if most, fixed := e.Max.Expr.Fixed(); fixed {
				return decimal.Min(size, most)
			}
			return size
		default:
			return decimal.Min(size, decimal.One)
		}
	})
}
