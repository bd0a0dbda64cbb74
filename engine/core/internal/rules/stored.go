package rules

import (
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/internal/rules/formula"
)

// Field names one stored number of an entry. Saves hold these letters, so they never change.
type Field byte

// The fields.
const (
	FieldBalance       Field = 'b'
	FieldEarned        Field = 'e'
	FieldEarnedEarlier Field = 'f'
	FieldBought        Field = 'n'
	FieldBoughtEarlier Field = 'm'
	FieldLevel         Field = 'l'
	FieldLevelEarlier  Field = 'k'
	FieldTimes         Field = 't'
	FieldTimesEarlier  Field = 'u'
	FieldSwitch        Field = 'o'
	FieldChoice        Field = 'c'
	FieldHeld          Field = 'h'
	FieldLast          Field = 'i'
	FieldLastReal      Field = 'j'
	FieldDraws         Field = 'd'
	FieldStream        Field = 'x'
	FieldSpent         Field = 's'
	FieldSpentAt       Field = 'q'
	FieldRunning       Field = 'r'
	FieldProgress      Field = 'p'
	FieldActive        Field = 'a'
	FieldScheduled     Field = 'v'
	FieldEnds          Field = 'y'
	FieldEndsReal      Field = 'z'
	FieldWon           Field = 'w'
	FieldLoadouts      Field = 'g'
	FieldDay           Field = '0'
	FieldTag           Field = '1'
	FieldUntil         Field = '2'
	FieldJobCount      Field = '3'
	FieldOver          Field = '4'
	FieldTimesSaid     Field = '5'
	FieldTurn          Field = '6'
	FieldKindsHeld     Field = '7'
	// FieldFirstNumber is followed by one field for each further number that a line can have.
	FieldFirstNumber Field = 1

	// Capitals are for the books of an absence.
	FieldStarts Field = 'N'
	FieldHalt   Field = 'H'
)

// lineFields holds the field of each ledger.Line.
const lineFields = "BSRDEXGTUOL"

// AsLeft is added to the field of a dormant number that is as an absent player left it.
const AsLeft Field = 0x80

// IsBooked reports whether a field is part of the books of an absence.
func (f Field) IsBooked() bool { return 'A' <= f && f <= 'Z' }

// IsSaid reports whether a field holds one of a line's numbers.
func (f Field) IsSaid() bool { return f < FieldFirstNumber+formula.MaxPlaceholders }

// Key names a stored number in a way that outlives the content and the engine.
// What follows a dot in its ID is a part of the entry before it, or of the game if there is none.
type Key struct {
	ID    string
	Field Field
}

// Stored is an input that saves hold.
type Stored struct {
	Key
	Cell sheet.Cell
	// Input is the right to write it, unless that is the ledger's.
	Input sheet.Input
}

// CellFor returns the cell that holds key in this game.
func (g *Game) CellFor(key Key) (sheet.Cell, bool) {
	cell, ok := g.byKey[key]
	return cell, ok
}

// StoredAt returns how a cell is saved, or nil if it is not.
func (g *Game) StoredAt(cell sheet.Cell) *Stored { return g.storedAt[cell] }

func (g *Game) store(e *Entry, field Field, cell sheet.Cell) {
	g.Stored = append(g.Stored, Stored{Key: Key{e.ID, field}, Cell: cell})
}

func (l *lowering) input(e *Entry, field Field) sheet.Input {
	return l.inputOf(e.ID, field)
}

func (l *lowering) inputOf(id string, field Field) sheet.Input {
	return l.keep(id, field, l.Layout.Input())
}

func (l *lowering) keep(id string, field Field, in sheet.Input) sheet.Input {
	if field.IsBooked() {
		l.Books = append(l.Books, in)
	}
	l.Stored = append(l.Stored, Stored{Key{id, field}, in.Cell(), in})
	if field.Signed() {
		l.signed[in.Cell()] = true
	}
	return in
}

func (g *Game) indexStored() {
	g.byKey = make(map[Key]sheet.Cell, len(g.Stored))
	g.storedAt = make([]*Stored, g.Layout.Size())
	for i, stored := range g.Stored {
		g.byKey[stored.Key] = stored.Cell
		g.storedAt[stored.Cell] = &g.Stored[i]
	}
}

// Signed reports whether a field can hold a negative number.
func (f Field) Signed() bool {
	return f == FieldChoice || f == FieldHeld || f == FieldLast || f == FieldLastReal || f == FieldEndsReal || f.IsBooked() || f.IsSaid()
}
