package lint

import (
	"fmt"
	"iter"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// slips finds what is valid, but does something other than it seems to.
func slips(game *registry.Game) []registry.Problem {
	var problems []registry.Problem
	for i := range game.Entries {
		e := &game.Entries[i]
		problems = append(problems, chancesForWeights(e)...)
		problems = append(problems, chainedComparisons(e.Formulas())...)
	}
	for i := range game.Tables {
		problems = append(problems, tableSlips(&game.Tables[i])...)
	}
	return problems
}

// chancesForWeights finds a drop table that lacks the outcome in which nothing drops.
func chancesForWeights(e *registry.Entry) []registry.Problem {
	total := decimal.Zero
	for _, outcome := range e.Outcomes {
		weight, fixed := outcome.Weight.Expr.Fixed()
		if !fixed || len(outcome.Gain)+len(outcome.Starts) == 0 {
			return nil
		}
		total = total.Add(decimal.Max(weight, decimal.Zero))
	}
	// Thirds that are written as 0.33 are meant as shares.
	if total.IsZero() || !total.Less(decimal.New(95, -2)) {
		return nil
	}
	return []registry.Problem{{Path: e.Path().To("outcomes"), Message: fmt.Sprintf(
		"the weights add up to %v, but they are shares, so one of these is drawn every time; for a chance of nothing, add {weight: %v}", total, decimal.One.Sub(total))}}
}

// chainedComparisons finds 1 < x < 5, which compares 0 or 1 with 5.
func chainedComparisons(formulas iter.Seq2[registry.Path, *registry.Formula]) []registry.Problem {
	orders := func(node *formula.Expr) bool { return node.Op >= formula.Less && node.Op <= formula.GreaterEqual }
	var problems []registry.Problem
	for path, f := range formulas {
		f.Expr.Walk(func(node *formula.Expr) {
			if orders(node) && orders(node.Args[0]) && !node.Args[1].Op.Compares() {
				problems = append(problems, registry.Problem{Path: path, Start: node.Start, End: node.End,
					Message: "the second comparison is given the 0 or 1 of the first; for a range, write a < x && x < b"})
			}
		})
	}
	return problems
}
