package rules

import (
	"cmp"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// modifier is all the effects on one target.
type modifier struct {
	add, mul *Expr
	// pow is nil unless there is a power. A power with no answer is blamed on powAt.
	pow   *Expr
	powAt *registry.Formula
}

var unmodified = modifier{add: zero, mul: one}

func (l *lowering) apply(m modifier, base *Expr) *Expr {
	result := op(formula.Mul, op(formula.Add, base, m.add), m.mul)
	if m.pow == nil {
		return result
	}
	// A forecast can follow the plain number more cheaply, until the first power applies.
	return op(formula.If, op(formula.Equal, m.pow, one), result, l.written(m.powAt, 0, len(m.powAt.Text), formula.Pow, result, m.pow))
}

// modified lowers a formula together with the effects on it.
func (l *lowering) modified(e *Entry, aspect registry.Aspect, f *registry.Formula) *Expr {
	return l.apply(l.modifier(e, aspect), l.lower(f))
}

func (l *lowering) modifier(e *Entry, aspect registry.Aspect) modifier {
	entry, _ := l.Registry.Find(e.ID)
	key := l.Registry.Target(entry, aspect)
	if m, ok := l.modifiers[key]; ok {
		return m
	}
	var adds, muls, pows []*Expr
	var m modifier
	for _, effect := range l.effects[key] {
		n := strength(l.Entries[effect.Owner])
		if effect.Add != nil {
			adds = append(adds, times(n, l.lower(effect.Add)))
		}
		if effect.Mul != nil {
			muls = append(muls, op(formula.If, n, l.factor(effect.Owner, effect.Mul, n), one))
		}
		if effect.Pow != nil {
			pows, m.powAt = append(pows, op(formula.If, n, l.factor(effect.Owner, effect.Pow, n), one)), cmp.Or(m.powAt, effect.Pow)
		}
	}
	m.add, m.mul = l.cached(l.combine(formula.Add, zero, adds)), l.cached(l.combine(formula.Mul, one, muls))
	if len(pows) > 0 {
		m.pow = l.cached(l.combine(formula.Mul, one, pows))
	}
	l.modifiers[key] = m
	return m
}

// factor is an effect's `mul` or `pow`, taken n times.
func (l *lowering) factor(owner int, each *registry.Formula, n *Expr) *Expr {
	if l.Entries[owner].Buyable == nil {
		return l.lower(each) // n is 1
	}
	return l.written(each, 0, len(each.Text), formula.Pow, l.lower(each), n)
}

// strength is how many times an entry's effects and production count.
func strength(e *Entry) *Expr {
	if e.Kind == registry.Generator {
		return op(formula.If, e.Switch.Expr(), e.Readings[formula.Own], zero)
	}
	return e.Readings[e.Strength()]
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
