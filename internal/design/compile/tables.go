package compile

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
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
func readLabel(f field, definition string) (registry.Label, field) {
	id := f.Key
	f = f.object(definition)
	return registry.Label{ID: id, Name: f.get("name").text(id), Description: f.get("description").text(""), Meta: f.get("meta").json()}, f
}

func readRange(f field, least int64) registry.Range {
	if !f.is("a whole number or {min: …, max: …}", source.Number, source.String, source.Struct) {
		return registry.Range{Min: least, Max: least}
	}
	if f.Kind != source.Struct {
		both := f.integer(least)
		return registry.Range{Min: both, Max: both}
	}
	f = f.object("#Range")
	least = f.get("min").integer(least)
	return registry.Range{Min: least, Max: f.get("max").integer(least)}
}

// partReader reads the variables and zones of either the table or its seats.
type partReader struct {
	variables, zones string
	perSeat          bool
	decks            []registry.Deck
	decksLost        bool
}

func (r partReader) variable(f field) registry.Variable {
	label, f := readLabel(f, "#Variable")
	return registry.Variable{
		Label: label, PerSeat: r.perSeat, Displayed: f.get("name").given(),
		Start: f.get("start").number(decimal.Zero), Lasts: f.get("lasts").flag(false), Seen: readSight(f.get("seen"), registry.SeenByAll),
	}
}

func (r partReader) zone(f field) registry.Zone {
	label, f := readLabel(f, "#Zone")
	zone := registry.Zone{Label: label, PerSeat: r.perSeat, Deck: f.get("deck").ref(), Seen: registry.SeenByAll}
	if r.perSeat {
		zone.Seen = registry.SeenByOwner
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

func readSight(f field, fallback registry.Sight) registry.Sight {
	if !f.given() {
		return fallback
	}
	return []registry.Sight{registry.SeenByAll, registry.SeenByOwner, registry.SeenByNobody}[f.choice("all", "owner", "nobody")]
}

var tableValues = variants{what: "a value", definition: "#TableValue", shared: []string{"name", "description", "meta"}, options: map[string][]string{
	"formula": nil, "count": {"over"}, "next": {"after", "over"},
	"sum": {"among", "over"}, "highest": {"among", "over"}, "lowest": {"among", "over"},
}}

var gatherings = map[string]registry.Gathering{
	"count": registry.GatherCount, "sum": registry.GatherSum, "highest": registry.GatherHighest, "lowest": registry.GatherLowest, "next": registry.GatherNext,
}

func readTableValue(f field) registry.TableValue {
	if f.Kind != source.Struct {
		return registry.TableValue{Label: registry.Label{ID: f.Key, Name: f.Key}, Formula: f.condition()}
	}
	label, f := readLabel(f, "#TableValue")
	variant := tableValues.read(f)
	value := registry.TableValue{
		Label: label, Displayed: f.get("name").given(),
		Gathers: gatherings[variant], Formula: orFormula(f.get(variant).condition(), standIn),
	}
	if value.Gathers != registry.GatherNothing {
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

func readDeck(f field) registry.Deck {
	label, f := readLabel(f, "#Deck")
	deck := registry.Deck{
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

func readRanking(f field) registry.Ranking {
	label, f := readLabel(f, "#Ranking")
	return registry.Ranking{
		Label: label, Zones: f.get("zones").refs(), Size: f.get("size").integer(registry.MaxHandSize),
		Wraps: f.get("wraps").flag(false), Categories: each(f.get("categories").items(), readCategory),
	}
}

func readCategory(f field) registry.Category {
	f = f.object("#Category")
	sets := each(f.get("sets").items(), func(size field) int64 { return size.integer(2) })
	slices.SortFunc(sets, func(a, b int64) int { return cmp.Compare(b, a) })
	return registry.Category{Name: f.get("name").text(standIn), Sets: sets, Run: f.get("run").flag(false), Suited: f.get("suited").flag(false)}
}
