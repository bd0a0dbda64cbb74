package registry

import (
	"fmt"
	"slices"
)

// StakedAt returns the first table that stakes an entry, or nil.
func (g *Game) StakedAt(entry int) *Table {
	for i := range g.Tables {
		if g.Tables[i].Stake.ID == g.Entries[entry].ID {
			return &g.Tables[i]
		}
	}
	return nil
}

// checkStakes refuses a stake of which rounding, a cap or a reset could make or lose some.
func (l *linker) checkStakes() {
	var proofs *wholeness
	for i := range l.Tables {
		t := &l.Tables[i]
		stake, found := l.places[t.Stake.ID]
		if !found || stake == unresolved || l.Entries[stake].Kind != Resource || l.StakedAt(stake) != t {
			continue
		}
		if proofs == nil {
			proofs = newWholeness(l.Game)
		}
		for _, problem := range proofs.unfitness(stake) {
			problem.Message = fmt.Sprintf("the table %s stakes %s, which %s", t.ID, t.Stake.ID, problem.Message)
			l.Add(problem)
		}
	}
}

// checkItemPrizes refuses a table that could announce a fraction of an item, which nobody can be given.
func (l *linker) checkItemPrizes() {
	for i := range l.Tables {
		for path, prize := range l.Tables[i].Prizes() {
			if e := l.linked(prize.Of); e != nil && e.Form == Item {
				if problem := unproven(path, prize.Formula, tableReadings{}); problem != nil {
					problem.Message = "an item is whole, but " + problem.Message
					l.Add(*problem)
				}
			}
		}
	}
}

// Perishable reports whether some action's reset or `sets` could wipe an entry.
func (g *Game) Perishable(entry int) bool {
	return slices.ContainsFunc(g.Entries, func(action Entry) bool { return action.clears(&g.Entries[entry]) || action.overwrites(entry) })
}

func (e *Entry) clears(other *Entry) bool {
	named := slices.ContainsFunc(e.Clears, func(cleared Ref) bool { return cleared.ID == other.ID })
	return named || !e.Resets.IsZero() && other.Layer.Index != unresolved && e.Resets.Index >= other.Layer.Index
}

func (e *Entry) overwrites(quantity int) bool {
	for _, result := range e.Results() {
		if slices.ContainsFunc(result.Sets, func(set Amount) bool { return set.Of.Index == quantity }) {
			return true
		}
	}
	return false
}

// Unfitness lists all that keeps a resource from being a stake. Each message goes on from its id, as in "chips must …".
func (g *Game) Unfitness(resource int) []Problem { return newWholeness(g).unfitness(resource) }

func (w *wholeness) unfitness(resource int) []Problem {
	e := &w.Entries[resource]
	var problems []Problem
	add := func(path Path, format string, args ...any) {
		problems = append(problems, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
	}
	if e.Form == Item {
		add(e.Path(), "cannot be an item, or winnings might not fit into the bag; make it a resource")
	}
	if e.Cap != nil {
		add(e.Path().To("cap"), "cannot have a cap, or winnings would spill over it; remove the cap")
	}
	if i := slices.IndexFunc(w.Entries, func(action Entry) bool { return action.clears(e) }); i >= 0 {
		add(e.Path().To("layer"), `must outlast resets, or players could hide it at a table from %s; write layer: "forever"`, w.Entries[i].ID)
	}
	said := map[string]bool{}
	for i := range w.Entries {
		if w.Entries[i].overwrites(resource) {
			path := w.Entries[i].Path().To("sets", e.ID)
			said[path.String()] = true
			add(path, "cannot be set, since that would miss what lies on a table; use a gain or a cost")
		}
	}
	for _, fraction := range w.fractions(resource) {
		if !said[fraction.Path.String()] {
			said[fraction.Path.String()], fraction.Message = true, "must stay whole, but "+fraction.Message
			problems = append(problems, *fraction)
		}
	}
	return problems
}
