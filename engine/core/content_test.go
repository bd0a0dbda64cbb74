package core_test

import (
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

const quarry = `resources: stone: {}
generators: digger: {start: 1, produces: stone: 1}
upgrades: whetstone: {cost: {}, max: 3}
`

func (p *play) migrate(sections string) {
	p.t.Helper()
	next, err := p.Migrate(gameOf(p.t, sections))
	if err != nil {
		p.t.Fatal(err)
	}
	// What has changed content must also save and load.
	if p.Player, err = next.Game().Load(next.Save(), nil); err != nil {
		p.t.Fatal(err)
	}
}

func TestGoingBackAcrossRenamesAndRemovalsLosesNothing(t *testing.T) {
	p := start(t, quarry)
	p.do(core.Buy, "whetstone", "2", core.Accepted)
	p.wait(10 * time.Second)
	const renamed = `renames: stone: "rock"
resources: {rock: {}, gem: start: 7}
generators: digger: {start: 5, produces: rock: 2}`
	p.migrate(renamed)
	p.wait(10 * time.Second)
	p.expect("rock", "30", "earned(rock)", "30", "gem", "7", "digger", "1")
	p.set("gem", "0")
	p.migrate(quarry)
	p.expect("stone", "30", "whetstone", "2")
	p.migrate(renamed)
	p.expect("rock", "30", "gem", "0")
}

func TestChangedTickPaysNoTimeTwice(t *testing.T) {
	p := start(t, quarry)
	p.wait(1500 * time.Millisecond)
	p.migrate(quarry + `tick: "1s"`)
	p.wait(1500 * time.Millisecond)
	p.expect("time", "3", "stone", "3")
}

func TestAbsenceGoesOnAcrossAChangeOfContent(t *testing.T) {
	p := start(t, quarry+`offline: limit: "100s"`)
	p.Leave()
	p.wait(60 * time.Second)
	p.migrate(quarry + `offline: {limit: "100s", credit: "away / 2"}`)
	p.wait(time.Hour) // The new credit stood at 30 s, and stops at 100.
	if away := p.Return(); away.Away != 3_660_000 || away.Credited != 130_000 || away.Gained[0].By != decimal.FromInt(130) {
		t.Errorf("the absence was %+v", away)
	}
}

const revalued = `resources: stone: {}
generators: digger: {start: 1, produces: stone: 0.1}
achievements: rich: when: "earned(stone) >= 50"
losses: whetstone: "It did nothing."
migrations: [
	{name: "tenth", scales: stone: 0.1, inverse: scales: stone: 10},
	{name: "refund", sets: stone: "stone + 5 * whetstone" INVERSE},
]`

func TestMigrationsApplyOnceAndInOrder(t *testing.T) {
	p := start(t, quarry)
	p.do(core.Buy, "whetstone", "2", core.Accepted)
	p.wait(100 * time.Second)
	reversible := strings.Replace(revalued, "INVERSE", `, inverse: sets: stone: "stone - 5 * whetstone"`, 1)
	p.migrate(reversible)
	p.migrate(reversible + "\nvalues: more: 1")
	p.expect("stone", "20", "earned(stone)", "10", "rich", "0")
	p.migrate(quarry)
	p.expect("stone", "100", "lifetime(stone)", "100", "whetstone", "2")

	p.migrate(strings.Replace(revalued, "INVERSE", "", 1))
	if _, err := p.Migrate(gameOf(t, quarry)); err == nil || !strings.Contains(err.Error(), `"refund"`) {
		t.Errorf("going back past a migration gives %v", err)
	}
}

func TestFaultingMigrationLeavesThePlayerUntouched(t *testing.T) {
	p := start(t, quarry)
	p.wait(time.Minute)
	before := string(p.Save())
	_, err := p.Migrate(gameOf(t, quarry+`migrations: [{name: "a", scales: stone: 2}, {name: "b", sets: stone: "1 / whetstone"}]`))
	if err == nil || !strings.Contains(err.Error(), "1 / whetstone") || string(p.Save()) != before {
		t.Errorf("the error is %v", err)
	}
}

func TestGrantIgnoresCapsAndIsAllOrNothing(t *testing.T) {
	p := start(t, `resources: {coin: cap: 10, gem: layer: "forever"}
upgrades: pass: layer: "forever"
actions: restart: resets: "run"
achievements: rich: when: "coin > 10"`)
	const coin, gem, pass, restart = 0, 1, 2, 3
	grant := func(entry int, n int64) core.Amount { return core.Amount{Entry: entry, Amount: decimal.FromInt(n)} }
	for _, bad := range []core.Amount{grant(pass, 2), grant(restart, 1), grant(gem, -1)} {
		if p.Grant([]core.Amount{grant(coin, 5), bad}) == nil {
			t.Errorf("%v was granted", bad)
		}
	}
	if err := p.Grant([]core.Amount{grant(coin, 50), grant(pass, 1)}); err != nil {
		t.Fatal(err)
	}
	p.expect("coin", "50", "earned(coin)", "0", "pass", "1", "rich", "1")
	if game := p.Game().Registry(); !game.Perishable(coin) || game.Perishable(gem) {
		t.Error("a reset wipes the coin and not the gem")
	}
}

func TestRestoreRedrawsNothingAndPaysNoTimeTwice(t *testing.T) {
	p := start(t, coinToss+"generators: digger: {start: 1, produces: stone: 1}\nresources: stone: {}")
	p.wait(10 * time.Second)
	earlier := p.Clone()
	first := p.toss(12)
	p.wait(time.Hour)
	p.Player = p.Restore(earlier)
	p.wait(5 * time.Second)
	p.expect("stone", "15", "times(flip)", "0")
	if got := first + p.toss(12); got != tosses {
		t.Errorf("the tosses are %s, want %s", got, tosses)
	}
}

// daily gives an action a cooldown and a buff a duration, on one clock. An absence earns half its length.
func daily(clock string) string {
	return quarry + `offline: credit: "away / 2"
actions: daily: {clock: "` + clock + `", cooldown: "10h", starts: ["tea"]}
buffs: tea: {clock: "` + clock + `", duration: "8h"}
buffs: cake: {clock: "` + clock + `", duration: "8h"}`
}

func TestACooldownAndABuffKeepWhatIsLeftWhenTheirClockChanges(t *testing.T) {
	for _, c := range []struct {
		name   string
		clocks []string
		// passed is how much of an absence of 6 hours the first clock counts.
		passed time.Duration
	}{
		{"to the game's", []string{"real", "game"}, 6 * time.Hour},
		{"to the real", []string{"game", "real"}, 3 * time.Hour},
		{"and back", []string{"real", "game", "real"}, 6 * time.Hour},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := start(t, daily(c.clocks[0]))
			p.do(core.Act, "daily", "1", core.Accepted)
			p.Leave()
			p.wait(6 * time.Hour)
			for _, clock := range c.clocks[1:] {
				p.migrate(daily(clock))
			}
			p.Return()
			p.wait(8*time.Hour - c.passed - time.Second)
			p.expect("tea", "1", "cake", "0")
			p.wait(time.Second)
			p.expect("tea", "0")
			p.wait(2*time.Hour - time.Second)
			p.do(core.Act, "daily", "1", core.CoolingDown)
			p.wait(time.Second)
			p.do(core.Act, "daily", "1", core.Accepted)
		})
	}
}

func TestANewOnceCountsTheLastUse(t *testing.T) {
	const once = quarry + `actions: daily: once: "day"`
	for _, before := range []string{`clock: "real", cooldown: "1h"`, `cooldown: "1h"`, ``} {
		earlier := quarry + `actions: daily: {` + before + `}`
		p := start(t, earlier)
		p.migrate(once)
		p.do(core.Act, "daily", "1", core.Accepted) // It had never been used.
		p.migrate(earlier)
		p.wait(day)
		p.do(core.Act, "daily", "1", core.Accepted)
		p.wait(2 * time.Hour)
		p.migrate(once)
		p.do(core.Act, "daily", "1", core.CoolingDown)
		p.migrate(earlier)
		p.wait(22 * time.Hour)
		p.migrate(once)
		p.do(core.Act, "daily", "1", core.Accepted)
	}
}

func TestRewindKeepsWhatIsLeftOnTheRealClock(t *testing.T) {
	p := start(t, quarry+`actions: daily: {clock: "real", cooldown: "1d", starts: ["tea"]}
buffs: tea: {clock: "real", duration: "2h"}`)
	p.wait(365 * day)
	p.do(core.Act, "daily", "1", core.Accepted)
	p.wait(time.Hour)
	p.Player = p.Rewind(epoch)
	p.wait(59 * time.Minute)
	p.expect("tea", "1", "stone", "365d + 119m")
	p.wait(22*time.Hour + 59*time.Second)
	p.do(core.Act, "daily", "1", core.CoolingDown)
	p.wait(time.Second)
	p.expect("tea", "0")
	p.do(core.Act, "daily", "1", core.Accepted)
}

func TestRewindReachesWhatLiesDormant(t *testing.T) {
	const full = quarry + `actions: {daily: once: "day", rest: {clock: "real", cooldown: "1h", starts: ["tea"]}}
buffs: tea: {clock: "real", duration: "2h"}`
	p := start(t, full)
	p.wait(365 * day)
	p.do(core.Act, "daily", "1", core.Accepted)
	p.do(core.Act, "rest", "1", core.Accepted)
	p.migrate(quarry)
	p.Player = p.Rewind(epoch)
	p.migrate(full)
	p.expect("tea", "1")
	p.do(core.Act, "daily", "1", core.CoolingDown)
	p.do(core.Act, "rest", "1", core.CoolingDown)
	p.wait(day)
	p.expect("tea", "0")
	p.do(core.Act, "daily", "1", core.Accepted)
	p.do(core.Act, "rest", "1", core.Accepted)
}

func TestARewoundAbsenceEarnsTheSameWhetherOrNotItIsLoadedAgain(t *testing.T) {
	p := start(t, quarry+`offline: credit: "away / if(day() > 22000, 2, 1)"`)
	p.wait(365 * day)
	p.Leave()
	p.wait(time.Hour)
	p.Player = p.Rewind(epoch)
	loaded, err := p.Game().Load(p.Save(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, q := range []*play{p, {loaded, t}} {
		q.wait(time.Hour)
		q.expect("time", "365d + 30m + 1h")
	}
}

func TestAnActiveBuffThatGainsADurationHasAllOfItAhead(t *testing.T) {
	const lasting = "actions: pray: starts: [\"grace\"]\nbuffs: grace: {}\n"
	for _, clock := range []string{"game", "real"} {
		timed := lasting + `buffs: grace: {duration: "hours * 1h", clock: "` + clock + `"}
resources: hours: start: 1`
		p := start(t, lasting)
		p.do(core.Act, "pray", "1", core.Accepted)
		for range 2 { // The second time, the end that it had lies in the past.
			p.wait(day)
			p.migrate(timed)
			p.wait(30 * time.Minute)
			p.migrate(lasting)
			p.migrate(timed) // There and back adds nothing.
			p.wait(30*time.Minute - time.Second)
			p.expect("grace", "1")
			p.wait(time.Second)
			p.expect("grace", "0")
			p.do(core.Act, "pray", "1", core.Accepted)
			p.migrate(lasting)
		}
	}
}

func TestTheCreditOfAnAbsenceReadsTheStartOfWhatIsNew(t *testing.T) {
	const credit = "\noffline: credit: \"min(away, hours * 1h)\""
	for _, added := range []string{
		`resources: hours: start: 8`,
		`settings: hours: {max: 9, start: 8}`,
		`values: hours: {formula: "2 * beds", refresh: "1m"}, resources: beds: start: 4`,
		`values: hours: 0, generators: bed: {start: 4, effects: [{on: "hours", add: 2}]}`,
	} {
		p := start(t, quarry)
		p.Leave()
		p.wait(time.Hour)
		p.migrate(quarry + added)
		p.migrate(quarry + added + credit)
		p.wait(day)
		if away := p.Return(); away.Credited != (8 * time.Hour).Milliseconds() {
			t.Errorf("with %s, the absence was %+v", added, away)
		}
	}
}

func TestAChangeOfUnitsPaysNoAbsenceTwice(t *testing.T) {
	p := start(t, quarry+`resources: rest: start: 8
offline: credit: "min(away, rest * 1h)"`)
	p.Leave()
	p.wait(2 * time.Hour)
	p.migrate(quarry + `resources: rest: start: 480
offline: credit: "min(away, rest * 1m)"
migrations: [{name: "minutes", scales: rest: 60}]`)
	p.wait(day)
	p.expect("stone", "8h")
}
