package sheet

import (
	"cmp"
	"maps"
	"slices"

	"example.com/tickless/engine/decimal"
)

// Values holds a number for each cell. Most cells of a large game are only ever
// 0 or 1, so a cell gets room of its own when it first holds something else.
type Values struct {
	slots   []slot
	numbers []decimal.Decimal
	// far holds the numbers of the cells that have no slot, and of those for which no place was left.
	far map[Cell]decimal.Decimal
}

// slot is the place of a cell's number and, in its low bits, the cell's status. A read needs both.
type slot uint16

const (
	statusBits = 2
	statusMask = 1<<statusBits - 1
)

func (s slot) place() int { return int(s >> statusBits) }

// The first places of every Values are shared. No number ever has the last.
const (
	placeOfZero = iota
	placeOfOne
	sharedPlaces
	placeOfFar = 1<<(16-statusBits) - 1
)

// firstCapacity is enough for a small game.
const firstCapacity = 16

// Zeros returns values that are all 0.
func (l *Layout) Zeros() Values {
	v := Values{slots: make([]slot, cmp.Or(l.slotted, len(l.nodes))), numbers: make([]decimal.Decimal, sharedPlaces, firstCapacity)}
	v.numbers[placeOfOne] = decimal.One
	return v
}

// At returns the number of a cell.
func (v *Values) At(c Cell) decimal.Decimal {
	if uint(c) < uint(len(v.slots)) {
		if place := uint(v.slots[c] >> statusBits); place < uint(len(v.numbers)) {
			return v.numbers[place]
		}
	}
	return v.far[c]
}

// own returns the room that a cell has of its own among the numbers, or nil.
func (v *Values) own(c Cell) *decimal.Decimal {
	if uint(c) < uint(len(v.slots)) {
		if place := v.slots[c].place(); place >= sharedPlaces && place < len(v.numbers) {
			return &v.numbers[place]
		}
	}
	return nil
}

// Put replaces the number of a cell.
func (v *Values) Put(c Cell, value decimal.Decimal) {
	if number := v.own(c); number != nil {
		*number = value
	} else {
		v.place(c, value)
	}
}

// place is Put for a cell that has no room of its own.
func (v *Values) place(c Cell, value decimal.Decimal) {
	place := placeOfFar
	switch {
	case int(c) >= len(v.slots) || v.slots[c].place() == placeOfFar:
		v.putFar(c, value)
		return
	case value.IsZero():
		place = placeOfZero
	case value == decimal.One:
		place = placeOfOne
	case len(v.numbers) < placeOfFar:
		place = len(v.numbers)
		v.addNumber(value)
	default:
		v.putFar(c, value)
	}
	v.slots[c] = slot(place)<<statusBits | v.slots[c]&statusMask
}

// addNumber grows the list by less than append would, since every player in memory has one.
func (v *Values) addNumber(value decimal.Decimal) {
	if size := len(v.numbers); size == cap(v.numbers) {
		v.numbers = append(make([]decimal.Decimal, 0, size+size/8+firstCapacity), v.numbers...)
	}
	v.numbers = append(v.numbers, value)
}

func (v *Values) putFar(c Cell, value decimal.Decimal) {
	switch {
	case value.IsZero():
		delete(v.far, c)
		if len(v.far) == 0 {
			v.far = nil
		}
	case v.far == nil:
		v.far = map[Cell]decimal.Decimal{c: value}
	default:
		v.far[c] = value
	}
}

// Swap is Put that returns the number which it has replaced.
func (v *Values) Swap(c Cell, value decimal.Decimal) (was decimal.Decimal) {
	if number := v.own(c); number != nil {
		was, *number = *number, value
		return was
	}
	was = v.At(c)
	if was != value {
		v.place(c, value)
	}
	return was
}

func (v *Values) status(c Cell) status {
	if uint(c) < uint(len(v.slots)) {
		return status(v.slots[c] & statusMask)
	}
	return fresh
}

func (v *Values) mark(c Cell, s status) { v.slots[c] = v.slots[c]&^statusMask | slot(s) }

// Clone returns an independent copy.
func (v *Values) Clone() Values {
	return Values{slices.Clone(v.slots), slices.Clone(v.numbers), maps.Clone(v.far)}
}
