package compile

import (
	"slices"
	"strings"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/source"
)

const (
	second      registry.Millis = 1000
	day                         = 86_400 * second
	defaultTick                 = second / 10
)

// gameReader knows what the defaults of entries depend on.
type gameReader struct {
	*registry.Game
	// written holds, for each entry, the field that declares it.
	written []field
}

func readGame(root field) *registry.Game {
	offline := root.get("offline").object("#Offline")
	g := gameReader{Game: &registry.Game{
		ID:            root.get("id").text(standIn),
		Name:          root.get("name").text(standIn),
		Tick:          readTick(root.get("tick")),
		OfflineLimit:  offline.get("limit").duration(30*day, 0),
		OfflineCredit: orFormula(offline.get("credit").formula(), "away"),
		Layers:        readLayers(root.get("layers")),
	}}
	size := 0
	for _, kind := range registry.Kinds() {
		if section := root.Child(kind.Section()); section != nil {
			size += len(section.Children)
		}
	}
	g.Entries, g.written = make([]registry.Entry, 0, size), make([]field, 0, size)
	for _, kind := range registry.Kinds() {
		section := root.get(kind.Section())
		if section.given() && section.Kind != source.Struct {
			root.reader.lostSection = true
		}
		for _, f := range section.keyed() {
			g.Entries, g.written = append(g.Entries, g.readEntry(kind, f)), append(g.written, f)
		}
	}
	g.Renames = readRenames(root.get("renames"))
	g.Losses = each(root.get("losses").keyed(), func(f field) registry.IntendedLoss {
		return registry.IntendedLoss{What: f.Key, Why: f.text("")}
	})
	g.Migrations = each(root.get("migrations").items(), readMigration)
	g.Leaderboards = each(root.get("leaderboards").keyed(), readLeaderboard)
	g.Tables = each(root.get("tables").keyed(), readTable)
	g.Look = g.readLook(root)
	g.applyResetRules()
	return g.Game
}

func readMigration(f field) registry.Migration {
	adjustment := func(f field) registry.Adjustment {
		return registry.Adjustment{Scales: readAmounts(f.get("scales")), Sets: readAmounts(f.get("sets"))}
	}
	f = f.object("#Migration")
	m := registry.Migration{Name: f.get("name").text(standIn), Change: adjustment(f)}
	if inverse := f.get("inverse").object("#Adjustment"); inverse.given() {
		m.Inverse = new(adjustment(inverse))
	}
	return m
}

func readTick(f field) registry.Millis {
	if !f.given() {
		return defaultTick
	}
	if f.Kind == source.Number {
		f.reader.add(registry.Problem{Path: f.path, Message: `a bare number counts seconds; write the unit, as in "100ms" or "1s"`}, true)
	}
	// Every beat is a multiple of the stand-in.
	return f.duration(1, 1)
}

func readLayers(f field) []string {
	if !f.given() {
		return []string{"run"}
	}
	layers := []string{}
	for _, layer := range f.items() {
		layers = append(layers, layer.name())
	}
	return layers
}

// readRenames follows an id that was renamed more than once to its present name.
func readRenames(f field) []registry.Rename {
	var renames []registry.Rename
	next := map[string]string{}
	for _, rename := range f.keyed() {
		next[rename.Key] = rename.name()
		renames = append(renames, registry.Rename{From: rename.Key})
	}
	for i, rename := range renames {
		to := next[rename.From]
		for hops := 0; next[to] != "" && hops < maxRenameHops; hops++ {
			to = next[to]
		}
		renames[i].To.ID = to
	}
	return renames
}

// maxRenameHops ends the walk round renames that form a circle.
const maxRenameHops = 100

// definition is the name in the schema of an entry of that kind.
func definition(kind registry.Kind) string {
	return "#" + strings.ToUpper(kind.String()[:1]) + kind.String()[1:]
}

func (g *gameReader) defaultLayer(e *registry.Entry) string {
	layer := 0
	switch {
	case e.Kind == registry.Achievement || e.RealClock || e.Schedule != nil:
		return registry.Forever
	case e.Resets.ID != "":
		layer = slices.Index(g.Layers, e.Resets.ID) + 1
	}
	if layer >= len(g.Layers) {
		return registry.Forever
	}
	return g.Layers[layer]
}

// applyResetRules does what depends both on an action's `resets` and on what another entry leaves unsaid.
func (g *gameReader) applyResetRules() {
	resets, gainedBy := map[string]bool{}, map[string]string{}
	for i := range g.Entries {
		if e := &g.Entries[i]; e.Resets.ID != "" {
			resets[e.ID] = true
			for gain := range e.Gains() {
				gainedBy[gain.Of.ID] = e.ID
			}
		}
	}
	for i, f := range g.written {
		e := &g.Entries[i]
		if e.Kind == registry.Automation && !f.get("on").given() {
			e.StartsOff = resets[e.Act.ID]
		}
		if action := gainedBy[e.ID]; action != "" && registry.Quantities.Has(e.Kind) && !f.get("layer").given() {
			f.reader.add(registry.Problem{Path: f.path, Message: "the resetting action " + action + " gains this, so it must name its layer, " +
				`or the next reset could wipe it by oversight; add, for example, layer: "forever"`}, false)
		}
	}
}
