package rules

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file lowers what an action does as it completes, and what it draws for that.

// Amount is one key of `gain`, `takes`, `sets` or the like.
type Amount struct {
	Of     *Quantity
	Amount *Expr
	// Range is nil unless a number is drawn for it. Amount then reads that number from Game.Drawn.
	Range *Range
	// Formulas holds all that it reads but for that number.
	Formulas []*Expr
}

// Die is one of an action's draws.
type Die struct {
	// Place counts all the dice of the game, and Number tells this one from the action's others.
	Place  int
	Number uint32
}

// Range draws a whole number evenly from Min to Max, or gives Max if that is less.
type Range struct {
	Die
	Min, Max *Expr
}

// Result is what an action always does, or what one of its outcomes or rolls adds.
type Result struct {
	Sets, Takes, Gain []Amount
	Starts            []*Buff
	Line              *Line
	// Eventful says that it does more than gain resources.
	Eventful bool
}

// Chance is an action's outcomes, or one of its rolls.
type Chance struct {
	Die
	// Alarm is raised when the odds may have changed.
	Alarm int
	// A roll has a Likelihood, and its first choice is its one Result. Outcomes have Weights, and a Result for each choice.
	Likelihood *Expr
	Weights    []WeightRun
	Results    []*Result
}

// WeightRun is the weight of each of so many outcomes in a row.
type WeightRun struct {
	Weight   *Expr
	Outcomes int
}

// Formulas returns what its odds are made of.
func (c *Chance) Formulas() []*Expr {
	formulas := appendSome(nil, c.Likelihood)
	for _, run := range c.Weights {
		formulas = append(formulas, run.Weight)
	}
	return formulas
}

// Amounts returns all that it sets, takes and gains.
func (r *Result) Amounts() []Amount { return slices.Concat(r.Sets, r.Takes, r.Gain) }

// The outcome is an action's draw number 0, its rolls count from 1, and its ranges from here.
const firstRange = 1 << 24

func (l *lowering) die(number uint32) Die {
	l.Dice++
	return Die{l.Dice - 1, number}
}

func (l *lowering) defineCompletion(e *Entry) {
	a := e.Action
	l.nextRange = firstRange
	for at, source := range e.Results() {
		if at == nil {
			a.Result = l.result(e, at, source)
			a.Results = append(a.Results, &a.Result)
		} else {
			a.Results = append(a.Results, new(l.result(e, at, source)))
		}
	}
	l.defineChances(e)
	a.SureGain = slices.DeleteFunc(slices.Clone(a.Gain), func(gain Amount) bool { return gain.Range != nil })
	a.AlwaysDraws = len(e.Rolls) > 0 || slices.ContainsFunc(a.Amounts(), func(amount Amount) bool { return amount.Range != nil })
	e.Yields, a.Stops = a.SureGain, l.buffs(e.Stops)
	for _, cleared := range e.Clears {
		a.Clears = append(a.Clears, l.Entries[cleared.Index])
		if use := l.Entries[cleared.Index].Use; !use.IsZero() { // It holds the item's charges and cooldown.
			a.Clears = append(a.Clears, l.Entries[use.Index])
		}
	}
	for _, cancelled := range e.Cancels {
		a.Cancels = append(a.Cancels, l.Entries[cancelled.Index].Action)
	}
	if e.Warp != nil {
		a.Warp = l.atLeastZero(l.lower(e.Warp))
	}
	if e.Resets.ID != "" {
		a.Resets = e.Resets.Index
	}
	a.MayFaultLate = a.Restarts()
	for _, r := range a.Results {
		a.MayFaultLate = a.MayFaultLate || len(r.Starts) > 0
		a.OnlyGains = a.OnlyGains && len(r.Sets)+len(r.Takes)+len(r.Starts) == 0 && r.Line == nil
		for _, amount := range slices.Concat(r.Takes, r.Gain) {
			a.Formulas = append(a.Formulas, amount.Formulas...)
		}
	}
}

func (l *lowering) defineChances(e *Entry) {
	a, drawn := e.Action, e.Action.Results[1:]
	if len(e.Outcomes) > 0 {
		c := &Chance{Die: l.die(0), Results: drawn[:len(e.Outcomes)]}
		for _, outcome := range e.Outcomes {
			c.addWeight(l.cached(l.atLeastZero(l.lower(outcome.Weight))))
		}
		a.Chances = append(a.Chances, c)
	}
	for i, roll := range e.Rolls {
		likelihood := l.cached(l.lower(roll.Weight))
		a.Chances = append(a.Chances, &Chance{Die: l.die(uint32(1 + i)), Likelihood: likelihood, Results: drawn[len(e.Outcomes)+i:][:1]})
	}
	for _, c := range a.Chances {
		a.Formulas, a.Terms = append(a.Formulas, c.Formulas()...), append(a.Terms, c.Formulas()...)
	}
}

func (c *Chance) addWeight(weight *Expr) {
	if last := len(c.Weights) - 1; last >= 0 && (c.Weights[last].Weight == weight || weight.Op == formula.Number && is(c.Weights[last].Weight, weight)) {
		c.Weights[last].Outcomes++
		return
	}
	c.Weights = append(c.Weights, WeightRun{weight, 1})
}

// result lowers the part of an entry that is written at a path within it.
func (l *lowering) result(e *Entry, at registry.Path, source registry.Outcome) Result {
	r := Result{
		Sets: l.amounts(unmodified, source.Sets), Takes: l.amounts(unmodified, source.Takes), Gain: l.amounts(l.modifier(e, registry.Output), source.Gain),
		Starts: l.buffs(source.Starts), Line: l.line(e, at, source.Say),
	}
	r.Eventful = len(r.Sets)+len(r.Takes)+len(r.Starts) > 0 || r.Line != nil ||
		slices.ContainsFunc(r.Gain, func(gain Amount) bool { return !gain.Of.IsResource })
	return r
}

// amounts lowers a list of them, with the effects on it.
func (l *lowering) amounts(m modifier, list []registry.Amount) []Amount {
	amounts := make([]Amount, len(list))
	var points *Range
	for i, source := range list {
		amounts[i].Of = l.Entries[source.Of.Index].Quantity
		if source.Max != nil {
			points = l.newRange(source)
			amounts[i].Range = points
		}
	}
	for i, source := range list {
		amount := &amounts[i]
		finish := func(base *Expr) *Expr { return amount.Of.whole(l.atLeastZero(l.apply(m, base))) }
		switch {
		case source.Max != nil:
			amount.Amount = finish(l.drawn(amount.Range))
		case source.PerPoint:
			rate := l.cached(l.lower(source.Formula))
			amount.Range, amount.Amount, amount.Formulas = points, finish(op(formula.Mul, rate, l.drawn(points))), []*Expr{rate}
		default:
			amount.Amount = l.cached(finish(l.lower(source.Formula)))
			amount.Formulas = []*Expr{amount.Amount}
			continue
		}
		amount.Formulas = appendSome(amount.Formulas, amount.Range.Min, amount.Range.Max, m.add, m.mul, m.pow)
	}
	return amounts
}

func (l *lowering) newRange(source registry.Amount) *Range {
	l.nextRange++
	return &Range{l.die(l.nextRange), l.cached(op(formula.Ceil, l.lower(source.Formula))), l.cached(op(formula.Floor, l.lower(source.Max)))}
}

// drawn reads the number that a range has drawn.
func (l *lowering) drawn(r *Range) *Expr {
	read := l.Drawn.Expr()
	l.ranges[read] = l.rangeOf(r.Min).Join(l.rangeOf(r.Max))
	return read
}

// whole rounds an amount of an item down.
func (q *Quantity) whole(amount *Expr) *Expr {
	if q.IsWhole {
		return op(formula.Floor, amount)
	}
	return amount
}

// buffs leaves out the scheduled ones, which no action touches.
func (l *lowering) buffs(refs []registry.Ref) []*Buff {
	var buffs []*Buff
	for _, ref := range refs {
		if b := l.Entries[ref.Index].Buff; b.Schedule == nil {
			buffs = append(buffs, b)
		}
	}
	return buffs
}
