package core_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

// expectBalances takes one line for each quantity, in order.
func expectBalances(t *testing.T, away core.Absence, want ...string) {
	t.Helper()
	var got []string
	for _, b := range away.Balances {
		line := fmt.Sprintf("%s %v to %v:", b.ID, b.From, b.To)
		for _, cause := range b.Causes {
			line += fmt.Sprintf(" %s %v", cause.ID, cause.By)
		}
		if !b.Spilled.IsZero() {
			line += fmt.Sprintf(" (spilled %v)", b.Spilled)
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the balances are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func expectText(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

const fishery = `resources: {eels: start: 50, lore: cap: 10, karma: visible: false}
generators: {trap: {start: 1, produces: {eels: 1, karma: 1}}, settler: {start: 2, consumes: eels: 1, produces: lore: 0.5}}
`

func TestSummaryTellsWhatWasUsedSpilledAndShort(t *testing.T) {
	// The eels last 50 s, and then the settlers work at half pace.
	away := start(t, fishery).away(100 * time.Second)
	expectBalances(t, away, "eels 50 to 0: made 100 used -150", "lore 0 to 10: made 10 (spilled 65)")
	expectText(t, away.Stopped, "[{settler short eels 0.5}]")
	expectText(t, away.Gained, "[{eels 100} {lore 10}]")
}

func TestSummaryNamesWhatWasInViewAndNothingElse(t *testing.T) {
	p := start(t, `resources: {wood: start: 7, plank: {}}
actions: {
	bridge: {name: "Bridge", requires: "!town", duration: "45s", starts: ["town"], stops: ["camp"]}
	saw: {duration: "1s", repeat: true, cost: wood: 2, gain: plank: 1}
	gift: {manual: false, visible: false, gain: wood: 10}
	pitch: starts: ["camp"]
}
automations: elf: {act: "gift", every: "1m", visible: false}
buffs: {town: secret: true, camp: {name: "Camp", secret: true}}`)
	for _, action := range []string{"pitch", "bridge", "saw"} {
		p.do(core.Act, action, "1", core.Accepted)
	}
	away := p.away(90 * time.Second)
	expectText(t, []any{away.Completed, away.Started, away.Ended, away.Names}, "[[{bridge 1} {saw 3}] [{town 1}] [camp] map[bridge:Bridge camp:Camp]]")
	expectText(t, away.Stopped, "[{saw short wood 0}]") // Though there is wood again by now.
}

func TestSummaryHoldsThroughSkippedLaps(t *testing.T) {
	// Each minute makes 60 gold, of which 10 buy a statue, 5 spill and 45 are reset.
	p := start(t, `offline: limit: "365d"
resources: {gold: cap: 45, star: layer: "forever"}
generators: mine: {start: 1, produces: gold: 1}
upgrades: statue: cost: gold: 10
actions: again: {resets: "run", gain: star: 1}
automations: {mason: buy: "statue", looper: {act: "again", on: true, every: "1m"}}`)
	away := p.away(100 * day)
	expectBalances(t, away, "gold 0 to 0: made 7920000 spent -1440000 reset -6480000 (spilled 720000)", "star 0 to 144000: made 144000")
	p.wait(30 * time.Second) // A look, after which the laps are still known.
	steps := p.Steps()
	expectBalances(t, p.away(time.Hour), "gold 20 to 20: made 3300 spent -600 reset -2700 (spilled 300)", "star 144000 to 144060: made 60")
	if !p.InOrbit() || p.Steps() > steps+50 || steps > 1000 {
		t.Errorf("it took %d steps", p.Steps())
	}
}

func TestCurvedFlowIntoAFullStoreIsStillJumped(t *testing.T) {
	p := start(t, `resources: a: {start: 5, cap: 5}
generators: well: {start: 1, produces: a: "sqrt(time)"}`)
	// The integral of the root over 40,000 s is 2/3 × 200³.
	spilled, want := p.away(40_000 * time.Second).Balances[0].Spilled, p.read("2 / 3 * 200^3")
	if want.Shift(-4).Less(spilled.Sub(want).Abs()) || p.Steps() > 100 {
		t.Errorf("%v spilled in %d steps, want %v", spilled, p.Steps(), want)
	}
}

func TestSummarySurvivesWhatOperatorsDo(t *testing.T) {
	const mine = `resources: %[1]s: cap: %[2]d
generators: mine: {start: 1, produces: %[1]s: %[3]d}
`
	p := start(t, fmt.Sprintf(mine, "ore", 30, 1)+"resources: gem: start: 3\ngenerators: sieve: {start: 1, produces: gem: 1}")
	first := p.Game()
	change := func(to *core.Game) {
		t.Helper()
		migrated, err := p.Migrate(to)
		if err == nil {
			p.Player, err = to.Load(migrated.Save(), nil)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	p.Leave()
	p.wait(40 * time.Second)
	if err := p.Grant([]core.Amount{{Entry: 0, Amount: decimal.FromInt(5)}}); err != nil {
		t.Fatal(err)
	}
	change(gameOf(t, fmt.Sprintf(mine, "iron", 300, 10)+`renames: ore: "iron"
migrations: [{name: "tenfold", scales: iron: 10, inverse: scales: iron: 0.1}]`))
	p.wait(20 * time.Second)
	change(first)
	p.wait(10 * time.Second)
	expectBalances(t, p.Return(), "ore 0 to 35: made 30 granted 5 (spilled 40)", "gem 3 to 53: made 50")
	expectBalances(t, p.away(time.Second), "ore 35 to 35: (spilled 1)", "gem 53 to 54: made 1")
}

func TestReturnForgetsTheBooksOfLostEntriesAlsoInAPatch(t *testing.T) {
	p := start(t, "resources: {ore: {}, gem: start: 3}")
	p.Leave()
	p.Player = p.Switch(gameOf(t, "resources: ore: {}"))
	base := p.Checkpoint()
	p.Return()
	for range 2 {
		loaded, err := p.Game().Load(base, p.AppendPatch(nil))
		if err != nil || !bytes.Equal(loaded.Save(), p.Save()) {
			t.Fatalf("a loaded player differs, or fails with %v", err)
		}
		p.Player = loaded
		p.Leave()
	}
}

func TestSummaryAddsUpAfterARestore(t *testing.T) {
	p := start(t, "resources: ore: {}\ngenerators: mine: {start: 1, produces: ore: 1}")
	p.wait(10 * time.Second)
	earlier := p.Clone()
	p.wait(90 * time.Second)
	p.Leave()
	p.wait(time.Minute)
	p.Player = p.Restore(earlier)
	p.wait(5 * time.Second)
	expectBalances(t, p.Return(), "ore 100 to 15: made 5 restored -90")
}

func TestAnswerSaysWhatWasDrawn(t *testing.T) {
	p := start(t, `resources: {gem: cap: 5, karma: visible: false}
buffs: luck: secret: true
actions: dig: outcomes: [{gain: {gem: 2, karma: 1}, starts: ["luck"]}]`)
	expectText(t, *p.Apply(core.Command{Target: "dig", Count: decimal.FromInt(4)}).Drawn, "{dig 4 [{gem 5}] [{gem 3}] [{luck 4}] []}")
}

func TestAnswerHoldsTheDrawsOfActionsThatOnlyReact(t *testing.T) {
	for _, watched := range []bool{false, true} {
		p := start(t, `resources: {gem: {}, ore: {}, karma: visible: false}
actions: {
	ten: {}, pray: {}
	pull: {manual: false, visible: false, outcomes: [{gain: gem: 2}]}
	bonus: {manual: false, rolls: [{gain: gem: 1}]}
	dig: outcomes: [{gain: ore: 1}]
	fate: {manual: false, outcomes: [{gain: karma: 1}]}
}
automations: {
	pulls: {after: "ten", act: "pull", count: 10}
	bonuses: {after: "pull", act: "bonus"}
	digs: {after: "ten", act: "dig"}
	fates: {after: "pray", act: "fate"}
}`)
		if watched {
			p.TakeDraws()
		}
		expectText(t, *p.Apply(core.Command{Target: "ten", Count: decimal.FromInt(2)}).Drawn, "{ten 40 [{gem 60}] [] [] []}")
		if drawn := p.Apply(core.Command{Target: "pray"}).Drawn; drawn != nil {
			t.Errorf("a hidden draw is given away by %v", drawn)
		}
		if watched {
			expectText(t, p.TakeDraws(), "[{dig 2 [{ore 2}] [] [] []}]")
		}
	}
}

// The journal stores only the target, and verify holds a replayed answer to the stored one.
func TestDrawsOfAnItemsUseAreThoseOfTheCommandsTarget(t *testing.T) {
	p := start(t, `resources: gem: {}, items: crate: {start: 1, use: outcomes: [{gain: gem: 2}]}`)
	expectText(t, *p.Apply(core.Command{Target: "crate"}).Drawn, "{crate 1 [{gem 2}] [] [] []}")
}
