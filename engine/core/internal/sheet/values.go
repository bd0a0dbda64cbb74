package sheet

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// Values holds a number for each cell. Most cells of a large game are only ever
// 0 or 1, so a cell gets room of its own when it first holds something else.
type Values struct {
	places  []uint32
	numbers []decimal.Decimal
}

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
	v := Values{make([]uint32, len(l.nodes)), make([]decimal.Decimal, sharedPlaces, firstRoom)}
	v.numbers[placeOfOne] = decimal.One
	return v
}

// At returns the number of a cell.
func (v *Values) At(c Cell) decimal.Decimal { return v.numbers[v.places[c]] }

// Put replaces the number of a cell.
func (v *Values) Put(c Cell, value decimal.Decimal) {
	if place := v.places[c]; place >= sharedPlaces {
		v.numbers[place] = value
	} else {
		v.place(c, value)
	}
}

func (v *Values) place(c Cell, value decimal.Decimal) {
	switch value {
	case decimal.Zero:
		v.places[c] = placeOfZero
	case decimal.One:
		v.places[c] = placeOfOne
	default:
		v.places[c], v.numbers = uint32(len(v.numbers)), append(v.numbers, value) //nolint:gosec // There are no more numbers than cells.
	}
}

// Clone returns an independent copy.
func (v *Values) Clone() Values { return Values{slices.Clone(v.places), slices.Clone(v.numbers)} }
