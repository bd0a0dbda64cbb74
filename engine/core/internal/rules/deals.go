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

func (l *lowering) defineBuyable(e *Entry) {
	buyable := e.Buyable
	buyable.check(Requires, e.Unlocked)
	limit := l.lower(e.Max)
	buyable.Limit = limit
	if limit != nil {
		buyable.Room = op(formula.Floor, op(formula.Sub, limit, buyable.Count.Expr()))
		buyable.check(BelowMax, op(formula.LessEqual, op(formula.Add, buyable.Count.Expr(), one), limit))
	}
	buyable.Repeatable = limit == nil || !is(limit, one)
	buyable.Formulas = []*Expr{e.Unlocked, limit}
	l.defineCost(e, &buyable.Deal)
	if e.Refund != nil {
		buyable.Refund = l.atLeastZero(l.lower(e.Refund))
	}
}

func (l *lowering) defineCost(e *Entry, d *Deal) {
	d.Flat = true
	for i := range e.Cost {
		price := l.price(e, i)
		d.Checks = append(d.Checks, Check{Funds, op(formula.GreaterEqual, price.Of.Balance().Expr(), price.Next), price})
		d.Formulas = append(d.Formulas, price.Formulas()...)
		d.Terms = append(d.Terms, price.Next)
		d.Flat = d.Flat && price.Growth == nil
	}
}

// Formulas returns what the price is made of, but for the count.
func (p *Price) Formulas() []*Expr { return []*Expr{p.Base, p.Growth, p.Add, p.Mul, p.Pow} }

// price lowers one of an entry's prices on first use.
func (l *lowering) price(e *Entry, place int) *Price {
	if e.Deal.Cost == nil {
		e.Deal.Cost = make([]*Price, len(e.Cost))
	}
	if e.Deal.Cost[place] == nil {
		e.Deal.Cost[place] = l.lowerPrice(e.Cost[place], l.modifier(e, registry.Cost), e.Deal.Count)
	}
	return e.Deal.Cost[place]
}

func (l *lowering) lowerPrice(source registry.Price, m modifier, count sheet.Input) *Price {
	if l.Entries[source.Of.Index].Quantity.IsWhole && source.Round == registry.RoundNone {
		source.Round = registry.RoundUp
	}
	p := &Price{
		Of: l.Entries[source.Of.Index].Quantity, Base: l.cached(l.lower(source.Base)), Add: m.add, Mul: m.mul, Pow: m.pow,
		Every: decimal.FromInt(source.Every), Rounded: source.Round != registry.RoundNone,
	}
	next := p.Base
	if growth := l.lowerOr(source.Growth, one); !is(growth, one) {
		p.Growth = l.cached(growth)
		rises := op(formula.Floor, op(formula.Div, count.Expr(), formula.Constant(p.Every)))
		next = op(formula.Mul, next, l.written(source.Growth, 0, len(source.Growth.Text), formula.Pow, p.Growth, rises))
	}
	next = l.atLeastZero(l.apply(m, next))
	switch source.Round {
	case registry.RoundUp:
		next = op(formula.Ceil, next)
	case registry.RoundDown:
		next = op(formula.Floor, next)
	case registry.RoundNone:
	}
	p.Next = l.cached(next)
	p.AlwaysClosed = p.Growth == nil || !p.Rounded && p.Pow == nil && is(p.Add, zero) && l.rangeOf(p.Growth) == fromOne &&
		!l.rangeOf(p.Base).MayBeNegative() && !l.rangeOf(p.Mul).MayBeNegative()
	return p
}

func (l *lowering) declareAction(e *Entry) {
	a := &Action{Resets: -1, RealClock: e.RealClock, Repeat: e.Repeat, IsFight: e.IsFight(), OnlyGains: true}
	a.Counter = Counter{l.input(e, FieldTimes), l.input(e, FieldTimesEarlier)}
	clock, last := l.Time, FieldLast
	if e.RealClock {
		clock, last = l.RealTime, FieldLastReal
	}
	a.Last = l.input(e, last)
	if e.IsTimed() {
		a.Running, a.Progress, a.Order = l.input(e, FieldRunning), l.input(e, FieldProgress), len(l.Timed)
		l.Timed = append(l.Timed, a)
	}
	if e.Auto != nil {
		l.SelfStarting = append(l.SelfStarting, a)
	}
	if l.Registry.QueueSize != nil && e.Accepts(registry.Queue) {
		a.Until, a.Tag = l.input(e, FieldUntil), l.input(e, FieldTag)
	}
	if e.Once != registry.NoPeriod {
		a.DoneOn = l.input(e, FieldDay)
		e.Cleared = []sheet.Input{a.DoneOn}
	}
	if e.Form == registry.Answer {
		l.answers[e.Parent.Index] = append(l.answers[e.Parent.Index], a)
	}
	if e.Repeat && e.Auto == nil {
		a.Halt = l.input(e, FieldHalt)
	}
	if e.IsRandom() {
		a.Draws, a.Stream = l.input(e, FieldDraws), l.input(e, FieldStream)
		l.Random = append(l.Random, a)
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
	a.Auto = l.lower(e.Auto)
	if a.Until.Exists() {
		l.defineJob(a)
	}
	if e.Form == registry.Answer {
		a.check(Requires, l.value(e.Parent.Index))
		a.Formulas = append(a.Formulas, l.value(e.Parent.Index))
	}
	a.check(Requires, e.Unlocked)
	if e.IsTimed() {
		a.Duration = l.duration(e)
		a.check(Idle, op(formula.Not, a.Running.Expr()))
	}
	if e.Cooldown != nil {
		a.Cooldown = l.cached(l.lower(e.Cooldown))
		rested := op(formula.GreaterEqual, e.Readings[formula.Since], a.Cooldown)
		a.check(Rested, op(formula.Or, op(formula.Not, a.Count.Expr()), rested))
	}
	if a.DoneOn.Exists() {
		l.defineOnce(a, e.Once)
	}
	if !e.PerSecond.IsZero() {
		l.defineAllowance(a, e.PerSecond)
	}
	a.Formulas = append(a.Formulas, e.Unlocked, a.Cooldown)
	l.defineCost(e, &a.Deal)
	l.checkRoom(e)
}

func (l *lowering) duration(e *Entry) *Expr {
	if e.IsFight() {
		return endless
	}
	return l.cached(op(formula.Max, shortened(l.modified(e, registry.Duration, e.Duration)), formula.Constant(shortestDuration)))
}

func (l *lowering) defineAllowance(a *Action, perSecond decimal.Decimal) {
	refilled := op(formula.Mul, op(formula.Sub, l.Time.Expr(), a.SpentAt.Expr()), formula.Constant(perSecond))
	a.Owed = l.cached(l.atLeastZero(op(formula.Sub, a.Spent.Expr(), refilled)))
	a.Allowance = op(formula.Sub, formula.Constant(perSecond.Mul(decimal.FromInt(registry.AllowanceSeconds))), a.Owed)
	a.check(Allowed, op(formula.GreaterEqual, a.Allowance, one))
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

func (buyable *Buyable) changes() []sheet.Cell {
	if buyable.Units == nil {
		return buyable.Deal.changes()
	}
	return append(buyable.Deal.changes(), buyable.Units.Balance())
}

func (a *Action) changes() []sheet.Cell {
	cells := append(a.Deal.changes(), a.Last.Cell(), a.Running.Cell())
	for _, r := range a.Results {
		for _, gain := range r.Gain {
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
		if e.Buyable != nil {
			l.judgeBuyable(e.Buyable)
		}
		if e.Action != nil {
			l.judgeAction(e.Action)
		}
		if e.Item != nil {
			l.judgeSale(e.Item)
		}
	}
}

func (l *lowering) judgeAction(a *Action) {
	read := append(slices.Clone(a.Formulas), a.Auto)
	for _, reaction := range a.Reactions() {
		read = append(read, reaction.Gate.Conditions...)
	}
	// At a restart these two read otherwise than at any moment between ticks.
	restart := l.Layout.Downstream(a.Running.Cell(), a.Last.Cell())
	a.Plain = a.paysAndGainsOnly() && a.Flat && !a.RealClock && !restart.TouchesAny(read...) && !restart.Touches(a.Duration)
	a.Seamless = a.Duration != nil && !l.Layout.Downstream(a.Running.Cell()).TouchesAny(read...)

	a.Terms = appendSome(a.Terms, a.Duration, a.Cooldown)
	for _, gain := range a.Gain {
		a.Formulas = append(a.Formulas, gain.Of.Cap)
	}
	for i, r := range a.Results {
		for _, gain := range r.Gain {
			if i == 0 || !r.Eventful {
				a.Terms = append(a.Terms, gain.Formulas...)
			}
		}
	}
	a.Terms = slices.DeleteFunc(a.Terms, func(e *Expr) bool { return e.Op == formula.Number })
	l.judgeCounts(a)
}

// paysAndGainsOnly leaves aside what the action may draw.
func (a *Action) paysAndGainsOnly() bool {
	return a.isDivisible() && len(a.Sets)+len(a.Starts)+len(a.Stops) == 0 && !a.IsFight
}

// isDivisible reports whether the action does nothing that could only be done one at a time, draws and reactions aside.
func (a *Action) isDivisible() bool {
	return !a.Restarts() && a.Warp == nil && len(a.Takes)+len(a.Cancels) == 0 && a.Line == nil && !a.DoneOn.Exists()
}
