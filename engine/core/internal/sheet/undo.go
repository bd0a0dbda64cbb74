package sheet

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

type write struct {
	cell Cell
	was  decimal.Decimal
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
	s.Undo(0)
	s.Commit()
}

// Mark returns the present point in the record.
func (s *Sheet) Mark() int { return len(s.undo) }

// Undo takes back the writes since a Mark.
func (s *Sheet) Undo(mark int) {
	for _, w := range slices.Backward(s.undo[mark:]) {
		s.announce(&s.nodes[w.cell], s.values.Swap(w.cell, w.was), w.was)
	}
	s.undo = s.undo[:mark]
}

// WrittenSince returns the inputs that have been written since a Mark, with their
// values then. It keeps only that much of the record, so later marks are lost.
func (s *Sheet) WrittenSince(mark int) []Moved {
	var written []Moved
	seen := NewBits(len(s.nodes))
	for _, w := range s.undo[mark:] {
		if !seen.Has(int(w.cell)) {
			seen.Add(int(w.cell))
			s.undo[mark+len(written)] = w
			written = append(written, Moved{w.cell, w.was})
		}
	}
	s.undo = s.undo[:mark+len(written)]
	return written
}
