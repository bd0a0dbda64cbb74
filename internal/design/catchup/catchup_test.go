package catchup_test

import (
	"reflect"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/design/catchup"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

const (
	minute = 60_000
	hour   = 60 * minute
	day    = 24 * hour

	plain = `id: "g", name: "G"
resources: {gold: {}, fish: start: 300}
generators: mine: {start: 1, produces: gold: 1}
`
	// Each catch takes a share of the fish that follows the logistic map, so no engine can skip one.
	chaotic = plain + `
actions: ring: {duration: "1m", auto: true, gain: gold: 1}
actions: trawl: {duration: "1s", auto: true, sets: fish: "3.9 * fish * (1 - fish / 1000)"}
`
)

func newPlayer(t *testing.T, game string) *core.Player {
	t.Helper()
	compiled := compile.Text(game)
	if err := compiled.Err(); err != nil {
		t.Fatal(err)
	}
	return runner.NewPlayer(core.NewGame(compiled.Game))
}

func TestTheAbsenceIsTheShortestThatEarnsAll(t *testing.T) {
	for offline, want := range map[string][2]core.Millis{
		``:                                      {30 * day, 30 * day},
		`limit: "8h"`:                           {8 * hour, 8 * hour},
		`credit: "away / 2"`:                    {60 * day, 30 * day},
		`credit: "min(away, 2h)"`:               {2 * hour, 2 * hour},
		`credit: "min(away, floor(gold) * 1h)"`: {10 * hour, 10 * hour},
		`credit: "0"`:                           {0, 0},
		`limit: "365000d"`:                      {365_000 * day, 365_000 * day},
	} {
		player := newPlayer(t, plain+"offline: {"+offline+"}")
		player.Advance(runner.Start+10_050, 1000) // ten gold, and half a tick
		cost := catchup.Measure(player, catchup.UsualBudget)
		if got := [2]core.Millis{cost.Away, cost.Credited}; got != want || cost.Played != cost.Credited || cost.Estimated {
			t.Errorf("%s: got %+v, want %v", offline, cost, want)
		}
		if cost.Work >= catchup.WorkPerMillisecond || len(cost.Costliest) > 0 {
			t.Errorf("%s: a constant rate costs %+v", offline, cost)
		}
	}
}

func TestAPlayerWhoIsAwayBeginsAnew(t *testing.T) {
	player := newPlayer(t, plain)
	player.Leave()
	player.Advance(runner.Start+20*day, 1000)
	if cost := catchup.Measure(player, catchup.UsualBudget); cost.Played != 30*day {
		t.Errorf("got %+v", cost)
	}
}

func TestTheCostliestEntryIsNamed(t *testing.T) {
	player := newPlayer(t, chaotic+`offline: limit: "6h"`)
	trawl, _ := player.Game().Registry().Find("trawl")
	cost := catchup.Measure(player, catchup.UsualBudget)
	if cost.Estimated || cost.Work != cost.Counted || cost.Work < 6*3600 {
		t.Errorf("six hours of trawling cost %+v", cost)
	}
	if len(cost.Costliest) == 0 || cost.Costliest[0].Entry != trawl || cost.Costliest[0].Work < cost.Work/2 || cost.Costliest[0].Work > cost.Counted {
		t.Errorf("entry %d is not the one blamed: %+v", trawl, cost)
	}
}

func TestACostlyAbsenceIsCutShortAndEstimated(t *testing.T) {
	const game, budget = chaotic + `offline: limit: "2d"`, 50_000
	whole := catchup.Measure(newPlayer(t, game), 1<<40)
	part := catchup.Measure(newPlayer(t, game), budget)
	if whole.Estimated || !part.Estimated || part.Counted <= budget || part.Counted > 2*budget || part.Played >= part.Credited {
		t.Fatalf("got %+v of %+v", part, whole)
	}
	if part.Work < whole.Work*2/3 || part.Work > whole.Work*3/2 {
		t.Errorf("estimated %d for an even pace that takes %d", part.Work, whole.Work)
	}
	if again := catchup.Measure(newPlayer(t, game), budget); !reflect.DeepEqual(again, part) {
		t.Errorf("got %+v, and then %+v", part, again)
	}
}

func TestABusyRealClockIsCutShortToo(t *testing.T) {
	cost := catchup.Measure(newPlayer(t, plain+`offline: credit: "ln(1 + away)"
buffs: blink: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-01T00:00:01Z", every: "2s"}`), 20_000)
	if !cost.Estimated || cost.Work <= 20_000 {
		t.Errorf("got %+v", cost)
	}
}
