package dice

import "slices"

// LongestTally is the most draws that may lie between two totals that are compared.
const LongestTally = 1<<16 - 1

// Die is a stream with the odds by which its numbers are read. The zero Die has no odds.
type Die struct {
	Stream
	odds Odds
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

// Whenever is With for a die that is tallied only at the places at which another makes a choice, or at all if there is no other.
func (d *Die) Whenever(odds Odds, other *Die, choice int) *Die {
	if slices.Equal(odds, d.odds) && (other == nil || slices.Equal(other.odds, d.other.odds)) {
		return d
	}
	d = &Die{Stream: d.Stream, odds: odds, otherChoice: choice}
	if other != nil {
		d.other = &Die{Stream: other.Stream, odds: slices.Clone(other.odds)}
	}
	return d
}

// Total sets totals to how often each choice has been made before a place, counted from some earlier
// one and wrapped around. It can be compared with the totals at any place since the last Forget.
func (d *Die) Total(totals []uint16, place int64) {
	choices, page := len(d.odds), place/PageLength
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
	choices, page := len(d.odds), place/PageLength
	if passed := page - d.firstPage; passed >= 0 && passed < int64(len(d.pageTotals)/choices) {
		d.pageTotals = slices.Delete(d.pageTotals, 0, int(passed)*choices)
	} else {
		d.pageTotals = append(d.pageTotals[:0], make([]uint16, choices)...)
	}
	d.firstPage = page
}

// count adds the first n draws of a page to totals.
func (d *Die) count(totals []uint16, page int64, n int) {
	if d.other != nil || n == 0 {
		for place := page * PageLength; n > 0; place, n = place+1, n-1 {
			if d.other.Roll(place) == d.otherChoice {
				totals[d.Roll(place)]++
			}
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
