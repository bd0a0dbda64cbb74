package bots_test

import (
	"bytes"
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/bots"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

// pursue plays with a goal, unless that is empty.
func pursue(t failer, content, goal string, outing bots.Outing) outcome {
	t.Helper()
	compiled := compile.Text("id: \"t\"\nname: \"T\"\n" + content)
	if err := compiled.Err(); err != nil {
		t.Fatal(err)
	}
	if goal != "" {
		scope := compiled.Game.Scope()
		outing.Goal = &registry.Formula{Text: goal, Expr: scope.Formula(nil, goal)}
		if problems := scope.Problems(); len(problems) > 0 {
			t.Fatal(problems)
		}
	}
	outing.Start = runner.Start
	return outcome{bots.Play(core.NewGame(compiled.Game), outing)}
}

func (o outcome) final(id string) int64 {
	n, _ := o.of(id).Final.Floor().Int64()
	return n
}

const workshop = `
resources: {gold: {}, miningXp: {}, smithingXp: {}, fishingXp: {}}
values: {for skill in ["mining", "smithing", "fishing"] {(skill): {of: "\(skill)Xp", steps: [for l in [1, 2, 3, 4, 5, 6, 7, 8, 9] {[100 * (l - 1) * (l - 1), l]}], visible: true}}}
items: {ore: sells: gold: 1, bar: sells: gold: 10, fish: {}}
actions: {
	mine: {duration: 2, repeat: true, group: "work", gain: {ore: 1, miningXp: 1}}
	smelt: {duration: 2, repeat: true, group: "work", cost: ore: 2, gain: {bar: 1, smithingXp: 1}}
	angle: {duration: 2, repeat: true, group: "work", gain: {fish: 1, fishingXp: 1}}
}
`

// In the arena no blow is left to chance, and a bread takes two seconds.
const arena = `
resources: hp: {start: 30, cap: 30}
values: might: 2
items: bread: use: gain: hp: 10
actions: bake: {duration: 2, repeat: true, group: "work", gain: bread: 1}
settings: eatAt: {max: 25, step: 5}
fight: {health: "hp", attackTime: 1, damage: "might", group: "work", eat: bread: "hp <= eatAt"}
foes: rat: {health: 20, attackTime: 2, damage: 4}
`

// Each case gives the earliest time that the rules allow, and some more.
func TestWorksBackFromAGoal(t *testing.T) {
	for _, c := range []struct {
		name, content, goal string
		earliest, latest    core.Millis
	}{
		{"through inputs", workshop, "bar >= 50", 300 * second, 305 * second},
		{"through a level", workshop + `actions: forge: {duration: 10, group: "work", requires: "smithing >= 2", cost: bar: 1, gain: gold: 1}`,
			"times(forge) >= 1", 610 * second, 620 * second},
		{"through a sum of levels", workshop, "mining + fishing >= 4", 400 * second, 405 * second},
		{"through sales", workshop + `upgrades: boat: cost: gold: 500`, "boat", 300 * second, 305 * second},
		{"through an achievement and a purchase", workshop + `
			upgrades: boat: {cost: gold: 100, requires: "angler"}
			achievements: angler: when: "lifetime(fish) >= 30"
			actions: sail: {duration: 10, group: "work", requires: "boat", gain: gold: 1}`, "times(sail) > 0", 130 * second, 140 * second},
		{"by the roll or the range that brings most", `
			items: gem: {}
			actions: [string]: {duration: 1, repeat: true, group: "work"}
			actions: {pan: gain: gem: 1, dig: rolls: [{chance: 0.5, gain: gem: {min: 1, max: 11}}], pick: gain: gem: {min: 1, max: 3}}`,
			"gem >= 3000", 850 * second, 1150 * second},
		{"by what a reaction brings", `
			items: gem: {}
			actions: {pan: {duration: 1, repeat: true, group: "work", gain: gem: 2}, dig: {duration: 1, repeat: true, group: "work", gain: gem: 1}}
			actions: sift: {manual: false, gain: gem: 9}
			automations: sifting: {act: "sift", after: "dig"}`, "gem >= 1000", 100 * second, 101 * second},
		{"counting what is taken", `
			items: gem: {}
			actions: [string]: {duration: 1, repeat: true, group: "work"}
			actions: {gamble: {gain: gem: 10, takes: gem: 9}, pan: gain: gem: 2}`, "gem >= 1000", 490 * second, 501 * second},
		{"by a power", well + `
			generators: mill: {start: 1, produces: gold: 10}
			upgrades: square: {cost: gold: 110, effects: [{on: "mill", pow: 2}]}`, "gold >= 10100", 110 * second, 111 * second},
		{"without buying what would pay back too late", well + `
			generators: pump: {cost: gold: 100, produces: gold: 0.1}`, "gold >= 500", 500 * second, 500 * second},
		{"with food, and the setting that has it eaten", arena, "times(rat) >= 50", 650 * second, 800 * second},
		{"by resting between fights", `
			resources: hp: {start: 30, cap: 30}
			actions: rest: {duration: 1, repeat: true, group: "work", requires: "hp < cap(hp)", gain: hp: 1}
			fight: {health: "hp", attackTime: 1, damage: 2, group: "work"}
			foes: rat: {health: 20, attackTime: 2, damage: 2}`, "times(rat) >= 20", 330 * second, 400 * second},
		{"through a dungeon's key", arena + `
			items: key: {}
			foes: rat: gain: key: 1
			dungeons: den: {cost: key: 3, foes: ["rat", "rat"]}`, "times(den) >= 1", 50 * second, 110 * second},
		{"by making the gear for a foe that is too strong", arena + `
			slots: head: {}
			items: helm: {slot: "head", effects: [{on: "hp.cap", add: 70}]}
			items: pie: use: gain: hp: 50
			actions: {forge: {duration: 60, group: "work", gain: helm: 1}, cook: {duration: 2, repeat: true, group: "work", gain: pie: 1}}
			fight: eat: pie: "hp <= 50"
			foes: ogre: {health: 20, attackTime: 4, damage: 40}`, "times(ogre) >= 1", 70 * second, 140 * second},
		{"by the answer that leads there, once it can be paid for", well + `
			questions: {
				door: answers: {left: gain: gold: 5, right: cost: gold: 60}
				stair: {when: "gold >= 10 && !door", answers: {up: {}, down: requires: "times(right) > 0"}}
			}
			achievements: cellar: when: "times(down) > 0"`, "cellar", 70 * second, 71 * second},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := pursue(t, c.content, c.goal, bots.Outing{Length: c.latest + minute})
			if at := o.Goal.Reached; at < c.earliest || at > c.latest {
				t.Errorf("reached the goal at %d, and expected %d to %d", at, c.earliest, c.latest)
			}
			if o.Game.Fight != nil && o.final("defeat") > 0 {
				t.Errorf("lost %d fights", o.final("defeat"))
			}
		})
	}
}

func TestTrainsEverySkill(t *testing.T) {
	o := play(t, workshop, bots.Persona{}, 2*hour)
	for _, skill := range []string{"mining", "smithing", "fishing"} {
		if o.final(skill) < 3 {
			t.Errorf("%s is at level %d", skill, o.final(skill))
		}
	}
}

func TestSellsWhatIsSpareAndGrowsTheBag(t *testing.T) {
	o := pursue(t, workshop+`
		items: boot: {start: 1, sells: gold: 7}
		upgrades: pocket: cost: gold: 7
		bag: size: "1 + pocket"`, "bar >= 10", bots.Outing{Length: 2 * minute})
	if o.Goal.Reached == bots.Never || o.final("boot") != 0 || o.final("pocket") != 1 {
		t.Errorf("reached the goal at %d, with %d boots and %d pockets", o.Goal.Reached, o.final("boot"), o.final("pocket"))
	}
}

func TestWearsWhatSuitsTheJobAndSellsWhatIsOutclassed(t *testing.T) {
	o := pursue(t, workshop+`
		slots: hand: {}
		items: {
			stick: {slot: "hand", start: 1, sells: gold: 1, effects: [{on: "mine.duration", mul: 0.9}]}
			pick: {slot: "hand", start: 1, sells: gold: 1, effects: [{on: "mine.duration", mul: 0.5}]}
			rod: {slot: "hand", start: 1, sells: gold: 1, effects: [{on: "angle.duration", mul: 0.25}]}
		}`, "ore >= 100 && fish >= 100", bots.Outing{Length: 3 * minute})
	if at := o.Goal.Reached; at < 150*second || at > 153*second {
		t.Errorf("reached the goal at %d, where the right tools take 150 s", at)
	}
	if o.final("stick") != 0 || o.final("pick") != 1 || o.final("rod") != 1 {
		t.Errorf("holds %d sticks, %d picks and %d rods", o.final("stick"), o.final("pick"), o.final("rod"))
	}
}

func TestWearsWhatRaisesIncome(t *testing.T) {
	o := play(t, well+`
		slots: neck: {}
		items: {
			millstone: {slot: "neck", start: 1, effects: [{on: "well", mul: 0.5}]}
			charm: {slot: "neck", start: 1, effects: [{on: "well", mul: 3}]}
		}`, bots.Persona{}, minute)
	if o.final("gold") != 180 {
		t.Errorf("has %d gold, where the charm brings 180", o.final("gold"))
	}
}

func TestLeavesAloneAFoeThatItCannotBeat(t *testing.T) {
	o := play(t, arena+`foes: dragon: {health: 100, attackTime: 1, damage: 50}`, bots.Persona{}, hour)
	if o.final("rat") == 0 || o.final("dragon") != 0 || o.final("defeat") != 0 {
		t.Errorf("beat %d rats and %d dragons, and lost %d fights", o.final("rat"), o.final("dragon"), o.final("defeat"))
	}
}

func TestDoesEachDaysQuestAndClaimsIt(t *testing.T) {
	o := play(t, workshop+`
		resources: {posted: {}, from: {}, stars: {}}
		actions: {
			post: {once: "day", manual: false, sets: {posted: 1, from: "times(angle)"}}
			claim: {requires: "posted && times(angle) - from >= 20", visible: "posted", sets: posted: 0, gain: stars: 1}
		}
		automations: posting: act: "post"`, bots.Persona{}, 3*day-hour)
	if o.final("stars") != 3 {
		t.Errorf("has %d stars after three days", o.final("stars"))
	}
}

func TestQueuesAChainOfJobsBeforeLeaving(t *testing.T) {
	// A bar takes six seconds in all, so 4,000 need most of the first absence, and both of its jobs.
	const goal, firstReturn = "bar >= 4000", 8 * hour
	outing := bots.Outing{Persona: bots.Persona{Habit: bots.Visits}, Length: firstReturn}
	if o := pursue(t, workshop+`queue: size: 3`, goal, outing); o.Goal.Reached == bots.Never {
		t.Errorf("with a queue it has %d bars", o.final("bar"))
	}
	if o := pursue(t, workshop, goal, outing); o.Goal.Reached != bots.Never || o.final("ore") < 8000 {
		t.Errorf("without a queue it has %d bars and %d ore", o.final("bar"), o.final("ore"))
	}
}

func TestAnswersByItsStrategy(t *testing.T) {
	const content = well + `
		resources: gold: start: 5
		generators: pump: produces: gold: 5
		questions: gift: answers: {nothing: {}, machine: {cost: gold: 5, gain: pump: 1}}`
	for strategy, answer := range map[bots.Strategy]string{bots.Payback: "machine", bots.Cheapest: "nothing"} {
		if o := play(t, content, bots.Persona{Strategy: strategy}, minute); o.final(answer) != 1 {
			t.Errorf("%v did not answer %s", strategy, answer)
		}
	}
}

func TestMeasuresAnAbsenceInMidFight(t *testing.T) {
	o := pursue(t, arena+`offline: limit: "1h"`, "", bots.Outing{Length: 10 * minute, AbsenceBudget: 100_000})
	last := o.Absences[len(o.Absences)-1]
	if last.Stage != "fight" || last.Work == 0 || last.Played != hour {
		t.Errorf("the last absence is %+v", last)
	}
}

func TestPlansAreRepeatableInRandomGames(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := func(most int) int { return rapid.IntRange(0, most).Draw(t, "n") }
		content := workshop + fmt.Sprintf(`
			resources: hp: {start: 30, cap: %d}
			slots: hand: {}
			bag: size: %d
			queue: size: %d
			values: might: %d
			items: {fish: use: gain: hp: %d, sword: {slot: "hand", sells: gold: 1, effects: [{on: "might", add: %d}]}}
			actions: forge: {duration: 1, group: "work", cost: bar: %d, gain: sword: 1}
			actions: scrap: {cost: bar: 1, gain: ore: %d}
			fight: {health: "hp", attackTime: 1, damage: "might", group: "work", eat: fish: "hp <= %d"}
			foes: rat: {health: %d, attackTime: 2, hitChance: 0.5, damage: {min: 0, max: %d}, gain: bar: 1}
			dungeons: den: {foes: ["rat", "rat"], cost: ore: 1}`, n(60), n(5), n(3), n(3), n(20), n(3), n(3), n(4), n(30), 1+n(20), n(30))
		goal := rapid.SampledFrom([]string{"", "times(den) >= 2", "worn(sword)", "sqrt(gold) * might > 20", "ore == 7", "time > 1h && !bar"}).Draw(t, "goal")
		outing := bots.Outing{Persona: bots.Persona{Strategy: bots.Strategy(n(2)), Habit: bots.Habit(n(1))}, Length: 16 * minute}
		first, again := pursue(t, content, goal, outing), pursue(t, content, goal, outing)
		if first.Length != outing.Length || !bytes.Equal(first.Player.Save(), again.Player.Save()) {
			t.Fatalf("the run lasted %d, or differs from its repeat", first.Length)
		}
	})
}
