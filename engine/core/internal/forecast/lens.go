package forecast

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// lens turns formulas into curves, for a reader who looks on the ticks first, first + every, ….
type lens struct {
	p *planner
	// mid says that the reader looks while timed actions and automations run, and may see any part of the tick's lumps.
	mid bool
	// inRate says that it is guarding the pieces of rates.
	inRate       bool
	first, every int64
	known        map[sight]curve.Curve
	// waitedFor has been guarded to stay below lowest.
	waitedFor *rules.Quantity
	lowest    decimal.Decimal
}

// onBeats returns a lens that lasts until the next call.
func (p *planner) onBeats(mid bool, first, every int64) *lens {
	if l := &p.beats; l.mid != mid || l.first != first || l.every != every {
		*l = lens{p: p, mid: mid, first: first, every: every, known: l.cleared()}
	}
	return &p.beats
}

// cleared returns the lens's memory, for another to use.
func (l *lens) cleared() map[sight]curve.Curve {
	if len(l.known) > 0 {
		clear(l.known)
	}
	return l.known
}

// use is what a formula is wanted for.
type use uint8

const (
	// summed takes the piece of floor, min and the like that holds now, and guards that it goes on holding.
	summed use = iota
	// compared leaves those whole, so that only the comparison's own change is an event.
	compared
	// tested only guards that a condition keeps its truth.
	tested
)

type sight struct {
	cell sheet.Cell
	use
}

func (l *lens) follow(e *rules.Expr, u use) curve.Curve {
	switch e.Op {
	case formula.Number:
		return curve.Const(e.Value)
	case formula.Read:
		return l.read(sheet.CellOf(e), u)
	case formula.Neg, formula.Add, formula.Sub, formula.Mul, formula.Div, formula.Pow,
		formula.Sqrt, formula.Cbrt, formula.Exp, formula.Ln, formula.Log10:
		return l.calculate(e, u)
	default:
		return l.followPieces(e, u)
	}
}

func (l *lens) calculate(e *rules.Expr, u use) curve.Curve {
	if len(e.Args) == 1 {
		return curve.Calculate(e.Op, l.follow(e.Args[0], u), curve.Curve{}, u == summed)
	}
	return curve.Calculate(e.Op, l.follow(e.Args[0], u), l.follow(e.Args[1], u), u == summed)
}

func (l *lens) read(cell sheet.Cell, u use) curve.Curve {
	if !l.p.game.Drifting.Has(cell) {
		return curve.Const(l.p.sheet.Get(cell))
	}
	derivation := l.p.game.Layout.Formula(cell)
	if derivation == nil {
		return l.p.input(cell, l.mid)
	}
	if !l.p.game.Layout.Shared(cell) {
		return l.follow(derivation, u)
	}
	c, ok := l.known[sight{cell, u}]
	if !ok {
		c = l.follow(derivation, u)
		l.remember(sight{cell, u}, c)
	}
	return c
}

func (l *lens) remember(s sight, c curve.Curve) {
	if l.known == nil {
		l.known = map[sight]curve.Curve{}
	}
	l.known[s] = c
}

func (p *planner) input(cell sheet.Cell, mid bool) curve.Curve {
	if cell == p.game.Time.Cell() {
		return p.time
	}
	if q := p.game.QuantityAt[cell]; q != nil && p.canMove(q) {
		return p.reading(p.stream(q), cell == q.Earned(), mid)
	}
	for _, d := range p.drives {
		if d.moves(cell) {
			return p.mover(d, cell, mid)
		}
	}
	return curve.Const(p.sheet.Get(cell))
}

// followPieces follows an operation that branches, or is made of pieces.
func (l *lens) followPieces(e *rules.Expr, u use) curve.Curve {
	if e.Op == formula.If && (!l.p.game.Drifting.Touches(e.Args[0]) || vanishes(e) && l.p.holds(e.Args[0])) {
		return l.follow(l.p.branch(e), u) // It needs no guard.
	}
	if !l.p.game.Drifting.Touches(e) {
		return curve.Const(l.p.now(e))
	}
	switch e.Op {
	case formula.Abs, formula.Floor, formula.Ceil, formula.Round, formula.Min, formula.Max, formula.Mod:
		if u == compared && !l.isSeason(e) {
			return l.calculate(e, u)
		}
	default:
	}
	l.keepPiece(e)
	return l.piece(e, u)
}

// isSeason reports whether e wraps the time round in a rate. Each wrap then changes
// the rate, so it may as well be an event, and the lines between need no search.
func (l *lens) isSeason(e *rules.Expr) bool {
	return l.inRate && e.Op == formula.Mod && e.Args[1].Op == formula.Number && l.p.game.FollowsTime.Touches(e.Args[0])
}

// vanishes reports whether an `if` is "if n then n × each else 0", whose first branch is right for every n.
func vanishes(e *rules.Expr) bool {
	then, otherwise := e.Args[1], e.Args[2]
	return then.Op == formula.Mul && then.Args[0] == e.Args[0] && otherwise.Op == formula.Number && otherwise.Value.IsZero()
}

// piece is the form that e has at the anchor.
func (l *lens) piece(e *rules.Expr, u use) curve.Curve {
	switch e.Op {
	case formula.If:
		return l.follow(l.p.branch(e), u)
	case formula.Min, formula.Max:
		chosen, _ := l.p.extreme(e)
		return l.follow(chosen, u)
	case formula.Abs:
		if l.p.now(e.Args[0]).Sign() < 0 {
			return l.follow(e.Args[0], u).Neg()
		}
		return l.follow(e.Args[0], u)
	case formula.Mod:
		wraps, ok := l.p.now(e.Args[0]).FloorDiv(l.p.now(e.Args[1]))
		if !ok {
			return curve.Curve{}
		}
		return l.follow(e.Args[0], u).Sub(l.follow(e.Args[1], u).Scale(wraps))
	case formula.Floor, formula.Ceil, formula.Round:
		if l.p.roundsNothing(e) {
			return l.follow(e.Args[0], u)
		}
		return curve.Const(l.p.now(e))
	default:
		return curve.Const(l.p.now(e))
	}
}

// vast is the size from which rounding to a whole number changes less than the rules allow a result to be off.
var vast = decimal.New(1, 26)

func (p *planner) roundsNothing(rounding *rules.Expr) bool { return vast.Less(p.now(rounding.Args[0])) }

func (p *planner) branch(e *rules.Expr) *rules.Expr {
	if p.holds(e.Args[0]) {
		return e.Args[1]
	}
	return e.Args[2]
}

// extreme returns the argument that a min or max takes, and the other.
func (p *planner) extreme(e *rules.Expr) (chosen, other *rules.Expr) {
	if p.now(e) == p.now(e.Args[0]) {
		return e.Args[0], e.Args[1]
	}
	return e.Args[1], e.Args[0]
}

// steady reports whether formulas keep their values, and guards that they do. Nil ones do.
func (l *lens) steady(formulas ...*rules.Expr) bool {
	for _, e := range formulas {
		if e == nil {
			continue
		}
		if _, still := l.follow(e, summed).Still(); !still {
			return false
		}
	}
	return true
}

// frozen reports whether nothing that the formulas could read moves, on whichever branch.
func (l *lens) frozen(formulas ...*rules.Expr) bool {
	frozen, seen := true, map[sheet.Cell]bool{}
	var visit func(sheet.Cell)
	visit = func(cell sheet.Cell) {
		if seen[cell] || !l.p.game.Drifting.Has(cell) {
			return
		}
		seen[cell] = true
		if derivation := l.p.game.Layout.Formula(cell); derivation != nil {
			sheet.Reads(derivation, visit)
		} else if _, still := l.p.input(cell, l.mid).Still(); !still {
			frozen = false
		}
	}
	for _, e := range formulas {
		if e != nil {
			sheet.Reads(e, visit)
		}
	}
	return frozen
}
