package lint_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/lint"
	"example.com/tickless/internal/rules/formula"
)

const base = `id: "g", name: "G", resources: gold: {}, actions: dig: gain: gold: 1` + "\n"

func compiled(t testing.TB, text string) *registry.Game {
	t.Helper()
	result := compile.Text(base + text)
	if result.Game == nil {
		t.Fatal(result.Err(), text)
	}
	return result.Game
}

func TestWarnings(t *testing.T) {
	const (
		capped   = `resources: gold: cap: 100, `
		vault    = `upgrades: vault: {cost: {}, max: 2, effects: [{on: "gold.cap", mul: 2}]}, `
		table    = `tables: t: {stake: *"gold" | string, seats: 2, buyIn: 1, phases: p: next: "end"}, `
		choosing = `tables: t: {seatVariables: v: seen: "owner", moves: m: do: [{set: v: 1}], phases: p: turn: {moves: "m", default: "m", deadline: 1}}, `
		fight    = `resources: hp: start: 9, fight: {health: "hp", attackTime: 1, damage: 1}, foes: rat: {health: 1, attackTime: 1, damage: 1}, `
		ore      = `items: ore: {}, actions: get: {cost: gold: 3, gain: ore: 1}, `
		trade    = `resources: wood: {}, actions: get: {cost: gold: 3, gain: wood: 1}, `
	)
	for text, want := range map[string][]string{
		`resources: gem: {}, upgrades: u: cost: gem: 1`:                                                                 {"gem can never be produced", "u can never be bought: it costs at least 1 gem, and gem is always 0"},
		`resources: gem: {}, generators: g: {cost: gem: 1, produces: gem: 1}`:                                           {"gem can never", "g can never"},
		`resources: gem: start: 1, generators: g: {cost: gem: 1, produces: gem: 1}`:                                     nil,
		`resources: gem: start: 1, upgrades: u: cost: gem: 2`:                                                           {"gem is at most 1"},
		`resources: gem: {}, generators: g: {start: 1, produces: gem: 0}`:                                               {"gem can never"},
		`resources: gem: {granted: true, cap: 1}, upgrades: u: cost: gem: 5`:                                            nil,
		`upgrades: {pass: granted: true, u: {cost: {}, requires: "pass > 1"}}`:                                          nil,
		`actions: dig: outcomes: [{weight: 0.3, gain: gold: 1}]`:                                                        {"add {weight: 0.7}"},
		`actions: dig: outcomes: [{weight: 0.3, gain: gold: 1}, {weight: 0.1}]`:                                         nil,
		`actions: dig: requires: "0 <= gold < 5"`:                                                                       {"for a range"},
		`actions: dig: requires: "(gold > 1) >= (gold > 5)"`:                                                            nil,
		table + `tables: t: phases: p: do: [{gain: gem: 1, each: true}], resources: gem: {}, upgrades: u: cost: gem: 5`: nil,
		table + `values: v: "gold", tables: t: requires: "v > 1"`:                                                       nil,
		table + `tables: t: requires: "gold < 0"`:                                                                       {"nobody can ever sit at t: gold < 0 never holds"},
		table + `resources: gem: start: 1, tables: t: stake: "gem", upgrades: u: cost: gem: 2`:                          nil,
		table + `resources: gem: {}, tables: t: stake: "gem"`:                                                           {"gem can never be produced", "nobody can ever sit at t: gem is always 0"},
		table + `tables: t: values: v: "1 < pot < 5"`:                                                                   {"for a range"},
		table + `tables: t: {phases: q: next: "end", moves: m: {}}`:                                                     {"q is never played", "m is never offered"},
		table + `tables: t: phases: p: do: [{stake: 1, each: true}]`:                                                    {"no step has `award`"},
		table + `tables: t: phases: p: do: [{stake: 1, each: true}, {award: 1}]`:                                        nil,
		table + choosing: {"give it secret: true"},
		table + choosing + `tables: t: moves: m: secret: true`:                                                                            nil,
		table + choosing + `tables: t: moves: m: {secret: true, amount: max: "stack"}`:                                                    nil,
		`guilds: {resources: chest: from: "gold", upgrades: hall: cost: chest: 5}`:                                                        nil,
		`guilds: {resources: chest: {}, upgrades: hall: cost: chest: 5}`:                                                                  {"chest can never", "hall can never be bought"},
		`guilds: goals: boss: {period: "week", from: "gold", target: 5, least: 6, gain: gold: 1}`:                                         {"nobody can earn"},
		`upgrades: hat: layer: "forever", leaderboards: b: {score: "gold", period: "week", prizes: [{rank: 1, gain: hat: 1}]}`:            {"wins twice"},
		`upgrades: hat: {layer: "forever", max: 99}, leaderboards: b: {score: "gold", period: "week", prizes: [{rank: 1, gain: hat: 1}]}`: nil,
		`upgrades: u: {}`: {"it has no cost"},
		`upgrades: {a: {cost: {}, requires: "b"}, b: {cost: {}, requires: "gold > 1 && a"}}`:  {"b never holds", "a never holds, since a is always 0"},
		`upgrades: {a: {cost: {}, requires: "!b"}, b: {cost: {}, requires: "!a"}}`:            nil,
		`upgrades: u: {cost: {}, max: 0}`:                                                     {"max never reaches 1"},
		`upgrades: u: {cost: {}, manual: false}`:                                              {"not allowed"},
		`upgrades: u: {cost: {}, manual: false}, automations: a: buy: "u"`:                    nil,
		`automations: a: {act: "dig", when: "dig"}`:                                           {"a never fires", "times(dig)"},
		`actions: claim: requires: "!claim"`:                                                  {"write times(claim)"},
		`actions: nap: {duration: 1, requires: "!nap && !times(dig)"}`:                        nil,
		`actions: dig: requires: "month() != 12"`:                                             {"mod(month(), 12) + 1"},
		`actions: dig: requires: "mod(month(), 12) != 11 && day() > 20000"`:                   nil,
		`generators: g: {cost: {}, max: 10}, achievements: a: when: "g >= 11"`:                {"a can never be won: g >= 11 never holds, since g is at most 10"},
		`generators: g: {cost: {}, max: 10, produces: g: 1}, achievements: a: when: "g > 11"`: nil,
		`values: v: {of: "gold", steps: [[0, 1], [9, 5]]}, achievements: a: when: "v > 5"`:    {"v is at most 5"},
		`values: {v: "w", w: "gold"}, achievements: a: when: "v > 5"`:                         nil,
		`resources: coal: {}, generators: g: {cost: {}, consumes: coal: 1}`:                   {"coal can never", "g can never run"},
		`buffs: b: {}`:                           {"b is never active"},
		`values: v: 1, settings: s: max: 1`:      {"v is unused", "s is unused"},
		`values: v: {formula: 1, visible: true}`: nil,

		capped + `upgrades: u: cost: gold: 101`:                                                          {"gold is at most 100"},
		capped + vault + `upgrades: u: cost: gold: 400`:                                                  nil,
		capped + vault + `upgrades: u: cost: gold: 401`:                                                  {"gold is at most 400"},
		capped + `upgrades: {u: cost: gold: 200, sale: {cost: {}, effects: [{on: "u.cost", mul: 0.5}]}}`: nil,
		capped + `achievements: a: when: "earned(gold) > 100"`:                                           nil,

		`generators: g: {cost: gold: 5, refund: 1}`:                                                                                   nil,
		`generators: g: {cost: gold: 5, refund: 1.1}`:                                                                                 {"buying and selling g mints gold"},
		`generators: g: {cost: gold: 5, refund: "0.5 + 0.2 * u"}, upgrades: u: {cost: {}, max: 3}`:                                    {"1.1 times the price"},
		`generators: g: {cost: gold: 5, refund: 0.6}, buffs: sale: effects: [{on: "g.cost", mul: 0.5}], actions: a: starts: ["sale"]`: {"1.2 times the lower"},
		`generators: g: {cost: gold: 5, refund: 0.5}, buffs: sale: effects: [{on: "g.cost", mul: 0.5}], actions: a: starts: ["sale"]`: nil,
		`actions: a: {cost: gold: 10, gain: gold: 11}`:                                                                                {"a turns 1 into 1.1"},
		trade + `actions: put: {cost: wood: 1, gain: gold: 3}`:                                                                        nil,
		trade + `actions: put: {cost: wood: 2, gain: gold: 9}`:                                                                        {"get then put turns 1 into 1.5"},
		trade + `actions: put: {cost: wood: 2, gain: gold: 9, duration: 1}`:                                                           nil,
		`generators: g: cost: gold: 5, actions: a: {cost: g: 1, gain: gold: 6}`:                                                       {"g then a turns 1 into 1.2"},

		`items: ore: {charges: 2, use: gain: gold: 1}`:                                                          {"ore can never be had"},
		`items: ore: {}, actions: dig: gain: ore: 0.2`:                                                          {"ore can never be had", "chance: 0.2"},
		`items: ore: {}, actions: dig: rolls: [{chance: 25, gain: ore: {min: 0, max: 1}}]`:                      {"write 0.25"},
		`actions: dig: takes: gold: {min: 5, max: 2}`:                                                           {"max is below min"},
		`resources: gem: {}, actions: dig: rolls: [{sets: gem: 1}], upgrades: u: cost: gem: 1`:                  nil,
		ore + `resources: gem: {}, items: ore: sells: gem: 1, upgrades: u: cost: gem: 5`:                        nil,
		ore + `items: ore: use: requires: "gold < 0"`:                                                           {"ore can never be used: gold < 0"},
		ore + `items: ore: sells: gold: 3`:                                                                      nil,
		ore + `items: ore: sells: gold: 4`:                                                                      {"selling ore turns 1 into 1.333"},
		ore + `items: ore: sells: gold: 4, actions: get: once: "day"`:                                           nil,
		ore + `items: ore: use: gain: gold: {min: 6, max: 9}`:                                                   {"using ore turns 1 into 2"},
		ore + `slots: {a: {}, b: {}}, loadouts: ["A"], items: ore: slot: "a"`:                                   {"b is unused"},
		ore + `slots: a: {}, items: ore: {slot: "a", requires: "gold < 0"}, achievements: a: when: "worn(ore)"`: {"ore can never be worn", "worn(ore) is always 0"},
		capped + `upgrades: {u: cost: gold: 1e4, v: {cost: {}, effects: [{on: "gold.cap", pow: 2}]}}`:           nil,
		capped + `upgrades: {u: cost: gold: 10001, v: {cost: {}, effects: [{on: "gold.cap", pow: 2}]}}`:         {"gold is at most 10000"},
		capped + `achievements: a: when: "cap(gold) > 100"`:                                                     {"cap(gold) is at most 100"},

		`automations: a: {act: "dig", after: "calendar.day"}`:                                                      nil,
		`actions: b: manual: false, automations: a: {act: "dig", after: "b"}`:                                      {"b can never be used", "a never fires: it reacts to b, which"},
		`buffs: b: {}, actions: c: starts: ["b"], automations: a: {act: "dig", after: "b.end"}`:                    {"reacts to b.end"},
		`buffs: b: {}, actions: {c: starts: ["b"], d: stops: ["b"]}, automations: a: {act: "dig", after: "b.end"}`: nil,
		`questions: q: {when: "gold > 1", answers: yes: {}}, achievements: a: when: "!q && times(yes)"`:            nil,
		`questions: q: {when: "gold < 0", answers: {yes: {}, no: {}}}`:                                             {"q is never asked: gold < 0"},
		`questions: q: answers: {yes: {}, no: requires: "gold < 0"}`:                                               {"no can never be chosen"},

		fight + `resources: xp: {}, fight: perDamage: xp: 1, achievements: a: when: "xp > 9 && foesBeaten > 9 && rat && times(defeat)"`: nil,
		fight + `resources: xp: {}, fight: perDamage: xp: 1, foes: rat: manual: false`:                                                  {"xp can never be produced", "rat can never be fought"},
		fight + `items: pelt: {}, foes: rat: {requires: false, gain: pelt: 1}, dungeons: den: foes: ["rat"]`:                            nil,
		fight + `foes: rat: {hitChance: 80, stats: armor: 1}`:                                                                           {"no formula reads foe(armor)", "write 0.8"},
		fight + ore + `items: ore: use: {}, fight: eat: ore: "hp < 0"`:                                                                  {"ore is never eaten: hp < 0"},
	} {
		got := lint.Warnings(compiled(t, text), nil)
		for i := range max(len(got), len(want)) {
			if len(got) != len(want) || !strings.Contains(got[i].Message, want[i]) {
				t.Errorf("%s:\ngot %q, want %q", text, got, want)
				break
			}
		}
	}
}

// hoard plays at random, and returns the entries that the player ever had.
func hoard(game *registry.Game, r *rand.Rand) map[string]bool {
	player, had := core.NewGame(game).NewPlayer(core.Seed{}, 0), map[string]bool{}
	for range 300 {
		target := game.Entries[r.IntN(len(game.Entries))]
		for _, op := range []core.Op{core.Buy, core.Act} {
			if player.Apply(core.Command{Op: op, Target: target.ID}).Refusal == core.Accepted {
				had[target.ID] = true
			}
		}
		player.Advance(player.Now()+1000, 1000)
		for i, e := range game.Entries {
			own, _ := player.Eval(game.Reading(formula.Own, i))
			had[e.ID] = had[e.ID] || !own.IsZero() && e.Kind != registry.Generator && e.Kind != registry.Automation
		}
	}
	return had
}

func randomGame(r *rand.Rand) string {
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	id := func() string { return pick("gold", "a", "b", "g", "h", "u", "w", "v", "won") }
	condition := func() string {
		return fmt.Sprintf(pick(`"%s > 2 || %s"`, `"%s - %s >= 3"`, `"!%s && %s < 2"`, `"%s * %s == 4"`, `"2^%s / (1 + %s) > 3"`, `"if(%s, 0, sqrt(%s))"`), id(), id())
	}
	price := func() string { return fmt.Sprintf("cost: %s: %d", pick("gold", "gold", "a", "b"), r.IntN(9)) }
	game := fmt.Sprintf("offline: limit: 1, resources: {a: cap: %d, b: start: %d}, values: v: \"%s - 1\", achievements: won: when: %s\n", r.IntN(9), r.IntN(3), pick("u", "a", "g"), condition())
	for _, generator := range []string{"g", "h"} {
		game += fmt.Sprintf("generators: %s: {%s, max: %d, produces: %s: 1}\n", generator, price(), r.IntN(4), pick("a", "b", "h"))
	}
	for _, upgrade := range []string{"u", "w"} {
		game += fmt.Sprintf("upgrades: %s: {%s, max: 3, requires: %s, effects: [{on: %q, %s}]}\n",
			upgrade, price(), condition(), pick("a.cap", "v", "g.cost", "u.cost"), pick("add: 2", "add: -2", "mul: 0.5", "mul: 2"))
	}
	return game
}

func TestWhatAPlayerReachesIsNeverCalledOutOfReach(t *testing.T) {
	var games []*registry.Game
	for seed := range uint64(200) {
		games = append(games, compiled(t, randomGame(rand.New(rand.NewPCG(seed, 0)))))
	}
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		folders, _ := filepath.Glob(filepath.Join(shared, "[ag]*", "*"))
		for _, folder := range folders {
			games = append(games, compile.Folder(folder).Game)
		}
	}
	warned := 0
	for i, game := range games {
		had := hoard(game, rand.New(rand.NewPCG(1, 2)))
		for _, warning := range lint.Warnings(game, nil) {
			if text := warning.Message; strings.Contains(text, "never be") || strings.Contains(text, "never active") {
				warned++
				if had[warning.Path[1]] {
					t.Errorf("game %d: a player got past this: %v", i, warning)
				}
			}
		}
	}
	if warned < len(games)/2 {
		t.Errorf("only %d warnings were put to the test", warned)
	}
}

func TestTheShippedGamesGetNoWarning(t *testing.T) {
	files, _ := filepath.Glob("../../../content/*/*.cue")
	files = append(files, "../../../engine/core/testdata/workloads/fights/game.cue")
	seen := map[string]bool{"../../../content/schema": true}
	for _, file := range files {
		if folder := filepath.Dir(file); !seen[filepath.ToSlash(folder)] {
			seen[filepath.ToSlash(folder)] = true
			result := compile.Folder(folder)
			for _, message := range append(result.Messages, result.Advice()...) {
				t.Error(message)
			}
		}
	}
}

// BenchmarkChain has each upgrade unlock the one declared before it, which is the worst order.
func BenchmarkChain(b *testing.B) {
	for _, size := range []int{1000, 10_000} {
		game := compiled(b, fmt.Sprintf("upgrades: u%d: cost: {}\n", size)+chain(size))
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if warnings := lint.Warnings(game, nil); len(warnings) > 0 {
					b.Fatal(warnings[0])
				}
			}
		})
	}
}

func chain(size int) string {
	var text strings.Builder
	for i := range size {
		fmt.Fprintf(&text, "upgrades: u%d: {cost: gold: 1, requires: \"u%d\", effects: [{on: \"dig\", mul: 2}]}\n", i, i+1)
	}
	return text.String()
}
