package rules

import (
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// modifier is all the effects on one target.
type modifier struct{ add, mul *Expr }

func (m modifier) apply(base *Expr) *Expr {
	return op(formula.Mul, op(formula.Add, base, m.add), m.mul)
}

// modified lowers a formula together with the effects on it.
func (l *lowering) modified(e *Entry, field registry.Aspect, f *registry.Formula) *Expr {
	return l.modifier(e, field).apply(l.lower(f))
}

func (l *lowering) modifier(e *Entry, field registry.Aspect) modifier {
	entry, _ := l.Registry.Find(e.ID)
	key := l.Registry.Target(entry, field)
	if m, ok := l.modifiers[key]; ok {
		return m
	}
	var adds, muls []*Expr
	for _, effect := range l.effects[key] {
		n := strength(l.Entries[effect.Owner])
		if effect.Add != nil {
			adds = append(adds, times(n, l.lower(effect.Add)))
		}
		if effect.Mul != nil {
			muls = append(muls, op(formula.If, n, l.factor(effect, n), one))
		}
	}
	m := modifier{l.cached(l.combine(formula.Add, zero, adds)), l.cached(l.combine(formula.Mul, one, muls))}
	l.modifiers[key] = m
	return m
}

func (l *lowering) factor(effect registry.OwnedEffect, n *Expr) *Expr {
	mul := l.lower(effect.Mul)
	if l.Entries[effect.Owner].Item == nil {
		return mul // n is 1
	}
	return l.written(effect.Mul, 0, len(effect.Mul.Text), formula.Pow, mul, n)
}

// strength is how many times an entry's effects and production count.
func strength(e *Entry) *Expr {
	if e.Kind == registry.Generator {
		return op(formula.If, e.Switch.Expr(), e.Readings[formula.Own], zero)
	}
	return e.Readings[formula.Own]
}

// times multiplies, but leaves each unread while n is 0, where it could fault.
func times(n, each *Expr) *Expr {
	product := op(formula.Mul, n, each)
	if each.Op == formula.Number {
		return product
	}
	return op(formula.If, n, product, zero)
}

// timesOwned is times for the generators that are switched on.
func timesOwned(generator *Entry, each *Expr) *Expr {
	return op(formula.If, generator.Switch.Expr(), times(generator.Readings[formula.Own], each), zero)
}

// amounts lowers a `gain`, with the effects on its owner.
func (l *lowering) amounts(e *Entry, list []registry.Amount) []Amount {
	return l.amountsUnder(l.modifier(e, registry.Output), list)
}

func (l *lowering) amountsUnder(m modifier, list []registry.Amount) []Amount {
	amounts := make([]Amount, len(list))
	for i, amount := range list {
		amounts[i] = Amount{l.Entries[amount.Of.Index].Quantity, l.cached(l.atLeastZero(m.apply(l.lower(amount.Formula))))}
	}
	return amounts
}
