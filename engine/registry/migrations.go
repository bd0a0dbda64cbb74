package registry

import (
	"fmt"
	"slices"

	"example.com/tickless/internal/rules/formula"
)

// Migration changes each player's state once, when they come to content that has it from content that does not.
type Migration struct {
	Name   string     `json:"name"`
	Change Adjustment `json:"change"`
	// Inverse is applied on the way back. Without one there is no way back.
	Inverse *Adjustment `json:"inverse,omitzero"`
}

// Adjustment is one direction of a Migration. All its formulas are read first.
type Adjustment struct {
	// Scales multiplies a quantity and all that it has earned. Then Sets puts a quantity or an upgrade's level at a number.
	Scales []Amount `json:"scales,omitempty"`
	Sets   []Amount `json:"sets,omitempty"`
}

// Removed is the Index of a Reading, in a migration, of an id that Losses lists as removed.
const Removed = -2

func (l *linker) linkMigrations() {
	for i := range l.Migrations {
		m, path := &l.Migrations[i], Path{"migrations"}.At(i)
		switch {
		case m.Name == "":
			l.Report(path, "a migration needs a name")
		case slices.ContainsFunc(l.Migrations[:i], func(other Migration) bool { return other.Name == m.Name }):
			l.Report(path.To("name"), "another migration is named %q", m.Name)
		}
		l.linkAdjustment(path, &m.Change)
		if m.Inverse != nil {
			l.linkAdjustment(path.To("inverse"), m.Inverse)
		}
	}
}

func (l *linker) linkAdjustment(path Path, a *Adjustment) {
	l.readsRemoved = true
	l.linkChanges(path.To("scales"), a.Scales, Quantities)
	l.linkChanges(path.To("sets"), a.Sets, Quantities|Buyable)
	l.readsRemoved = false
}

func (l *linker) linkChanges(path Path, amounts []Amount, wanted KindSet) {
	slices.SortStableFunc(amounts, func(a, b Amount) int { return l.places[a.Of.ID] - l.places[b.Of.ID] })
	for i := range amounts {
		at := path.To(amounts[i].Of.ID)
		if e := l.resolve(at, &amounts[i].Of, wanted); e != nil && e.Perk {
			l.Report(at, "belongs to the guild, so no migration of a member can set it")
		}
		if amounts[i].Max != nil || amounts[i].PerPoint {
			l.Report(at, "only what an action gains or takes can be a range")
		}
		l.Require(at, "formula", amounts[i].Formula != nil)
		if amounts[i].Formula != nil {
			l.linkFormula(at, amounts[i].Formula, l.migrationObjection)
		}
	}
}

// HasRemoved reports whether Losses lists an id as removed.
func (g *Game) HasRemoved(id string) bool {
	return formula.IsName(id) && slices.ContainsFunc(g.Losses, func(loss IntendedLoss) bool { return loss.What == id })
}

func (l *linker) migrationObjection(r formula.Reading) string {
	switch {
	case r.Index == Removed && (r.Measure == formula.Rate || r.Measure >= formula.Since):
		return fmt.Sprintf("%q is removed, so %v has no meaning", r.Name, r)
	case r.Measure == formula.Since:
		return l.realSince(r)
	default:
		return l.awayOnly(r)
	}
}
