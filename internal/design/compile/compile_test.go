package compile_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"

	"example.com/tickless/content/minerloop"
	"example.com/tickless/content/schema"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
)

const header = "package game\nid: \"g\"\nname: \"G\"\n"

func built(t *testing.T, result *compile.Result) *registry.Game {
	t.Helper()
	if err := result.Err(); err != nil {
		t.Fatal(err)
	}
	return result.Game
}

func TestMinerLoopsEmbeddedRegistryIsFresh(t *testing.T) {
	fresh := built(t, compile.Folder("../../../content/minerloop"))
	if embedded, err := registry.Decode(minerloop.Registry); err != nil || embedded.Hash != fresh.Hash {
		t.Errorf("content/minerloop/registry.json is stale (%v); refresh it with: go generate ./content/minerloop", err)
	}
}

func TestDefaults(t *testing.T) {
	game := built(t, compile.Folder("testdata/clean/everything"))
	entry := func(id string) *registry.Entry {
		index, _ := game.Find(id)
		return &game.Entries[index]
	}
	plain := built(t, compile.Text(header))
	fair := entry("fair").Schedule
	for _, c := range []struct{ got, want any }{
		{fmt.Sprint(plain.Tick, plain.OfflineLimit, plain.Layers, plain.OfflineCredit.Text), "100 2592000000 [run]away"},
		{fmt.Sprint(game.Tick, game.OfflineLimit), "250 129600000"},
		{game.Renames[0].To.ID, "grain"},
		{entry("grain").Meta, `{"a":"é","b":[1E+400,null]}`},
		{entry("seed").Name, "seed"},
		{entry("grain").Layer.ID, "day"},
		{entry("sleep").Layer.ID, "year"},
		{entry("winter").Layer.ID, "forever"},
		{entry("rest").Layer.ID, "forever"},
		{entry("born").Layer.ID, "forever"},
		{entry("held").Refresh, int64(60_000)},
		{entry("ration").Start.Expr.Value, decimal.FromInt(-1)},
		{entry("plot").ForSale, true},
		{entry("pick").PerSecond, decimal.FromInt(20)},
		{entry("sow").PerSecond, decimal.Zero},
		{[...]int64{fair.From, fair.Until, fair.Every}, [...]int64{1893456000000, 1893456001500, 604800000}},
		{fmt.Sprint(entry("buyer").Every, entry("buyer").Count, entry("buyer").StartsOff), "1000 0 false"},
		{entry("sleeper").StartsOff, true},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
	if again, err := registry.Decode(game.Encode()); err != nil || again.Hash != game.Hash {
		t.Errorf("the server would not load it: %v", err)
	}
}

func TestLayoutDoesNotChangeTheRegistry(t *testing.T) {
	one := built(t, compile.Text(header+`resources: {a: meta: {x: 1, y: 2}, b: {}}
		actions: go: gain: {a: 1000, b: 0.5}`))
	other := built(t, compile.Text(header+"// Hello.\r\nactions: go: {\r\n gain: b: 0.50\r\n gain: a: 1e3\r\n}\r\n"+
		"resources: a: meta: {y: 2, x: 1}\r\nresources: b: name: \"b\"\r\ntests: t: []"))
	if !bytes.Equal(one.Encode(), other.Encode()) {
		t.Errorf("%s differs from\n%s", one.Encode(), other.Encode())
	}
}

func TestAMessageShowsTheSourceLine(t *testing.T) {
	result := compile.Text(header + "resources: flour: {}\ngenerators: oven: {\n\trequires: \"flower >= 5\"\n}")
	want := `game.cue:6:13: generators.oven.requires: unknown name "flower"; did you mean "flour"?
	requires: "flower >= 5"
	           ^^^^^^`
	if got := fmt.Sprint(result.Err()); got != want || result.Game != nil {
		t.Errorf("got\n%s", got)
	}
}

func TestMissingIDAndNameAreTwoMistakes(t *testing.T) {
	if got := compile.Text("package game\n").Messages; len(got) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestPosition(t *testing.T) {
	result := compile.Text(header + "resources: gold: {\n cap: 5\n}")
	for want, path := range map[string]registry.Path{"game.cue:5:2": {"resources", "gold", "cap"}, "game.cue:4:12": {"resources", "gold", "start"}} {
		if got := result.Position(path).String(); got != want {
			t.Errorf("%v is at %s, want %s", path, got, want)
		}
	}
}

// A field that the schema has and the compiler never reads would take any value in silence.
func TestEveryFieldOfTheSchemaIsReadAndExplained(t *testing.T) {
	places := map[string]string{
		"#Game": "%s", "#Offline": "offline: %s", "#Price": "actions: x: cost: x: %s", "#Effect": "buffs: x: effects: [{%s}]",
		"#Outcome": "actions: x: outcomes: [{%s}]", "#Schedule": "buffs: x: schedule: %s", "#Step": "tests: x: [{%s}]",
		"#Roll": "actions: x: rolls: [{%s}]", "#Calendar": "calendar: %s", "#Bag": "bag: %s", "#Slot": "slots: x: %s", "#Queue": "queue: %s",
		"#Fight": "fight: %s", "#Defeat": "fight: defeat: %s", "#AmountRange": "actions: x: gain: x: %s",
		"#Leaderboard": "leaderboards: x: %s", "#Table": "tables: x: %s", "#Range": "tables: x: seats: %s",
		"#Look": "look: %s", "#Theme": "look: themes: x: %s", "#Colors": "look: colors: %s", "#Sounds": "look: sounds: %s",
		"#Tab": "look: tabs: x: %s", "#Section": "look: tabs: x: sections: x: %s",
		"#Guilds": "guilds: %s", "#GuildResource": "guilds: resources: x: %s", "#GuildUpgrade": "guilds: upgrades: x: %s", "#Goal": "guilds: goals: x: %s",
	}
	for definition, place := range map[string]string{
		"#Variable": "variables: x: %s", "#TableValue": "values: x: {%s}", "#Deck": "decks: x: %s", "#Zone": "zones: x: %s",
		"#Ranking": "rankings: x: %s", "#Category": "rankings: x: categories: [{%s}]", "#Move": "moves: x: %s", "#Bounds": "moves: x: amount: %s",
		"#Phase": "phases: x: %s", "#Turn": "phases: x: turn: %s", "#Exit": "phases: x: next: [{%s}]", "#TableStep": "phases: x: do: [{%s}]",
	} {
		places[definition] = "tables: x: " + place
	}
	for _, section := range registry.EntrySections() {
		places[definitionOf(section)] = section.Name() + ": x: {%s}"
	}
	places["#Use"], places["#Answer"] = "items: x: use: {%s}", "questions: x: answers: y: {%s}"
	// What a field needs beside it to be read at all.
	beside := map[string]map[string]string{
		"#Step":       {"count": "act", "refused": "act", "on": "toggle", "value": "choose", "within": "expect", "had": "migrate", "at": "move", "as": "act", "target": "guild"},
		"#Value":      {"picture": "formula", "sound": "formula", "tags": "formula"},
		"#TableValue": {"among": "sum", "after": "next", "over": "sum"},
		"#TableStep":  {"to": "deal", "from": "deal", "at": "deal", "among": "award", "after": "award", "reveal": "award", "first": "award", "dead": "stake"},
	}
	definitions := cuecontext.New().CompileString(schema.Source)
	for definition, place := range places {
		fields, err := definitions.LookupPath(cue.ParsePath(definition)).Fields(cue.Optional(true))
		if err != nil {
			t.Fatal(err)
		}
		for fields.Next() {
			name := fields.Selector().Unquoted()
			written := name + ": null"
			if verb := beside[definition][name]; verb != "" {
				written = verb + `: "x", ` + written
			}
			got := fmt.Sprint(compile.Text(fmt.Sprintf(place, written)).Err())
			if name != "meta" && !strings.Contains(got, name+": expected") {
				t.Errorf("%s.%s is not read: %s", definition, name, got)
			}
			if len(fields.Value().Doc()) == 0 {
				t.Errorf("%s.%s has no comment", definition, name)
			}
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(`resources: a: cap: "b", values: b: {of: "a", steps: [[1, 2]]}, tests: t: [{expect: a: 1}, {buy: "a"}]`)
	f.Add(`generators: {for k in [1, 2] {"g\(k)": {produces: g1: "mod(time, 2)", effects: [{on: "g1", mul: 2}]}}}`)
	f.Add(`actions: a: {duration: 1, repeat: true, outcomes: [{}]}, automations: b: act: "a", offline: credit: "away/2"`)
	f.Add(`resources: c: {}, tables: t: {stake: "c", seats: 2, buyIn: max: 9, decks: d: ranks: ["1"], seatZones: z: {}, values: v: {next: "z"},
		moves: m: {amount: max: "stack", do: [{deal: 1, to: "z"}, {gain: c: 1}]}, phases: p: {turn: {moves: "m", default: "m", deadline: 1}, next: "end"}}
		tests: t: [{as: "a", join: "t"}, {sees: "a.z": ""}, {at: "t", expect: v: 0}]`)
	for _, pattern := range []string{"testdata/mistakes/*/game.cue", "../../../engine/core/testdata/adventure/game.cue"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			text, _ := os.ReadFile(file)
			if _, sections, found := strings.Cut(string(text), "\n\nresources:"); found {
				f.Add("resources:" + sections)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := compile.Text(header + text)
		if (result.Game == nil) == (result.Err() == nil) {
			t.Errorf("game %v, error %v", result.Game, result.Err())
		}
		result.Advice()
	})
}

// The schema tells designers of the fields, and the registry's table tells the code. They must list the same ones.
func TestTheSchemaListsTheFieldsOfTheRegistry(t *testing.T) {
	definitions := cuecontext.New().CompileString(schema.Source)
	for _, section := range registry.EntrySections() {
		definition := definitionOf(section)
		// The compiler has rules of its own for these.
		unlisted := []string{"name", "meta", "of", "picture", "sound", "tags", "use", "answers"}
		if section.Form == registry.Question {
			unlisted = append(unlisted, "when", "formula", "layer")
		}
		var listed, described []string
		for fields, _ := definitions.LookupPath(cue.ParsePath(definition)).Fields(cue.Optional(true)); fields.Next(); {
			listed = append(listed, fields.Selector().Unquoted())
		}
		for _, field := range section.Fields() {
			described = append(described, field.Name)
		}
		isUnlisted := func(name string) bool { return slices.Contains(unlisted, name) }
		listed, described = slices.DeleteFunc(listed, isUnlisted), slices.DeleteFunc(described, isUnlisted)
		slices.Sort(listed)
		slices.Sort(described)
		if !slices.Equal(listed, described) {
			t.Errorf("%s has %v, and the registry %v", definition, listed, described)
		}
	}
}

func definitionOf(section registry.EntrySection) string {
	return "#" + strings.ToUpper(section.String()[:1]) + section.String()[1:]
}

func TestAUseMayNotWipeItsOwnCharges(t *testing.T) {
	for item, refused := range map[string]bool{
		`{charges: 3, use: resets: "run"}`:                   true,
		`{charges: 3, use: clears: ["wand"]}`:                true,
		`{charges: 3, layer: "forever", use: resets: "run"}`: false,
		`{charges: 3, use: {once: "day", resets: "run"}}`:    false,
		`use: resets: "run"`:                                 false,
	} {
		err := compile.Text(header + "items: wand: " + item).Err()
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "never run out") {
			t.Errorf("%s gives %v", item, err)
		}
	}
}
