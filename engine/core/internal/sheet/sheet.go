package sheet

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

// Sheet is one player's numbers. It is the Source of every lowered formula.
type Sheet struct {
	// Alarms holds the watches that have been raised and not yet removed.
	Alarms Bits
	// Written holds the inputs that have changed since it was last cleared.
	Written Bits
	// Observer, if there is one, is told of each write, also one that is later taken back.
	Observer func(Cell, decimal.Decimal)

	nodes  []node
	values Values
	faults map[Cell]Fault
	fault  Fault

	recording bool
	undo      []write
}

type status uint8

const (
	fresh status = iota
	stale
	faulty // fresh, and every reader hears of its fault again
)

type write struct {
	cell Cell
	was  decimal.Decimal
}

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
	return &Sheet{Alarms: slices.Clone(l.alarms), Written: NewBits(len(l.nodes)), nodes: l.nodes, values: values}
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
		s.values.Put(c, s.nodes[c].formula.Eval(s))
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

// TakeFault returns the first fault since the last call, an own one before others.
func (s *Sheet) TakeFault() Fault {
	f := s.fault
	s.fault = Fault{}
	return f
}

// Set writes an input.
func (s *Sheet) Set(in Input, value decimal.Decimal) {
	c := in.cell
	if s.values.At(c) == value {
		return
	}
	if c == 0 {
		panic("sheet: write to a cell that does not exist")
	}
	if s.recording {
		s.undo = append(s.undo, write{c, s.values.At(c)})
	}
	if s.Observer != nil {
		s.Observer(c, value)
	}
	s.values.Put(c, value)
	s.Written.Add(int(c))
	s.invalidate(c)
}

// Raise adds to an input.
func (s *Sheet) Raise(in Input, by decimal.Decimal) { s.Set(in, s.values.At(in.cell).Add(by)) }

// invalidate stops at stale cells: whatever has read one is stale already.
func (s *Sheet) invalidate(c Cell) {
	n := &s.nodes[c]
	for _, alarm := range n.alarms {
		s.Alarms.Add(alarm)
	}
	for _, reader := range n.readers {
		if s.values.status(reader) != stale {
			s.values.mark(reader, stale)
			s.invalidate(reader)
		}
	}
}

// Begin starts to record writes, so that they can be taken back.
func (s *Sheet) Begin() {
	if s.recording {
		panic("sheet: Begin inside Begin")
	}
	s.recording = true
}

// keptUndo bounds the memory that one large command leaves with a player.
const keptUndo = 256

// Commit keeps the writes since Begin.
func (s *Sheet) Commit() {
	s.recording, s.undo = false, s.undo[:0]
	if cap(s.undo) > keptUndo {
		s.undo = nil
	}
}

// Rollback takes back the writes since Begin.
func (s *Sheet) Rollback() {
	for _, w := range slices.Backward(s.undo) {
		s.values.Put(w.cell, w.was)
		s.invalidate(w.cell)
	}
	s.Commit()
}
