package formula

// traits are what the analyses of formulas may assume of an operation. Without any, they assume nothing.
type traits uint8

const (
	// alwaysWhole gives a whole number, whatever its arguments.
	alwaysWhole traits = 1 << iota
	// keepsWhole gives a whole number if all its arguments are whole.
	keepsWhole
	// monotone has its extremes at the ends of its arguments' ranges, as long as it cannot fault there.
	monotone
	// rising never falls as an argument rises.
	rising
)

// anyNumber is the arity of a function that takes one argument or more.
const anyNumber = 0

// operation describes an Op. Only a function has a name and an arity.
type operation struct {
	op     Op
	traits traits
	name   string
	arity  int
}

// operations is read by the parser and by every analysis. A new function needs a row here and a
// case in Apply, and one in Op.mayFault if some arguments are outside its domain.
var operations = []operation{
	{If, keepsWhole, "if", 3},
	{Min, keepsWhole | monotone | rising, "min", anyNumber},
	{Max, keepsWhole | monotone | rising, "max", anyNumber},
	{Mod, keepsWhole, "mod", 2},
	{Floor, alwaysWhole | monotone | rising, "floor", 1},
	{Ceil, alwaysWhole | monotone | rising, "ceil", 1},
	{Round, alwaysWhole | monotone | rising, "round", 1},
	{Abs, keepsWhole, "abs", 1},
	{Sqrt, monotone | rising, "sqrt", 1},
	{Cbrt, monotone | rising, "cbrt", 1},
	{Exp, monotone | rising, "exp", 1},
	{Ln, monotone | rising, "ln", 1},
	{Log10, monotone | rising, "log10", 1},

	{op: Add, traits: keepsWhole | monotone | rising},
	{op: Sub, traits: keepsWhole | monotone},
	{op: Mul, traits: keepsWhole | monotone},
	{op: Neg, traits: keepsWhole | monotone},
	{op: Div, traits: monotone},
	{op: Pow, traits: monotone},
	{op: Less, traits: alwaysWhole | monotone},
	{op: LessEqual, traits: alwaysWhole | monotone},
	{op: Greater, traits: alwaysWhole | monotone},
	{op: GreaterEqual, traits: alwaysWhole | monotone},
	{op: Equal, traits: alwaysWhole},
	{op: NotEqual, traits: alwaysWhole},
	{op: Not, traits: alwaysWhole},
	{op: And, traits: alwaysWhole},
	{op: Or, traits: alwaysWhole},
}

var traitsOf = func() (all [1 << 8]traits) {
	for _, o := range operations {
		all[o.op] = o.traits
	}
	return all
}()

func (op Op) is(trait traits) bool { return traitsOf[op]&trait != 0 }

// measure describes a Measure, for the parser and for every analysis.
type measure struct {
	word string
	// within and whole hold for any entry in any game. For Own, they depend on the entry.
	within Range
	whole  bool
	// callOnly says that the word means the measure only before "(", and so is free as an id.
	callOnly bool
}

var measures = []measure{
	Own:      {"", Anything, false, false},
	Bought:   {"bought", NotNegative, true, false},
	Earned:   {"earned", NotNegative, false, false},
	Lifetime: {"lifetime", NotNegative, false, false},
	Rate:     {"rate", NotNegative, false, false},
	Times:    {"times", NotNegative, true, false},
	Since:    {"since", NotNegative, false, false},
	Price:    {"price", NotNegative, false, true},
	Cap:      {"cap", NotNegative, false, true},
	Worn:     {"worn", ZeroToOne, true, true},
	Time:     {"time", NotNegative, false, false},
	Absent:   {"absent", ZeroToOne, true, false},
	Away:     {"away", NotNegative, false, false},
	Day:      {"day", Anything, true, true},
	Week:     {"week", Anything, true, true},
	Month:    {"month", Anything, true, true},
	Foe:      {"foe", Anything, false, true},
}

// String is the measure's word in a formula. Own has none.
func (m Measure) String() string { return measures[m].word }

// Range holds all that a reading of m can give, in any game.
func (m Measure) Range() Range { return measures[m].within }

// IsWhole reports whether a reading of m is a whole number in any game.
func (m Measure) IsWhole() bool { return measures[m].whole }
