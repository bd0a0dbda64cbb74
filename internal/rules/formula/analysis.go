package formula

import "example.com/tickless/engine/decimal"

// This file works out what a formula can give without evaluating it. Every answer errs on the safe side.

// Range holds every number that something can come to, and perhaps more. A fault counts as the 0 that it gives.
type Range struct{ Low, High decimal.Decimal }

// The common ranges.
var (
	Anything    = Range{decimal.Largest.Neg(), decimal.Largest}
	NotNegative = Range{High: decimal.Largest}
	ZeroToOne   = Range{High: decimal.One}
)

// Exactly is the range of one number.
func Exactly(x decimal.Decimal) Range { return Range{x, x} }

// Join is the smallest range that holds both.
func (r Range) Join(s Range) Range {
	return Range{decimal.Min(r.Low, s.Low), decimal.Max(r.High, s.High)}
}

// MayHold reports whether the range holds anything but 0, which makes a condition true.
func (r Range) MayHold() bool { return r != Range{} }

// MayBeNegative reports whether the range reaches below 0.
func (r Range) MayBeNegative() bool { return r.Low.Sign() < 0 }

func (r Range) mayBeZero() bool { return r.Low.Sign() <= 0 && r.High.Sign() >= 0 }

func truthRange(mayHold, mayFail bool) Range { return Range{Truth(!mayFail), Truth(mayHold)} }

// Range bounds a formula, given the range of each reading.
func (e *Expr) Range(read func(Reading) Range) Range {
	if e.Op == Read {
		return read(e.Reading)
	}
	return e.RangeFrom(func(arg *Expr) Range { return arg.Range(read) })
}

// RangeFrom bounds a node that is not a Read, given the range of each argument.
func (e *Expr) RangeFrom(of func(arg *Expr) Range) Range {
	switch e.Op {
	case Number:
		return Exactly(e.Value)
	case Lookup:
		var results Range
		for row := range e.Rows() {
			results = results.Join(Exactly(e.Result(row)))
		}
		return results
	case If:
		switch condition := of(e.Args[0]); {
		case !condition.mayBeZero():
			return of(e.Args[1])
		case !condition.MayHold():
			return of(e.Args[2])
		default:
			return of(e.Args[1]).Join(of(e.Args[2]))
		}
	default:
		return e.Op.Range(e.argumentRanges(of))
	}
}

func (e *Expr) argumentRanges(of func(*Expr) Range) (x, y Range) {
	if len(e.Args) == 1 {
		return of(e.Args[0]), Range{}
	}
	return of(e.Args[0]), of(e.Args[1])
}

// Range is Apply for ranges.
func (op Op) Range(x, y Range) Range {
	at := func(a, b decimal.Decimal) Range {
		result, _ := op.Apply(a, b)
		return Exactly(result)
	}
	switch {
	case op == And:
		return truthRange(x.MayHold() && y.MayHold(), x.mayBeZero() || y.mayBeZero())
	case op == Or:
		return truthRange(x.MayHold() || y.MayHold(), x.mayBeZero() && y.mayBeZero())
	case x.Low == x.High && y.Low == y.High:
		return at(x.Low, y.Low)
	case op == Not:
		return truthRange(x.mayBeZero(), x.MayHold())
	case op == Equal:
		return truthRange(!x.High.Less(y.Low) && !y.High.Less(x.Low), true)
	case op == NotEqual:
		return ZeroToOne
	case op == Abs:
		return Range{High: decimal.Max(x.Low.Abs(), x.High.Abs())}
	case op == Sqrt, op.is(monotone) && !op.mayFault(x, y): // A root's fault gives 0, which keeps it monotone.
		corners := at(x.Low, y.Low).Join(at(x.High, y.Low))
		if y.Low == y.High {
			return corners
		}
		return corners.Join(at(x.Low, y.High)).Join(at(x.High, y.High))
	case op == Pow && !x.MayBeNegative(), op == Mod && !y.MayBeNegative(), op == Div && !x.MayBeNegative() && !y.MayBeNegative():
		return NotNegative
	default:
		return Anything
	}
}

// MayFault reports whether the node's own operation could fault, given the range of each argument.
func (e *Expr) MayFault(of func(arg *Expr) Range) bool {
	return e.Op.mayFault(Anything, Anything) && e.Op.mayFault(e.argumentRanges(of))
}

func (op Op) mayFault(x, y Range) bool {
	switch op {
	case Div, Mod:
		return y.mayBeZero()
	case Pow:
		return x.MayBeNegative() || x.Low.IsZero() && y.MayBeNegative()
	case Sqrt:
		return x.MayBeNegative()
	case Ln, Log10:
		return x.Low.Sign() <= 0
	default:
		return false
	}
}

// Fraction finds the first part of a formula that may make it a fraction. It returns nil if the formula is always whole.
func (e *Expr) Fraction(isWhole func(Reading) bool, read func(Reading) Range) *Expr {
	args := e.Args
	switch {
	case e.Op.is(alwaysWhole), e.Op == Read && isWhole(e.Reading):
		return nil
	case e.Op == If:
		args = args[1:]
	case e.Op.is(keepsWhole), e.Op == Pow && !args[1].Range(read).MayBeNegative():
	default:
		if number, fixed := e.Fixed(); fixed && number.IsWhole() {
			return nil
		}
		return e
	}
	for _, arg := range args {
		if part := arg.Fraction(isWhole, read); part != nil {
			return part
		}
	}
	return nil
}

// NeverFalls reports whether a formula is sure not to fall as the things that it reads rise.
func (e *Expr) NeverFalls() bool {
	positive := func(arg int) bool { return e.Args[arg].Op == Number && e.Args[arg].Value.Sign() > 0 }
	switch e.Op {
	case Number, Read:
		return true
	case Sub:
		return e.Args[1].Op == Number && e.Args[0].NeverFalls()
	case Mul:
		return positive(1) && e.Args[0].NeverFalls() || positive(0) && e.Args[1].NeverFalls()
	case Div:
		return positive(1) && e.Args[0].NeverFalls()
	default:
		return e.Op.is(rising) && e.Args[0].NeverFalls() && (len(e.Args) == 1 || e.Args[1].NeverFalls())
	}
}
