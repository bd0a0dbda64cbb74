package admin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
)

func TestPushedContentTakesBackNothingThatAServerHasShown(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	r.connect(2).leave()
	r.wait(10 * time.Second)
	// The server does not hear of it until it has to renew its lease, two seconds on.
	deaf := admin.New(admin.Config{Store: r.store, Clock: r.clock, Sleep: func(time.Duration) {}})
	version := must(deaf.Push(t.Context(), "ann", game(yielding("0"))))
	equal(t, version.Since, r.now.Add(2*time.Second))
	r.now = r.now.Add(2 * time.Second)
	c.has("grain", "12")
	r.now = r.now.Add(time.Minute)
	c.has("grain", "12")
	r.connect(2).has("grain", "12")
	r.verified()
}

func TestRestartKeepsPushedContentOverALeftoverFile(t *testing.T) {
	r := newRig(t, farm)
	pushed := game(yielding("5"))
	must(r.Push(t.Context(), "ann", pushed))
	check(t, r.restart())
	equal(t, r.host.Content(), pushed.Hash)
	check(t, r.host.SetContent(t.Context(), r.game))
	equal(t, r.host.Content(), r.game.Hash)
	must(r.Push(t.Context(), "ann", pushed))
	r.game = game(yielding("6"))
	check(t, r.restart())
	equal(t, r.host.Content(), r.game.Hash)
}

func TestGoingBackLosesNothingAcrossRenamesRemovalsAndTicks(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	must(r.grant(1, "a", "gems", "30", "hat", "1"))
	r.wait(10 * time.Second)
	r.change(`id: "farm", name: "Farm", tick: "1s"
		renames: grain: "wheat", losses: {gems: "gone", hat: "gone", reap: "gone", burn: "gone"}
		resources: {wheat: {}, hay: start: 7}
		generators: field: {start: 1, produces: wheat: 2}`)
	r.wait(10 * time.Second)
	c.has("wheat", "30", "hay", "7", "gems", "")
	must(r.Push(t.Context(), "ann", must(r.Registry(t.Context(), 1)))) // which takes the two seconds of the lease
	r.wait(time.Second)
	c.has("grain", "35", "gems", "30", "hat", "1")
	r.verified()
}

const doubled = `migrations: [{name: "double", scales: gems: 2}]` + "\n"

func TestMigrationIsAppliedOncePerPlayer(t *testing.T) {
	r := newRig(t, farm)
	c := r.connect(1)
	must(r.grant(1, "a", "gems", "3"))
	must(r.grant(2, "b", "gems", "4"))
	r.change(farm + doubled)
	r.tick()
	c.has("gems", "6")
	r.change(yielding("2") + doubled)
	check(t, r.restart())
	r.connect(1).has("gems", "6")
	r.connect(2).has("gems", "8")
	r.verified()
}

func TestGoingBackPastAMigrationNeedsItsInverse(t *testing.T) {
	r := newRig(t, farm)
	must(r.grant(1, "a", "gems", "3"))
	r.change(farm + doubled)
	refused(t, second(r.Push(t.Context(), "ann", game(farm))), admin.Refused, "no inverse")
	fails(t, r.host.SetContent(t.Context(), game(farm)), "no inverse")
	refused(t, second(r.Push(t.Context(), "ann", game(`id: "other", name: "Other", resources: a: {}`))), admin.Refused, "another game")
	r.change(farm + `migrations: [{name: "double", scales: gems: 2, inverse: scales: gems: 0.5}]`)
	r.change(farm)
	r.connect(1).has("gems", "3")
}

func TestFaultingMigrationLeavesThePlayerPlayingUntilItIsFixed(t *testing.T) {
	r := newRig(t, farm)
	poor, rich := r.connect(1), r.connect(2)
	must(r.grant(2, "a", "gems", "4"))
	r.change(yielding("100") + `migrations: [{name: "flip", sets: gems: "12 / gems"}]`)
	r.wait(time.Second)
	rich.has("gems", "3", "grain", "100")
	poor.do(core.Act, "reap")
	check(t, r.restart())
	poor = r.connect(1)
	poor.has("gems", "0", "grain", "11")
	equal(t, strings.Count(r.log.String(), "12 / gems"), 1)
	equal(t, must(r.Show(t.Context(), 1)).Stranded, true)

	r.change(yielding("100") + `migrations: [{name: "flip", sets: gems: "12 / max(1, gems)"}]`)
	r.wait(time.Second)
	poor.has("gems", "12", "grain", "111")
	r.connect(2).has("gems", "3")
	r.verified()
}

func TestWatchersAreShownNewContentAFewAtATime(t *testing.T) {
	r := rigOn(t, memory.New(), farm, 100)
	var tabs []*tab
	for player := range record.PlayerID(100) {
		tabs = append(tabs, r.watch(player+1))
	}
	r.settle()
	r.change(strings.Replace(farm, `"Farm"`, `"Manor"`, 1))
	equal(t, len(r.tasks) > 0 && len(r.tasks) <= 20, true)
	for _, c := range tabs {
		equal(t, c.last().Kind, host.Update)
		equal(t, c.last().Changes.Game.Name, "Manor")
	}
}

func TestDryRunReportsWhoWouldLoseWhatAndChangesNothing(t *testing.T) {
	r := rigOn(t, memory.New(), farm, 4)
	must(r.grant(1, "a", "gems", "8", "hat", "1"))
	must(r.grant(2, "b", "gems", "2", "hat", "1"))
	r.connect(3).leave()
	r.wait(time.Minute)
	rows := r.rows()
	try := func(cue string) (tolls []string, harmless bool) {
		trial := must(r.Try(t.Context(), game(cue), func(record.PlayerID, []admin.Lost) {}))
		equal(t, trial.Players, 4)
		for _, toll := range trial.Tolls {
			tolls = append(tolls, fmt.Sprintln(toll.Examples, toll.ID, toll.Total, toll.What))
		}
		return tolls, trial.Harmless()
	}
	hatless := strings.Replace(farm, "upgrades", "_upgrades", 1)
	for _, c := range []struct {
		cue, want string
		harmless  bool
	}{
		{strings.ReplaceAll(farm, "gems", "jewels") + `renames: gems: "jewels"`, "", true},
		{hatless, "[1 2] hat 2 the upgrade hat is removed", false},
		{hatless + `losses: hat: "retired"`, "[1 2] hat 2 the upgrade hat is removed", true},
		{farm + `upgrades: hat: max: 0`, "[1 2] hat 2 the max of hat is lowered", false},
		{farm + `migrations: [{name: "m", scales: grain: 0.5}]`, "[1 2 3] grain 90 a migration lowers it", true},
		{farm + `migrations: [{name: "m", sets: gems: "gems * gems / gems"}]`, "[3]  0 would be stranded", false},
	} {
		tolls, harmless := try(c.cue)
		if got := strings.Join(tolls, ""); len(tolls) != min(1, len(c.want)) || !strings.HasPrefix(got, c.want) || harmless != c.harmless {
			t.Errorf("got %q and %v, want %q and %v", got, harmless, c.want, c.harmless)
		}
	}
	equal(t, []int{r.rows(), len(must(r.Versions(t.Context())))}, []int{rows, 1})
}

func TestATrialNamesWhatComesOffAndWhatIsRoundedDown(t *testing.T) {
	r := newRig(t, `id: "g", name: "G", slots: hand: {}, resources: ore: start: 2.5, items: axe: {start: 1, slot: "hand"}, upgrades: bag: cost: {}`)
	r.connect(1).do(core.Toggle, "axe")
	r.connect(2).do(core.Buy, "bag")
	next := game(`id: "g", name: "G", items: {ore: {}, axe: {}}, upgrades: bag: cost: {}, bag: size: 1, losses: "hand.slot": "Bare hands."`)
	trial := must(r.Try(t.Context(), next, func(record.PlayerID, []admin.Lost) {}))
	var tolls []string
	for _, toll := range trial.Tolls {
		tolls = append(tolls, fmt.Sprint(toll.ID, " ", toll.Total, toll.Players, toll.Intended))
	}
	slices.Sort(tolls)
	equal(t, []any{tolls, len(trial.Undeclared)}, []any{[]string{"axe 1 1 true", "ore 1 2 false"}, 2})
}

func TestAGrantOfItemsToAStrandedPlayerIsWholeInBothVersions(t *testing.T) {
	r := newRig(t, farm+"resources: ore: {}\nitems: arrow: {}")
	c := r.connect(1)
	r.change(farm + `items: {arrow: {}, ore: {}}
losses: "ore.kind": "Ore comes in lumps."
migrations: [{name: "split", scales: arrow: 10}, {name: "faulty", sets: grain: "1 / gems"}]`)
	r.wait(3 * time.Second)
	refused(t, second(r.grant(1, "a!", "ore", "1.5")), admin.Refused, "ore is an item")
	refused(t, second(r.grant(1, "a!", "arrow", "5")), admin.Refused, "stranded under version 1, and cannot be given arrow yet: that would be 0.5 arrow")
	must(r.grant(1, "a!", "arrow", "20", "ore", "1"))
	r.tick()
	c.has("arrow", "2", "ore", "1")
}
