package stepping_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/tools/contentc/compile"
)

// In this game gold flows, and wood only if a case makes it. An absence is 2,592,000 s, or ten times as many ticks.
const base = `id: "g", name: "G"
resources: {gold: {}, wood: {}}
generators: mine: produces: gold: 1
upgrades: pick: {}
`

const everyTick = 25_920_000

func sawing(rate string) string { return fmt.Sprintf("generators: saw: produces: wood: %q\n", rate) }

func held(id, refresh string) string {
	return fmt.Sprintf("values: %s: {formula: \"sqrt(gold)\", refresh: %q}\n", id, refresh)
}

func TestSteps(t *testing.T) {
	for _, c := range []struct {
		game  string
		steps int64
		// blames is the path of the costliest cause.
		blames string
	}{
		{sawing("gold^3 * time / (2 + pick) + rate(gold)"), 0, ""},
		{sawing("wood / 100 + gold"), 0, ""},
		{`generators: saw: {produces: saw: 0.1, consumes: gold: 1}, generators: rot: consumes: wood: "wood / 10"`, 0, ""},
		{sawing("if(sqrt(gold) > wood, min(gold, 5), abs(time - 9)) + (floor(gold) == 3)"), 0, ""},
		{sawing("floor(3 * log10(1 + gold)) + 2^floor(bought(saw) / 10) + sqrt(2 + pick)"), 0, ""},
		{sawing("floor(gold) + round(gold / (gold + 1))") + "resources: gold: cap: 50", 0, ""},
		{sawing("if(false, ln(gold), 1)"), 0, ""},
		{sawing("rank") + `values: rank: {of: "sqrt(wood)", steps: [[0, 1]]}`, 0, ""},
		{`upgrades: pick: {requires: "ln(gold) > mod(time, 1)", cost: gold: "sqrt(gold)"}, values: shown: "ln(gold)"`, 0, ""},
		{`values: v: {formula: "floor(log10(1 + gold)) + (gold > 5)", refresh: "100ms"}`, 0, ""},
		{`values: v: {formula: "sqrt(pick)", refresh: "100ms"}`, 0, ""},
		{`actions: a: {duration: "100ms", auto: true, gain: wood: "1 + (wood > 5)"}`, 0, ""},
		{`actions: a: {duration: "60 / sqrt(1 + gold)", outcomes: [{}]}`, 0, ""},
		{`actions: a: gain: wood: "rate(gold)", automations: b: {act: "a", every: "100ms"}`, 0, ""},

		{sawing("floor(time / 1h)"), 720, "generators.saw.produces.wood"},
		{sawing("floor(min(gold, 100))"), 100, "generators.saw.produces.wood"},
		{sawing("mod(time, 2h) < 1h"), 360, "generators.saw.produces.wood"},
		{held("a", "1s") + held("b", "1s") + held("c", "3s"), 2_592_000, "values.a.refresh"},
		{held("a", "3s") + held("b", "2s"), 2_592_000 * 2 / 3, "values.b.refresh"},
		{`actions: a: {duration: "2s", repeat: true, outcomes: [{}]}`, 1_296_000, "actions.a.duration"},
		{`for k in [1, 2, 3] {actions: "a\(k)": {duration: "1s + \(k)00ms - 100ms", repeat: true, group: "g", outcomes: [{}]}}`, 2_592_000, "actions.a1.duration"},
		{`actions: a: gain: wood: "gold", automations: b: {act: "a", every: "1m"}`, 43_200, "actions.a.gain.wood"},
		{`actions: a: {cooldown: "1h", outcomes: [{}]}, automations: b: {act: "a", every: "100ms"}`, 720, "automations.b.every"},
		{sawing("ln(1 + gold)") + `offline: limit: "500000s"`, 5_000_000, "generators.saw.produces.wood"},

		// These settle within a power of two seconds: at 25 s, and at 1,000 s.
		{sawing("min(sqrt(gold), 5)"), 320, "generators.saw.produces.wood"},
		{sawing("ln(1 + sqrt(gold))") + "resources: gold: cap: 1000", 10_240, "generators.saw.produces.wood"},
		{sawing("min(sqrt(gold), 1e9)"), everyTick, "generators.saw.produces.wood"},
		{sawing("ln(time + min(sqrt(gold), 5))"), everyTick, "generators.saw.produces.wood"},
		{sawing("sqrt(gold)") + "resources: gold: cap: 1000, generators: rot: consumes: gold: 1", everyTick, "generators.saw.produces.wood"},

		{sawing("ln(1 + gold)") + `offline: limit: "500000100ms"`, 5_000_001, "generators.saw.produces.wood"},
		{sawing("floor(gold)"), everyTick, "generators.saw.produces.wood"},
		{sawing("1 / (1 + gold)"), everyTick, "generators.saw.produces.wood"},
		{sawing("gold^1.5"), everyTick, "generators.saw.produces.wood"},
		{sawing("2^time"), everyTick, "generators.saw.produces.wood"},
		{sawing("wood^2"), everyTick, "generators.saw.produces.wood"},
		{sawing("wood * gold"), everyTick, "generators.saw.produces.wood"},
		{`generators: saw: produces: saw: "gold"`, everyTick, "generators.saw.produces.saw"},
		{sawing("sqrt(v)") + `values: v: "ln(gold)"`, everyTick, "values.v"},
		{`resources: gold: cap: "sqrt(time)"`, everyTick, "resources.gold.cap"},
		{`upgrades: pick: effects: [{on: "mine", mul: "1 + log10(1 + gold)"}]`, everyTick, "upgrades.pick.effects[0].mul"},
		{`generators: {saw: effects: [{on: "mine", mul: 1.1}], mill: produces: saw: 1}`, everyTick, "generators.saw.effects[0].mul"},
		{`actions: a: {duration: "60 / sqrt(1 + gold)", repeat: true}`, everyTick, "actions.a.duration"},
		{`values: v: {formula: "floor(gold)", refresh: "100ms"}`, everyTick, "values.v.refresh"},
		{held("a", "200ms"), everyTick / 2, "values.a.refresh"},
		{`actions: a: outcomes: [{}], automations: b: {act: "a", count: 10}`, everyTick, "automations.b.every"},
	} {
		result := compile.Text(base + c.game)
		estimate, blamed := result.Stepping, ""
		if len(estimate.Causes) > 0 {
			blamed = estimate.Causes[0].Path.String()
		}
		if estimate.Steps != c.steps || blamed != c.blames || len(result.Messages) != min(1, int(c.steps/5_000_001)) {
			t.Errorf("%s\ngot %d steps for %q, want %d for %q: %v", c.game, estimate.Steps, blamed, c.steps, c.blames, result.Err())
		}
	}
}

func TestCredit(t *testing.T) {
	for credit, want := range map[string]string{
		"away / 3 * 3": "", "min(away, 1h)": "", "if(pick, away, away / 2)": "", "0": "", "ln(away)": "", "away / wood": "",
		"if(away < 40d, away, 31d)": "",
		"away * 2":                  "warning: offline.credit: can exceed away",
		"away * luck":               "warning: offline.credit: can exceed away",
		"1h - away":                 "1: offline.credit: must not fall",
		"mod(away, 1d)":             "1: offline.credit: must not fall",
		"away - pick * (away > 2h)": "1: offline.credit: must not fall",
	} {
		result := compile.Text(base + `values: luck: 1, upgrades: pick: effects: [{on: "luck", add: 0.1}]` + "\noffline: credit:\n" + fmt.Sprintf("%q", credit))
		if got := fmt.Sprint(result.Messages); !strings.Contains(got, want) || (want == "") != (got == "[]") {
			t.Errorf("%s: got %s, want %q", credit, got, want)
		}
	}
}
