package rules

import (
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// lowest is the least that a formula can be seen to give, also where it faults.
type lowest uint8

const (
	anything lowest = iota
	fromZero
	fromOne
)

// atLeastZero holds a formula to 0 and above, unless it plainly stays there. That saves a forecast a guard.
func (l *lowering) atLeastZero(e *Expr) *Expr {
	if l.lowestOf(e) >= fromZero {
		return e
	}
	return op(formula.Max, e, zero)
}

func (l *lowering) lowestOf(e *Expr) lowest {
	var of [2]lowest
	switch e.Op {
	case formula.Number:
		return lowestNumber(e.Value)
	case formula.Read:
		return l.lowestIn(sheet.CellOf(e))
	case formula.If:
		return min(l.lowestOf(e.Args[1]), l.lowestOf(e.Args[2]))
	case formula.Table:
		least := fromZero
		for row := range e.Rows() {
			least = min(least, lowestNumber(e.Result(row)))
		}
		return least
	default:
		for i, arg := range e.Args {
			of[i] = l.lowestOf(arg)
		}
	}
	switch both := min(of[0], of[1]); e.Op {
	case formula.Add:
		return max(of[0], of[1]) * min(both, fromZero)
	case formula.Mul, formula.Min:
		return both
	case formula.Div:
		return min(both, fromZero)
	case formula.Max:
		return max(of[0], of[1])
	case formula.Pow:
		return min(of[0], of[1]+1)
	case formula.Floor, formula.Ceil, formula.Round, formula.Cbrt:
		return of[0]
	case formula.Mod:
		return min(of[1], fromZero)
	case formula.Ln, formula.Log10:
		return max(of[0], fromZero) - 1
	case formula.Sub, formula.Neg:
		return anything
	default: // Roots, exponentials, sizes and conditions.
		return fromZero
	}
}

func lowestNumber(n decimal.Decimal) lowest {
	switch {
	case n.Sign() < 0:
		return anything
	case n.Less(decimal.One):
		return fromZero
	default:
		return fromOne
	}
}

func (l *lowering) lowestIn(c sheet.Cell) lowest {
	least, known := l.lowest[c]
	if !known {
		least = fromZero
		if derivation := l.Layout.Formula(c); derivation != nil {
			least = l.lowestOf(derivation)
		}
		l.lowest[c] = least
	}
	return least
}

// isSound reports whether an operation plainly cannot fault, whatever its arguments do.
func (l *lowering) isSound(e *Expr) bool {
	switch e.Op {
	case formula.Div, formula.Mod:
		return e.Args[1].Op == formula.Number && !e.Args[1].Value.IsZero() || l.lowestOf(e.Args[1]) == fromOne
	case formula.Pow:
		return l.lowestOf(e.Args[0]) == fromOne || min(l.lowestOf(e.Args[0]), l.lowestOf(e.Args[1])) >= fromZero
	case formula.Sqrt:
		return l.lowestOf(e.Args[0]) >= fromZero
	case formula.Ln, formula.Log10:
		return l.lowestOf(e.Args[0]) == fromOne
	default:
		return true
	}
}
