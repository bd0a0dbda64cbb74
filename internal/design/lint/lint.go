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
	return slices.Concat(clip(outOfReach(b)), clip(unused(game, outside)), clip(resales(b)), clip(exchanges(b)), clip(slips(game)))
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
			problem.Message = fmt.Sprintf("%s %s: %s", b.Entries[i].ID, what, problem.Message)
			problems = append(problems, problem)
		}
	}
	for i := range b.Tables {
		t := &b.Tables[i]
		if why := r.unseatable(t); why != nil {
			problem := why()
			problem.Message = fmt.Sprintf("nobody can ever sit at %s: %s", t.ID, problem.Message)
			problems = append(problems, problem)
		}
	}
	return problems
}

func unused(game *registry.Game, outside []*registry.Formula) []registry.Problem {
	isIdle := func(e registry.Entry) bool {
		return e.Kind == registry.Value && e.Visible == nil || e.Kind == registry.Setting
	}
	read := make([]bool, len(game.Entries))
	mark := func(node *formula.Expr) { read[node.Reading.Index] = true }
	for _, f := range slices.Concat(outside, game.Look.Formulas()) {
		f.Readings(mark)
	}
	for _, b := range game.Leaderboards {
		b.Score.Readings(mark)
		b.When.Readings(mark)
	}
	for i := range game.Tables {
		game.Tables[i].Requires.Readings(mark)
	}
	for f := range game.BareFormulas() {
		f.Readings(mark)
	}
	var problems []registry.Problem
	for i, e := range game.Entries {
		if isIdle(e) && !read[i] {
			problems = append(problems, registry.Problem{Path: e.Path(), Message: e.ID + " is unused: no formula reads it"})
		}
	}
	return problems
}
