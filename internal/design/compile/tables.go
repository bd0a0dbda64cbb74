package compile

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/tabledef"
)

func readTable(f field) registry.Table {
	label, f := readLabel(f, "#Table")
	t := registry.Table{
		Label:    label,
		Stake:    f.get("stake").ref(),
		Requires: f.get("requires").condition(),
		Seats:    readRange(f.get("seats"), 2),
		BuyIn:    readRange(f.get("buyIn"), 1),
		Stay:     f.get("stay").integer(1),
		Rounds:   f.get("rounds").integer(0),
		Misses:   f.get("misses").integer(2),
		Pause:    f.get("pause").duration(5*second, 0),
		Idle:     f.get("idle").duration(600*second, 0),
		Outage:   f.get("outage").duration(120*second, 0),
		SitOut:   f.get("sitOut").duration(0, 0),
		Values:   each(f.parts("values"), readTableValue),
		Decks:    each(f.parts("decks"), readDeck),
		Rankings: each(f.parts("rankings"), readRanking),
		Moves:    each(f.parts("moves"), readMove),
		Phases:   readPhases(f),
	}
	lost := func(name string) bool { return f.get(name).given() && f.get(name).Kind != source.Struct }
	for _, scope := range []partReader{{"variables", "zones", false, t.Decks, lost("decks")}, {"seatVariables", "seatZones", true, t.Decks, lost("decks")}} {
		t.Variables = append(t.Variables, each(f.parts(scope.variables), scope.variable)...)
		t.Zones = append(t.Zones, each(f.parts(scope.zones), scope.zone)...)
	}
	if slices.ContainsFunc([]string{"variables", "seatVariables", "values", "decks", "zones", "seatZones", "rankings", "moves", "phases"}, lost) {
		// Any unknown name in the table, or in a test, may be one of that section's.
		f.reader.lostSection = true
		f.distrust(wholly)
	}
	return t
}

// parts returns a section of a table in the order written, which CUE does not keep through a comprehension.
func (f field) parts(name string) []field {
	parts := f.get(name).keyed()
	slices.SortStableFunc(parts, func(a, b field) int { return compareSpans(a.Label, b.Label) })
	return parts
}

// readLabel checks a part of a table against its definition, and reads what they all have.
func readLabel(f field, definition string) (tabledef.Label, field) {
	id := f.Key
	f = f.object(definition)
	return tabledef.Label{ID: id, Name: f.get("name").text(id), Description: f.get("description").text(""), Meta: f.get("meta").json()}, f
}

func readRange(f field, least int64) tabledef.Range {
	if !f.is("a whole number or {min: …, max: …}", source.Number, source.String, source.Struct) {
		return tabledef.Range{Min: least, Max: least}
	}
	if f.Kind != source.Struct {
		both := f.integer(least)
		return tabledef.Range{Min: both, Max: both}
	}
	f = f.object("#Range")
	least = f.get("min").integer(least)
	return tabledef.Range{Min: least, Max: f.get("max").integer(least)}
}

// partReader reads the variables and zones of either the table or its seats.
type partReader struct {
	variables, zones string
	perSeat          bool
	decks            []tabledef.Deck
	decksLost        bool
}

func (r partReader) variable(f field) tabledef.Variable {
	label, f := readLabel(f, "#Variable")
	return tabledef.Variable{
		Label: label, PerSeat: r.perSeat, Displayed: f.get("name").given(),
		Start: f.get("start").number(decimal.Zero), Lasts: f.get("lasts").flag(false), Seen: readSight(f.get("seen"), tabledef.SeenByAll),
	}
}

func (r partReader) zone(f field) tabledef.Zone {
	label, f := readLabel(f, "#Zone")
	zone := tabledef.Zone{Label: label, PerSeat: r.perSeat, Deck: f.get("deck").ref(), Seen: tabledef.SeenByAll}
	if r.perSeat {
		zone.Seen = tabledef.SeenByOwner
	}
	zone.Seen = readSight(f.get("seen"), zone.Seen)
	switch {
	case f.get("deck").given():
	case len(r.decks) == 1:
		zone.Deck.ID = r.decks[0].ID
	case r.decksLost:
		f.distrust(wholly)
	default:
		f.fail(`a zone needs a "deck", unless its table has exactly one under "decks"`)
	}
	return zone
}

func readSight(f field, fallback tabledef.Sight) tabledef.Sight {
	if !f.given() {
		return fallback
	}
	return []tabledef.Sight{tabledef.SeenByAll, tabledef.SeenByOwner, tabledef.SeenByNobody}[f.choice("all", "owner", "nobody")]
}

var tableValues = variants{what: "a value", definition: "#TableValue", shared: []string{"name", "description", "meta"}, options: map[string][]string{
	"formula": nil, "count": {"over"}, "next": {"after", "over"},
	"sum": {"among", "over"}, "highest": {"among", "over"}, "lowest": {"among", "over"},
}}

var gatherings = map[string]tabledef.Gathering{
	"count": tabledef.GatherCount, "sum": tabledef.GatherSum, "highest": tabledef.GatherHighest, "lowest": tabledef.GatherLowest, "next": tabledef.GatherNext,
}

func readTableValue(f field) tabledef.Value {
	if f.Kind != source.Struct {
		return tabledef.Value{Label: tabledef.Label{ID: f.Key, Name: f.Key}, Formula: f.condition()}
	}
	label, f := readLabel(f, "#TableValue")
	variant := tableValues.read(f)
	value := tabledef.Value{
		Label: label, Displayed: f.get("name").given(),
		Gathers: gatherings[variant], Formula: orFormula(f.get(variant).condition(), standIn),
	}
	if value.Gathers != tabledef.GatherNothing {
		value.Over = f.get("over").ref()
	}
	switch variant {
	case "next":
		value.After = orFormula(f.get("after").formula(), "0")
	case "sum", "highest", "lowest":
		value.Among = f.get("among").condition()
	}
	return value
}

func readDeck(f field) tabledef.Deck {
	label, f := readLabel(f, "#Deck")
	deck := tabledef.Deck{
		Label: label, Copies: f.get("copies").integer(1),
		Ranks: each(f.get("ranks").items(), field.cardName), Suits: each(f.get("suits").items(), field.name),
	}
	if len(deck.Suits) == 0 {
		deck.Suits = []string{""}
	}
	return deck
}

// cardName lets a rank such as 7 go without quotes.
func (f field) cardName() string {
	if f.Kind == source.Number {
		return f.whole("a string or a whole number").String()
	}
	return f.name()
}

func readRanking(f field) tabledef.Ranking {
	label, f := readLabel(f, "#Ranking")
	return tabledef.Ranking{
		Label: label, Zones: f.get("zones").refs(), Size: f.get("size").integer(tabledef.MaxHandSize),
		Wraps: f.get("wraps").flag(false), Categories: each(f.get("categories").items(), readCategory),
	}
}

func readCategory(f field) tabledef.Category {
	f = f.object("#Category")
	sets := each(f.get("sets").items(), func(size field) int64 { return size.integer(2) })
	slices.SortFunc(sets, func(a, b int64) int { return cmp.Compare(b, a) })
	return tabledef.Category{Name: f.get("name").text(standIn), Sets: sets, Run: f.get("run").flag(false), Suited: f.get("suited").flag(false)}
}
