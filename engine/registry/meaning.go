package registry

import (
	"sort"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// OwnedEffect is an effect, and where it is declared.
type OwnedEffect struct {
	// Owner is a place in Game.Entries, and Place one in its Effects.
	Owner, Place int
	*Effect
}

// EffectsByTarget groups the effects of a linked game, each group in the order of Entries.
func (g *Game) EffectsByTarget() map[Target][]OwnedEffect {
	effects := map[Target][]OwnedEffect{}
	for owner := range g.Entries {
		for i := range g.Entries[owner].Effects {
			effect := &g.Entries[owner].Effects[i]
			for _, on := range effect.On {
				effects[on] = append(effects[on], OwnedEffect{owner, i, effect})
			}
		}
	}
	return effects
}

// Target returns an aspect of an entry as a linked effect names it.
func (g *Game) Target(entry int, aspect Aspect) Target {
	return Target{Ref{ID: g.Entries[entry].ID, Index: entry}, aspect}
}

// String is the target as a designer writes it: "oven" or "oven.cost".
func (t Target) String() string {
	if t.Aspect == Output {
		return t.Entry.ID
	}
	return t.Entry.ID + "." + t.Aspect.String()
}

// Reading returns the linked formula that reads one measure of an entry.
func (g *Game) Reading(measure formula.Measure, entry int) *formula.Expr {
	return &formula.Expr{Op: formula.Read, Reading: formula.Reading{Measure: measure, Name: g.Entries[entry].ID, Index: entry}}
}

// Counter is the measure with which the price of an entry of this kind rises.
func (k Kind) Counter() formula.Measure {
	switch k {
	case Generator:
		return formula.Bought
	case Action:
		return formula.Times
	default:
		return formula.Own
	}
}

// Apply rounds a price.
func (r Rounding) Apply(price decimal.Decimal) decimal.Decimal {
	switch r {
	case RoundUp:
		return price.Ceil()
	case RoundDown:
		return price.Floor()
	default:
		return price
	}
}

// String is the rounding as a designer writes it.
func (r Rounding) String() string { return [...]string{"none", "up", "down"}[r] }

// Row is the step of a table in which x falls, or -1 below them all.
func Row(steps []Step, x decimal.Decimal) int {
	return sort.Search(len(steps), func(row int) bool { return x.Less(steps[row].From) }) - 1
}

// Result is a value before effects, given what its Formula comes to.
func (e *Entry) Result(x decimal.Decimal) decimal.Decimal {
	if len(e.Steps) == 0 {
		return x
	}
	if row := Row(e.Steps, x); row >= 0 {
		return e.Steps[row].Result
	}
	return decimal.Zero
}

// Started walks the buffs that an action may start, through its outcomes too.
func (e *Entry) Started(visit func(Ref)) {
	for _, outcome := range append([]Outcome{{Starts: e.Starts}}, e.Outcomes...) {
		for _, buff := range outcome.Starts {
			visit(buff)
		}
	}
}

// Imagine works out a value, with the effects on it, for a player who exists only as a source of readings.
func (g *Game) Imagine(value int, effects map[Target][]OwnedEffect, player formula.Source) decimal.Decimal {
	e := &g.Entries[value]
	sum, factor := e.Result(e.Formula.Expr.Eval(player)), decimal.One
	for _, effect := range effects[g.Target(value, Output)] {
		n := player.Read(&formula.Reading{Index: effect.Owner})
		if effect.Add != nil {
			sum = sum.Add(n.Mul(effect.Add.Expr.Eval(player)))
		}
		if effect.Mul != nil {
			power, _ := effect.Mul.Expr.Eval(player).Pow(n)
			factor = factor.Mul(power)
		}
	}
	return sum.Mul(factor)
}
