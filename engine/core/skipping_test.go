package core_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/proof/effort"
)

// holdToSteps holds some hours of a game to stepping, and then a year away to a number of steps.
func holdToSteps(t *testing.T, games map[string]string, hours time.Duration, mostSteps int64) {
	t.Helper()
	for name, game := range games {
		t.Run(name, func(t *testing.T) {
			p := start(t, game+"\noffline: limit: \"365d\"")
			stepper := p.Clone()
			for range 3 {
				p.wait(effort.Size(hours/3, hours) * time.Hour / 3)
				stepper.StepEveryTick(p.Now())
				(&trial{T: t, game: p.Game()}).compare(p.Player, move{}, readOn(stepper))
			}
			p.Leave()
			if !p.Advance(p.Now()+(365*day).Milliseconds(), 1_000_000) || p.Steps() > mostSteps {
				t.Errorf("it has taken %d steps", p.Steps())
			}
		})
	}
}

var curvers = map[string]string{
	"a soft cap, a threshold and a cap": `resources: {a: cap: 3e6, mark: {}}
generators: well: {start: 1, produces: a: "if(a < 1e4, 1 + a / 1000, 11 * (a / 1e4)^0.3)"}
achievements: deep: {when: "a >= 2e5", gain: mark: "time", effects: [{on: "well", mul: 3}]}`,
	"converters that a curve starves": `resources: {a: {}, b: {}, c: {}, d: cap: 4e4}
generators: {
	well: {start: 1, produces: a: "1 + ln(1 + c) / 10"}
	oven: {start: 1, consumes: b: 9, produces: {c: 3, d: 2}}
	mill: {start: 1, consumes: a: 2.05, produces: b: 2}
}`,
	"a cap that follows a curve": `resources: {a: {}, b: cap: "100 + sqrt(1 + a)"}
generators: well: {start: 1, produces: {a: 1, b: 5}}`,
	"a balance point": `resources: {a: start: 2, b: {}}
generators: pond: {start: 1, produces: {a: "a * (1 - a / 1e6) / 300", b: "sqrt(a)"}}`,
	"a fast leak below a slow curve": `resources: {a: {}, heat: {}}
generators: {well: {start: 1, produces: {a: "1 + log10(1 + a)", heat: "sqrt(5 + a)"}}, draught: {start: 1, consumes: heat: "heat / 10"}}`,
	"growth in proportion to a moving power": `resources: {a: start: 5, b: {}}
generators: bank: {start: 1, produces: {a: "a * ln(9 + time) / 1e5", b: "log10(a)"}}`,
	"whole numbers that are too great to matter": `resources: a: start: 1e60
generators: well: {start: 1, produces: a: "floor(1e28 * sqrt(a))"}`,
}

func TestCurvesAreFollowedInWindows(t *testing.T) { holdToSteps(t, curvers, 9, 40_000) }

var gamblers = map[string]string{
	"drops that raise a level that raises the odds": `resources: {xp: {}, gem: cap: 5000, junk: {}, mark: {}}
values: level: {of: "xp", steps: [[0, 1], [900, 2], [5000, 3], [1e6, 9]]}
actions: dig: {duration: "700ms", auto: true, gain: xp: 1, outcomes: [{weight: "level", gain: {gem: 1, xp: 2.5}}, {weight: 7, gain: junk: "level"}, {weight: 12}]}
achievements: hoard: {when: "gem >= 1234", gain: mark: "time"}`,
	"a rare draw that starts a buff": `resources: a: {}
generators: well: {start: 1, produces: a: 1}
buffs: rain: {duration: "1m", effects: [{on: "well", mul: 2}]}
actions: pray: outcomes: [{weight: 20000, gain: a: 1}, {weight: 3, starts: ["rain"]}]
automations: monk: {act: "pray", count: 3, every: "2s"}`,
	"winnings that pay for an upkeep and for more": `resources: a: start: 500
generators: {rent: {start: 1, consumes: a: 1}, stall: cost: a: {base: 100, growth: 1.5}}
actions: sell: {duration: "2s", auto: true, gain: a: "2 + stall", outcomes: [{weight: 19}, {gain: a: "10 * stall + 10"}]}
automations: builder: {buy: "stall", when: "a > 400"}`,
}

func TestDrawsAreTallied(t *testing.T) { holdToSteps(t, gamblers, 6, 40_000) }

func TestImaginedFutureIsNotThePlayersOwn(t *testing.T) {
	p := start(t, gamblers["drops that raise a level that raises the odds"])
	p.wait(2 * time.Hour)
	twin, imagined := &play{p.Clone(), t}, &play{p.Imagine(), t}
	if imagined.read("junk") != p.read("junk") {
		t.Error("imagining has changed the past")
	}
	for _, each := range []*play{p, twin, imagined} {
		each.wait(day)
	}
	if twin.read("junk") != p.read("junk") || imagined.read("junk") == p.read("junk") {
		t.Errorf("the player has %v, a clone %v and an imagined one %v", p.read("junk"), twin.read("junk"), imagined.read("junk"))
	}
}

// rerun is a chain with buyers and two layers of resets. Its first laps differ, for an achievement is yet to be won.
const rerun = `layers: ["inner", "outer"]
resources: {a: start: 10, steps: layer: "outer", laps: layer: "forever", tally: layer: "forever"}
generators: {
	one: {cost: a: {base: 10, growth: 1.3}, produces: {a: "1.1^steps", tally: "1 / 3"}}
	two: {cost: a: {base: 100, growth: 2}, produces: one: 0.05}
}
actions: {rise: {resets: "inner", requires: "earned(a) >= 1e5", gain: steps: 1}, loop: {resets: "outer", requires: "steps >= 3", gain: laps: 1}}
automations: {b1: {buy: "one", count: "max"}, b2: {buy: "two"}, r: {act: "rise", on: true}, l: {act: "loop", on: true}}
achievements: {veteran: {when: "laps >= 2", effects: [{on: "one", mul: 2}]}, sage: {when: "lifetime(a) >= 5e9", effects: [{on: "two", mul: 2}]}}`

func TestRunsThatRepeatAreReused(t *testing.T) {
	holdToSteps(t, map[string]string{"rerun": rerun}, 12, 10_000)
}

func TestLapsGiveTheSameBytesWhetherPlayedOrSkipped(t *testing.T) {
	skipper := start(t, rerun)
	player, base := skipper.Clone(), skipper.Checkpoint()
	skipper.wait(12 * time.Hour)
	for player.Now() < skipper.Now() {
		advance(player, player.Now()+45_000)
		loaded, err := player.Game().Load(base, player.AppendPatch(nil))
		if err != nil {
			t.Fatal(err)
		}
		player = loaded
	}
	if !skipper.InOrbit() || !bytes.Equal(player.Save(), skipper.Save()) {
		t.Errorf("in orbit: %v; the saves have %d and %d bytes", skipper.InOrbit(), len(player.Save()), len(skipper.Save()))
	}
}

func TestGoalInALaterLapIsMetOnItsTick(t *testing.T) {
	p := start(t, rerun)
	p.wait(6 * time.Hour)
	goal, stepper := parsed(t, p.Game(), "laps == 70 && steps == 1 && a > 500"), p.Clone()
	for holds := decimal.Zero; holds.IsZero(); holds, _ = stepper.Eval(goal) {
		stepper.StepEveryTick(stepper.Now() + 100)
	}
	if reached, _ := p.AdvanceUntil(epoch+month.Milliseconds(), 1_000_000, p.Game().Holds(goal)); reached != 0 || p.Now() != stepper.Now() {
		t.Errorf("it stopped %d ms from where stepping does", p.Now()-stepper.Now())
	}
}

func TestBestScoresAreExactInCurvesDrawsAndRuns(t *testing.T) {
	for name, game := range map[string]string{"curve": curvers["converters that a curve starves"], "draws": gamblers["winnings that pay for an upkeep and for more"], "runs": rerun} {
		t.Run(name, func(t *testing.T) {
			p := start(t, game)
			p.wait(3 * time.Hour)
			keepVigil(t, p.Player, 50_000)
		})
	}
}

// The property tests say nothing of laps unless their games find some.
func TestManyRandomRunsRepeat(t *testing.T) {
	repeating := 0
	for seed := range uint64(30) {
		p := newTrial(t, seed+1, lean{runs: true}).player()
		advance(p, epoch+3000*p.Game().Registry().Tick)
		if p.InOrbit() {
			repeating++
		}
	}
	if repeating < 10 {
		t.Errorf("%d of 30 repeat", repeating)
	}
}

func TestWorkIsPutDownToWhatCausesIt(t *testing.T) {
	for culprit, game := range map[string]string{
		"x": `resources: x: start: 100
generators: storm: {start: 1, produces: x: "x * 39 * (1 - x / 1000)", consumes: x: "x * 10"}`,
		"roll": `resources: x: {}
actions: roll: {duration: "1s", auto: true, outcomes: [{gain: x: "1 + mod(x, 7)"}, {gain: x: 2}]}`,
	} {
		p := start(t, "resources: gold: {}\ngenerators: mine: {start: 1, produces: gold: 1}\n"+game)
		entries := p.Game().Registry().Entries
		work := make([]int64, len(entries))
		p.Itemize(work)
		p.wait(time.Hour)
		if got := entries[slices.Index(work, slices.Max(work))].ID; got != culprit && got != "storm" {
			t.Errorf("most of the work is put down to %s, not %s: %v", got, culprit, work)
		}
	}
}

func TestLapsOfAnotherArithmeticAreLeftOut(t *testing.T) {
	p := start(t, rerun)
	p.wait(3 * time.Hour)
	loaded, err := p.Game().Load(p.SaveWithLapsOf(core.Arithmetic+1), nil)
	if err != nil || !p.InOrbit() || loaded.InOrbit() {
		t.Fatalf("loading gives %v", err)
	}
	p.wait(day)
	advance(loaded, p.Now())
	(&trial{T: t, game: p.Game()}).compare(loaded, move{}, readOn(p.Player))
}

func TestAchievementThatTheRealClockBringsIsWonOnTheNextTick(t *testing.T) {
	p := start(t, `resources: mark: {}
buffs: fair: schedule: {from: "2030-01-01T01:00:00Z", until: "2030-01-01T02:00:00Z"}
achievements: {gone: {when: "absent", gain: mark: "time"}, visitor: {when: "fair", gain: mark: "time * 1000"}}`)
	p.away(day)
	p.expect("mark", "0.1 + 3600.1 * 1000")
}

func TestOnlyAChaoticGameIsExcused(t *testing.T) {
	for game, want := range map[string]bool{
		curvers["a balance point"]: false,
		`resources: x: start: 0.3
actions: stir: {duration: "1s", auto: true, sets: x: "3.9 * x * (1 - x)"}`: true,
	} {
		trial, moves := &trial{T: t, game: gameOf(t, game)}, []move{{pass: 600_000}}
		stepped := trial.player()
		perform(stepped, moves[0], (*core.Player).StepEveryTick)
		if got := trial.isChaotic(moves, stepped); got != want {
			t.Errorf("chaotic is %v for %s", got, game)
		}
	}
}
