package registry

import (
	"slices"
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

// Started walks the buffs that an action may start, through its outcomes and rolls too.
func (e *Entry) Started(visit func(Ref)) {
	for _, outcome := range e.Results() {
		for _, buff := range outcome.Starts {
			visit(buff)
		}
	}
}

// Strength is the measure that says how many times the entry's effects count.
func (e *Entry) Strength() formula.Measure {
	if e.Form == Item {
		return formula.Worn
	}
	return formula.Own
}

// PriceIn returns the place in the entry's Cost that price(x, quantity) reads, or -1. An only price needs no name.
func (e *Entry) PriceIn(quantity string) int {
	if quantity == "" && len(e.Cost) == 1 {
		return 0
	}
	return slices.IndexFunc(e.Cost, func(price Price) bool { return price.Of.ID == quantity })
}

// OnStep holds a number to a setting's range, and rounds it down to a step.
func (e *Entry) OnStep(number decimal.Decimal) decimal.Decimal {
	least := e.Min.Expr.Value
	number = decimal.Max(least, decimal.Min(number, e.Max.Expr.Value))
	if steps, hasStep := number.Sub(least).FloorDiv(e.Step); hasStep {
		return least.Add(steps.Mul(e.Step))
	}
	return number
}
