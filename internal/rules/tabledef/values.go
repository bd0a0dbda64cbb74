package tabledef

import (
	"slices"
	"strings"

	"example.com/tickless/internal/rules/formula"
)

var gatheringFields = []string{"formula", "count", "sum", "highest", "lowest", "next"}

// valueState is what trace has found out about a value.
type valueState struct {
	begun, inCircle bool
	// sources are the words, variables and zones that it comes from.
	sources []Part
}

func (l *linker) linkValues() {
	t, size, sizeOverCards := l.table, 0, 0
	l.values = make([]valueState, len(t.Values))
	for i := range t.Values {
		l.linkValue(i)
	}
	for i := range t.Values {
		l.trace(i, nil)
	}
	for i, v := range t.Values {
		if v.Over.ID == "" {
			l.checkSeatless(seatless, t.pathOf(partOf(ValuePart, i)).To("after"), v.After)
		} else if z := t.zoneOver(&v); z != nil && z.Deck.Index != unresolved {
			sizeOverCards += (operations(v.Formula) + operations(v.Among)) * min(t.Decks[z.Deck.Index].Size(), MaxCards)
		}
		size += operations(v.Formula) + operations(v.Among) + operations(v.After)
	}
	if size > MaxOperations {
		l.Report(t.Path().To("values"), "have %d operations in all and the limit is %d", size, MaxOperations)
	} else if sizeOverCards > MaxCardOperations {
		l.Report(t.Path().To("values"), "take %d operations to go over a whole deck, and the limit is %d", sizeOverCards, MaxCardOperations)
	}
}

// zoneOver returns the zone whose cards a value gathers, or nil.
func (t *Table) zoneOver(v *Value) *Zone {
	if v.Over.ID == "" || v.Over.Index == unresolved {
		return nil
	}
	return &t.Zones[v.Over.Index]
}

func (l *linker) linkValue(place int) {
	v, path := &l.table.Values[place], l.table.pathOf(partOf(ValuePart, place))
	v.PerSeat, v.Seen = false, SeenByAll
	at := path
	switch {
	case v.Gathers > GatherNext:
		l.Report(path, "is of an unknown kind")
	case v.Formula == nil:
		l.Require(path, gatheringFields[v.Gathers], false)
	case v.Gathers != GatherNothing || v.Displayed || v.Description != "" || v.Meta != "":
		at = path.To(gatheringFields[v.Gathers])
	}
	if v.Among != nil && (v.Gathers < GatherSum || v.Gathers == GatherNext) {
		l.Report(path.To("among"), "only a sum, a highest or a lowest has `among`")
	}
	if v.After != nil && v.Gathers != GatherNext {
		l.Report(path.To("after"), "only a `next` has `after`")
	}
	gathered := readContext{hasCard: v.Over.ID != ""}
	if gathered.hasCard && l.resolvePart(path.To("over"), &v.Over, ZonePart) && v.Gathers == GatherNothing {
		l.Report(path.To("over"), "only a value that gathers has `over`")
	}
	l.linkNames(gathered, at, v.Formula)
	l.linkNames(gathered, path.To("among"), v.Among)
	l.linkNames(seated, path.To("after"), v.After)
}

// trace works out whether a value belongs to a seat, and who may see it. Above lists the values whose tracing led here.
func (l *linker) trace(place int, above []int) {
	if l.values[place].begun {
		return
	}
	l.values[place].begun, above = true, append(above, place)
	v := &l.table.Values[place]
	perSeat, seen := false, SeenByAll
	for _, f := range []*Formula{v.Formula, v.Among, v.After} {
		walkParts(f, func(node *formula.Expr, p Part) {
			if p.Kind() == ValuePart {
				l.checkCircle(f, node, above)
				l.trace(p.Place(), above)
			}
			perSeat, seen = perSeat || l.table.perSeat(p), min(seen, l.table.seen(p))
		})
	}
	sources := l.sources(v.Formula, v.Among, v.After)
	if z := l.table.zoneOver(v); z != nil {
		perSeat, seen, sources = perSeat || z.PerSeat, min(seen, z.Seen), append(sources, partOf(ZonePart, v.Over.Index))
	} else if v.Gathers != GatherNothing {
		perSeat, seen = false, seen.Gathered()
	}
	v.PerSeat, v.Seen, l.values[place].sources = perSeat, seen, sources
}

// Gathered says who may see a value gathered from all seats, if s may see each seat's part.
func (s Sight) Gathered() Sight {
	if s == SeenByOwner {
		return SeenByNobody
	}
	return s
}

// checkCircle reports a value that reads one of those above it, unless a circle through any of them has been reported.
func (l *linker) checkCircle(f *Formula, node *formula.Expr, above []int) {
	first := slices.Index(above, Part(node.Reading.Index).Place())
	if first < 0 || slices.ContainsFunc(above[first:], func(place int) bool { return l.values[place].inCircle }) {
		return
	}
	var shown []string
	for _, place := range above[first:] {
		l.values[place].inCircle, shown = true, append(shown, l.table.Values[place].ID)
	}
	path := l.linked[slices.IndexFunc(l.linked, func(p placedFormula) bool { return p.Formula == f })].path
	l.reportReading(path, node, "values depend on each other in a circle: %[2]s → %[1]s", strings.Join(shown, " → "))
}

// sources lists the words, variables and zones that formulas come from, through values and rankings.
func (l *linker) sources(formulas ...*Formula) (sources []Part) {
	met := map[Part]bool{}
	var add func(Part)
	add = func(p Part) {
		if met[p] {
			return
		}
		met[p] = true
		switch p.Kind() {
		case ValuePart:
			for _, source := range l.values[p.Place()].sources {
				add(source)
			}
		case RankingPart:
			for _, zone := range l.table.Rankings[p.Place()].Zones {
				add(partOf(ZonePart, max(zone.Index, 0)))
			}
		default:
			sources = append(sources, p)
		}
	}
	for _, f := range formulas {
		walkParts(f, func(_ *formula.Expr, p Part) { add(p) })
	}
	return sources
}
