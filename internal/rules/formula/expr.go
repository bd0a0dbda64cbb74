// Package formula parses, resolves and evaluates the formulas that designers write.
package formula

import "example.com/tickless/engine/decimal"

// Op is what one node of a formula does.
type Op uint8

// The operations, grouped by how many arguments they take.
const (
	Number Op = iota // no arguments: Value
	Read             // no arguments: Reading

	Neg
	Not
	Floor
	Ceil
	Round
	Abs
	Sqrt
	Cbrt
	Exp
	Ln
	Log10

	Add
	Sub
	Mul
	Div
	Pow
	Mod
	Min // a longer list is nested to the left
	Max
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	And
	Or

	If     // condition, then, else
	Lookup // the number to look up, then Number nodes: threshold, result, threshold, result…
)

// Compares reports whether op is one of the six comparisons.
func (op Op) Compares() bool { return op >= Equal && op <= GreaterEqual }

// Measure is what a formula reads of an entry, or of the game.
type Measure uint8

// The measures. Own is a bare id.
const (
	Own Measure = iota
	Bought
	Earned
	Lifetime
	Rate
	Times
	Since
	Price
	Cap
	Worn

	// The rest name no entry.
	Time
	Absent
	Away // Only offline.credit may read it.
	Day
	Week
	Month
	Foe
)

// Reading is one thing that a formula reads, such as earned(gold).
type Reading struct {
	Measure Measure
	Name    string
	// Detail is the quantity of a price, or the stat of a foe. It may be empty.
	Detail string
	// Index is set on resolving: where the Source finds what is read.
	Index int
}

// Expr is a node of a parsed formula.
type Expr struct {
	Op      Op
	Value   decimal.Decimal
	Reading Reading
	Args    []*Expr
	// Start and End are byte offsets in the formula's text.
	Start, End int
}

// Constant returns the formula that is just value.
func Constant(value decimal.Decimal) *Expr { return &Expr{Op: Number, Value: value} }

// Walk visits e and then every node below it.
func (e *Expr) Walk(visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
}
