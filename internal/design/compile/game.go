package compile

import (
	"cmp"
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
	written    []field
	fightGroup string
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
	g.Calendar, g.QueueSize = readCalendar(root.get("calendar")), root.get("queue").object("#Queue").get("size").formula()
	g.readEntries(root)
	g.Renames = readRenames(root.get("renames"))
	g.shareRenames()
	g.Losses = each(root.get("losses").keyed(), func(f field) registry.IntendedLoss {
		return registry.IntendedLoss{What: f.Key, Why: f.text("")}
	})
	g.Migrations = each(root.get("migrations").items(), readMigration)
	g.shareMigrations()
	g.Leaderboards = each(root.get("leaderboards").keyed(), g.readLeaderboard)
	g.Tables = each(root.get("tables").keyed(), readTable)
	g.Look = g.readLook(root)
	g.applyResetRules()
	return g.Game
}

func (g *gameReader) readEntries(root field) {
	size := 0
	for _, section := range topSections() {
		if node := root.Child(section.Name()); node != nil {
			size += len(node.Children)
		}
	}
	g.Entries, g.written = make([]registry.Entry, 0, size), make([]field, 0, size)
	fight := root.get("fight").object("#Fight")
	g.fightGroup = cmp.Or(fight.get("group").name(), defaultFightGroup)
	for _, section := range topSections() {
		f := root.get(section.Name())
		if f.given() && f.Kind != source.Struct {
			root.reader.lostSection = true
		}
		for _, entry := range f.keyed() {
			g.readEntry(section, entry)
		}
	}
	g.readEquipment(root)
	g.readFight(fight)
	g.readGuilds(root.get("guilds"))
	g.orderEntries()
}

// orderEntries moves the entries that were declared within others to their own kind, behind the plain ones.
func (g *gameReader) orderEntries() {
	compare := func(a, b registry.Entry) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Form, b.Form)) }
	if slices.IsSortedFunc(g.Entries, compare) {
		return
	}
	order := make([]int, len(g.Entries))
	for i := range order {
		order[i] = i
	}
	entries, written := slices.Clone(g.Entries), slices.Clone(g.written)
	slices.SortStableFunc(order, func(a, b int) int { return compare(entries[a], entries[b]) })
	for to, from := range order {
		g.Entries[to], g.written[to] = entries[from], written[from]
	}
}

// topSections lists the sections that are fields of a game.
func topSections() []registry.EntrySection {
	return slices.DeleteFunc(registry.EntrySections(), registry.EntrySection.IsNested)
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

// definition is the name in the schema of an entry of that section.
func definition(section registry.EntrySection) string { return capitalized(section.String()) }

func capitalized(noun string) string { return "#" + strings.ToUpper(noun[:1]) + noun[1:] }

func (g *gameReader) defaultLayer(e *registry.Entry) string {
	layer := 0
	switch {
	case e.Kind == registry.Achievement || e.RealClock || e.Schedule != nil || e.Once != registry.NoPeriod:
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
			resets[e.WrittenID()] = true
			for gain := range e.Gains() {
				gainedBy[gain.Of.ID] = e.ID
			}
		}
	}
	for i, f := range g.written {
		e := &g.Entries[i]
		if e.Kind == registry.Automation && e.Form == registry.Plain && !f.get("on").given() {
			e.StartsOff = resets[e.Act.ID]
		}
		if action := gainedBy[e.ID]; action != "" && registry.Quantities.Has(e.Kind) && f.given() && !f.get("layer").given() {
			f.reader.add(registry.Problem{Path: f.path, Message: "the resetting action " + action + " gains this, so it must name its layer, " +
				`or the next reset could wipe it by oversight; add, for example, layer: "forever"`}, false)
		}
	}
}
