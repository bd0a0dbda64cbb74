package stepping_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/tools/contentc/compile"
)

// digging makes gold feed on itself.
func digging(rate string) string { return fmt.Sprintf("generators: drill: produces: gold: %q\n", rate) }

func rush(fields string) string {
	return `buffs: rush: {effects: [{on: "mine", mul: "ln(3 + gold)"}], ` + fields + "}\n"
}

func drawing(action, automation string) string {
	return `actions: a: {outcomes: [{gain: wood: 1}], ` + action + `}, automations: b: {act: "a", every: "100ms", ` + automation + "}\n"
}

func TestWhatCannotHappenInAnAbsenceIsNotCounted(t *testing.T) {
	for game, steps := range map[string]int64{
		digging("sqrt(gold)") + `offline: credit: "min(away, 2h)"`:                                   72_000,
		digging("sqrt(gold)") + `values: most: "1h + 2h * pick", offline: credit: "min(away, most)"`: 108_000,

		digging("if(absent, 2, sqrt(gold))"):                               0,
		digging("here * sqrt(gold)") + `values: here: "absent == 0"`:       0,
		digging("if(absent || pick, 2, sqrt(gold))"):                       0,
		`actions: a: {duration: "100ms", auto: "!absent", outcomes: [{}]}`: 0,
		drawing("", `when: "gold > 5 && !absent"`):                         0,
		drawing(`requires: "!absent"`, ""):                                 0,

		rush(`duration: "1m"`):                                                          600,
		rush(`duration: "1m"`) + `buffs: calm: duration: "20d"`:                         600,
		rush(`schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-02T00:00:00Z"}`): 864_000,
		digging("if(b > 0, sqrt(gold), 1)") + `buffs: b: duration: "10s"`:               100,
		drawing("", `when: "lucky"`) + `buffs: lucky: duration: "10s"`:                  100,
		// It runs as the player leaves, and once on each of thirty days.
		rush(`duration: "1m"`) + `actions: a: starts: ["rush"], automations: b: {act: "a", every: "1d"}`: 31 * 600,
	} {
		if result := compile.Text(base + game); result.Stepping.Steps != steps || len(result.Messages) > 0 {
			t.Errorf("%s\ngot %d steps, want %d: %v", game, result.Stepping.Steps, steps, result.Messages)
		}
	}
}

func expectVerdict(t *testing.T, warning bool, words string, games ...string) {
	t.Helper()
	for _, game := range games {
		got := compile.Text(base + game).Messages
		if len(got) != 1 || got[0].Warning != warning || !strings.Contains(got[0].Text, words) || !strings.Contains(got[0].Text, "`offline.limit`") {
			t.Errorf("%s\ngot %v, want one message with %q", game, got, words)
		}
	}
}

func TestStepsThatOnlyMayComeAreAWarning(t *testing.T) {
	expectVerdict(t, true, "the engine may step every tick; an absence of 30d may take 25,920,000 steps",
		sawing("floor(gold)"), sawing("2^floor(gold / 25)"), sawing("mod(gold, 7)"), sawing("ceil(sqrt(gold))"),
		sawing("floor(gold)")+digging("gold / 100"),
		sawing("floor(gold)")+digging("wood > 5"),
		drawing("cost: gold: 500", ""), drawing("", `when: "gold > 500"`), drawing(`requires: "wood < 9"`, ""),
		drawing("", `when: "v"`)+`values: v: {formula: "gold > 5", refresh: "1h"}`,
		`actions: a: {duration: "100ms", auto: "gold > 5", gain: wood: "gold"}`,
		held("v", "100ms")+`actions: a: gain: wood: "v"`,
		held("v", "100ms")+sawing("if(absent, 1, v)"),
		held("v", "100ms")+sawing("v")+"resources: gold: cap: 10",
		rush(`duration: "1m", stack: "extend"`),
		digging("sqrt(gold)")+`offline: credit: "min(away, 1h + wood)"`,
	)
}

func TestStepsThatAreForcedAreAnError(t *testing.T) {
	expectVerdict(t, false, "would take",
		digging("sqrt(gold)")+`offline: credit: "away / 2"`,
		digging("sqrt(gold)")+`offline: credit: "min(away, if(pick, 10d, 1h))"`,
		digging("if(absent, sqrt(gold), 1)"), digging("if(absent && pick, 1, sqrt(gold))"), digging("if(gold > 9, sqrt(gold), 1)"),
		digging("floor(gold)"), digging("mod(gold, 7)"), digging("floor(wood)")+sawing("gold"), sawing("floor(10 * time)"),
		`upgrades: pick: effects: [{on: "mine", mul: "ln(3 + gold)"}]`,
		`generators: rot: consumes: gold: "sqrt(gold)"`,
		rush(""), rush(`duration: "10d"`),
		rush(`duration: "1m"`)+`actions: a: {duration: "30s", auto: true, starts: ["rush"]}`,
		digging("sqrt(gold)")+`buffs: b: duration: "1m"`,
		held("v", "100ms")+sawing("v"), held("v", "100ms")+sawing("w > 3")+`values: w: "v"`,
		digging("v")+`values: v: {formula: "floor(gold)", refresh: "100ms"}`,
		drawing("", ""), drawing("", `when: "pick && absent"`),
		`actions: a: {duration: "100ms", repeat: true, auto: "!absent", gain: wood: "gold"}`,
	)
}

func TestAMistakeHidesOnlyTheStepsThatItBearsOn(t *testing.T) {
	for mistake, reported := range map[string]bool{
		`resources: wood: cap: "glod"`:                            true,
		`upgrades: pick: kost: 1`:                                 true,
		`values: {a: "b +", b: "a", c: "b"}`:                      true,
		`values: {a: "b", b: "a"}`:                                true,
		`leaderboards: l: score: "glod"`:                          true,
		`resources: gold: cap: "wod"`:                             false,
		`values: luck: refersh: "1m"`:                             false,
		`values: luck: refresh: "soon"`:                           false,
		`offline: limit: "a while"`:                               false,
		`offline: credit: "min(away, most)", values: most: "wod"`: false,
		`tick: "slow"`:                                            false,
	} {
		got, want := compile.Text(base+digging("luck")+`values: luck: formula: "sqrt(gold)"`+"\n"+mistake).Messages, 1
		if reported {
			want++
		}
		if len(got) != want || strings.Contains(fmt.Sprint(got), "would take") != reported {
			t.Errorf("%s: got %v", mistake, got)
		}
	}
}

func TestABrokenProducerDoesNotMakeAGateStandStill(t *testing.T) {
	if got := compile.Text(base + sawing("glod") + `actions: a: {duration: "100ms", auto: "wood < 5", outcomes: [{}]}`).Messages; len(got) != 1 {
		t.Errorf("got %v", got)
	}
}

func TestTheAccountPromisesOnlyWhatIsKnown(t *testing.T) {
	for game, want := range map[string]string{
		"": "jumps from event to event; no formula forces it to step",
		`actions: a: {duration: "1s", auto: true, sets: wood: 1}`: "jumps from event to event; an action that repeats may cost an event each time, unless it repeats exactly",
		held("v", "1h") + sawing("v"):                             "takes about 720 steps in an absence of 30d, besides its events",
		held("v", "1h"):                                           "may take about 720 steps in an absence of 30d, besides its events",
	} {
		if got := compile.Text(base + game).Stepping.String(); got != want {
			t.Errorf("%s: got %q", game, got)
		}
	}
}
