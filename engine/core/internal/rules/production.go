package rules

import (
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// production is one key of a generator's `produces`.
type production struct {
	generator *Entry
	amount    registry.Amount
	// each is per generator and second, once lowered.
	each *Expr
}

// rate lowers rate(q) on first use.
func (l *lowering) rate(quantity int) *Expr {
	e := l.Entries[quantity]
	if e.Readings[formula.Rate] != nil {
		return e.Readings[formula.Rate]
	}
	var terms []*Expr
	for i := range l.producers[quantity] {
		p := &l.producers[quantity][i]
		p.each = l.cached(l.atLeastZero(l.modified(p.generator, registry.Output, p.amount.Formula)))
		terms = append(terms, timesOwned(p.generator, p.each))
	}
	e.Readings[formula.Rate] = l.absorbed(l.combine(formula.Add, zero, terms))
	return e.Readings[formula.Rate]
}

func (l *lowering) perTick(perSecond *Expr) *Expr {
	return l.cached(op(formula.Mul, perSecond, formula.Constant(l.TickSeconds)))
}

func (l *lowering) lowerFlow() {
	for i, e := range l.Entries {
		for _, p := range l.producers[i] {
			p.generator.Yields = append(p.generator.Yields, Amount{Of: e.Quantity, Amount: p.each})
		}
	}
	for _, e := range l.Entries {
		if len(e.Consumes) > 0 {
			l.lowerConverter(e)
		}
	}
	for i, e := range l.Entries {
		q := e.Quantity
		if q == nil {
			continue
		}
		var terms []*Expr
		for _, p := range l.producers[i] {
			if len(p.generator.Consumes) == 0 {
				each := l.perTick(p.each)
				terms = append(terms, l.cached(timesOwned(p.generator, each)))
				q.Sources = append(q.Sources, Amount{Of: p.generator.Quantity, Amount: terms[len(terms)-1]})
				q.Makers = append(q.Makers, Maker{p.generator.Quantity, p.generator.Switch, each})
			}
		}
		q.Inflow = l.cached(l.combine(formula.Add, zero, terms))
		if len(terms) > 0 || len(q.Legs) > 0 {
			q.Stock = len(l.Flowing)
			l.Flowing = append(l.Flowing, q)
			l.HasLimits = l.HasLimits || q.Cap != nil || len(q.Legs) > 0
		}
	}
}

func (l *lowering) lowerConverter(e *Entry) {
	c := &Converter{Entry: e.Quantity.Entry, Index: len(l.Converters), Active: strength(e), Pauses: e.Pauses}
	l.Converters = append(l.Converters, c)
	e.Needs = l.amounts(l.modifier(e, registry.Consumes), e.Consumes)
	for _, input := range e.Needs {
		c.Inputs = append(c.Inputs, l.leg(c, input, true))
	}
	for _, output := range e.Yields {
		c.Outputs = append(c.Outputs, l.leg(c, output, false))
	}
}

func (l *lowering) leg(c *Converter, perSecond Amount, isInput bool) *Leg {
	unit := l.perTick(perSecond.Amount)
	leg := &Leg{Converter: c, Quantity: perSecond.Of, IsInput: isInput, Unit: unit, Full: l.cached(times(c.Active, unit))}
	leg.Quantity.Legs = append(leg.Quantity.Legs, leg)
	return leg
}

// weighTick goes through the formulas that a tick's flow reads, for its TickCost and for whether it can fault.
func (l *lowering) weighTick() {
	const idleTick, stock, leg = 12, 6, 5
	seen := sheet.NewBits(l.Layout.Size())
	var weigh func(e *Expr, drifts bool)
	weigh = func(e *Expr, drifts bool) {
		e.Walk(func(node *Expr) {
			l.FlowMayFault = l.FlowMayFault || !l.isSound(node)
			if c := sheet.CellOf(node); node.Op == formula.Read && !seen.Has(int(c)) && l.Layout.Formula(c) != nil {
				seen.Add(int(c))
				weigh(l.Layout.Formula(c), l.Drifting.Has(c))
			} else if drifts {
				l.TickCost += costOf(node.Op)
			}
		})
	}
	l.TickCost = idleTick
	for _, q := range l.Flowing {
		l.TickCost += stock + leg*int64(len(q.Legs))
		weigh(q.Inflow, false)
		for _, leg := range q.Legs {
			weigh(leg.Full, false)
		}
	}
}

// costOf is about how many sums and products an operation takes.
func costOf(operation formula.Op) int64 {
	switch operation {
	case formula.Pow, formula.Sqrt, formula.Cbrt:
		return 20
	case formula.Exp, formula.Ln, formula.Log10:
		return 12
	case formula.Add, formula.Sub, formula.Mul, formula.Div:
		return 1
	default:
		return 0
	}
}
