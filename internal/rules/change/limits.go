package change

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// limits compares formulas for a `max` on made-up players, the same under both games.
type limits [][2]*sample

func newLimits(p *Pairing) limits {
	var l limits
	oldEffects, newEffects := p.Old.EffectsByTarget(), p.New.EffectsByTarget()
	for _, size := range []int64{0, 1, 3, 10, 1000, 1e12} {
		l = append(l, [2]*sample{
			{p.Old, oldEffects, decimal.FromInt(size), map[int]decimal.Decimal{}},
			{p.New, newEffects, decimal.FromInt(size), map[int]decimal.Decimal{}},
		})
	}
	return l
}

func (l limits) lower(before, after *registry.Formula) bool {
	return slices.ContainsFunc(l, func(s [2]*sample) bool { return after.Expr.Eval(s[1]).Less(before.Expr.Eval(s[0])) })
}

// sample is a player who has about the same amount of everything.
type sample struct {
	game    *registry.Game
	effects map[registry.Target][]registry.OwnedEffect
	size    decimal.Decimal
	values  map[int]decimal.Decimal
}

func (*sample) Fault(*formula.Expr) {}

func (s *sample) Read(r *formula.Reading) decimal.Decimal {
	if r.Measure != formula.Own {
		return s.size
	}
	switch e := &s.game.Entries[r.Index]; e.Kind {
	case registry.Value:
		return s.value(r.Index)
	case registry.Resource, registry.Generator, registry.Setting:
		return s.size
	case registry.Upgrade:
		if most, fixed := e.Max.Expr.Fixed(); fixed {
			return decimal.Min(s.size, most)
		}
		return s.size
	default:
		return decimal.Min(s.size, decimal.One)
	}
}

func (s *sample) value(index int) decimal.Decimal {
	if known, ok := s.values[index]; ok {
		return known
	}
	s.values[index] = s.game.Imagine(index, s.effects, s)
	return s.values[index]
}
