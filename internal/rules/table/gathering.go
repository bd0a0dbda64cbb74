package table

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/tabledef"
)

// gather works a value out, from its formula alone or from each seat or card.
func (r *reader) gather(v *tabledef.Value) decimal.Decimal {
	if v.Gathers == tabledef.GatherNothing {
		return r.read(v.Formula)
	}
	after, g := r.read(v.After), gathering{Value: v}
	if v.Over.IsZero() {
		r.gatherSeats(&g, after)
	} else {
		r.gatherCards(&g, after)
	}
	return g.number
}

func (r *reader) gatherSeats(g *gathering, after decimal.Decimal) {
	r.firstAfter(r.wrapSeat(after), func(s *seat) bool {
		r.seat = s
		return g.take(r, s.number)
	})
	r.seen = r.seen.Gathered()
}

func (r *reader) gatherCards(g *gathering, after decimal.Decimal) {
	zone := g.Over.Index
	cards, deck := r.zoneAt(zone, r.seat).cards, &r.rules.Decks[r.rules.Zones[zone].Deck.Index]
	r.seen = min(r.seen, r.seesZone(zone, r.seat))
	for i := range cards {
		i = (wrap(after, len(cards)) + i) % len(cards)
		rank, suit := cards[i].face(deck)
		r.card = cardAt{int64(rank) + 1, int64(suit) + 1, int64(i) + 1}
		if g.take(r, i+1) {
			return
		}
	}
}

// gathering is a value that is being gathered.
type gathering struct {
	*tabledef.Value
	number decimal.Decimal
	begun  bool
}

// take adds in the seat or card that the reader is at, and reports whether the value is now final.
func (g *gathering) take(r *reader, number int) bool {
	if !r.holds(g.Among) {
		return false
	}
	switch read := r.read(g.Formula); {
	case g.Gathers == tabledef.GatherNext:
		if !read.IsZero() {
			g.number = decimal.FromInt(int64(number))
			return true
		}
	case g.Gathers == tabledef.GatherCount:
		if !read.IsZero() {
			g.number = g.number.Add(decimal.One)
		}
	case !g.begun:
		g.number, g.begun = read, true
	case g.Gathers == tabledef.GatherSum:
		g.number = g.number.Add(read)
	case g.Gathers == tabledef.GatherHighest:
		g.number = decimal.Max(g.number, read)
	default:
		g.number = decimal.Min(g.number, read)
	}
	return false
}
