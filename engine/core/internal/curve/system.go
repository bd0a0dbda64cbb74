package curve

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// mostVariables bounds a System. The cost of a linear one grows with the cube of its size.
const mostVariables = 96

// variableWeight stands for some twenty products of a small matrix and a vector, or for a series.
const variableWeight = 100

// System is a set of quantities that feed each other, or that add up what has no closed sum.
// All of its variables are defined before it is solved, and it is solved before any is read past tick 0.
type System struct {
	variables []*variable
	// curved says that it is not linear.
	curved bool
	linear
	cost int64
	// attempt rises when the variables' paths change, which makes every memo of them stale.
	attempt int64
}

type variable struct {
	traits
	system *System
	index  int
	start  decimal.Decimal
	next   Curve
	path
	memo
}

// memo remembers a term's values at the last two ticks, which a search asks for again and again.
type memo struct {
	ticks   [2]int64
	values  [2]decimal.Decimal
	attempt int64
}

func (m *memo) recall(n, attempt int64, value func(int64) decimal.Decimal) decimal.Decimal {
	if m.attempt != attempt+1 {
		m.attempt, m.ticks = attempt+1, [2]int64{-1, -1}
	}
	if m.ticks[0] != n {
		m.ticks[0], m.ticks[1], m.values[0], m.values[1] = m.ticks[1], m.ticks[0], m.values[1], m.values[0]
	}
	if m.ticks[0] != n {
		m.ticks[0], m.values[0] = n, value(n)
	}
	return m.values[0]
}

// Variable adds an unknown, which Define must then describe.
func (s *System) Variable(start decimal.Decimal) Curve {
	v := &variable{traits: traits{feedback: s, weight: variableWeight}, system: s, index: len(s.variables), start: start}
	s.variables = append(s.variables, v)
	return of(v)
}

// Define says what a Variable is one tick later. It is false unless that is smooth.
func (s *System) Define(unknown, next Curve) bool {
	s.variables[indexOf(unknown.parts()[0])].next = next
	s.curved = s.curved || slices.ContainsFunc(next.parts(), func(p part) bool { return indexOf(p) < 0 })
	return len(s.variables) <= mostVariables && !next.Lumpy()
}

func indexOf(p part) int {
	if v, ok := p.term.(*variable); ok {
		return v.index
	}
	return -1
}

// Accumulate returns start plus the total of a curve over the ticks before n, if that can be had.
func (s *System) Accumulate(start decimal.Decimal, perTick Curve, arena *Arena) (Curve, bool) {
	if len(perTick.parts()) == 0 {
		return arena.curve(perTick.poly().sum(arena), nil).From(start), len(perTick.rises()) < highestDegree
	}
	isSmooth := func(p part) bool { return !p.allTraits().lumpy }
	if !slices.ContainsFunc(perTick.parts(), isSmooth) {
		total, closed := perTick.Sum(arena)
		return Const(start).Add(total), closed
	}
	lumps := heap.curve(poly{}, slices.DeleteFunc(slices.Clone(perTick.parts()), isSmooth))
	total, closed := lumps.Sum(arena)
	unknown := s.Variable(start)
	return unknown.Add(total), s.Define(unknown, unknown.Add(perTick.Sub(lumps))) && closed
}

// Solve returns the last tick at which the variables can be read, which is 0 if they cannot be solved for.
func (s *System) Solve() int64 {
	s.findResting()
	if !s.curved {
		s.cost = 32 * int64(len(s.variables)*len(s.variables))
		return Never
	}
	return s.solveWindow()
}

// IsCurved reports whether the system is more than linear, and so holds only for a window.
func (s *System) IsCurved() bool { return s.curved }

// Cost is about how many sums and products solving has taken.
func (s *System) Cost() int64 { return s.cost }

func (v *variable) at(n int64) decimal.Decimal {
	switch {
	case n == 0:
		return v.start
	case v.system.curved:
		return v.recall(n, v.system.attempt, func(n int64) decimal.Decimal { return v.value(v.terms.At(n)) })
	default:
		return v.system.state(n)[v.index]
	}
}

func (v *variable) over(lo, hi int64) Interval {
	if v.system.curved {
		return v.overWindow(lo, hi)
	}
	return v.overLinear(lo, hi)
}

func (v *variable) neverFalls() bool { return v.direction > 0 }
