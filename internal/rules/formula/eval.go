package formula

import (
	"sort"

	"example.com/tickless/engine/decimal"
)

// Source supplies what a formula reads, and hears of its faults.
type Source interface {
	Read(*Reading) decimal.Decimal
	// Fault is told of an operation outside its domain, which then gives 0.
	Fault(*Expr)
}

// Eval evaluates a resolved formula, reading only what it needs.
func (e *Expr) Eval(source Source) decimal.Decimal {
	switch e.Op {
	case Number:
		return e.Value
	case Read:
		return source.Read(&e.Reading)
	case And:
		return Truth(e.Args[0].Holds(source) && e.Args[1].Holds(source))
	case Or:
		return Truth(e.Args[0].Holds(source) || e.Args[1].Holds(source))
	case If:
		if e.Args[0].Holds(source) {
			return e.Args[1].Eval(source)
		}
		return e.Args[2].Eval(source)
	case Lookup:
		return e.Result(e.Row(e.Args[0].Eval(source)))
	default:
		return e.operate(source)
	}
}

// Holds evaluates e as a condition.
func (e *Expr) Holds(source Source) bool { return !e.Eval(source).IsZero() }

func (e *Expr) operate(source Source) decimal.Decimal {
	var b decimal.Decimal
	a := e.Args[0].Eval(source)
	if len(e.Args) > 1 {
		b = e.Args[1].Eval(source)
	}
	result, ok := e.Op.Apply(a, b)
	if !ok {
		source.Fault(e)
	}
	return result
}

// Rows is the number of rows in a Lookup node.
func (e *Expr) Rows() int { return len(e.Args) / 2 }

// Threshold is where a row of a Lookup node begins.
func (e *Expr) Threshold(row int) decimal.Decimal { return e.Args[1+2*row].Value }

// Row is the row of a Lookup node in which x falls, or -1 below them all.
func (e *Expr) Row(x decimal.Decimal) int {
	return sort.Search(e.Rows(), func(row int) bool { return x.Less(e.Threshold(row)) }) - 1
}

// Result is what a row of a Lookup node gives.
func (e *Expr) Result(row int) decimal.Decimal {
	if row < 0 {
		return decimal.Zero
	}
	return e.Args[2+2*row].Value
}

// Truth is 1 for true and 0 for false.
func Truth(holds bool) decimal.Decimal {
	if holds {
		return decimal.One
	}
	return decimal.Zero
}

// Apply performs an operation that needs all of its one or two arguments. False is a fault.
func (op Op) Apply(a, b decimal.Decimal) (decimal.Decimal, bool) {
	switch op {
	case Add:
		return a.Add(b), true
	case Sub:
		return a.Sub(b), true
	case Mul:
		return a.Mul(b), true
	case Div:
		return a.Div(b)
	case Pow:
		return a.Pow(b)
	case Mod:
		return a.Mod(b)
	case Min:
		return decimal.Min(a, b), true
	case Max:
		return decimal.Max(a, b), true
	case Equal:
		return Truth(a == b), true
	case NotEqual:
		return Truth(a != b), true
	case Less:
		return Truth(a.Less(b)), true
	case LessEqual:
		return Truth(!b.Less(a)), true
	case Greater:
		return Truth(b.Less(a)), true
	case GreaterEqual:
		return Truth(!a.Less(b)), true
	default:
		return op.applyUnary(a)
	}
}

func (op Op) applyUnary(a decimal.Decimal) (decimal.Decimal, bool) {
	switch op {
	case Neg:
		return a.Neg(), true
	case Not:
		return Truth(a.IsZero()), true
	case Floor:
		return a.Floor(), true
	case Ceil:
		return a.Ceil(), true
	case Round:
		return a.Round(), true
	case Abs:
		return a.Abs(), true
	case Sqrt:
		return a.Sqrt()
	case Cbrt:
		return a.Cbrt(), true
	case Exp:
		return a.Exp(), true
	case Ln:
		return a.Ln()
	case Log10:
		return a.Log10()
	default:
		panic("formula: not an operation on numbers")
	}
}
