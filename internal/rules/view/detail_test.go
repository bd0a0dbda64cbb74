package view_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/explain"
	"example.com/tickless/internal/rules/view"
)

// explains holds an entry's detail to having some parts, and to naming nothing hidden.
func (s *screen) explains(id string, parts ...string) {
	s.t.Helper()
	encoded, _ := json.Marshal(view.Details(s.player, []string{id}, explain.New(s.player.Game().Registry()), true)[id], json.Deterministic(true))
	for _, want := range parts {
		if !strings.Contains(string(encoded), want) {
			s.t.Errorf("%s is missing from %s", want, encoded)
		}
	}
	if strings.Contains(string(encoded)+s.heard.String(), "veiled") {
		s.t.Errorf("something hidden is named in %s or %s", encoded, s.heard.String())
	}
}

func TestRateHoldsConsumersShortagesAndSpills(t *testing.T) {
	s := watch(t, `resources: {eels: {}, lore: {start: 9, cap: 9}}
generators: {trap: {start: 1, produces: eels: 0.39}, settler: {start: 6, consumes: eels: 0.1, produces: lore: 0.05}}`)
	s.explains("eels", `[{"from":"trap","add":"0.39"},{"from":"settler","add":"-0.39","full":"-0.6","why":"short","of":"eels"}],"total":"0"`)
	s.explains("lore", `[{"from":"settler","add":"0.195","full":"0.3","why":"short","of":"eels"},{"from":"lore","add":"-0.195","spilled":true}],"total":"0"`)
}

func TestBreakdownOpensWhatAFormulaReads(t *testing.T) {
	s := watch(t, `resources: {reeds: {}, folk: start: 4, veiledKarma: {start: 2, visible: false}}
values: {bustle: {formula: "1 + 0.05 * folk", visible: true}, veiledHelper: "3 * bustle"}
generators: bed: {start: 1, produces: reeds: "0.4 * veiledHelper * veiledKarma / 2"}`)
	s.explains("bed",
		`"base":"1.44","factors":[{"mul":"0.6"},{"mul":"1.2","reads":[{"id":"bustle","value":"1.2"}]},{"mul":"2","hidden":true}]`,
		`{"field":"value","of":"bustle","base":"1.2","factors":[{"mul":"1"},{"mul":"1.2","reads":[{"id":"folk","value":"4"}]}],"total":"1.2"}`)
}

func TestLockedEntrySaysWhatItWaitsFor(t *testing.T) {
	const wood, stone = `{"reads":[{"id":"wood","value":"5"}]`, `{"reads":[{"id":"stone","measure":"earned","value":"0"}]`
	for requires, want := range map[string]string{
		"wood >= 3 && 10 <= wood":                   wood + `,"op":">=","target":"10"}`,
		"!(wood > 1)":                               wood + `,"op":"<=","target":"1"}`,
		"earned(stone) || wood == 2 && veiledKarma": `{"anyOf":[[` + stone + `,"op":"!=","target":"0"}],[` + wood + `,"op":"==","target":"2"},{}]]}`,
		"veiledKarma > 3 && veiledKarma > 4":        `{}`,
		"wood > 9 + veiledKarma":                    wood + `}`,
		"veiledReady":                               wood + `,"op":">","target":"7"}`,
	} {
		watch(t, `resources: {wood: start: 5, stone: {}, veiledKarma: visible: false}
values: veiledReady: "wood > 7"
upgrades: gate: {visible: true, requires: "`+requires+`"}`).explains("gate", `"needs":[`+want+`]`)
	}
}

const lottery = `resources: {gem: {}, veiledKarma: visible: false, star: {layer: "forever", visible: "star > 0"}}
buffs: veiledLuck: secret: true
actions: {
	wish: {showOdds: true, gain: veiledKarma: 1, outcomes: [{gain: veiledKarma: 1}, {weight: 6, gain: gem: 2}, {starts: ["veiledLuck"]}, {weight: 2}, {weight: 0, gain: gem: 9}]}
	dig: {duration: "2s", repeat: true, outcomes: [{gain: {gem: 3, veiledKarma: 1}}]}
	leave: {resets: "run", gain: {star: 2, veiledLives: 1}}
}
resources: veiledLives: {layer: "forever", visible: "veiledLives > 5"}`

func TestOddsAndGainsNameNothingHidden(t *testing.T) {
	s := watch(t, lottery)
	s.explains("wish", `"odds":[{"chance":"0.6","gain":{"gem":"2"}},{"chance":"0.2","hidden":true},{"chance":"0.2"}]`)
	if odds := view.Details(s.player, []string{"dig"}, explain.New(s.player.Game().Registry()), true)["dig"].Odds; odds != nil {
		t.Errorf("odds that the designer has not allowed are %v", odds)
	}
	if s.Entries["leave"].Gain["star"].String() != "2" || s.Entries["leave"].Names["star"] == "" {
		t.Error("a reset does not tell of what it brings into view")
	}
}

func TestUpdateTellsWhatATimedActionDrew(t *testing.T) {
	s := watch(t, lottery)
	s.do(core.Act, "dig")
	s.wait(21_000)
	s.explains("dig")
	if told := strings.Count(s.heard.String(), `"drawn":{"dig":{"count":"1","gain":{"gem":"3"}}}`); told != 10 {
		t.Errorf("%d of 10 draws were told in %s", told, s.heard.String())
	}
}

func TestBreakdownHasPowersRangesAndTheNewMeasures(t *testing.T) {
	s := watch(t, `resources: {gem: cap: 50, veiledKarma: visible: false}
items: {veiledFind: {}, ore: {}}
generators: drill: {start: 1, cost: gem: 4, effects: [{on: "dig", pow: 2}]}
actions: dig: {gain: {gem: {min: 1.5, max: 3}, ore: "price(drill) * cap(gem) / 100"}, takes: veiledKarma: 1, rolls: [{gain: veiledFind: 1}]}`)
	s.explains("dig", `"base":"2","parts":[{"from":"drill","pow":"2"}],"total":"4","baseUpTo":"3","totalUpTo":"9"`,
		`{"id":"drill","measure":"price","value":"4"}`, `{"id":"gem","measure":"cap","value":"50"}`)
}

func TestButtonShowsTheOddsOfTheActionThatReactsToIt(t *testing.T) {
	s := watch(t, `resources: gem: {}
actions: {ten: showOdds: true, veiledPull: {manual: false, visible: false, outcomes: [{gain: gem: 2}, {weight: 3}]}}
automations: veiledPulls: {after: "ten", act: "veiledPull", count: 10, visible: false}`)
	s.explains("ten", `"odds":[{"chance":"0.75"},{"chance":"0.25","gain":{"gem":"2"}}]`)
}

func TestGainHintsOnlyAtWhatItWouldBringIntoView(t *testing.T) {
	s := watch(t, `resources: {veiledKarma: visible: false, veiledShard: visible: "lifetime(veiledShard) >= 3"}
items: veiledFind: {}
actions: {pray: gain: veiledKarma: 1, chip: gain: veiledShard: 1, smash: gain: veiledShard: 3, sift: gain: veiledFind: {min: 0, max: 1}}`)
	for id, want := range map[string]bool{"pray": false, "chip": false, "smash": true, "sift": true} {
		if s.Entries[id].GainsMore != want {
			t.Errorf("%s: gainsMore is not %t", id, want)
		}
	}
	s.do(core.Act, "chip")
	s.do(core.Act, "chip")
	if s.explains("chip"); !s.Entries["chip"].GainsMore {
		t.Error("the gain that will bring shards into view has no hint")
	}
}

func TestScheduledBuffSaysWhenItNextStarts(t *testing.T) {
	s := watch(t, `buffs: {
	fair: schedule: {from: "1970-01-01T01:00:00Z", until: "1970-01-01T02:00:00Z", every: "day"}
	opening: schedule: {from: "1970-01-01T01:00:00Z", until: "1970-01-01T02:00:00Z"}
}`)
	const hour = 3_600_000
	for _, want := range [][2]core.Millis{{hour, hour}, {0, 0}, {25 * hour, 0}} {
		if got := [2]core.Millis{s.Entries["fair"].StartsAt, s.Entries["opening"].StartsAt}; got != want {
			t.Errorf("at %d they start at %v, and not %v", s.player.Now(), got, want)
		}
		s.wait(hour)
	}
}

func TestActionThatClearsPurchasesSaysWhatIsLost(t *testing.T) {
	s := watch(t, `resources: point: start: 3
upgrades: skill: cost: point: 2
actions: {unlearn: {clears: ["skill"], sets: point: 3}, tidy: clears: ["point"]}`)
	s.do(core.Buy, "skill")
	s.explains("unlearn", `"reset":{"gains":{"point":"2"},"loses":{"skill":"1"}}`)
	if strings.Count(s.heard.String(), `"clears":true`) != 1 {
		t.Error("only an action that clears purchases is marked")
	}
}
