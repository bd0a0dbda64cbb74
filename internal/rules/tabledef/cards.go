package tabledef

import (
	"slices"

	"example.com/tickless/internal/rules/linking"
)

// Size is how many cards a linked deck has.
func (d *Deck) Size() int { return len(d.Ranks) * len(d.Suits) * int(d.Copies) }

func (l *linker) linkCards() {
	t := l.table
	for i := range t.Decks {
		l.checkDeck(t.pathOf(partOf(DeckPart, i)), &t.Decks[i])
	}
	for i := range t.Zones {
		z, path := &t.Zones[i], t.pathOf(partOf(ZonePart, i))
		l.resolveField(path, "deck", &z.Deck, DeckPart)
		l.checkSight(path, z.Seen, z.PerSeat, "seatZones")
	}
	for i := range t.Rankings {
		l.linkRanking(t.pathOf(partOf(RankingPart, i)), &t.Rankings[i])
	}
}

func (l *linker) checkDeck(path Path, d *Deck) {
	before := len(l.Problems)
	l.checkCardNames(path, "ranks", d.Ranks, MaxRanks)
	if !slices.Equal(d.Suits, []string{""}) {
		l.checkCardNames(path, "suits", d.Suits, MaxSuits)
	}
	l.checkBetween(path.To("copies"), d.Copies, 1, MaxCards)
	if len(l.Problems) > before {
		return
	}
	if d.Size() > MaxCards {
		l.Report(path, "has %d cards and the limit is %d", d.Size(), MaxCards)
	}
	taken := map[string]bool{}
	for _, suit := range d.Suits {
		for _, rank := range d.Ranks {
			if taken[rank+suit] {
				l.Report(path, "two different cards would be called %q; rename a rank or a suit", rank+suit)
				return
			}
			taken[rank+suit] = true
		}
	}
}

func (l *linker) checkCardNames(path Path, field string, names []string, most int) {
	l.Require(path, field, len(names) > 0)
	if !l.checkLength(path.To(field), len(names), most) {
		return
	}
	for i, name := range names {
		switch at := path.To(field).At(i); {
		case name == "":
			l.Report(at, "needs a name")
		case len(name) > linking.MaxIDLength:
			l.Report(at, "has %d bytes and the limit is %d", len(name), linking.MaxIDLength)
		case slices.Contains(names[:i], name):
			l.Report(at, "%q is listed twice; for more of each card, set `copies`", name)
		}
	}
}

func (l *linker) linkRanking(path Path, r *Ranking) {
	l.Require(path, "zones", len(r.Zones) > 0)
	l.resolveList(path.To("zones"), r.Zones, ZonePart)
	r.PerSeat, r.Seen = false, SeenByAll
	var first *Zone
	for i, ref := range r.Zones {
		if ref.Index == unresolved {
			continue
		}
		z := &l.table.Zones[ref.Index]
		if first == nil {
			first = z
		}
		l.checkSameDeck(path.To("zones").At(i), z, first)
		r.PerSeat, r.Seen = r.PerSeat || z.PerSeat, min(r.Seen, z.Seen)
	}
	ranks := MaxRanks
	if first != nil && first.Deck.Index != unresolved && len(l.table.Decks[first.Deck.Index].Ranks) > 0 {
		ranks = len(l.table.Decks[first.Deck.Index].Ranks)
	}
	l.Require(path, "categories", len(r.Categories) > 0)
	if l.checkBetween(path.To("size"), r.Size, 1, MaxHandSize) && l.checkLength(path.To("categories"), len(r.Categories), MaxCategories) {
		for i := range r.Categories {
			l.checkCategory(path.To("categories").At(i), r, i, ranks)
		}
	}
}

func (l *linker) checkSameDeck(path Path, z, other *Zone) {
	if z.Deck.Index != other.Deck.Index && z.Deck.Index != unresolved && other.Deck.Index != unresolved {
		l.Report(path, "%q holds cards of %q, and %q holds cards of %q; these must be of one deck", z.ID, z.Deck.ID, other.ID, other.Deck.ID)
	}
}

func (l *linker) checkCategory(path Path, r *Ranking, place, ranks int) {
	c := &r.Categories[place]
	l.Require(path, "name", c.Name != "")
	cards := int64(0)
	for i, set := range c.Sets {
		if !l.checkBetween(path.To("sets").At(i), set, 1, r.Size) {
			return
		}
		cards += set
	}
	slices.Sort(c.Sets)
	slices.Reverse(c.Sets)
	switch asks, last := cards > 0 || c.Run || c.Suited, place == len(r.Categories)-1; {
	case cards > r.Size:
		l.Report(path.To("sets"), "take %d cards, and a hand has %d", cards, r.Size)
	case c.Run && cards > 0:
		l.Report(path.To("sets"), "a run has one card of each rank, so it cannot have sets")
	case c.Run && r.Size > int64(ranks):
		l.Report(path.To("run"), "a run takes %d ranks, and the deck has %d", r.Size, ranks)
	case asks && last:
		l.Report(path, `the last category must fit every hand; add one that asks for nothing, such as {name: "High card"}`)
	case !asks && !last:
		l.Report(path, "fits every hand, so those after it are never reached; categories go from the best to the worst")
	}
}
