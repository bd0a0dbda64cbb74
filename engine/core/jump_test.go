package core_test

import (
	"testing"
	"time"

	"example.com/tickless/engine/core"
)

// Each of these has a closed form, so a year may take no more steps than its few events.
var jumpers = map[string]string{
	"a chain": `resources: a: {}
generators: {g1: produces: a: 1, g2: produces: g1: 0.5, g3: {start: 1, produces: g2: "0.1 * (1 + time / 1h)"}}`,
	"interest, decay and breeding": `resources: {a: start: 5, b: {}, c: {}}
generators: {bank: {start: 1, produces: a: "a / 1e6"}, rot: {start: 1, consumes: b: "b / 1e4", produces: c: 1}, fox: {start: 1, produces: {fox: 1e-7, b: 1}}}
achievements: {rich: when: "a >= 5.01", full: when: "b > 3000"}`,
	"a rise and a fall": `resources: {a: {}, mark: {}}
generators: {well: {start: 1, produces: {a: 100, leak: 0.1}}, leak: consumes: a: 1}
achievements: {peak: {when: "a >= 49990 && a <= 50010", gain: mark: "time"}, dry: {when: "peak && a == 0", gain: mark: "time"}}`,
	"starving and recovering at a cap": `resources: {a: start: 100, b: cap: 500}
generators: {well: produces: a: 1, guild: {start: 1, produces: well: 0.002}, mill: {start: 3, consumes: a: 1, produces: b: 0.1}}`,
	"a starved action": `resources: {a: {}, b: {}}
generators: well: {start: 1, produces: a: 0.7123456789}
actions: bake: {duration: "1700ms", auto: true, cost: a: 3, gain: b: 1}`,
	"an action fed in bursts": `resources: {a: {}, b: {}}
actions: {haul: {duration: "31s", auto: true, gain: a: 10}, bake: {duration: "2187ms", auto: true, cost: a: 1, gain: b: 1}}`,
	"balanced actions": `resources: {a: {}, b: {}}
actions: {haul: {duration: "3s", auto: true, gain: a: 1}, bake: {duration: "3s", auto: true, cost: a: 1, gain: b: 1}}
actions: wrap: {duration: "6s", auto: true, cost: b: 2, gain: c: 1}
resources: c: {}`,
	"converters fed in lumps": `resources: {a: {}, b: {}, c: {}}
generators: {mill: {start: 1, consumes: a: 1, produces: b: 2}, oven: {start: 1, consumes: b: 1.5, produces: c: 1}}
actions: haul: {duration: "7s", auto: true, gain: a: 3}`,
	"a full store that an action draws on": `resources: {a: cap: 100, b: {}}
generators: well: {start: 1, produces: a: 5}
actions: bake: {duration: "2500ms", auto: true, cost: a: 7, gain: b: 1}`,
	"a paused converter that an action draws on": `resources: {a: {}, b: cap: 50, c: {}}
generators: {well: {start: 1, produces: a: 5}, mill: {start: 1, consumes: a: 2, produces: b: 2, whenFull: "pause"}}
actions: bake: {duration: "4s", auto: true, cost: b: 5, gain: c: 1}`,
	"gains into a full store": `resources: {a: cap: 100, b: cap: 20}
generators: {well: {start: 1, produces: a: 5}, mill: {start: 1, consumes: a: 1}}
actions: haul: {duration: "1s", auto: true, gain: {a: 3, b: 1}}`,
	"gains into a store that a paused converter keeps full": `resources: {a: {}, b: cap: 20}
generators: {well: {start: 1, produces: a: 5}, mouse: {start: 1, consumes: b: 0.1}, mill: {start: 1, consumes: a: 1, produces: b: 1, whenFull: "pause"}}
actions: haul: {duration: "3s", auto: true, gain: b: 4}`,
	"automations that repeat": `resources: {a: {}, b: {}}
generators: {well: {start: 1, produces: a: 10}, hand: {cost: a: 5, produces: b: 1}}
actions: {tap: gain: b: 1, pray: {cooldown: "7500ms", gain: b: 9}, trip: {duration: "2500ms", cost: a: 1, gain: b: 2}}
automations: {hire: buy: "hand", tapper: {act: "tap", count: 3}, monk: act: "pray", guide: {act: "trip", every: "2s"}}`,
	"automations that wait for supplies": `resources: {a: {}, b: {}, c: {}}
generators: well: {start: 1, produces: {a: 0.37, b: 1.9}}
actions: {sellA: {cost: a: 2, gain: c: 1}, sellB: {cost: b: 3, gain: c: 1}}
automations: {one: act: "sellA", all: {act: "sellB", count: "max", every: "5s"}}`,
	"automations that buy what their income allows": `resources: {a: {}, b: {}, c: {}}
generators: {well: {start: 1, produces: {a: 0.7, b: 3}}, hand: {cost: a: 5, produces: c: 1}, cart: {cost: b: 4, produces: c: 2}}
automations: {one: buy: "hand", all: {buy: "cart", count: "max", every: "5s"}}`,
	"automations that wait for a price": `resources: a: {}
generators: {well: {start: 1, produces: a: 1}, one: cost: a: {base: 100, growth: 10}, ten: cost: a: {base: 10, growth: 2, round: "up"}}
automations: {single: buy: "one", bulk: {buy: "ten", count: 10}}`,
	"an action that rests": `resources: a: {}
actions: dive: {duration: "1500ms", cooldown: "2s", auto: true, gain: a: 1}`,
	"curved conditions and a held value": `resources: {a: {}, b: {}}
values: rank: {formula: "floor(log10(1 + a))", refresh: "10s"}
generators: well: {start: 1, produces: {a: 1, b: "rank + if(sqrt(a) > 40, 1, 0) + min(a / 1000, 2) + abs(mod(time, 100d) - 500) / 1000"}}
achievements: deep: when: "a^1.5 / (1 + ln(2 + b)) > 1e4"`,
}

func TestCostFollowsEventsNotTime(t *testing.T) {
	for name, game := range jumpers {
		t.Run(name, func(t *testing.T) {
			p := start(t, game+"\noffline: limit: \"365d\"")
			stepper := p.Clone()
			for _, length := range []time.Duration{time.Second, 77 * time.Second, 40 * time.Minute} {
				p.wait(length)
				stepper.StepEveryTick(p.Now())
				(&trial{T: t, game: p.Game()}).compare(p.Player, move{pass: length.Milliseconds()}, readOn(stepper))
			}
			for _, p := range []*core.Player{p.Player, p.Game().NewPlayer(core.Seed{}, epoch)} {
				before := p.Steps()
				p.Leave()
				if !p.Advance(p.Now()+(365*day).Milliseconds(), 100_000) || p.Steps()-before > 1000 {
					t.Errorf("a year took %d steps", p.Steps()-before)
				}
			}
		})
	}
}

// These repeat without a closed form, so their cost is that of finding a lap, however long the absence.
var circlers = map[string]string{
	"actions that share supplies": `resources: {a: {}, b: {}, c: {}}
actions: {
	dig: {duration: "700ms", auto: true, gain: a: 1}
	melt: {duration: "1s", auto: true, cost: a: 3, gain: b: 1}
	cast: {duration: "2s", auto: true, cost: {a: 1, b: 1}, gain: c: 1}
}
achievements: {some: when: "c >= 300", many: {when: "sqrt(c) >= 1000", gain: c: "time"}}`,
	"an action that hovers at a threshold": `resources: {a: {}, b: {}}
generators: well: {start: 1, produces: a: 0.7}
actions: {sell: {duration: "1s", auto: "a >= 100", cost: a: 5, gain: b: "1 / 3"}, voyage: {duration: "30d", auto: true, gain: b: 1}}`,
	"a buff that is cast again and again": `resources: {a: {}, b: start: 1e6}
generators: {well: {start: 1, produces: a: 1}, leak: {start: 1, consumes: b: 0.1}}
buffs: rain: {duration: "10s", effects: [{on: "well", mul: 2}]}
actions: dance: {cooldown: "30s", starts: ["rain"]}
automations: dancer: act: "dance"`,
	"a reset by the clock": `resources: {a: {}, star: layer: "forever"}
generators: well: {start: 1, cost: a: {base: 5, growth: 2}, produces: a: 1}
actions: again: {resets: "run", gain: star: "floor(earned(a) / 10)"}
automations: {buyer: buy: "well", resetter: {act: "again", when: "since(again) >= 1m", on: true}}`,
}

func TestWhatRepeatsIsRunOnce(t *testing.T) { holdToSteps(t, circlers, 5, 100_000) }

func TestOrbitEndsBeforeAHeldValueThatIsDue(t *testing.T) {
	p := start(t, circlers["actions that share supplies"]+"\nvalues: late: {formula: \"c > 0\", refresh: \"1d\"}")
	p.wait(2 * day)
	p.expect("late", "1")
}

func TestThirdsOfASecondAddUp(t *testing.T) {
	p := start(t, `actions: {one: {duration: "1 / 3", auto: true}, two: {duration: "2 / 3", auto: true}}`)
	for seconds := 2; seconds < 40; seconds += 2 {
		p.wait(2 * time.Second)
		p.expect("times(one)", "3 * time", "times(two)", "1.5 * time")
	}
	p.away(month)
	p.expect("times(one)", "3 * time", "times(two)", "1.5 * time")
}

func TestConditionThatHoldsForOneTickIsMet(t *testing.T) {
	p := start(t, quarry+`resources: mark: {}
achievements: {
	window: {when: "stone > 900000 && stone < 900000.2", gain: mark: "time"}
	third: {when: "time / 1h / 3 >= 100", gain: mark: "time * 1e7"}
}`)
	p.away(month)
	p.expect("mark", "900000.1 + 1080000e7")
}

func TestPausedConverterRunsWhileItMakesNothing(t *testing.T) {
	p := start(t, `resources: {fuel: start: 1000, heat: {start: 20, cap: 10}}
generators: stove: {start: 1, consumes: fuel: 1, produces: heat: "time < 100", whenFull: "pause"}`)
	p.wait(300 * time.Second)
	p.expect("fuel", "800")
}

func TestAutomationStartsARealBuffAtTheRealMoment(t *testing.T) {
	p := start(t, quarry+`offline: credit: "away / 2"
actions: brew: starts: ["tea"]
buffs: tea: {clock: "real", duration: "20s", effects: [{on: "digger", mul: 2}]}
automations: kettle: {act: "brew", every: "1m"}`)
	p.away(5 * time.Minute) // Two brews in 150 game seconds, each good for 10 of them.
	p.expect("stone", "170")
}

func TestAdvanceUntilStopsAtTheFirstGoal(t *testing.T) {
	p := start(t, quarry+`actions: {daily: {clock: "real", cooldown: "1d"}, carve: cost: stone: 100000.05}`)
	p.do(core.Act, "daily", "1", core.Accepted)
	const daily, carve = 3, 4
	goals := []core.Goal{p.Game().Possible(carve), p.Game().Possible(daily)}
	for _, want := range []core.Millis{86_400_000, 100_000_100} {
		if reached, _ := p.AdvanceUntil(epoch+month.Milliseconds(), 100, goals...); reached != len(goals)-1 || p.Now()-epoch != want {
			t.Errorf("goal %d was reached after %d ms, want %d", reached, p.Now()-epoch, want)
		}
		goals = goals[:1]
	}
}

func TestSliceIsBoundedByItsExecutions(t *testing.T) {
	p := start(t, `resources: a: start: 1
actions: mint: {cost: a: 1, gain: a: "2 + times(mint)", requires: "mod(times(mint), 5000) > 0 || since(mint) > 0"}
automations: press: {act: "mint", count: "max"}`)
	if p.Advance(p.Now()+3_600_000, 1000) || p.Executions() > 30_000 {
		t.Errorf("one slice did %d executions", p.Executions())
	}
}

func TestSteppingAllocatesNothing(t *testing.T) {
	p := start(t, chain(`"0.5 * (1 + 1 / (1 + spark))"`))
	p.wait(time.Hour)
	if allocations := testing.AllocsPerRun(1000, func() { p.StepEveryTick(p.Now() + 100) }); allocations > 0 {
		t.Errorf("a step makes %v allocations", allocations)
	}
	p.Listen(func(core.Entry) {})
	if allocations := testing.AllocsPerRun(50, func() { p.Apply(core.Command{Target: "tap"}) }); allocations > 0 {
		t.Errorf("a click makes %v allocations", allocations)
	}
}
