package sheet

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Sheet is one player's numbers. It is the Source of every lowered formula.
type Sheet struct {
	// Alarms holds the watches that have been raised and not yet removed.
	Alarms Bits
	// Written holds the inputs that have changed since it was last cleared.
	Written Bits
	// Observer, if there is one, is told of each write, also one that is later taken back.
	Observer Observer

	layout       *Layout
	nodes        []node
	searchStarts []int32
	values       Values
	faults       map[Cell]Fault
	fault        Fault

	recording bool
	undo      []write
}

// Observer is told of writes.
type Observer interface {
	Observe(c Cell, was, value decimal.Decimal)
}

type status uint8

const (
	fresh status = iota
	stale
	faulty // fresh, and every reader hears of its fault again
)

// Fault is an operation outside its domain, met while evaluating.
type Fault struct {
	At *formula.Expr
	// Own is false when a cell on the way absorbed it.
	Own bool
}

// New returns a sheet that takes over values as its inputs. Every alarm is raised.
func (l *Layout) New(values Values) *Sheet {
	for _, c := range l.derived {
		values.mark(c, stale)
	}
	return &Sheet{Alarms: slices.Clone(l.alarms), Written: NewBits(len(l.nodes)), layout: l, nodes: l.nodes, values: values}
}

// Values returns a copy from which Layout.New makes an equal sheet.
func (s *Sheet) Values() Values { return s.values.Clone() }

// Moved is an input that may have left the value that it had at the anchor.
type Moved struct {
	Cell Cell
	From decimal.Decimal
}

// Moving notes where an input starts from.
func (s *Sheet) Moving(c Cell) Moved { return Moved{c, s.values.At(c)} }

// Of returns the value of an input.
func (s *Sheet) Of(in Input) decimal.Decimal { return s.values.At(in.cell) }

// Is reports whether an input is other than 0.
func (s *Sheet) Is(in Input) bool { return !s.values.At(in.cell).IsZero() }

// Get returns the value of any cell.
func (s *Sheet) Get(c Cell) decimal.Decimal {
	if s.values.status(c) != fresh {
		s.derive(c)
	}
	return s.values.At(c)
}

// Read implements formula.Source.
func (s *Sheet) Read(r *formula.Reading) decimal.Decimal {
	if s.values.status(Cell(r.Index)) != fresh {
		s.derive(Cell(r.Index))
	}
	return s.values.At(Cell(r.Index))
}

func (s *Sheet) derive(c Cell) {
	if s.values.status(c) == stale {
		outer := s.TakeFault()
		s.values.Put(c, s.Eval(s.nodes[c].formula))
		inner := s.fault
		s.fault = outer
		if inner.At == nil {
			s.values.mark(c, fresh)
			return
		}
		if s.faults == nil {
			s.faults = map[Cell]Fault{}
		}
		inner.Own = inner.Own && !s.nodes[c].absorbs
		s.faults[c] = inner
		s.values.mark(c, faulty)
	}
	s.note(s.faults[c])
}

// Fault implements formula.Source.
func (s *Sheet) Fault(at *formula.Expr) { s.note(Fault{At: at, Own: true}) }

func (s *Sheet) note(f Fault) {
	if s.fault.At == nil || f.Own && !s.fault.Own {
		s.fault = f
	}
}

// Faulted reports whether TakeFault has anything to return.
func (s *Sheet) Faulted() bool { return s.fault.At != nil }

// TakeFault returns the first fault since the last call, an own one before others.
func (s *Sheet) TakeFault() Fault {
	f := s.fault
	s.fault = Fault{}
	return f
}

// Set writes an input.
func (s *Sheet) Set(in Input, value decimal.Decimal) {
	c := in.cell
	was := s.values.Swap(c, value)
	if was == value {
		return
	}
	if c == 0 {
		panic("sheet: write to a cell that does not exist")
	}
	if s.recording {
		s.undo = append(s.undo, write{c, was})
	}
	if s.Observer != nil {
		s.Observer.Observe(c, was, value)
	}
	s.Written.Add(int(c))
	if n := &s.nodes[c]; n.heeded {
		s.announce(n, was, value)
	}
}

// announce tells all that reads an input of its change.
func (s *Sheet) announce(n *node, was, value decimal.Decimal) {
	if len(n.rungs) > 0 {
		s.climb(n, was, value)
	}
	s.invalidate(n)
}

// Jot writes an input that is no state, and that no cell reads. Nobody is told, and it is never taken back.
func (s *Sheet) Jot(in Input, value decimal.Decimal) { s.values.Put(in.cell, value) }

// Raise adds to an input.
func (s *Sheet) Raise(in Input, by decimal.Decimal) { s.Set(in, s.values.At(in.cell).Add(by)) }

// invalidate stops at stale cells: whatever has read one is stale already.
func (s *Sheet) invalidate(n *node) {
	for _, alarm := range n.alarms {
		s.Alarms.Add(alarm)
	}
	for _, reader := range n.dependents {
		if s.values.status(reader) != stale {
			s.spoil(reader)
		}
	}
}

func (s *Sheet) spoil(c Cell) {
	s.values.mark(c, stale)
	s.invalidate(&s.nodes[c])
}
