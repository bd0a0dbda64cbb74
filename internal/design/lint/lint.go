// Package lint finds what is allowed in a game but probably not meant: content
// that is out of reach or unused, loops that mint resources, and common slips.
// It speaks only where it is sure, and takes time in proportion to the game's size.
package lint

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// MaxWarnings is the most of each sort that are spelt out.
const MaxWarnings = 50

// Warnings examines a linked game. Outside holds the formulas of its tests, which count as uses.
func Warnings(game *registry.Game, outside []*registry.Formula) []registry.Problem {
	b := newBounds(game)
	return slices.Concat(clip(outOfReach(b)), clip(unused(game, outside)), clip(resales(b)), clip(exchanges(b)), clip(slips(b)), clip(inGuilds(game)), clip(unclaimable(game)))
}

func clip(problems []registry.Problem) []registry.Problem {
	if len(problems) > MaxWarnings {
		problems[MaxWarnings-1].Message += fmt.Sprintf(" (and %d more like it)", len(problems)-MaxWarnings)
	}
	return problems[:min(len(problems), MaxWarnings)]
}

func outOfReach(b *bounds) []registry.Problem {
	r := findReach(b)
	if r == nil {
		return nil
	}
	var problems []registry.Problem
	for i := range b.Entries {
		if what, why := r.verdict(i); why != nil {
			problem := why()
			problem.Message = fmt.Sprintf("%s %s: %s", b.Entries[i].WrittenID(), what, problem.Message)
			problems = append(problems, problem)
		}
	}
	for i := range b.Tables {
		t := &b.Tables[i]
		if why := r.nobodySits(t); why != nil {
			problem := why()
			problem.Message = fmt.Sprintf("nobody can ever sit at %s: %s", t.ID, problem.Message)
			problems = append(problems, problem)
		}
	}
	return problems
}

func unused(game *registry.Game, outside []*registry.Formula) (problems []registry.Problem) {
	read, statsRead := everythingRead(game, outside)
	slotsUsed := map[string]bool{}
	for i := range game.Entries {
		e := &game.Entries[i]
		isOnlyForReading := e.Kind == registry.Value && e.Form == registry.Plain && e.Visible == nil || e.Kind == registry.Setting && e.ID != game.Loadouts.ID
		if isOnlyForReading && !read[i] {
			problems = append(problems, registry.Problem{Path: e.Path(), Message: e.ID + " is unused: no formula reads it"})
		}
		for _, stat := range e.Stats {
			if id := stat.Of.ID; !statsRead[id] {
				problems = append(problems, registry.Problem{Path: e.Path().To("stats", id), Message: fmt.Sprintf("%s is unused: no formula reads foe(%[1]s)", id)})
				statsRead[id] = true // One warning does for all foes.
			}
		}
		slotsUsed[e.Slot] = true
	}
	for _, slot := range game.Slots {
		if !slotsUsed[slot.ID] {
			problems = append(problems, registry.Problem{Path: registry.Path{"slots", slot.ID}, Message: slot.ID + " is unused: no item is worn in it"})
		}
	}
	return problems
}

// everythingRead marks the entries, and the stats of foes, that some formula reads.
func everythingRead(game *registry.Game, outside []*registry.Formula) (entries []bool, stats map[string]bool) {
	formulas := slices.AppendSeq(slices.Concat(outside, game.Look.Formulas()), game.BareFormulas())
	for _, b := range game.Leaderboards {
		formulas = append(formulas, b.Score, b.When)
	}
	if game.Guilds != nil {
		formulas = append(formulas, game.Guilds.Requires)
	}
	for i := range game.Tables {
		formulas = append(formulas, game.Tables[i].Requires)
	}
	entries, stats = make([]bool, len(game.Entries)), map[string]bool{}
	for _, f := range slices.DeleteFunc(formulas, func(f *registry.Formula) bool { return f == nil }) {
		f.Expr.Walk(func(node *formula.Expr) {
			switch r := node.Reading; {
			case node.Op != formula.Read:
			case r.Measure == formula.Foe:
				stats[r.Detail] = true
			case r.Measure.NamesEntry():
				entries[r.Index] = true
			}
		})
	}
	return entries, stats
}
