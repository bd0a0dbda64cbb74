package dice

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// LongestTally is how many draws two totals can lie apart.
const LongestTally = 1<<16 - 1

// Die is a stream with the odds by which its numbers are read. The zero Die has no odds.
type Die struct {
	Stream
	odds, spare Odds

	// marks holds a row of running totals for the start of each page from firstPage on. They wrap around.
	marks     []uint16
	firstPage int64
	// guide gives the choice for the first byte of a head, or undecided.
	guide []uint8
}

const undecided = 0xff

// Odds returns the die's odds, which last until the next SetWeights.
func (d *Die) Odds() Odds { return d.odds }

// Roll returns the choice that the draw at a place makes.
func (d *Die) Roll(place int64) int { return d.Pick(d.odds, place) }

// SetWeights gives the die the odds of choices with these weights.
func (d *Die) SetWeights(weights []decimal.Decimal) {
	d.spare = d.spare.Weigh(weights)
	if !slices.Equal(d.spare, d.odds) {
		d.odds, d.spare = d.spare, d.odds
		d.marks, d.guide = d.marks[:0], d.guide[:0]
	}
}

// Total sets totals to how often each choice has been made before a place, counted from some earlier
// one and wrapped around. It can be compared with the totals at any place since the last Forget.
func (d *Die) Total(totals []uint16, place int64) {
	choices, page := len(d.odds), place/PageLength
	for int(page-d.firstPage) >= len(d.marks)/choices {
		last := len(d.marks) - choices
		d.marks = append(d.marks, d.marks[last:]...)
		d.count(d.marks[last+choices:], d.firstPage+int64(last/choices), PageLength)
	}
	copy(totals, d.marks[int(page-d.firstPage)*choices:])
	d.count(totals, page, int(place%PageLength))
}

// Forget drops the totals before a place. Those after it are kept, for a search looks farther ahead than time then goes.
func (d *Die) Forget(place int64) {
	choices, page := len(d.odds), place/PageLength
	if passed := page - d.firstPage; passed >= 0 && passed < int64(len(d.marks)/choices) {
		d.marks = slices.Delete(d.marks, 0, int(passed)*choices)
	} else {
		d.marks = append(d.marks[:0], make([]uint16, choices)...)
	}
	d.firstPage = page
}

// count adds the first n draws of a page to totals.
func (d *Die) count(totals []uint16, page int64, n int) {
	if n == 0 {
		return
	}
	if len(d.guide) == 0 {
		d.makeGuide()
	}
	guide := (*[256]uint8)(d.guide)
	for i, head := range d.page(page)[:n] {
		choice := int(guide[head>>8])
		if choice == undecided {
			choice = d.Roll(page*PageLength + int64(i))
		}
		totals[choice]++
	}
}

func (d *Die) makeGuide() {
	const width = Sides / 256
	choice := 0
	for first := uint64(0); first < Sides; first += width {
		for d.odds[choice] <= first {
			choice++
		}
		if d.odds[choice] < first+width {
			d.guide = append(d.guide, undecided)
		} else {
			d.guide = append(d.guide, uint8(min(choice, undecided)))
		}
	}
}
