package dice

import (
	"math/bits"
	"slices"
)

// LongestTally is the most draws that may lie between two totals that are compared.
const LongestTally = 1<<16 - 1

// Die is a stream with the odds by which its numbers are read. The zero Die has no odds.
type Die struct {
	Stream
	odds Odds
	// size, if it is not 0, takes the place of odds: the die draws a number below it.
	size uint64
	// Its draws count only where other, if there is one, makes otherChoice.
	other       *Die
	otherChoice int

	// pageTotals holds a row of running totals for the start of each page from firstPage on. They wrap around.
	pageTotals []uint16
	firstPage  int64
	// laneOf gives, for the first byte of a head, the bit at which its lane begins.
	laneOf []uint8
}

// A page is counted in one word. Each of the first seven choices has a byte of it, its lane. The last lane counts
// the draws that need a second look: other choices, and heads near the end of a share.
const laneBits, otherLane = 8, 7

// Odds returns the die's odds, which last until the next With.
func (d *Die) Odds() Odds { return d.odds }

// Roll returns the choice that the draw at a place makes.
func (d *Die) Roll(place int64) int { return d.Pick(d.odds, place) }

// With returns the die with other odds, which it copies. That is d itself, unless a tally may still need its old odds.
func (d *Die) With(odds Odds) *Die {
	switch {
	case len(d.pageTotals) == 0:
		d.odds = append(d.odds[:0], odds...)
		return d
	case slices.Equal(odds, d.odds):
		return d
	default:
		return &Die{Stream: d.Stream, odds: slices.Clone(odds)}
	}
}

// Range says how the draws of a range of Size numbers are tallied. They count only where Other, if there is one, makes Choice.
type Range struct {
	Size uint64
	// ByBits tallies a wide range in few totals: first how many draws there were, then how many had each bit set.
	// Otherwise each number has a total.
	ByBits bool
	Other  *Die
	Choice int
}

// For is With for the die of a range.
func (d *Die) For(r Range) *Die {
	odds, size, other := Odds(nil), r.Size, r.Other
	if !r.ByBits {
		odds, size = Even(int(r.Size)), 0
	}
	if size == d.size && slices.Equal(odds, d.odds) && (other == nil || slices.Equal(other.odds, d.other.odds)) {
		return d
	}
	d = &Die{Stream: d.Stream, odds: odds, size: size, otherChoice: r.Choice}
	if other != nil {
		d.other = &Die{Stream: other.Stream, odds: slices.Clone(other.odds)}
	}
	return d
}

// Totals is how many totals a tally of the die has.
func (d *Die) Totals() int {
	if d.size != 0 {
		return 1 + bits.Len64(d.size-1)
	}
	return len(d.odds)
}

// Total sets totals to how often each choice has been made before a place, counted from some earlier
// one and wrapped around. It can be compared with the totals at any place since the last Forget.
func (d *Die) Total(totals []uint16, place int64) {
	choices, page := d.Totals(), place/PageLength
	for int(page-d.firstPage) >= len(d.pageTotals)/choices {
		last := len(d.pageTotals) - choices
		d.pageTotals = append(d.pageTotals, d.pageTotals[last:]...)
		d.count(d.pageTotals[last+choices:], d.firstPage+int64(last/choices), PageLength)
	}
	copy(totals, d.pageTotals[int(page-d.firstPage)*choices:])
	d.count(totals, page, int(place%PageLength))
}

// Forget drops the totals before a place. Those after it are kept, for a search looks farther ahead than time then goes.
func (d *Die) Forget(place int64) {
	choices, page := d.Totals(), place/PageLength
	if passed := page - d.firstPage; passed >= 0 && passed < int64(len(d.pageTotals)/choices) {
		d.pageTotals = slices.Delete(d.pageTotals, 0, int(passed)*choices)
	} else {
		d.pageTotals = append(d.pageTotals[:0], make([]uint16, choices)...)
	}
	d.firstPage = page
}

// count adds the first n draws of a page to totals.
func (d *Die) count(totals []uint16, page int64, n int) {
	if d.other != nil || d.size != 0 || n == 0 {
		for place := page * PageLength; n > 0; place, n = place+1, n-1 {
			d.countOne(totals, place)
		}
		return
	}
	if len(d.laneOf) == 0 {
		d.assignLanes()
	}
	laneOf, heads := (*[256]uint8)(d.laneOf), d.page(page)[:n]
	var lanes uint64
	for _, head := range heads {
		lanes += 1 << (laneOf[head>>8] & 63)
	}
	for choice := range min(len(totals), otherLane) {
		totals[choice] += uint16(uint8(lanes >> (laneBits * choice)))
	}
	for i, others := 0, lanes>>(laneBits*otherLane); others > 0; i++ {
		if laneOf[heads[i]>>8] == laneBits*otherLane {
			totals[d.Roll(page*PageLength+int64(i))]++
			others--
		}
	}
}

func (d *Die) countOne(totals []uint16, place int64) {
	switch {
	case d.other != nil && d.other.Roll(place) != d.otherChoice:
	case d.size == 0:
		totals[d.Roll(place)]++
	default:
		rest := d.below(d.size, place)<<1 | 1
		for i := range totals {
			totals[i] += uint16(rest & 1)
			rest >>= 1
		}
	}
}

func (d *Die) assignLanes() {
	const width = Sides / 256
	choice := 0
	for first := uint64(0); first < Sides; first += width {
		for d.odds[choice] <= first {
			choice++
		}
		lane := min(choice, otherLane)
		if d.odds[choice] < first+width {
			lane = otherLane
		}
		d.laneOf = append(d.laneOf, uint8(laneBits*lane))
	}
}
