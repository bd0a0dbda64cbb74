package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// shortestDuration is the least that a timed action takes, in seconds.
var shortestDuration = Seconds(1)

// shortened cuts a duration to 25 places. Sums of it are then exact, and three of 2/3 s fit in two seconds.
func shortened(duration *Expr) *Expr {
	const places = 25
	scaled := op(formula.Floor, op(formula.Mul, duration, formula.Constant(decimal.New(1, places))))
	return op(formula.Mul, scaled, formula.Constant(decimal.New(1, -places)))
}

func (d *Deal) check(kind CheckKind, holds *Expr) {
	if holds != nil {
		d.Checks = append(d.Checks, Check{Kind: kind, Holds: holds})
	}
}

func (l *lowering) defineItem(e *Entry) {
	item := e.Item
	item.check(Requires, e.Unlocked)
	limit := l.lower(e.Max)
	if item.Limit = limit; limit != nil {
		item.Room = op(formula.Floor, op(formula.Sub, limit, item.Count.Expr()))
		item.check(BelowMax, op(formula.LessEqual, op(formula.Add, item.Count.Expr(), one), limit))
	}
	item.Repeatable = limit == nil || !is(limit, one)
	item.Formulas = []*Expr{e.Unlocked, limit}
	l.defineCost(e, &item.Deal)
	if e.Refund != nil {
		item.Refund = l.atLeastZero(l.lower(e.Refund))
	}
}

func (l *lowering) defineCost(e *Entry, d *Deal) {
	d.Flat = true
	m := l.modifier(e, registry.Cost)
	for _, source := range e.Cost {
		price := l.price(source, m, d.Count)
		d.Cost = append(d.Cost, price)
		d.Checks = append(d.Checks, Check{Funds, op(formula.GreaterEqual, price.Of.Balance().Expr(), price.Next), price})
		d.Formulas = append(d.Formulas, price.Formulas()...)
		d.Terms = append(d.Terms, price.Next)
		d.Flat = d.Flat && price.Growth == nil
	}
}

// Formulas returns what the price is made of, but for the count.
func (p *Price) Formulas() []*Expr { return []*Expr{p.Base, p.Growth, p.Add, p.Mul} }

func (l *lowering) price(source registry.Price, m modifier, count sheet.Input) *Price {
	p := &Price{
		Of: l.Entries[source.Of.Index].Quantity, Base: l.cached(l.lower(source.Base)), Add: m.add, Mul: m.mul,
		Every: decimal.FromInt(source.Every), Rounded: source.Round != registry.RoundNone,
	}
	next := p.Base
	if growth := l.lowerOr(source.Growth, one); !is(growth, one) {
		p.Growth = l.cached(growth)
		rises := op(formula.Floor, op(formula.Div, count.Expr(), formula.Constant(p.Every)))
		next = op(formula.Mul, next, l.written(source.Growth, 0, len(source.Growth.Text), formula.Pow, p.Growth, rises))
	}
	next = l.atLeastZero(m.apply(next))
	switch source.Round {
	case registry.RoundUp:
		next = op(formula.Ceil, next)
	case registry.RoundDown:
		next = op(formula.Floor, next)
	case registry.RoundNone:
	}
	p.Next = l.cached(next)
	p.AlwaysClosed = p.Growth == nil || !p.Rounded && is(p.Add, zero) && l.rangeOf(p.Growth) == fromOne &&
		!l.rangeOf(p.Base).MayBeNegative() && !l.rangeOf(p.Mul).MayBeNegative()
	return p
}

func (l *lowering) declareAction(e *Entry) {
	a := &Action{Resets: -1, RealClock: e.RealClock, Repeat: e.Repeat}
	a.Counter = Counter{l.input(e, FieldTimes), l.input(e, FieldTimesEarlier)}
	clock, last := l.Time, FieldLast
	if e.RealClock {
		clock, last = l.RealTime, FieldLastReal
	}
	a.Last = l.input(e, last)
	if e.Duration != nil {
		a.Running, a.Progress, a.Order = l.input(e, FieldRunning), l.input(e, FieldProgress), len(l.Timed)
		e.Cleared = []sheet.Input{a.Running, a.Progress}
		l.Timed = append(l.Timed, a)
	}
	if e.Repeat && e.Auto == nil {
		a.Halt = l.input(e, FieldHalt)
	}
	if len(e.Outcomes) > 0 {
		a.Draws, a.Stream = l.input(e, FieldDraws), l.input(e, FieldStream)
		a.Die, l.Random = len(l.Random), append(l.Random, a)
	}
	if !e.PerSecond.IsZero() {
		a.Spent, a.SpentAt = l.input(e, FieldSpent), l.input(e, FieldSpentAt)
	}
	e.Action, e.Deal = a, &a.Deal
	e.Readings[formula.Own] = a.Running.Expr()
	e.Readings[formula.Times] = a.Count.Expr()
	e.Readings[formula.Since] = op(formula.Sub, clock.Expr(), a.Last.Expr())
}

func (l *lowering) defineAction(e *Entry) {
	a := e.Action
	l.defineCompletion(e)
	a.check(Requires, e.Unlocked)
	if e.Duration != nil {
		a.Duration = l.cached(op(formula.Max, shortened(l.modified(e, registry.Duration, e.Duration)), formula.Constant(shortestDuration)))
		a.Auto = l.lower(e.Auto)
		a.check(Idle, op(formula.Not, a.Running.Expr()))
	}
	if e.Cooldown != nil {
		a.Cooldown = l.cached(l.lower(e.Cooldown))
		rested := op(formula.GreaterEqual, e.Readings[formula.Since], a.Cooldown)
		a.check(Rested, op(formula.Or, op(formula.Not, a.Count.Expr()), rested))
	}
	if !e.PerSecond.IsZero() {
		l.defineAllowance(a, e.PerSecond)
	}
	a.Formulas = append(a.Formulas, e.Unlocked, a.Cooldown)
	l.defineCost(e, &a.Deal)
}

func (l *lowering) defineAllowance(a *Action, perSecond decimal.Decimal) {
	refilled := op(formula.Mul, op(formula.Sub, l.Time.Expr(), a.SpentAt.Expr()), formula.Constant(perSecond))
	a.Owed = l.cached(l.atLeastZero(op(formula.Sub, a.Spent.Expr(), refilled)))
	a.Allowance = op(formula.Sub, formula.Constant(perSecond.Mul(decimal.FromInt(registry.AllowanceSeconds))), a.Owed)
	a.check(Allowed, op(formula.GreaterEqual, a.Allowance, one))
}

func (l *lowering) defineCompletion(e *Entry) {
	a := e.Action
	a.Gain, a.Sets = l.amounts(e, e.Gain), l.amountsUnder(modifier{zero, one}, e.Sets)
	e.Yields = a.Gain
	a.Starts, a.Stops = l.buffs(e.Starts), l.buffs(e.Stops)
	for _, outcome := range e.Outcomes {
		o := Outcome{Gain: l.amounts(e, outcome.Gain), Starts: l.buffs(outcome.Starts)}
		o.Upsets = len(o.Starts) > 0 || slices.ContainsFunc(o.Gain, func(gain Amount) bool { return !gain.Of.IsResource })
		a.Outcomes = append(a.Outcomes, o)
		a.addWeight(l.cached(l.atLeastZero(l.lower(outcome.Weight))))
		a.MayFaultLate = a.MayFaultLate || len(o.Starts) > 0
		for _, gain := range o.Gain {
			a.Formulas = append(a.Formulas, gain.Amount)
		}
	}
	if e.Warp != nil {
		a.Warp = l.atLeastZero(l.lower(e.Warp))
	}
	if e.Resets.ID != "" {
		a.Resets = e.Resets.Index
	}
	a.MayFaultLate = a.MayFaultLate || a.Resets >= 0 || len(a.Starts) > 0
	for _, gain := range a.Gain {
		a.Formulas = append(a.Formulas, gain.Amount)
	}
}

func (a *Action) addWeight(weight *Expr) {
	if last := len(a.Weights) - 1; last >= 0 && (a.Weights[last].Weight == weight || weight.Op == formula.Number && is(a.Weights[last].Weight, weight)) {
		a.Weights[last].Outcomes++
		return
	}
	a.Weights = append(a.Weights, WeightRun{weight, 1})
	a.Formulas, a.Terms = append(a.Formulas, weight), append(a.Terms, weight)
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

func (l *lowering) groupActions() {
	members := map[string][]*Action{}
	for _, e := range l.Entries {
		if e.Action != nil && e.Action.Duration != nil && e.Group != "" {
			members[e.Group] = append(members[e.Group], e.Action)
		}
	}
	idle := map[string]*Expr{"": one}
	for _, e := range l.Entries {
		if e.Action == nil {
			continue
		}
		if idle[e.Group] == nil {
			var running []*Expr
			for _, member := range members[e.Group] {
				running = append(running, member.Running.Expr())
			}
			idle[e.Group] = op(formula.Not, l.cached(l.combine(formula.Add, zero, running)))
		}
		e.Action.Group, e.Action.GroupIdle = members[e.Group], idle[e.Group]
	}
}

func (d *Deal) changes() []sheet.Cell {
	cells := []sheet.Cell{d.Count.Cell()}
	for _, price := range d.Cost {
		cells = append(cells, price.Of.Balance())
	}
	return cells
}

func (item *Item) changes() []sheet.Cell {
	if item.Units == nil {
		return item.Deal.changes()
	}
	return append(item.Deal.changes(), item.Units.Balance())
}

func (a *Action) changes() []sheet.Cell {
	cells := append(a.Deal.changes(), a.Last.Cell(), a.Running.Cell())
	for _, gain := range a.Gain {
		cells = append(cells, gain.Of.Balance(), gain.Of.Earned())
	}
	for _, outcome := range a.Outcomes {
		for _, gain := range outcome.Gain {
			cells = append(cells, gain.Of.Balance(), gain.Of.Earned())
		}
	}
	return cells
}

// PaysWith reports whether q is part of the cost.
func (d *Deal) PaysWith(q *Quantity) bool {
	return slices.ContainsFunc(d.Cost, func(p *Price) bool { return p.Of == q })
}

// judgeDeals works out which deals can be done many at a time.
func (l *lowering) judgeDeals() {
	for _, e := range l.Entries {
		if e.Item != nil {
			l.judgeItem(e.Item)
		}
		if e.Action != nil {
			l.judgeAction(e.Action)
		}
	}
}

func (l *lowering) judgeAction(a *Action) {
	simple := a.Resets < 0 && a.Warp == nil && len(a.Sets)+len(a.Starts)+len(a.Stops) == 0
	// At a restart these two read otherwise than at any moment between ticks.
	restart := l.Layout.Downstream(a.Running.Cell(), a.Last.Cell())
	a.Plain = simple && a.Flat && !a.RealClock && !restart.TouchesAny(append(a.Formulas, a.Auto, a.Duration)...)

	a.Seamless = a.Duration != nil && !l.Layout.Downstream(a.Running.Cell()).TouchesAny(append(a.Formulas, a.Auto)...)

	a.Terms = appendSome(a.Terms, a.Duration, a.Cooldown)
	for _, gain := range a.Gain {
		a.Formulas, a.Terms = append(a.Formulas, gain.Of.Cap), append(a.Terms, gain.Amount)
	}
	for _, outcome := range a.Outcomes {
		for _, gain := range outcome.Gain {
			if !outcome.Upsets {
				a.Terms = append(a.Terms, gain.Amount)
			}
		}
	}
	a.Terms = slices.DeleteFunc(a.Terms, func(e *Expr) bool { return e.Op == formula.Number })
	l.judgeCounts(a)
}
