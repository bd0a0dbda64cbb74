package change_test

import (
	"fmt"
	"slices"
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
	const (
		two   = `layers: ["run", "era"], `
		fight = `resources: hp: {}, fight: {health: "hp", attackTime: 1, damage: 1}, `
		trout = fight + `items: trout: use: {}, fight: eat: trout: true, `
		rat   = `foes: rat: {health: 1, attackTime: 1, damage: 1}, `
		worn  = `slots: {hand: {}, head: {}, neck: {}}, items: {axe: slot: *"hand" | _, cap: slot: *"head" | _, hat: slot: *"head" | _}, `
		gems  = `resources: gem: layer: "forever", `
		job   = `queue: size: 2, actions: a: duration: 9, `
		event = `schedule: {from: "2030-01-05T00:00:00Z", until: "2030-01-07T00:00:00Z"}`
		board = `leaderboards: b: {score: 1, period: "week"}, `
		guild = `resources: gold: {}, guilds: resources: chest: from: "gold", `
		boss  = guild + `guilds: goals: boss: {period: *"week" | _, from: "gold", target: 9, gain: gold: 1}, `
	)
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

		{trout + rat, `resources: hp: {}`, "trout rat"},
		{trout, fight + `items: pike: use: {}, fight: eat: pike: true, renames: trout: "pike"`, ""},
		{trout, fight + `items: trout: {}`, ""},
		{`items: a: {layer: "forever", use: {}}`, `items: a: use: {}`, "a.layer"},
		{`actions: strike: {}`, fight, "strike.kind"},
		{`actions: rat: {}`, fight + rat, "rat.kind"},
		{`questions: q: answers: {a: {}, b: {}}`, `losses: q: "Told."`, "(q)"},
		{`questions: q: answers: {a: {}, b: {}}`, `questions: q: answers: a: {}`, "b"},
		{`questions: q: answers: a: {}`, `questions: r: answers: a: {}`, ""},
		{`questions: q: answers: {a: {}, b: {}}`, `questions: {q: answers: a: {}, r: answers: b: {}}`, "b.question"},
		{`questions: {q: answers: a: {}, r: answers: b: {}}`, `questions: q: answers: {a: {}, b: {}}`, "b.question"},
		{`questions: q: answers: {a: {}, b: {}}`, `questions: {q: {repeat: true, answers: a: {}}, r: {repeat: true, answers: b: {}}}`, ""},
		{`questions: q: answers: a: {}`, `questions: r: answers: a: {}, renames: q: "r"`, ""},
		{`buffs: b: {}`, `buffs: b: ` + event, "b.schedule"},
		{`buffs: b: ` + event, `buffs: b: layer: "forever"`, ""},
		{`actions: a: duration: 9`, `actions: a: {}`, ""},
		{gems + `actions: a: {duration: 9, cost: gem: 1}`, gems + `actions: a: cost: gem: 1`, "a.duration"},
		{job, `queue: size: 2, actions: a: {}`, "a.jobs"},
		{job, job + `actions: a: manual: false`, "a.jobs"},
		{job, job + `actions: a: {clock: "real", cooldown: 1}, losses: "a.jobs": "By hand."`, "(a.jobs)"},
		{job, `actions: a: {}`, "queue.size"},
		{`resources: a: {}`, `items: a: {}`, "a.kind"},
		{`items: a: {}`, `resources: a: {}`, ""},
		{`items: a: {charges: 3, use: {}}`, `items: a: use: {}`, "a.charges"},
		{`items: a: {charges: 3, use: {}}`, `items: a: {charges: 4, use: {}}, losses: "a.charges": "Fuller."`, "(a.charges)"},
		{`items: a: {charges: 3, use: {}}`, `items: a: {charges: 6, use: {}}`, ""},
		{`items: a: use: {}`, `items: a: {charges: 3, use: {}}`, ""},
		{`resources: a: cap: 9`, `resources: a: cap: 1`, ""},
		{``, `bag: size: 9`, "bag.size"},
		{`bag: size: 9, queue: size: 2`, `bag: size: 10, queue: size: 3`, ""},
		{`bag: size: 9, queue: size: 2`, `bag: size: 8, queue: size: 1, losses: "bag.size": "Tight."`, "(bag.size) queue.size"},
		{`bag: size: 9, queue: size: 2`, ``, "queue.size"},
		{`resources: a: cap: 9, bag: size: "cap(a)"`, `resources: a: cap: 8, bag: size: "cap(a)"`, "bag.size"},
		{worn, worn + `items: {cap: slot: "neck", hat: slot: "neck"}`, ""},
		{worn, worn + `items: {cap: slot: "hand", hat: slot: "hand"}`, "head.slot"},
		{worn, `items: {axe: {}, cap: {}, hat: {}}, losses: "head.slot": "Bare."`, "hand.slot (head.slot)"},
		{`loadouts: ["A", "B"]`, `loadouts: ["A"]`, "loadout.max"},
		{`loadouts: ["A", "B"]`, `loadouts: ["B", "A"]`, "loadout.options"},
		{`loadouts: ["A", "B"]`, ``, "loadout"},
		{`settings: s: options: ["A", "B"]`, `settings: s: options: ["A", "Bee", "C"]`, ""},
		{`settings: s: options: ["A", "B"]`, `settings: s: options: ["New", "A", "B"]`, "s.options"},
		{`settings: s: options: ["A", "B", "C"]`, `settings: s: options: ["A", "C"]`, "s.options s.max"},
		{gems + `actions: a: resets: "run"`, gems + `actions: a: {resets: "run", clears: ["gem"]}`, "a.clears"},
		{`resources: b: {}, actions: a: resets: "run"`, `resources: b: {}, actions: a: {clears: ["b"], layer: "forever"}`, ""},
		{gems, gems + `actions: a: clears: ["gem"]`, ""},
		{gems, gems + `actions: a: clears: ["gem"], automations: r: {act: "a", after: "calendar.week"}`, "a.clears"},
		{board, board + `calendar: zone: "Asia/Tokyo"`, "b.scores"},

		{guild, `resources: gold: {}`, "guilds"},
		{guild, `resources: gold: {}, guilds: {}`, "chest"},
		{guild, `resources: gold: {}, guilds: resources: box: from: "gold", renames: chest: "box"`, ""},
		{guild + `upgrades: u: {}`, guild + `guilds: upgrades: u: cost: {}`, "u.kind"},
		{guild + `guilds: upgrades: u: {cost: {}, max: "2 + 3"}`, guild + `guilds: upgrades: u: {cost: {}, max: "2 + 2"}`, "u.max"},
		{guild + `guilds: ` + board, guild, "b"},
		{guild, guild + `migrations: [{name: "m", scales: gold: 10}]`, "chest.units"},
		{guild, guild + `migrations: [{name: "m", scales: {gold: 10, chest: 10}}]`, ""},
		{boss, boss + `migrations: [{name: "m", scales: {gold: 10, chest: 10}}], losses: "boss.units": "A cheap week."`, "(boss.units)"},
		{boss, guild, "boss"},
		{boss, boss + `guilds: goals: boss: period: "day"`, "boss.scores"},
		{boss, boss + `calendar: zone: "Asia/Tokyo"`, "boss.scores"},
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

func TestWhatBelongsToAnItemFollowsARememberedRename(t *testing.T) {
	const eating = `resources: hp: {}, items: ID: {start: 1, charges: 3, use: {}}, fight: {health: "hp", attackTime: 1, damage: 1, eat: ID: true}`
	before, after := game(t, strings.ReplaceAll(eating, "ID", "trout")), game(t, strings.ReplaceAll(eating, "ID", "pike"))
	remembered := map[string]string{"trout": "pike"}
	if pairing := change.PairRenaming(before, after, remembered); slices.Contains(pairing.Heirs, change.None) || len(pairing.Losses()) > 0 {
		t.Errorf("got the heirs %v, and the losses %v", pairing.Heirs, pairing.Losses())
	}
	player := core.NewGame(before).NewPlayer(core.Seed{}, 0)
	player.Apply(core.Command{Op: core.Act, Target: "trout"})
	player, _ = player.MigrateRenaming(core.NewGame(after), remembered)
	if result := player.Apply(core.Command{Op: core.Act, Target: "pike", Max: true}); result.Count != decimal.FromInt(2) {
		t.Errorf("%v of the two charges were left", result.Count)
	}
}

func TestALowerCapTakesNothingThatIsHeld(t *testing.T) {
	before, after := game(t, `items: a: {start: 9, cap: 9}`), game(t, `items: a: cap: 1`)
	if held := core.NewGame(before).NewPlayer(core.Seed{}, 0).Switch(core.NewGame(after)).Own(0); held != decimal.FromInt(9) {
		t.Errorf("%v are left", held)
	}
}
