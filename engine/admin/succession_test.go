package admin_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// purse is a game of nothing but resources.
func purse(rest string, ids ...string) string {
	return `id: "purse", name: "Purse", resources: {` + strings.Join(ids, ": {}, ") + ": {}}\n" + rest + "\n"
}

func (r *rig) push(cue string) error { return second(r.Push(r.Context(), "ann", game(cue))) }

func (r *rig) revert(version int) error { return second(r.Revert(r.Context(), "ann", version, false)) }

func TestRenamesAreRememberedInBothDirections(t *testing.T) {
	r := newRig(t, purse("", "gold"))
	must(r.grant(1, "a", "gold", "1000"))
	must(r.grant(2, "b", "gold", "5"))
	c := r.connect(1)
	check(t, r.push(purse(`renames: gold: "coins"`, "coins")))
	check(t, r.push(purse("", "coins", "ore")))
	check(t, r.revert(1))
	c.has("gold", "1000")
	must(r.grant(1, "c", "gold", "7"))
	check(t, r.revert(3))
	c.has("coins", "1007")
	// A build of the old source with a small change is no revert, and keeps the gold too.
	check(t, r.push(purse("", "gold", "ore", "clay")))
	c.has("gold", "1007")
	r.connect(2).has("gold", "5")
	r.verified()
}

func TestAnIDThatIsUsedAgainKeepsBothEntriesApart(t *testing.T) {
	r := newRig(t, purse("", "gold"))
	must(r.grant(1, "a", "gold", "1000"))
	c := r.connect(1)
	check(t, r.push(purse(`renames: gold: "coins"`, "coins")))
	check(t, r.push(purse("", "gold", "coins")))
	must(r.grant(1, "b", "gold", "3"))
	check(t, r.revert(1))
	c.has("gold", "1000")
	check(t, r.revert(3))
	c.has("coins", "1000", "gold", "3")
	r.verified()
}

func TestWhatIsDeclaredLostStaysForAMigrationToRead(t *testing.T) {
	r := newRig(t, purse("", "gold"))
	must(r.grant(1, "a", "gold", "10"))
	check(t, r.push(purse(`renames: gold: "coins"`, "coins")))
	check(t, r.push(purse(`losses: coins: "melted", migrations: [{name: "melt", sets: gold: "coins * 2"}]`, "gold")))
	r.connect(1).has("gold", "20")
}

// The model knows each entry by a number, whatever a version calls it.
func TestNoSequenceOfRenamesRemovalsAndRevertsLosesAnything(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		ids := []string{"a", "b", "c"}
		versions, owned := [][]string{ids}, []int{0, 0, 0}
		r := newRig(t, purse("", "kept", "a", "b", "c"))
		must(r.grant(2, "away", "a", "1", "b", "2", "c", "3"))
		c := r.connect(1)
		for step := range 14 {
			entry, rest := random.IntN(len(ids)), fmt.Sprintf("tick: %q\n", fmt.Sprint(100+step, "ms"))
			next := append([]string{}, ids...)
			switch kind := random.IntN(4); {
			case kind == 0 || ids[entry] == "":
				version := random.IntN(len(versions))
				next, rest = versions[version], ""
				check(t, r.revert(version+1))
			case kind == 1:
				next[entry] = ""
				rest += fmt.Sprintf("losses: %s: \"gone\"", ids[entry])
			default:
				next[entry] = fmt.Sprint("n", step)
				rest += fmt.Sprintf("renames: %s: %q", ids[entry], next[entry])
			}
			if rest != "" {
				check(t, r.push(purse(rest, strings.Fields("kept "+strings.Join(next, " "))...)))
			}
			ids = next
			if len(must(r.Versions(t.Context()))) > len(versions) {
				versions = append(versions, ids)
			}
			for i, id := range ids {
				if id != "" {
					c.has(id, fmt.Sprint(owned[i]))
					must(r.grant(1, fmt.Sprint(step, id), id, fmt.Sprint(i+1)))
					owned[i] += i + 1
				}
			}
			r.tick()
		}
		check(t, r.revert(1))
		c.has("a", fmt.Sprint(owned[0]), "b", fmt.Sprint(owned[1]), "c", fmt.Sprint(owned[2]))
		r.connect(2).has("a", "1", "b", "2", "c", "3")
		r.verified()
	}
}

var exposed = strings.Replace(farm, `gems: {layer: "forever", cap`, `gems: {cap`, 1)

func TestAnUndeclaredLossIsRefusedByEveryWayIn(t *testing.T) {
	r := newRig(t, farm)
	served := r.game.Hash
	refused(t, r.push(exposed), admin.Lossy, "gems moves inward")
	equal(t, errors.Is(r.host.SetContent(t.Context(), game(exposed)), journal.ErrLoss), true)
	equal(t, errors.Is(r.host.ReloadContent(t.Context(), game(exposed)), journal.ErrLoss), true)
	trial := must(r.Try(t.Context(), game(exposed), func(record.PlayerID, []admin.Lost) {}))
	equal(t, trial.Harmless(), false)

	r.game = game(exposed)
	check(t, r.restart())
	equal(t, r.host.Content(), served)
	equal(t, strings.Contains(r.log.String(), "the stored one is served"), true)

	must(r.Change(t.Context(), "ann", r.game, journal.AnyLoss))
	equal(t, r.host.Content(), r.game.Hash)
}

func TestARevertMayLeaveEntriesDormantAndNothingWorse(t *testing.T) {
	r := newRig(t, farm)
	declared := exposed + `losses: "gems.layer": "They were too safe."`
	check(t, r.push(declared))
	check(t, r.push(farm+"resources: hay: {}"))
	refused(t, r.push(yielding("2")), admin.Lossy, "hay is removed")
	refused(t, r.revert(2), admin.Lossy, "--accept-losses")
	check(t, r.revert(1))
	must(r.Revert(t.Context(), "ann", 2, true))
	equal(t, r.host.Content(), game(declared).Hash)
}

func TestAHangupNeverBringsBackWhatAPushReplaced(t *testing.T) {
	r := newRig(t, farm)
	reload := func(cue string) error { return r.host.ReloadContent(t.Context(), game(cue)) }
	check(t, reload(yielding("2")))
	check(t, reload(farm)) // Putting the old file back is a way to roll back.
	check(t, r.push(yielding("3")))
	equal(t, reload(farm), host.ErrLeftOver)
	check(t, reload(yielding("4")))
	// Another server's newer file stays, while this one's is unchanged.
	r.change(yielding("5"))
	equal(t, reload(yielding("4")), host.ErrLeftOver)
	equal(t, reload(farm), host.ErrLeftOver)
	equal(t, r.host.Content(), r.game.Hash)
}

func TestAHangupDoesNotLoadARefusedFileOverThePushThatMendedIt(t *testing.T) {
	r := newRig(t, farm)
	r.game = game(exposed)
	check(t, r.restart())
	check(t, r.push(exposed+`losses: "gems.layer": "They were too safe."`))
	for range 2 {
		equal(t, r.host.ReloadContent(t.Context(), r.game), host.ErrLeftOver)
	}
}

// cents strands whoever has no ore.
func cents(ore string) string {
	return purse(`renames: gems: "cents", leaderboards: rich: {score: "cents", counts: "current"}
		migrations: [{name: "cents", scales: cents: 100, sets: ore: "`+ore+`"}]`, "cents", "ore", "clay")
}

func TestAStrandedPlayersGrantsAndScoresAreInTodaysUnits(t *testing.T) {
	r := newRig(t, purse(`leaderboards: rich: {score: "gems", counts: "current"}`, "gems", "ore"))
	must(r.grant(1, "a", "gems", "2", "ore", "5"))
	must(r.grant(2, "b", "gems", "2"))
	must(r.grant(3, "away", "gems", "1"))
	check(t, r.push(cents("10 / ore")))
	for player := range record.PlayerID(2) {
		key := fmt.Sprint("order ", player)
		must(r.grant(player+1, key, "cents", "550"))
		equal(t, must(r.grant(player+1, key, "cents", "550")).Replayed, true)
		equal(t, must(r.Show(t.Context(), player+1)).Scores["rich"].String(), "750")
	}
	r.connect(2).has("gems", "7.5")
	refused(t, second(r.grant(2, "c", "gems", "1")), admin.Refused, "the game has no")
	refused(t, second(r.grant(2, "c", "clay", "1")), admin.Refused, "no such thing")
	refused(t, second(r.grant(2, "c", "ore", "1")), admin.Refused, `"cents" sets it`)
	why := `the migration "cents": the formula "10 / ore" for ore faults`
	equal(t, must(r.Stranded(t.Context())), []admin.Stranding{{Player: 2, Content: 1, Why: why}, {Player: 3, Content: 1, Why: why}})

	check(t, r.push(cents("10 / max(ore, 1)")))
	r.connect(1).has("cents", "750")
	r.connect(2).has("cents", "750")
	equal(t, must(r.Stranded(t.Context())), nil)
	r.verified()
}

func TestOldContentLeavesMemoryOnceNobodyIsUnderIt(t *testing.T) {
	r := newRig(t, farm)
	must(r.grant(1, "a", "gems", "4"))
	stranded := r.connect(2)
	var games []weak.Pointer[core.Game]
	for version := range 5 {
		games = append(games, weak.Make(must(r.host.Contents().Game(t.Context(), version+1))))
		r.change(yielding(fmt.Sprint(version+2)) + `migrations: [{name: "flip", sets: gems: "12 / gems"}]`)
	}
	r.connect(1).has("gems", "3")
	for range 40 {
		r.wait(time.Second)
	}
	runtime.GC()
	for version, game := range games {
		equal(t, game.Value() != nil, version == 0)
	}
	equal(t, must(r.host.Contents().Game(t.Context(), 1)) == games[0].Value(), true)
	stranded.has("grain", "40")
}
