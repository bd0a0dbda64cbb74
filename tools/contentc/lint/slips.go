package lint

import (
	"fmt"
	"iter"

	"github.com/dustin/go-humanize"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
	"example.com/tickless/tools/contentc/stepping"
)

// slips finds what is valid, but does something other than it seems to.
func slips(b *bounds) []registry.Problem {
	var problems []registry.Problem
	for i := range b.Entries {
		e := &b.Entries[i]
		problems = append(problems, chancesForWeights(e)...)
		problems = append(problems, hastyDraws(b, i)...)
		problems = append(problems, chainedComparisons(e.Formulas())...)
	}
	for i := range b.Tables {
		problems = append(problems, tableSlips(&b.Tables[i])...)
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

// hastyDraws finds a repeating draw that progress can speed up past the limit
// on steps. The estimate that refuses a game knows only a new player's pace.
func hastyDraws(b *bounds, action int) []registry.Problem {
	e := &b.Entries[action]
	if len(e.Outcomes) == 0 || e.Cooldown != nil || !e.Repeat && e.Auto == nil {
		return nil
	}
	away := b.whileAway()
	if e.Requires != nil && !away.of(e.Requires).mayHold() || !e.Repeat && !away.of(e.Auto).mayHold() {
		return nil
	}
	shortest, _ := away.affected(away.of(e.Duration), action, registry.Duration).low.Shift(3).Floor().Int64()
	credited, _ := b.of(b.OfflineCredit).high.Shift(3).Int64()
	absence := min(credited, b.OfflineLimit)
	if shortest <= 0 || absence/shortest <= stepping.MaxSteps {
		return nil
	}
	return []registry.Problem{{Path: e.Path().To("duration"), Message: fmt.Sprintf(
		"with every bonus, %s may draw an outcome every %s, which is %s steps in an absence of %s and slow to catch up; put a floor under the duration, or set a shorter `offline.limit`",
		e.ID, stepping.Duration(shortest), humanize.Comma(absence/shortest), stepping.Duration(absence))}}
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
