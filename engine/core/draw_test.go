package core_test

import (
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
)

const (
	coinToss = `resources: {heads: {}, tails: {}}
actions: flip: outcomes: [{gain: heads: 1}, {gain: tails: 1}]
`
	// These come from SHA-256 and ChaCha8 in another language.
	tosses = "010000101010001011101110"
)

// toss returns 1 for each tails.
func (p *play) toss(times int) string {
	action := p.Game().Registry().Entries[len(p.Game().Registry().Entries)-1].ID
	var results string
	for range times {
		before := p.read("tails")
		p.do(core.Act, action, "1", core.Accepted)
		results += p.read("tails").Sub(before).String()
	}
	return results
}

func TestDrawsSurviveRefusalsRehearsalsResetsAndRenames(t *testing.T) {
	p := start(t, coinToss)
	got := p.toss(8)
	p.do(core.Act, "flip", "500", core.TooFast)
	p.Rehearse(core.Command{Target: "flip"}, func() { p.expect("heads + tails", "8") })
	got += p.toss(8)
	p.migrate(`renames: flip: "spin"
actions: restart: resets: "run"
` + strings.Replace(coinToss, "flip", "spin", 1))
	p.do(core.Act, "restart", "1", core.Accepted)
	if got += p.toss(8); got != tosses {
		t.Errorf("the tosses are %s, want %s", got, tosses)
	}
}

func TestOutcomesMatchTheirWeights(t *testing.T) {
	p := start(t, `resources: {a: {}, b: {}, c: {}, never: {}, always: {}}
upgrades: luck: {effects: [{on: "dig", mul: 2}]}
actions: dig: {gain: always: 1, outcomes: [{weight: 70, gain: a: 1}, {weight: "luck - 5", gain: never: 1}, {weight: 29.5, gain: b: 1}, {weight: "luck / 2", gain: c: 1}]}
automations: digger: {act: "dig", count: 100}
offline: limit: "1h"`)
	p.set("luck", "1")
	p.wait(1000e9)
	// Of 100,000 draws, each doubled. With two degrees of freedom, 13.8 is passed once in a thousand times.
	p.expect("always", "200000", "a + b + c", "200000", "never", "0",
		"(a/2 - 70000)^2 / 70000 + (b/2 - 29500)^2 / 29500 + (c/2 - 500)^2 / 500 < 13.8", "1")
}

func TestWideRangesAreTalliedAsTheyAreDrawn(t *testing.T) {
	for name, game := range map[string]struct {
		effect  string
		tallied bool
	}{
		"plain": {`add: 0`, true}, "tripled": {`add: 5, mul: 3`, true},
		"rounded": {`mul: 1.001`, false}, "cut off": {`add: -300`, false}, "squared": {`pow: 2`, false},
	} {
		t.Run(name, func(t *testing.T) {
			sections := `resources: gold: {}
items: arrow: {}
achievements: always: {when: true, effects: [{on: "loot", ` + game.effect + `}]}
actions: loot: {duration: 1, repeat: true, gain: gold: {min: 100, max: 250000}, rolls: [{chance: 0.3, gain: arrow: {min: 1, max: 2000}}]}`
			jumper, stepper := start(t, sections), start(t, sections)
			jumper.do(core.Act, "loot", "1", core.Accepted)
			stepper.do(core.Act, "loot", "1", core.Accepted)
			jumper.wait(time.Hour)
			stepper.StepEveryTick(jumper.Now())
			jumper.expect("gold", stepper.read("gold").String(), "arrow", stepper.read("arrow").String())
			if tallied := jumper.Steps() < 100; tallied != game.tallied {
				t.Errorf("an hour took %d steps", jumper.Steps())
			}
		})
	}
}
