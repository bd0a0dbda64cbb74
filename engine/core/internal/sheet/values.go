package sheet

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// Values holds a number for each cell. Most cells of a large game are only ever
// 0 or 1, so a cell gets room of its own when it first holds something else.
type Values struct {
	slots   []slot
	numbers []decimal.Decimal
}

// slot is the place of a cell's number and, in its low bits, the cell's status. A read needs both.
type slot uint32

const (
	statusBits = 2
	statusMask = 1<<statusBits - 1
)

func (s slot) place() slot { return s >> statusBits }

func (s slot) status() status { return status(s & statusMask) }

// The first places of every Values are shared.
const (
	placeOfZero = iota
	placeOfOne
	sharedPlaces
)

// firstRoom is enough for a small game.
const firstRoom = 16

// Zeros returns values that are all 0.
func (l *Layout) Zeros() Values {
	v := Values{make([]slot, len(l.nodes)), make([]decimal.Decimal, sharedPlaces, firstRoom)}
	v.numbers[placeOfOne] = decimal.One
	return v
}

// At returns the number of a cell.
func (v *Values) At(c Cell) decimal.Decimal { return v.numbers[v.slots[c].place()] }

// Put replaces the number of a cell.
func (v *Values) Put(c Cell, value decimal.Decimal) {
	if place := v.slots[c].place(); place >= sharedPlaces {
		v.numbers[place] = value
	} else {
		v.slots[c] = v.placeFor(value)<<statusBits | v.slots[c]&statusMask
	}
}

// Swap is Put that returns the number which it has replaced.
func (v *Values) Swap(c Cell, value decimal.Decimal) (was decimal.Decimal) {
	place := v.slots[c].place()
	number := &v.numbers[place]
	was = *number
	if place >= sharedPlaces {
		*number = value
	} else if was != value {
		v.Put(c, value)
	}
	return was
}

func (v *Values) placeFor(value decimal.Decimal) slot {
	switch value {
	case decimal.Zero:
		return placeOfZero
	case decimal.One:
		return placeOfOne
	default:
		v.numbers = append(v.numbers, value)
		return slot(len(v.numbers) - 1)
	}
}

func (v *Values) status(c Cell) status { return v.slots[c].status() }

func (v *Values) mark(c Cell, s status) { v.slots[c] = v.slots[c]&^statusMask | slot(s) }

// Clone returns an independent copy.
func (v *Values) Clone() Values { return Values{slices.Clone(v.slots), slices.Clone(v.numbers)} }
