package lint

import (
	"fmt"
	"iter"
	"strconv"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// slips finds what is valid, but does something other than it seems to.
func slips(b *bounds) []registry.Problem {
	var problems []registry.Problem
	for i := range b.Entries {
		e := &b.Entries[i]
		problems = append(problems, chancesForWeights(e)...)
		problems = append(problems, percentsForChances(e)...)
		problems = append(problems, b.doubtfulAmounts(i)...)
		problems = append(problems, chainedComparisons(e.Formulas())...)
		problems = append(problems, b.misreadings(e)...)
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
		if !fixed || len(outcome.Gain)+len(outcome.Takes)+len(outcome.Sets)+len(outcome.Starts) == 0 && outcome.Say == nil {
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

// percentsForChances finds a chance of 25 that is meant as 0.25.
func percentsForChances(e *registry.Entry) (problems []registry.Problem) {
	check := func(chance *registry.Formula, path ...string) {
		if number, fixed := chance.Expr.Fixed(); fixed && decimal.One.Less(number) {
			problems = append(problems, registry.Problem{Path: e.Path().To(path...), Message: fmt.Sprintf(
				"a chance goes from 0 to 1, so this always happens; for %v%%, write %v", number, number.Shift(-2))})
		}
	}
	for i, roll := range e.Rolls {
		check(roll.Weight, "rolls", strconv.Itoa(i), "chance")
	}
	if e.HitChance != nil {
		check(e.HitChance, "hitChance")
	}
	return problems
}

// doubtfulAmounts finds a range whose ends are the wrong way round, and a gain of less than a whole item.
func (b *bounds) doubtfulAmounts(entry int) (problems []registry.Problem) {
	e := &b.Entries[entry]
	checkRange := func(least, most *registry.Formula, path ...string) {
		if most != nil && b.of(most).High.Less(b.of(least).Low) {
			problems = append(problems, registry.Problem{Path: e.Path().To(path...), Message: "max is below min, so it always gives max"})
		}
	}
	if e.Damage != nil {
		checkRange(e.Damage.Min, e.Damage.Max, "damage")
	}
	for at, result := range e.Results() {
		for _, take := range result.Takes {
			checkRange(take.Formula, take.Max, at.To("takes", take.Of.ID)...)
		}
		for _, gain := range result.Gain {
			checkRange(gain.Formula, gain.Max, at.To("gain", gain.Of.ID)...)
			if most := b.affected(b.amount(gain), entry, registry.Output).High; most.Sign() > 0 && b.whole(most, gain.Of.Index).IsZero() {
				problems = append(problems, registry.Problem{Path: e.Path().To(at...).To("gain", gain.Of.ID), Message: fmt.Sprintf(
					"items are whole, so this gives none; for one now and then, write rolls: [{chance: %v, gain: %s: 1}]", most.RoundDigits(4), gain.Of.ID)})
			}
		}
	}
	return problems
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

// usualDates says how to get the number that people mostly mean by a period of the calendar.
var usualDates = map[formula.Measure]string{
	formula.Day:   "the day of the week, from 0 on Monday, is mod(day() + 3, 7)",
	formula.Week:  "for every other week, read mod(week(), 2)",
	formula.Month: "the month of the year is mod(month(), 12) + 1",
}

// misreadings finds an instant action's id where its count is meant, and a period of the calendar that is taken for a date.
func (b *bounds) misreadings(e *registry.Entry) (problems []registry.Problem) {
	const daysInYear = 366
	for path, f := range e.Formulas() {
		warn := func(node *formula.Expr, format string, args ...any) {
			problems = append(problems, registry.Problem{Path: path, Start: node.Start, End: node.End, Message: fmt.Sprintf(format, args...)})
		}
		f.Expr.Walk(func(node *formula.Expr) {
			if node.Op == formula.Read && node.Reading.Measure == formula.Own {
				if read := &b.Entries[node.Reading.Index]; read.Kind == registry.Action && !read.IsTimed() && !read.IsFight() {
					warn(node, "%s is instant, so it is never running and always reads 0; for how often it has been done, write times(%[1]s)", read.ID)
				}
			}
			for side := 0; node.Op.Compares() && side < 2; side++ {
				period := node.Args[side]
				number, fixed := node.Args[1-side].Fixed()
				if period.Op == formula.Read && usualDates[period.Reading.Measure] != "" && fixed && !decimal.FromInt(daysInYear).Less(number) {
					warn(node, "%v counts from 1970, so it is long past %v; %s", period.Reading, number, usualDates[period.Reading.Measure])
				}
			}
		})
	}
	return problems
}
