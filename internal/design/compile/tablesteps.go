package compile

import (
	"slices"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/tabledef"
)

// Hidden stands, in `sees`, for what a player is not shown.
const Hidden = "?"

// Sighting is one key of `sees`.
type Sighting struct {
	Path registry.Path
	// Of is the player at whose seat to look. It is empty for a part of the table's own.
	Of string
	// Part is an id, or one of the words pot, stack, staked and moved.
	Part   string
	Wanted string
}

// readAtTable reads a step of a test that only a table can take.
func (r *stepReader) readAtTable(step *Step, f field) {
	main := f.get(step.Verb)
	exists := readRefused(step, f.get("refused"))
	step.Amount = f.get("value").integer(table.NoAmount)
	switch step.Verb {
	case "join", "leave", "sitOut", "sitIn", "move", "phase":
		step.Target = main.name()
	case "sees":
		main.keyed()
	case "deck":
		step.Names = each(main.items(), field.cardName)
	default:
		step.Names = each(main.items(), field.name)
	}
	step.Table = r.tableOf(step.Verb, f)
	if step.Table == nil || f.reader.lostSection {
		return
	}
	switch t := step.Table; step.Verb {
	case "move":
		if exists {
			main.oneOf("move", step.Target, idsOf(t.Moves, func(m tabledef.Move) string { return m.ID }))
		}
	case "phase":
		main.oneOf("phase", step.Target, append(idsOf(t.Phases, func(p tabledef.Phase) string { return p.ID }), "waiting", "pausing", "playing", "closed"))
	case "moving":
		for i, name := range main.items() {
			name.oneOf("player", step.Names[i], r.players)
		}
	case "sees":
		step.Sees = each(main.keyed(), func(f field) Sighting { return r.sighting(step, f) })
	}
}

func idsOf[T any](parts []T, id func(T) string) []string {
	ids := make([]string, len(parts))
	for i, part := range parts {
		ids[i] = id(part)
	}
	return ids
}

// tableOf finds the table that a step is about. It is nil after a mistake.
func (r *stepReader) tableOf(verb string, step field) *registry.Table {
	switch tables := r.scope.Game().Tables; {
	case verb == "join":
		r.joined = step.get(verb)
		return r.table(r.joined)
	case verb == "leave", verb == "sitOut", verb == "sitIn":
		return r.table(step.get(verb))
	case step.get("at").given():
		return r.table(step.get("at"))
	case r.joined.given():
		return r.scope.Game().Table(r.joined.Text)
	case len(tables) == 1:
		return &tables[0]
	default:
		step.fail(`this step is about a table; join one first, or name it with "at"`)
		return nil
	}
}

func (r *stepReader) table(f field) *registry.Table {
	game, id := r.scope.Game(), f.name()
	if !f.reader.lostSection && !f.reader.lostIDs[id] {
		f.oneOf("table", id, idsOf(game.Tables, func(t registry.Table) string { return t.ID }))
	}
	return game.Table(id)
}

// sighting reads "board", "hole" or "bob.hole". A part that is unknown would pass for one that is hidden, so it is a mistake.
func (r *stepReader) sighting(step *Step, f field) Sighting {
	s := Sighting{Path: f.path, Part: f.Key}
	if dot := strings.LastIndex(f.Key, "."); dot >= 0 {
		s.Of, s.Part = f.Key[:dot], f.Key[dot+1:]
		f.oneOf("player", s.Of, r.players)
	}
	ofTable, ofSeat := showable(step.Table)
	switch {
	case slices.Contains(ofTable, s.Part) && s.Of != "":
		f.fail("%q belongs to the table, and not to a seat", s.Part)
	case slices.Contains(ofSeat, s.Part) && s.Of == "":
		s.Of = step.Player()
	default:
		f.oneOf("part of the table", s.Part, slices.Concat(ofTable, ofSeat))
	}
	if f.is("a number or a string", source.Number, source.String) {
		s.Wanted = strings.Join(strings.Fields(f.Text), " ")
		if f.Kind == source.Number {
			s.Wanted = f.number(decimal.Zero).String()
		}
		if s.Wanted != Hidden && isUnnamed(step.Table, s.Part) {
			f.fail("%q has no name, so no player is shown it; give it one, or read it with `expect` and `at`", s.Part)
		}
	}
	return s
}

func isUnnamed(t *registry.Table, id string) bool {
	return slices.ContainsFunc(t.Variables, func(v tabledef.Variable) bool { return v.ID == id && !v.Displayed }) ||
		slices.ContainsFunc(t.Values, func(v tabledef.Value) bool { return v.ID == id && !v.Displayed })
}

// showable lists the parts of a table that a view could hold.
func showable(t *registry.Table) (ofTable, ofSeat []string) {
	ids := map[bool][]string{false: {"pot"}, true: {"stack", "staked", "moved"}}
	for _, v := range t.Variables {
		ids[v.PerSeat] = append(ids[v.PerSeat], v.ID)
	}
	for _, v := range t.Values {
		ids[v.PerSeat] = append(ids[v.PerSeat], v.ID)
	}
	for _, z := range t.Zones {
		ids[z.PerSeat] = append(ids[z.PerSeat], z.ID)
	}
	for _, r := range t.Rankings {
		ids[r.PerSeat] = append(ids[r.PerSeat], r.ID)
	}
	return ids[false], ids[true]
}
