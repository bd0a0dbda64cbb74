package core_test

import (
	"testing"
	"time"

	"example.com/tickless/engine/core"
)

func (p *play) expectFault(path, part string) {
	p.t.Helper()
	if faults := p.TakeFaults(); len(faults) != 1 || faults[0].Path != path || faults[0].Part != part {
		p.t.Errorf("the faults are %+v, want %s in %s", faults, part, path)
	}
}

func TestCommandThatFaultsDoesNothing(t *testing.T) {
	p := start(t, `resources: {gold: start: 100, star: layer: "forever", none: {}}
values: payout: "2 + gold / none"
actions: ascend: {cost: gold: 1, resets: "run", gain: star: "payout"}
generators: hut: cost: gold: "1 + sqrt(2 - bought(hut))"`)
	before := string(p.Save())
	p.do(core.Act, "ascend", "1", core.Faulted)
	p.expectFault("values.payout", "gold / none")
	p.do(core.Buy, "hut", "4", core.Faulted)
	if string(p.Save()) != before {
		t.Error("a refusal changed the save")
	}
	p.do(core.Buy, "hut", "max", core.Accepted)
	p.expect("hut", "3")
}

func TestAutomationThatFaultsDoesNothing(t *testing.T) {
	p := start(t, `resources: {gold: start: 100, none: {}}
actions: gamble: {cost: gold: 1, gain: none: "ln(none)"}
automations: bot: {act: "gamble", every: "1h"}`)
	p.away(day)
	p.expect("gold", "100", "times(gamble)", "0")
	p.expectFault("actions.gamble.gain.none", "ln(none)")
}

func TestTimedActionWaitsUntilItNoLongerFaults(t *testing.T) {
	p := start(t, `resources: {gold: {}, crew: {}}
actions: sail: {duration: "10s", gain: gold: "100 / crew"}`)
	p.do(core.Act, "sail", "1", core.Accepted)
	p.wait(time.Minute)
	p.expect("sail", "1", "gold", "0")
	p.expectFault("actions.sail.gain.gold", "100 / crew")
	p.set("crew", "4")
	p.wait(100 * time.Millisecond)
	p.expect("sail", "0", "gold", "25")
}

func TestFaultingCreditPaysTheTimeAway(t *testing.T) {
	p := start(t, quarry+`offline: credit: "away / (2 * whetstone)"`)
	p.away(time.Hour)
	p.expect("stone", "3600")
	p.expectFault("offline.credit", "away / (2 * whetstone)")
}

func TestFaultElsewhereGivesZero(t *testing.T) {
	p := start(t, `resources: {gold: {}, none: {}}
generators: mine: {start: 1, produces: gold: "2 + 1 / none"}
actions: tap: gain: gold: "rate(gold)"`)
	p.away(month)
	p.do(core.Act, "tap", "1", core.Accepted)
	p.expect("gold", "2 * 30d + 2")
	p.expectFault("generators.mine.produces.gold", "1 / none")
}

func TestFaultOnOneTickOfAnAbsenceIsMet(t *testing.T) {
	p := start(t, quarry+`achievements: odd: when: "1 / (stone - 5000) > 100"`)
	p.away(day)
	p.expectFault("achievements.odd.when", "1 / (stone - 5000)")
}

func TestGuardedFormulaDoesNotFault(t *testing.T) {
	p := start(t, quarry+`generators: idle: {produces: stone: "1 / idle", effects: [{on: "digger", mul: "1 / idle"}]}
actions: rest: {}
automations: bot: {act: "rest", every: "1h", when: "1 / floor(stone / 100) > 5"}`)
	p.away(day)
	if faults := p.TakeFaults(); len(faults) > 0 {
		t.Errorf("the faults are %+v", faults)
	}
}
