package sheet

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Eval is e.Eval(s). A tick spends most of its time on reads, sums and products, so those go the short way.
func (s *Sheet) Eval(e *formula.Expr) decimal.Decimal {
	switch e.Op {
	case formula.Read:
		c := CellOf(e)
		if s.values.status(c) != fresh {
			s.derive(c)
		}
		return s.values.At(c)
	case formula.Number:
		return e.Value
	default:
		return s.operate(e)
	}
}

func (s *Sheet) operate(e *formula.Expr) decimal.Decimal {
	switch e.Op {
	case formula.Add:
		return s.Eval(e.Args[0]).Add(s.Eval(e.Args[1]))
	case formula.Mul:
		return s.Eval(e.Args[0]).Mul(s.Eval(e.Args[1]))
	case formula.Max:
		return decimal.Max(s.Eval(e.Args[0]), s.Eval(e.Args[1]))
	case formula.GreaterEqual:
		return formula.Truth(!s.Eval(e.Args[0]).Less(s.Eval(e.Args[1])))
	case formula.If:
		if s.Holds(e.Args[0]) {
			return s.Eval(e.Args[1])
		}
		return s.Eval(e.Args[2])
	case formula.And:
		return formula.Truth(s.Holds(e.Args[0]) && s.Holds(e.Args[1]))
	case formula.Or:
		return formula.Truth(s.Holds(e.Args[0]) || s.Holds(e.Args[1]))
	case formula.Lookup:
		return e.Result(e.Row(s.Eval(e.Args[0])))
	default:
		return s.apply(e)
	}
}

func (s *Sheet) apply(e *formula.Expr) decimal.Decimal {
	var b decimal.Decimal
	a := s.Eval(e.Args[0])
	if len(e.Args) > 1 {
		b = s.Eval(e.Args[1])
	}
	result, ok := e.Op.Apply(a, b)
	if !ok {
		s.Fault(e)
	}
	return result
}

// Holds evaluates e as a condition.
func (s *Sheet) Holds(e *formula.Expr) bool { return !s.Eval(e).IsZero() }
