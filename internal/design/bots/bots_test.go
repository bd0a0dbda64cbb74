package bots_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

const (
	second = 1000
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
)

type failer interface {
	Helper()
	Fatal(...any)
}

// outcome is a journal that answers by id.
type outcome struct{ *bots.Journal }

func (o outcome) place(id string) int {
	place, found := o.Game.Find(id)
	if !found {
		panic("no entry " + id)
	}
	return place
}

func (o outcome) of(id string) bots.Record { return o.Entries[o.place(id)] }

func play(t failer, content string, persona bots.Persona, length core.Millis) outcome {
	t.Helper()
	compiled := compile.Text("id: \"t\"\nname: \"T\"\n" + content)
	if err := compiled.Err(); err != nil {
		t.Fatal(err)
	}
	return outcome{bots.Play(core.NewGame(compiled.Game), bots.Outing{Persona: persona, Start: runner.Start, Length: length})}
}

const well = `
resources: gold: {}
generators: well: {start: 1, produces: gold: 1}
`

// Each case gives the earliest time that the rules allow, and a little more.
func TestReachesTheGoalNearlyAsSoonAsCanBe(t *testing.T) {
	for _, c := range []struct {
		name, content    string
		earliest, latest core.Millis
	}{
		{"on the very tick", well + `upgrades: goal: cost: gold: 1234.5`, 1234_500, 1234_500},
		{"by five clicks a second", `
			resources: gold: {}
			actions: tap: gain: gold: 1
			upgrades: goal: cost: gold: 3000`, 600 * second, 602 * second},
		{"within an allowance", `
			resources: gold: {}
			actions: tap: {perSecond: 0.5, gain: gold: 1}
			upgrades: goal: cost: gold: 300`, 590 * second, 605 * second},
		{"by an action with a cooldown", `
			resources: gold: {}
			actions: beg: {cooldown: "10m", gain: gold: 1}
			upgrades: goal: cost: gold: 7`, hour, hour},
		{"by a daily reward", `
			resources: gem: {}
			actions: daily: {clock: "real", cooldown: "1d", gain: gem: 1}
			upgrades: goal: cost: gem: 3`, 2 * day, 2*day + second},
		{"by restarting a timed action", `
			resources: gold: {}
			actions: trip: {duration: "1m", gain: gold: 10}
			upgrades: goal: cost: gold: 100`, 10 * minute, 10 * minute},
		{"by sharing a group between steps", `
			resources: {ore: {}, bar: {}, fish: {}}
			actions: [string]: {duration: "2s", repeat: true, group: "work"}
			actions: {angle: gain: fish: 1, mine: gain: ore: 1, smelt: {cost: ore: 2, gain: bar: 1}}
			upgrades: goal: cost: bar: 100`, 600 * second, 720 * second},
		{"by practising for a level", `
			resources: {gold: {}, xp: {}}
			actions: [string]: {duration: "1s", repeat: true, group: "work"}
			actions: {earn: gain: gold: 1, train: gain: xp: 1}
			generators: stall: {cost: gold: {base: 50, growth: 2}, effects: [{on: "earn", add: 0.1}]}
			upgrades: goal: {requires: "xp >= 100", cost: {}}`, 100 * second, 1200 * second},
		{"by trading", well + `
			resources: gem: {}
			actions: swap: {cost: gold: 10, gain: gem: 1}
			upgrades: goal: cost: gem: 50`, 500 * second, 505 * second},
		{"by switching off a hungry converter", well + `
			resources: ash: {}
			generators: stove: {start: 1, consumes: gold: 5, produces: ash: 1}
			upgrades: goal: cost: gold: 600`, 600 * second, 700 * second},
		{"by running a converter and then stopping it", well + `
			resources: bar: {}
			generators: stove: {start: 1, consumes: gold: 1, produces: bar: 1}
			upgrades: goal: cost: {gold: 300, bar: 300}`, 600 * second, 660 * second},
		{"by raising a cap", well + `
			resources: gold: cap: 100
			generators: shed: {cost: gold: 50, effects: [{on: "gold.cap", add: 100}]}
			upgrades: goal: cost: gold: 300`, 400 * second, 600 * second},
		{"by pausing an automation that spends all", well + `
			generators: trinket: {manual: false, cost: gold: 1}
			automations: magpie: {buy: "trinket", count: "max"}
			upgrades: goal: cost: gold: 100`, 100 * second, 300 * second},
		{"by buying the generators that pay for it", well + `
			generators: ant: cost: gold: 2
			upgrades: goal: cost: ant: 100`, 200 * second, 205 * second},
		{"by keeping a buff up", well + `
			actions: pray: {cooldown: "1m", starts: ["bloom"]}
			buffs: bloom: {duration: "30s", effects: [{on: "well", mul: 3}]}
			upgrades: goal: cost: gold: 1200`, 600 * second, 605 * second},
		{"by a warp", well + `
			resources: gem: start: 1
			actions: skip: {cost: gem: 1, warp: "1h"}
			upgrades: goal: cost: gold: 3600`, 0, second},
		{"by paying for a work to be built", well + `
			actions: build: {cost: gold: 100, duration: "1m", requires: "!goal", starts: ["goal"]}
			buffs: goal: {}`, 160 * second, 160 * second},
	} {
		t.Run(c.name, func(t *testing.T) {
			if at := play(t, c.content, bots.Persona{}, c.latest+second).of("goal").Reached; at < c.earliest || at > c.latest {
				t.Errorf("reached at %d ms, want from %d to %d", at, c.earliest, c.latest)
			}
		})
	}
}

const twoOffers = well + `
generators: {
	toy: {cost: gold: 10, max: 1, produces: gold: 0.00001}
	mine: {cost: gold: 20, max: 1, produces: gold: 10}
}`

func TestStrategiesDifferInWhatComesFirst(t *testing.T) {
	// The toy is cheaper, but the mine pays back in two seconds.
	if at := play(t, twoOffers, bots.Persona{Strategy: bots.Payback}, minute).of("mine").Reached; at != 20*second {
		t.Errorf("payback bought the mine at %d", at)
	}
	cheapest := play(t, twoOffers, bots.Persona{Strategy: bots.Cheapest}, minute)
	if toy, mine := cheapest.of("toy").Reached, cheapest.of("mine").Reached; toy != 10*second || mine != 30*second {
		t.Errorf("cheapest bought the toy at %d and the mine at %d", toy, mine)
	}
}

func TestTellsWhatIsNeverWorthBuying(t *testing.T) {
	o := play(t, twoOffers+`
		resources: fame: {}
		generators: bard: {cost: gold: {base: 1, growth: 1e9}, produces: fame: 1e-9}
		generators: choir: {start: 1, produces: fame: 1}
		upgrades: {
			curse: {cost: gold: 1, effects: [{on: "well", mul: 0.1}]}
			key: cost: gold: 5
			early: {cost: gold: 0.001, effects: [{on: "mine", mul: 1.001}]}
			dream: {requires: "key", cost: gold: 1e30, effects: [{on: "well", mul: 2}]}
		}`, bots.Persona{}, hour)
	for id, poor := range map[string]bool{"toy": true, "curse": true, "mine": false, "key": false, "dream": false, "bard": false, "early": false} {
		if o.Poor(o.place(id)) != poor {
			t.Errorf("%s: poor is not %v", id, poor)
		}
	}
	if o.of("curse").Reached != bots.Never {
		t.Error("bought what lowers income")
	}
}

func TestValuesUpgradesOnPricesClicksAndDurations(t *testing.T) {
	// Each upgrade pays back sooner than the stall, though it costs more and makes nothing itself.
	const stall = "\ngenerators: stall: {cost: gold: {base: 90, growth: 1.1}, produces: gold: 0.2}\n"
	for name, content := range map[string]string{
		"price":    well + `upgrades: up: {cost: gold: 100, effects: [{on: "stall.cost", mul: 0.1}]}`,
		"click":    "resources: gold: {}\nactions: tap: gain: gold: 0.2\n" + `upgrades: up: {cost: gold: 100, effects: [{on: "tap", mul: 3}]}`,
		"duration": "resources: gold: {}\n" + `actions: dig: {duration: "1s", repeat: true, gain: gold: 1}` + "\n" + `upgrades: up: {cost: gold: 100, effects: [{on: "dig.duration", mul: 0.3}]}`,
	} {
		if o := play(t, content+stall, bots.Persona{}, 5*minute); o.Purchases[0].Entry != o.place("up") {
			t.Errorf("%s: bought %s first", name, o.Game.Entries[o.Purchases[0].Entry].ID)
		}
	}
}

func TestVisitsAreRealAbsences(t *testing.T) {
	// A day is three visits of 15 minutes, and three absences that earn an hour each.
	o := play(t, well+`offline: limit: "1h"`, bots.Persona{Habit: bots.Visits}, day)
	if got, want := o.of("gold").Final, decimal.FromInt(3*(900+3600)); got != want {
		t.Errorf("gold is %v, want %v", got, want)
	}
	if want := []bots.Wait{{From: 0, To: day, Length: 45 * minute, EndedBy: -1}}; !slices.Equal(o.Waits, want) {
		t.Errorf("waits are %v, want %v", o.Waits, want)
	}
}

func TestClicksStop(t *testing.T) {
	const content = `
		resources: gold: {}
		actions: tap: gain: gold: 1
		generators: mine: {cost: gold: 10, max: 1, produces: gold: %d}`
	for _, c := range []struct {
		habit       bots.Habit
		output      int
		least, most int64
	}{{bots.Always, 1, 2990, 3000}, {bots.Always, 1000, 10, 10}, {bots.Idle, 1, 10, 10}} {
		clicks, _ := play(t, fmt.Sprintf(content, c.output), bots.Persona{Habit: c.habit}, 10*minute).of("tap").Final.Int64()
		if clicks < c.least || clicks > c.most {
			t.Errorf("%+v: %d clicks", c, clicks)
		}
	}
}

func TestAnAutomationsPurchasesEndWaits(t *testing.T) {
	o := play(t, well+`
		generators: trinket: {manual: false, cost: gold: 1}
		automations: magpie: {buy: "trinket", every: "5m"}`, bots.Persona{}, 2*day)
	if longest := o.Waits[0].Length; longest != 5*minute {
		t.Errorf("the longest wait is %d ms", longest)
	}
}

const prestige = `
layers: ["run", "era"]
resources: {gold: start: 10, star: layer: "era", relic: layer: "forever"}
generators: mine: {cost: gold: {base: 10, growth: 1.5}, produces: gold: "(1 + star * %v) * (1 + relic)"}
actions: {
	ascend: {requires: "earned(gold) >= 1e3", resets: "run", gain: star: "floor(sqrt(earned(gold) / 1e3))"}
	transcend: {requires: "star >= 50", resets: "era", gain: relic: "floor(star / 50)"}
	quit: resets: "run"
}`

func TestResetsWhenItPays(t *testing.T) {
	strong := play(t, fmt.Sprintf(prestige, 1), bots.Persona{}, day)
	if strong.of("ascend").Reached > hour || strong.of("ascend").Bought.Less(decimal.FromInt(10)) || strong.of("transcend").Reached == bots.Never {
		t.Errorf("ascend %+v, transcend %+v", strong.of("ascend"), strong.of("transcend"))
	}
	if strong.of("quit").Reached != bots.Never {
		t.Error("reset for nothing")
	}
	// A day earns under 100 stars, which together add less than 1%.
	if weak := play(t, fmt.Sprintf(prestige, 0.0001), bots.Persona{}, day); weak.of("ascend").Reached != bots.Never {
		t.Errorf("reset at %d for next to nothing", weak.of("ascend").Reached)
	}
}

const anthill = `
resources: {gold: {}, star: layer: "forever"}
generators: ant: {start: 1, produces: {ant: 0.002, gold: "1 + star"}}
actions: ascend: {requires: "earned(gold) >= 1e5", resets: "run", gain: star: "floor(sqrt(earned(gold) / 1e5))"}
`

func TestResetsThoughTheGainNeverPeaks(t *testing.T) {
	// The gain grows tenfold in 40 minutes, so a day has room for several good runs.
	if resets := play(t, anthill, bots.Persona{}, day).of("ascend").Bought; resets.Less(decimal.FromInt(4)) {
		t.Errorf("%v resets in a day", resets)
	}
}

func TestLeavesResetsToASensibleAutomation(t *testing.T) {
	auto := func(when string) outcome {
		return play(t, anthill+fmt.Sprintf(`automations: again: {act: "ascend", every: "1m", when: %q}`, when), bots.Persona{Habit: bots.Visits}, 7*hour)
	}
	// The first visit ends long before a reset is possible.
	if o := auto("earned(gold) >= 1e5 * (2 * star + 2)^2"); o.of("again").Reached == bots.Never || o.of("ascend").Bought.Less(decimal.FromInt(2)) {
		t.Errorf("a sensible automation made %v resets", o.of("ascend").Bought)
	}
	if o := auto("true"); o.of("ascend").Reached != bots.Never {
		t.Error("switched on an automation that resets at once")
	}
	hasty := play(t, anthill+`automations: again: {act: "ascend", when: "earned(gold) >= 1e5"}`, bots.Persona{}, day)
	if again := hasty.of("again"); again.Reached == bots.Never || !again.Final.IsZero() {
		t.Errorf("an automation that resets for one star each time ends as %+v", again)
	}
}

func TestAnUpgradeToTheTopOfAChainIsNoPoorBuy(t *testing.T) {
	o := play(t, well+`
		generators: guild: {cost: gold: {base: 100, growth: 3}, produces: well: 0.1}
		generators: realm: {cost: gold: {base: 1e4, growth: 10}, produces: guild: 0.1}
		upgrades: crown: {cost: gold: 5, effects: [{on: "realm", mul: 2}]}`, bots.Persona{}, hour)
	if o.Poor(o.place("crown")) {
		t.Errorf("the crown is called poor: %+v", o.of("crown"))
	}
}

func TestAFaultEndsTheRun(t *testing.T) {
	for path, content := range map[string]string{
		"generators.leak.produces.gold": `generators: leak: {start: 1, produces: gold: "1 / if(time < 1m, 1, 0)"}`,
		"actions.tap.gain.gold":         `actions: tap: gain: gold: "1 / (well - 1)"`,
		"upgrades.up.requires":          `upgrades: up: {cost: gold: 1, requires: "ln(well - 1) > 2"}`,
	} {
		if o := play(t, well+content, bots.Persona{}, day); len(o.Faults) != 1 || o.Faults[0].Path != path || o.Length > 2*minute {
			t.Errorf("%s: %v after %d ms", path, o.Faults, o.Length)
		}
	}
}

func TestRunawayGamesEnd(t *testing.T) {
	for _, content := range []string{
		`generators: ant: {cost: gold: 3, produces: gold: 1}`,
		`generators: gift: {cost: {}, produces: gold: 1}`,
		`resources: gem: {}` + "\n" + `actions: {there: {cost: gold: 1, gain: gem: 2}, back: {cost: gem: 1, gain: gold: 2}}` + "\nupgrades: up: {max: 1e9, cost: gem: {base: 1, growth: 9}}",
		`actions: skip: warp: "1d"`,
	} {
		if o := play(t, well+content, bots.Persona{}, hour); o.Length != hour || o.of("gold").Final.IsZero() && len(o.Purchases) == 0 {
			t.Errorf("%s: ended at %d ms with %v", content, o.Length, o.of("gold").Final)
		}
	}
}

// randomGame puts together parts that each touch a different rule.
func randomGame(t *rapid.T) string {
	parts := []string{
		`actions: tap: gain: gold: "1 + rate(gold) / N"`,
		`generators: mine: {cost: gold: {base: N, growth: 1.3}, produces: gold: "1 + star"}`,
		`generators: guild: {cost: bar: {base: N, growth: 2}, produces: well: 0.01}`,
		`generators: stove: {cost: gold: {base: N, growth: 2}, consumes: gold: 1, produces: bar: 0.5}`,
		`generators: shed: {cost: gold: {base: N, growth: 3}, effects: [{on: "bar.cap", mul: 2}]}`,
		`actions: dice: {cooldown: "Ns", outcomes: [{gain: gold: 50}, {gain: bar: 5}]}`,
		`actions: {cut: {duration: "Ns", group: "g", gain: bar: 3}, pan: {duration: "5s", repeat: true, group: "g", gain: gold: 9}}`,
		`actions: ascend: {requires: "earned(gold) > N00", resets: "run", gain: star: "floor(cbrt(earned(gold) / 100))"}`,
	}
	var content strings.Builder
	content.WriteString(well + `resources: {bar: cap: 50, star: layer: "forever"}`)
	for _, part := range parts {
		if rapid.Bool().Draw(t, "include") {
			content.WriteString("\n" + strings.ReplaceAll(part, "N", fmt.Sprint(rapid.IntRange(5, 90).Draw(t, "N"))))
		}
	}
	return content.String()
}

func TestARunIsRepeatableAndAShortOneStartsALongOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		content := randomGame(t)
		persona := bots.Persona{
			Strategy: bots.Strategy(rapid.IntRange(0, 2).Draw(t, "bot")), Habit: bots.Habit(rapid.IntRange(0, 2).Draw(t, "habit")), Seed: rapid.Uint64().Draw(t, "seed"),
		}
		length := rapid.Int64Range(1, 5*minute).Draw(t, "length")
		short, again, long := play(t, content, persona, length), play(t, content, persona, length), play(t, content, persona, 2*length)
		if short.Length != length || !reflect.DeepEqual(short.Entries, again.Entries) || !reflect.DeepEqual(short.Samples, again.Samples) {
			t.Fatal("two runs differ")
		}
		late := func(p bots.Purchase) bool { return p.At >= length }
		if start := slices.DeleteFunc(long.Purchases, late); !slices.Equal(slices.DeleteFunc(short.Purchases, late), start) {
			t.Fatalf("the short run bought %v, and the long one %v", short.Purchases, start)
		}
	})
}

func TestTheSeedPicksTheOutcomes(t *testing.T) {
	const content = "resources: gold: {}\n" + `actions: dice: {cooldown: "1s", outcomes: [{gain: gold: 1}, {gain: gold: 1000}]}`
	if a, b := play(t, content, bots.Persona{Seed: 1}, hour), play(t, content, bots.Persona{Seed: 2}, hour); a.of("gold").Final == b.of("gold").Final {
		t.Errorf("both seeds gave %v", a.of("gold").Final)
	}
}
