package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// route is a way towards a condition. It may lead only as far as the next thing that unlocks.
type route struct {
	// seconds is about how long it takes, and unlimited if there is no way.
	seconds number
	// jobs are in the order in which they can be done.
	jobs []job
	// keeps are the amounts that it needs to hold, and awaits those of them that no job of its own brings.
	keeps, awaits []core.Amount
	// commands are the purchases, actions and items to wear that it asks for, once they are possible.
	commands []int
}

// job is some rounds of a recipe. It is done when measure reads enough.
type job struct {
	recipe  int
	rounds  number
	measure *formula.Expr
	enough  number
}

var noRoute = route{seconds: unlimited}

func (r route) exists() bool { return r.seconds != unlimited }

func (r route) then(next route) route {
	if !r.exists() || !next.exists() {
		return noRoute
	}
	return route{
		r.seconds.Add(next.seconds), slices.Concat(r.jobs, next.jobs), slices.Concat(r.keeps, next.keeps),
		slices.Concat(r.awaits, next.awaits), slices.Concat(r.commands, next.commands),
	}
}

func quicker(a, b route) route {
	if b.seconds.Less(a.seconds) {
		return b
	}
	return a
}

// search is the state of working back from one condition.
type search struct {
	// within marks the entries being worked back from, so that a circle ends.
	within []bool
	// effortLeft bounds the work, since the alternatives multiply.
	effortLeft int
	// metHardFight says that some way was barred by a fight that cannot be won.
	metHardFight bool
}

const searchEffort = 2000

func (b *bot) routeTo(condition *formula.Expr) route {
	b.effortLeft = searchEffort
	return b.satisfy(condition)
}

// from works back from an entry, unless that is already under way.
func (b *bot) from(entry int, find func() route) route {
	if b.within[entry] || b.effortLeft == 0 {
		return noRoute
	}
	b.effortLeft--
	b.within[entry] = true
	r := find()
	b.within[entry] = false
	return r
}

// obtain finds a route to holding an amount.
func (b *bot) obtain(q int, amount number) route {
	held := route{keeps: []core.Amount{{Entry: q, Amount: amount}}}
	short := amount.Sub(b.player.Own(q))
	switch {
	case short.Sign() <= 0:
		return held
	case b.caps[q].Less(amount) && !b.caps[q].IsZero(): // A cap of 0 may be a lack of room, which selling mends.
		return b.raiseReading(reading(formula.Cap, q), amount, amount.Sub(b.caps[q]), false)
	}
	r := b.gather(q, short, reading(formula.Own, q), amount)
	if !r.exists() {
		r = b.setTo(q, func(n number) bool { return !n.Less(amount) })
	}
	return r.then(held)
}

// gather finds a route to so much more of a quantity.
func (b *bot) gather(q int, short number, measure *formula.Expr, enough number) route {
	return b.from(q, func() route {
		by := func(recipe int) route {
			rounds := one
			if t := &b.terms[recipe]; t.open {
				rounds = ratio(short, amountOf(t.out, q)).Ceil()
			}
			if rounds == unlimited {
				return noRoute
			}
			return b.perform(job{recipe, rounds, measure, enough}, b.recipes[recipe].entry)
		}
		r := noRoute
		if b.best[q] != none {
			r = by(b.best[q])
		}
		if rate := b.incomeBesides(q); !r.exists() && rate.Sign() > 0 {
			return route{seconds: ratio(short, rate), awaits: []core.Amount{{Entry: q, Amount: b.player.Own(q).Add(short)}}}
		}
		if r.exists() {
			return r
		}
		for _, recipe := range b.facts[q].recipes {
			r = quicker(r, by(recipe))
		}
		if r.exists() {
			return r
		}
		return b.openSource(q)
	})
}

// openSource finds a route to some income of a quantity that has none.
func (b *bot) openSource(q int) route {
	r := noRoute
	for _, maker := range b.facts[q].makers {
		r = quicker(r, b.purchase(maker))
	}
	for _, w := range b.facts[q].ways {
		r = quicker(r, b.purchase(b.ways[w].entry))
	}
	return r
}

// setTo finds a route through an action that sets a quantity to a number that suits. One such step may need another before it.
func (b *bot) setTo(q int, suits func(number) bool) route {
	return b.anyOf(b.facts[q].setters, func(action int) bool {
		return slices.ContainsFunc(b.entries[action].Sets, func(set registry.Amount) bool { return set.Of.Index == q && suits(b.eval(set.Formula.Expr)) })
	})
}

// anyOf finds the quickest route to doing one of the actions that suit.
func (b *bot) anyOf(actions []int, suits func(action int) bool) route {
	r := noRoute
	for _, action := range actions {
		if count := b.facts[action].count; suits(action) {
			r = quicker(r, b.perform(job{b.facts[action].recipe, one, count, b.eval(count).Add(one)}, action))
		}
	}
	return r
}

// unlock finds a route to an entry's `requires`, and for an answer to its question being asked.
func (b *bot) unlock(entry int) route {
	e, r := &b.entries[entry], route{}
	if e.Requires != nil {
		r = b.satisfy(e.Requires.Expr)
	}
	if e.Form == registry.Answer {
		r = both(r, b.satisfy(reading(formula.Own, e.Parent.Index)))
	}
	return r
}

// purchase finds a route to one purchase, or to one action that is no recipe.
func (b *bot) purchase(entry int) route {
	return b.from(entry, func() route {
		switch b.player.Check(entry) {
		case core.NotAllowed, core.AtMax:
			return noRoute
		case core.Locked:
			return b.unlock(entry).then(route{commands: []int{entry}})
		default:
		}
		r := route{}
		for _, part := range b.player.AppendPrice(nil, entry) {
			r = r.then(b.obtain(part.Entry, part.Amount))
		}
		if b.entries[entry].Kind == registry.Action {
			r = r.then(route{seconds: b.period(entry)})
		}
		return r.then(route{commands: []int{entry}})
	})
}

// perform finds a route to a job, whose recipe may be none.
func (b *bot) perform(j job, entry int) route {
	if j.recipe == none {
		return b.purchase(entry)
	}
	find := func() route {
		switch t := &b.terms[j.recipe]; {
		case !t.open:
			return b.unlock(entry)
		case !b.isUsable(j.recipe):
			b.metHardFight = true
			return noRoute
		default:
			return b.supplied(j)
		}
	}
	if b.entries[entry].Form == registry.Item {
		return find() // The item is marked as its stock is gathered.
	}
	return b.from(entry, find)
}

// supplied is a job after those that make its inputs. It is cut down to what the caps of those allow.
func (b *bot) supplied(j job) route {
	t, wanted := &b.terms[j.recipe], j.rounds
	for _, input := range t.in {
		if room := b.caps[input.Entry]; room != unlimited && !room.IsZero() && !input.Amount.IsZero() {
			j.rounds = decimal.Min(j.rounds, decimal.Max(one, ratio(room.Sub(amountOf(t.margin, input.Entry)), input.Amount).Floor()))
		}
	}
	needs := slices.Clone(t.margin)
	for _, input := range t.in {
		needs = addAmount(needs, input.Entry, input.Amount.Mul(j.rounds))
	}
	r := route{}
	for _, need := range needs {
		r = r.then(b.obtain(need.Entry, need.Amount))
	}
	own := route{seconds: t.seconds.Mul(j.rounds)}
	if len(r.awaits)+len(r.commands) == 0 {
		own.jobs = []job{j}
	}
	r = r.then(own)
	if r.exists() && j.rounds != wanted {
		r.seconds = r.seconds.Mul(ratio(wanted, j.rounds))
	}
	return r
}
