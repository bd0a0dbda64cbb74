package rules

import (
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

var fromOne = formula.Range{Low: decimal.One, High: decimal.Largest}

// atLeastZero holds a formula to 0 and above, unless it is sure to stay there. That saves a forecast a guard.
func (l *lowering) atLeastZero(e *Expr) *Expr {
	if l.rangeOf(e).MayBeNegative() {
		return op(formula.Max, e, zero)
	}
	return e
}

// rangeOf tells only whether a formula stays from 1, from 0 or neither. A tighter range would trust
// differences such as 1.1^n - 1, which a forecast's curves may put just below 0.
func (l *lowering) rangeOf(e *Expr) formula.Range {
	switch e.Op {
	case formula.Number:
		return widen(formula.Exactly(e.Value))
	case formula.Read:
		c := sheet.CellOf(e)
		if derivation := l.Layout.Formula(c); derivation != nil {
			return l.rangeOf(derivation)
		}
		if r, known := l.ranges[e]; known { // It reads what a range has drawn.
			return r
		}
		if l.signed[c] {
			return formula.Anything
		}
		return formula.NotNegative
	default:
		r, known := l.ranges[e]
		if !known {
			r = widen(e.RangeFrom(l.rangeOf))
			l.ranges[e] = r
		}
		return r
	}
}

func widen(r formula.Range) formula.Range {
	switch {
	case r.MayBeNegative():
		return formula.Anything
	case r.Low.Less(decimal.One):
		return formula.NotNegative
	default:
		return fromOne
	}
}

// isSound reports whether a node's own operation is sure not to fault.
func (l *lowering) isSound(e *Expr) bool {
	return !e.MayFault(func(arg *Expr) formula.Range {
		if arg.Op == formula.Number {
			return formula.Exactly(arg.Value)
		}
		return l.rangeOf(arg)
	})
}
