package lint

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/tabledef"
)

// tableSlips finds what is valid at a table, but does not play as it seems to.
func tableSlips(t *registry.Table) []registry.Problem {
	return slices.Concat(idleParts(t), unwonPot(t), openSecrets(t), chainedComparisons(t.Formulas()))
}

// idleParts finds the phases that no exit leads to, and the moves that no turn offers.
func idleParts(t *registry.Table) (problems []registry.Problem) {
	used := map[string]bool{t.Phases[0].ID: true}
	for _, p := range t.Phases {
		for _, exit := range p.Next {
			used[exit.To.ID] = used[exit.To.ID] || exit.To.ID != p.ID
		}
		if p.Turn != nil {
			for _, move := range p.Turn.Moves {
				used[move.ID] = true
			}
		}
	}
	for _, p := range t.Phases {
		if !used[p.ID] {
			problems = append(problems, registry.Problem{Path: t.Path().To("phases", p.ID), Message: fmt.Sprintf(
				"%s is never played: a round begins with %s, and no other phase's `next` names it", p.ID, t.Phases[0].ID)})
		}
	}
	for _, m := range t.Moves {
		if !used[m.ID] {
			problems = append(problems, registry.Problem{Path: t.Path().To("moves", m.ID), Message: m.ID + " is never offered: no turn's `moves` names it"})
		}
	}
	return problems
}

func unwonPot(t *registry.Table) (problems []registry.Problem) {
	for path, step := range t.Steps() {
		if step.Verb == tabledef.AwardVerb {
			return nil
		}
		if step.Verb == tabledef.StakeVerb && problems == nil {
			problems = []registry.Problem{{Path: path.To("stake"), Message: "no step has `award`, so the pot always goes back to those who staked it"}}
		}
	}
	return problems
}

// openSecrets finds a move that all see, and that does nothing but note a choice where only its mover may look.
func openSecrets(t *registry.Table) (problems []registry.Problem) {
	for _, m := range t.Moves {
		if m.Secret || len(m.Do) != 1 || m.Do[0].Verb != tabledef.SetVerb || len(m.Do[0].Sets) != 1 {
			continue
		}
		set := m.Do[0].Sets[0]
		if _, fixed := set.Formula.Expr.Fixed(); fixed && t.Variables[set.Of.Index].Seen == tabledef.SeenByOwner {
			problems = append(problems, registry.Problem{Path: t.Path().To("moves", m.ID), Message: fmt.Sprintf(
				"all see who makes this move, so they know its %s; give it secret: true", set.Of.ID)})
		}
	}
	return problems
}
