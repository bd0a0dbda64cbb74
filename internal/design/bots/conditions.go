package bots

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file works back from a formula to the amounts, purchases and actions that would make it hold.

// satisfy finds a route to a condition.
func (b *bot) satisfy(e *formula.Expr) route {
	if !b.eval(e).IsZero() {
		return route{}
	}
	switch e.Op {
	case formula.And:
		return both(b.satisfy(e.Args[0]), b.satisfy(e.Args[1]))
	case formula.Or:
		return quicker(b.satisfy(e.Args[0]), b.satisfy(e.Args[1]))
	case formula.Equal:
		return b.match(e.Args[0], b.eval(e.Args[1]))
	case formula.GreaterEqual:
		return b.raise(e.Args[0], b.eval(e.Args[1]), false)
	case formula.LessEqual:
		return b.raise(e.Args[1], b.eval(e.Args[0]), false)
	case formula.Greater, formula.NotEqual:
		return b.raise(e.Args[0], b.eval(e.Args[1]).Floor().Add(one), false)
	case formula.Less:
		return b.raise(e.Args[1], b.eval(e.Args[0]).Floor().Add(one), false)
	case formula.Not:
		return noRoute
	default:
		return b.raise(e, one, false)
	}
}

// match finds a route that brings a formula to an exact number. What is set by actions is left to those that set that very number.
func (b *bot) match(e *formula.Expr, target number) route {
	q := e.Reading.Index
	if e.Op != formula.Read || e.Reading.Measure != formula.Own || b.entries[q].Kind != registry.Resource || len(b.facts[q].setters) == 0 {
		return b.raise(e, target, false)
	}
	return b.setTo(q, func(n number) bool { return n == target })
}

// both does the quicker of two routes first. If one is missing it does the other, which may open it.
func both(x, y route) route {
	if y.seconds.Less(x.seconds) {
		x, y = y, x
	}
	if !y.exists() && len(x.jobs)+len(x.awaits)+len(x.commands) > 0 {
		return x
	}
	return x.then(y)
}

// raise finds a route that brings a formula up to a target. With partly, the next rise is enough.
func (b *bot) raise(e *formula.Expr, target number, partly bool) route {
	short := target.Sub(b.eval(e))
	if short.Sign() <= 0 || e.Op == formula.Number {
		return noRoute // Where it is too high, only waiting or a reset can help.
	}
	by := func(side int, more number) route {
		_, fixed := e.Args[1-side].Fixed()
		return b.raise(e.Args[side], b.eval(e.Args[side]).Add(more), partly || !fixed)
	}
	switch e.Op {
	case formula.Read:
		return b.raiseReading(e, target, short, partly)
	case formula.Add:
		return quicker(by(0, short), by(1, short))
	case formula.Sub:
		return b.raise(e.Args[0], b.eval(e.Args[0]).Add(short), partly)
	case formula.Mul:
		times := func(side int) route { return by(side, ratio(short, orOne(b.eval(e.Args[1-side])))) }
		return quicker(times(0), times(1))
	case formula.Div:
		return by(0, short.Mul(b.eval(e.Args[1])))
	case formula.Floor, formula.Ceil, formula.Round:
		return b.raise(e.Args[0], target.Ceil(), partly)
	case formula.Min:
		lower := slices.MinFunc(e.Args, func(x, y *formula.Expr) int { return b.eval(x).Cmp(b.eval(y)) })
		return b.raise(lower, target, partly)
	case formula.Max:
		return quicker(b.raise(e.Args[0], target, partly), b.raise(e.Args[1], target, partly))
	case formula.If:
		if b.eval(e.Args[0]).IsZero() {
			return quicker(b.satisfy(e.Args[0]), b.raise(e.Args[2], target, partly))
		}
		return b.raise(e.Args[1], target, partly)
	case formula.Sqrt, formula.Cbrt, formula.Exp, formula.Ln, formula.Log10, formula.Pow, formula.Abs:
		// These are not turned round. The bot asks for a quarter more, and looks again.
		r := noRoute
		for _, arg := range e.Args {
			r = quicker(r, b.raise(arg, b.eval(arg).Mul(percent(125)).Add(one), true))
		}
		return r
	case formula.Neg, formula.Mod, formula.Lookup:
		return noRoute
	default:
		if !b.eval(e).IsZero() {
			return noRoute
		}
		return b.satisfy(e)
	}
}

func orOne(n number) number {
	if n.IsZero() {
		return one
	}
	return n
}

func (b *bot) raiseReading(read *formula.Expr, target, short number, partly bool) route {
	entry := read.Reading.Index
	switch read.Reading.Measure {
	case formula.Times:
		return b.perform(job{b.facts[entry].recipe, short.Ceil(), read, target}, entry)
	case formula.Bought:
		return b.purchase(entry)
	case formula.Earned, formula.Lifetime:
		return b.gather(entry, short, read, target)
	case formula.Worn:
		return b.obtain(entry, one).then(b.unlock(entry)).then(route{commands: []int{entry}})
	case formula.Cap:
		return b.from(entry, func() route { return b.raiseBase(entry, b.entries[entry].Cap.Expr, short, partly) })
	case formula.Own:
		return b.raiseEntry(entry, target, short, partly)
	default:
		return noRoute
	}
}

func (b *bot) raiseEntry(entry int, target, short number, partly bool) route {
	e := &b.entries[entry]
	switch e.Kind {
	case registry.Resource:
		return b.obtain(entry, target)
	case registry.Generator:
		return quicker(b.purchase(entry), b.obtain(entry, target))
	case registry.Upgrade:
		return b.purchase(entry)
	case registry.Value:
		return b.from(entry, func() route { return b.raiseValue(entry, target, short, partly) })
	case registry.Achievement:
		if b.isRunning(entry) {
			return noRoute
		}
		return b.from(entry, func() route { return b.satisfy(e.When.Expr) })
	case registry.Buff:
		return b.anyOf(b.facts[entry].setters, func(int) bool { return !b.isRunning(entry) })
	default:
		return noRoute
	}
}

func (b *bot) raiseValue(value int, target, short number, partly bool) route {
	e := &b.entries[value]
	switch {
	case e.Form == registry.Question && b.holds(e.Formula):
		return noRoute // It has been answered.
	case e.Form == registry.Question:
		return b.satisfy(e.Formula.Expr)
	case len(e.Steps) == 0:
		return b.raiseBase(value, e.Formula.Expr, short, partly)
	}
	of, now := b.eval(e.Formula.Expr), b.player.Own(value)
	for _, step := range e.Steps {
		if of.Less(step.From) && (partly && now.Less(step.Result) || !step.Result.Less(target)) {
			return b.raise(e.Formula.Expr, step.From, false)
		}
	}
	return noRoute
}

// raiseBase raises a number through its own formula, or through one more of what has an effect on it.
func (b *bot) raiseBase(entry int, base *formula.Expr, short number, partly bool) route {
	owners := b.facts[entry].owners
	r := b.raise(base, b.eval(base).Add(short), partly || len(owners) > 0)
	for _, owner := range owners {
		if e := &b.entries[owner]; e.Slot == "" && b.adds(e, entry) {
			r = quicker(r, b.raiseEntry(owner, b.player.Own(owner).Add(one), one, true))
		}
	}
	return r
}

// adds reports whether an entry has an effect that makes a number of another larger.
func (b *bot) adds(owner *registry.Entry, entry int) bool {
	above := func(f *registry.Formula, neutral number) bool { return f != nil && neutral.Less(b.eval(f.Expr)) }
	return slices.ContainsFunc(owner.Effects, func(effect registry.Effect) bool {
		return slices.ContainsFunc(effect.On, func(on registry.Target) bool { return on.Entry.Index == entry }) &&
			(above(effect.Add, zero) || above(effect.Mul, one) || above(effect.Pow, one))
	})
}
