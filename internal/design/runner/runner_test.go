package runner_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// TestGamesPassTheirTests also runs the games under $TICKLESS_SHARED, if that is set.
func TestGamesPassTheirTests(t *testing.T) {
	patterns := []string{"../../../content/*/game.cue", "../compile/testdata/clean/*/game.cue"}
	if shared := os.Getenv("TICKLESS_SHARED"); shared != "" {
		patterns = append(patterns, filepath.Join(shared, "games/*/game.cue"), filepath.Join(shared, "generated/*/game.cue"))
	}
	for _, pattern := range patterns {
		files, _ := filepath.Glob(pattern)
		if len(files) == 0 {
			t.Fatalf("no games match %s", pattern)
		}
		for _, file := range files {
			t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
				if got := failures(t, compile.Folder(filepath.Dir(file))); len(got) > 0 {
					t.Error(strings.Join(got, "\n"))
				}
			})
		}
	}
}

func failures(t *testing.T, compiled *compile.Result) []string {
	t.Helper()
	if err := compiled.Err(); err != nil || len(compiled.Tests) == 0 {
		t.Fatalf("no tests to run: %v", err)
	}
	var all []string
	for _, outcome := range runner.Run(compiled) {
		for _, failure := range outcome.Failures {
			all = append(all, fmt.Sprintf("%v: %s", failure.Position, failure.Text))
		}
	}
	return all
}

const game = `id: "g", name: "G", offline: credit: "away / 2"
resources: {gold: {}, zero: {}}
generators: {mine: {cost: gold: 5, produces: gold: 1}, leak: produces: gold: "if(time > 1m, 1 / zero, 0)"}
actions: {split: gain: gold: "1 / zero", skip: warp: "1h"}
buffs: newYear: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-01T00:00:01Z"}
tests: t: [
`

func TestSteps(t *testing.T) {
	for steps, want := range map[string]string{
		`{expect: newYear: 1}, {wait: "1s"}, {expect: newYear: 0}`:                          "",
		`{set: mine: 1}, {wait: "10s"}, {away: "10s"}, {expect: {gold: 15, absent: 0}}`:     "",
		`{set: mine: 1}, {act: "skip"}, {expect: gold: "1h"}`:                               "",
		`{set: gold: 3}, {set: {gold: "mine", mine: "gold"}}, {expect: {gold: 0, mine: 3}}`: "",
		`{toggle: "mine", on: true}, {set: mine: 1}, {expect: "rate(gold)": 1}`:             "",
		`{set: gold: 101}, {expect: gold: 100, within: 0.01}`:                               "",
		`{act: "split", refused: "fault"}, {buy: "x", refused: "unknown_target"}`:           "",

		`{expect: gold: 1}, {expect: gold: 2}`:                  "game.cue:7:10: tests.t[0].expect.gold: expected 1, got 0",
		`{set: gold: 101.1}, {expect: gold: 100, within: 0.01}`: "expected 100 within a relative 0.01, got 101.1",
		`{buy: "mine"}`:                       "game.cue:7:1: tests.t[0]: buy mine: expected it to be accepted, but it was refused with cannot_afford",
		`{toggle: "mine", refused: "locked"}`: "expected it to be refused with locked, but it was accepted",
		`{expect: "1 / zero": 0}`:             `"1 / zero"`,
		`{set: leak: 1}, {wait: "2m"}`:        "of generators.leak.produces.gold (game.cue:3:",
		`{wait: "365000d"}, {wait: "1s"}`:     "at most 1000 years",
	} {
		got := failures(t, compile.Text(game+steps+"]"))
		if len(got) != min(1, len(want)) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s:\ngot %q, want %q", steps, got, want)
		}
	}
}

func TestAFaultingCommandNamesItsFormula(t *testing.T) {
	if got := fmt.Sprint(failures(t, compile.Text(game+`{act: "split"}]`))); !strings.Contains(got, "actions.split.gain.gold") {
		t.Errorf("got %s", got)
	}
}

func TestStart(t *testing.T) {
	if got := time.UnixMilli(runner.Start).UTC().Format(time.RFC3339); got != "2030-01-01T00:00:00Z" {
		t.Errorf("got %s", got)
	}
}

// The compiler has a list of its own, so that the core's tests can import it.

const adventure = `id: "g", name: "G", resources: {gold: {}, zero: {}, hp: start: 9}, slots: hand: {}
items: {ore: start: 1, axe: {start: 1, slot: "hand"}}, actions: dig: {}
fight: {health: "hp", attackTime: *1 | _, damage: *1 | _}, foes: rat: {health: *9 | _, attackTime: 1, damage: *1 | _}
`

func TestFaultsInItemsAndFightsNameTheDesignersFormula(t *testing.T) {
	const fight = `{act: "rat"}, {wait: "1m"}`
	for path, c := range map[string][2]string{
		"actions.dig.takes.gold.max":  {`actions: dig: takes: gold: {min: 1, max: F}`, `{act: "dig"}`},
		"actions.dig.rolls[0].chance": {`actions: dig: rolls: [{chance: F}]`, `{act: "dig"}`},
		"actions.dig.say":             {`actions: dig: say: "{1 / zero}"`, `{act: "dig"}`},
		"items.axe.effects[0].pow":    {`items: axe: effects: [{on: "dig", add: -2, pow: 0.5}], actions: dig: gain: gold: 1`, `{equip: "axe"}, {act: "dig"}`},
		"items.axe.requires":          {`items: axe: requires: F`, `{equip: "axe"}`},
		"items.ore.sells.gold":        {`items: ore: sells: gold: F`, `{sell: "ore"}`},
		"items.ore.use.gain.gold":     {`items: ore: use: gain: gold: F`, `{act: "ore"}`},
		"bag.size":                    {`bag: size: F, items: gem: {}, actions: dig: gain: gem: 1`, `{act: "dig"}`},
		"queue.size":                  {`queue: size: F`, `{queue: "rat"}`},
		"questions.q.when":            {`questions: q: {when: F, answers: yes: {}}`, `{act: "yes"}`},
		"fight.attackTime":            {`fight: attackTime: F`, fight},
		"fight.hitChance":             {`fight: hitChance: F`, fight},
		"fight.damage":                {`fight: damage: F`, fight},
		"fight.perDamage.gold":        {`fight: perDamage: gold: F`, fight},
		"fight.eat.ore":               {`items: ore: use: {}, fight: eat: ore: F`, fight},
		"fight.defeat.sets.hp":        {`fight: defeat: sets: hp: F, foes: rat: damage: 9`, fight},
		"foes.rat.health":             {`foes: rat: health: F`, fight},
		"foes.rat.damage":             {`foes: rat: damage: F`, fight},
	} {
		text := adventure + strings.ReplaceAll(c[0], "F", `"1 / zero"`) + "\ntests: t: [" + c[1] + "]"
		if got := fmt.Sprint(failures(t, compile.Text(text))); !strings.Contains(got, " of "+path+" (game.cue:4:") {
			t.Errorf("%s: got %s", path, got)
		}
	}
}

func TestSaidExpectsTheLastLine(t *testing.T) {
	const story = `actions: dig: {gain: gold: 1, say: "{gold} [coin|coins], {gold / 3} each."}, tests: t: `
	for steps, want := range map[string]string{
		`[{said: ""}, {act: "dig"}, {said: "1 coin, 0.333333 each."}, {act: "dig", count: 2}, {said: "3 coins, 1 each."}]`: "",
		`[{said: "Hello"}]`:          "nothing has been said",
		`[{act: "dig"}, {said: ""}]`: `but it ends with "1 coin,`,
	} {
		if got := failures(t, compile.Text(adventure+story+steps)); len(got) != min(1, len(want)) || !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s:\ngot %q, want %q", steps, got, want)
		}
	}
}
