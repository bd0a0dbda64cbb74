package table

import (
	"math/bits"

	"example.com/tickless/internal/rules/tabledef"
)

// A score holds its category, counted from 1 for the worst, and then the ranks that break a tie, most
// significant first. Ranks count from 1 there, so that any card beats a missing one.
const (
	rankBits      = 6
	categoryShift = rankBits * tabledef.MaxHandSize
)

// rankCounts counts cards by rank. Its nth mask has a bit for each rank of which there are more than n.
type rankCounts [tabledef.MaxHandSize]uint32

func (t *rankCounts) add(rank uint32) {
	for n := range t {
		if t[n]&(1<<rank) == 0 {
			t[n] |= 1 << rank
			return
		}
	}
}

// remove takes out one card of a rank.
func (t *rankCounts) remove(rank int) {
	n := 0
	for n+1 < len(t) && t[n+1]&(1<<rank) != 0 {
		n++
	}
	t[n] &^= 1 << rank
}

// hand is the cards from which a ranking picks the best.
type hand struct {
	all   rankCounts
	suits [tabledef.MaxSuits]rankCounts
	// inSuit counts the cards of each suit, and longest is the most of these.
	inSuit  [tabledef.MaxSuits]uint16
	longest uint16
}

func (h *hand) add(deck *tabledef.Deck, cards []card) {
	for _, c := range cards {
		rank, suit := c.face(deck)
		h.all.add(rank)
		h.suits[suit].add(rank)
		h.inSuit[suit]++
		h.longest = max(h.longest, h.inSuit[suit])
	}
}

// score is that of the first category that some of the cards fit. With no cards it is 0.
func (h *hand) score(r *tabledef.Ranking, deck *tabledef.Deck) int64 {
	for i := 0; i < len(r.Categories) && h.longest > 0; i++ {
		var best int64
		switch c := &r.Categories[i]; {
		case !c.Suited:
			best = h.all.fit(c, r, deck)
		case int64(h.longest) >= r.Size:
			for suit := range deck.Suits {
				if int64(h.inSuit[suit]) >= r.Size {
					best = max(best, h.suits[suit].fit(c, r, deck))
				}
			}
		}
		if best > 0 {
			return int64(len(r.Categories)-i)<<categoryShift | best
		}
	}
	return 0
}

// fit returns the ranks of the best hand with a category's run or sets, or 0 if there is none.
func (t *rankCounts) fit(c *tabledef.Category, r *tabledef.Ranking, deck *tabledef.Deck) int64 {
	switch {
	case c.Run:
		return t.bestRun(r, len(deck.Ranks))
	case len(c.Sets) > 0 && t[c.Sets[0]-1] == 0:
		return 0
	default:
		return t.bestSets(c.Sets, r.Size)
	}
}

// bestRun returns the top rank of the highest run.
func (t *rankCounts) bestRun(r *tabledef.Ranking, ranks int) int64 {
	// Bit 0 is for the highest rank when it starts a run, as an ace can.
	tops := uint64(t[0]) << 1
	if r.Wraps {
		tops |= tops >> ranks
	}
	for range r.Size - 1 {
		tops &= tops << 1
	}
	return int64(max(bits.Len64(tops)-1, 0))
}

// bestSets gives each set, from the largest, the highest rank that has enough cards. The highest cards left fill the hand.
func (t rankCounts) bestSets(sets []int64, size int64) (ranks int64) {
	var used uint32
	shift := categoryShift
	for _, set := range sets {
		top := bits.Len32(t[set-1] &^ used)
		if top == 0 {
			return 0
		}
		for range set {
			t.remove(top - 1)
		}
		used, size, shift = used|1<<(top-1), size-set, shift-rankBits
		ranks |= int64(top) << shift
	}
	for ; size > 0 && t[0] != 0; size-- {
		top := bits.Len32(t[0])
		t.remove(top - 1)
		shift -= rankBits
		ranks |= int64(top) << shift
	}
	return ranks
}

func categoryOf(r *tabledef.Ranking, score int64) *tabledef.Category {
	return &r.Categories[len(r.Categories)-int(score>>categoryShift)]
}

// cachedScore is valid until the table's cards change.
type cachedScore struct {
	cardChanges uint64
	score       int64
}

// scoreAt returns a ranking's score at a seat.
func (t *Table) scoreAt(place int, s *seat) int64 {
	r := &t.rules.Rankings[place]
	known := &t.holdingsOf(r.PerSeat, s).scores[place]
	if known.cardChanges != t.cardChanges {
		var h hand
		deck := &t.rules.Decks[t.rules.Zones[r.Zones[0].Index].Deck.Index]
		for _, z := range r.Zones {
			h.add(deck, t.zoneAt(z.Index, s).cards)
		}
		*known = cachedScore{t.cardChanges, h.score(r, deck)}
	}
	return known.score
}
