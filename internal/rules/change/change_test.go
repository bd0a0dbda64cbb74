package change_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/change"
	"example.com/tickless/internal/rules/formula"
)

func game(t *testing.T, text string) *registry.Game {
	t.Helper()
	result := compile.Text("id: *\"g\" | string, name: \"G\"\n" + text)
	if result.Game == nil {
		t.Fatal(result.Err())
	}
	return result.Game
}

func TestLosses(t *testing.T) {
	const two = `layers: ["run", "era"], `
	for _, c := range []struct{ before, after, want string }{
		{`resources: a: {}`, `resources: {b: {}, a: {}}`, ""},
		{`resources: a: {}`, `id: "other", resources: a: {}`, "game"},
		{`resources: a: {}, values: v: 1`, `resources: b: {}`, "a"},
		{`resources: a: {}`, `resources: b: {}, renames: a: "b"`, ""},
		{`resources: b: {}, renames: a: "b"`, `resources: a: {}`, ""},
		{`resources: {a: {}, b: {}}`, `resources: b: {}, renames: a: "b"`, "a"},
		{`resources: {b: {}, a: {}}`, `resources: b: {}, renames: a: "b"`, "a"},
		{`resources: a: {}`, `losses: a: "Gone."`, "(a)"},
		{`generators: a: {}`, `upgrades: b: {}, renames: a: "b"`, "b.kind"},
		{`values: a: 1`, `upgrades: a: {}`, ""},

		{`resources: a: layer: "forever"`, `resources: a: {}`, "a.layer"},
		{`resources: a: {}`, `resources: a: layer: "forever"`, ""},
		{two + `resources: a: layer: "era"`, two + `resources: a: {}`, "a.layer"},
		{`resources: a: {}`, `layers: ["day", "run"], resources: a: {}`, "a.layer"},
		{`resources: a: {}`, `layers: ["day", "run"], resources: a: layer: "run"`, ""},
		{`resources: a: {}, actions: r: resets: "run"`, `layers: ["life"], resources: a: {}, actions: r: resets: "life"`, ""},
		{two + `resources: a: layer: "era"`, `resources: a: {}`, "a.layer"},
		{two + `resources: a: layer: "era"`, `layers: ["era", "run"], resources: a: layer: "era"`, "a.layer"},
		{two + `resources: a: layer: "era", actions: r: resets: "run"`, two + `resources: a: layer: "era", actions: r: resets: "era"`, "a.layer"},

		{`upgrades: u: max: 5`, `upgrades: u: max: 6`, ""},
		{`upgrades: u: max: 5`, `upgrades: u: {}`, "u.max"},
		{`generators: g: {}`, `generators: g: max: 1e9`, "g.max"},
		{`generators: g: max: 1`, `generators: g: {}`, ""},
		{`settings: s: max: 5`, `settings: s: max: 4`, "s.max"},
		{`upgrades: {v: {}, u: max: "5 + v"}`, `upgrades: {v: {}, u: max: 6}`, ""},
		{`upgrades: {v: {}, u: max: "5 + 2 * v"}`, `upgrades: {v: {}, u: max: "5 + v"}`, "u.max"},
		{`values: v: 5, upgrades: u: max: "v"`, `values: v: 4, upgrades: u: max: "v"`, "u.max"},
		{`values: v: 5, upgrades: {u: max: "v", w: effects: [{on: "v", add: 1}]}`, `values: v: 5, upgrades: {u: max: "v", w: {}}`, "u.max"},
		{`upgrades: u: max: 5`, `upgrades: u: max: 4, losses: "u.max": "Nerf."`, "(u.max)"},
		{`upgrades: u: max: 4, losses: "u.max": "Nerf."`, `upgrades: u: max: 3, losses: "u.max": "Nerf."`, "u.max"},
		{`upgrades: u: max: 4, losses: "u.max": "Nerf."`, `upgrades: u: max: 3, losses: "u.max": "Again."`, "(u.max)"},
	} {
		var got []string
		for _, loss := range change.Pair(game(t, c.before), game(t, c.after)).Losses() {
			switch {
			case loss.Sort == change.OtherGame:
				got = append(got, "game")
			case loss.Intended:
				got = append(got, "("+loss.Key+")")
			default:
				got = append(got, loss.Key)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s → %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestHeirsAreWhereTheCoreCarriesBalances(t *testing.T) {
	before := game(t, `resources: {a: start: 1, b: start: 2, c: start: 3, d: start: 4, e: start: 5}, renames: z: "d"`)
	after := game(t, `resources: {b: {}, y: {}, z: {}, n: {}}, renames: {a: "b", c: "y"}`)
	player := core.NewGame(before).NewPlayer(core.Seed{}, 0).Switch(core.NewGame(after))
	origins := change.Pair(before, after).Origins
	if fmt.Sprint(origins) != "[0 2 3 -1]" {
		t.Errorf("got %v", origins)
	}
	for heir, origin := range origins {
		if got, _ := player.Eval(after.Reading(formula.Own, heir)); got != decimal.FromInt(int64(origin+1)) {
			t.Errorf("%s has %v, but is paired with entry %d", after.Entries[heir].ID, got, origin)
		}
	}
}
