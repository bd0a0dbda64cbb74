package registry

import (
	"fmt"
	"iter"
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

// Prizes walks what the table's steps may give players, with the path of each.
func (t *Table) Prizes() iter.Seq2[Path, Amount] {
	return func(yield func(Path, Amount) bool) {
		more := true
		walk := func(path Path, steps []TableStep) {
			for i, step := range steps {
				for _, prize := range step.Sets {
					more = more && (step.Verb != GainVerb || yield(path.To("do").At(i).To("gain", prize.Of.ID), prize))
				}
			}
		}
		for _, move := range t.Moves {
			walk(t.Path().To("moves", move.ID), move.Do)
		}
		for _, phase := range t.Phases {
			walk(t.Path().To("phases", phase.ID), phase.Do)
		}
	}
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
			l.problems = append(l.problems, problem)
		}
	}
}

// Unfitness lists all that keeps a resource from being a stake. Each message goes on from its id, as in "chips must …".
func (g *Game) Unfitness(resource int) []Problem { return newWholeness(g).unfitness(resource) }

func (w *wholeness) unfitness(resource int) []Problem {
	e := &w.Entries[resource]
	var problems []Problem
	add := func(path Path, format string, args ...any) {
		problems = append(problems, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
	}
	if e.Cap != nil {
		add(e.Path().To("cap"), "cannot have a cap, or winnings would spill over it; remove the cap")
	}
	resets := func(action Entry) bool {
		return !action.Resets.IsZero() && e.Layer.Index != unresolved && action.Resets.Index >= e.Layer.Index
	}
	if i := slices.IndexFunc(w.Entries, resets); i >= 0 {
		add(e.Path().To("layer"), `must outlast resets, or players could hide it at a table from %s; write layer: "forever"`, w.Entries[i].ID)
	}
	said := map[string]bool{}
	for i := range w.Entries {
		if slices.ContainsFunc(w.Entries[i].Sets, func(set Amount) bool { return set.Of.Index == resource }) {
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
