package admin_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/operate/store"
)

// The fixture was written under arithmetic 1, and the histories are what that version told of it.
// Player 1 drew nothing, and 2 has fished and thrown dice. Both have been pruned once and have had
// a migration. Player 3 is away and has only a checkpoint. 4 and 5 sit at a table that deals cards.
const (
	steady, gambler, absentee record.PlayerID = 1, 2, 3
	oldTable                                  = "KCH5DA1065"
)

func oldRig(t *testing.T) (r *rig, told []admin.History) {
	path := filepath.Join(t.TempDir(), "old.db")
	check(t, os.WriteFile(path, must(os.ReadFile("testdata/arithmetic-1.sqlite")), 0o600))
	s := must(sqlite.Open(t.Context(), path))
	t.Cleanup(func() { check(t, s.Close()) })
	r = &rig{TB: t, store: s, now: time.Date(2030, 1, 3, 1, 0, 30, 0, time.UTC)}
	r.Operator = admin.New(admin.Config{Store: s, Clock: r.clock})
	r.game = must(r.Registry(t.Context(), 0))
	check(t, r.restart())
	check(t, json.Unmarshal(must(os.ReadFile("testdata/arithmetic-1-histories.json")), &told))
	return r, told
}

func (r *rig) history(player record.PlayerID) admin.History {
	return must(r.History(r.Context(), player, 0, 1000))
}

func (r *rig) verdict() audit.Verdict {
	return must(r.VerifyAll(r.Context(), func(_ record.Key, finding error) { check(r, finding) }))
}

func totalOf(totals []admin.Change, quantity, cause string) (found admin.Change) {
	for _, change := range totals {
		if change.Quantity == quantity && change.Cause == cause {
			found = change
		}
	}
	return found
}

// addsUp holds the totals to the stored balances.
func (r *rig) addsUp(player record.PlayerID) {
	r.Helper()
	sums := map[string]decimal.Decimal{}
	for _, change := range r.history(player).Totals {
		sums[change.Quantity] = sums[change.Quantity].Add(change.By)
	}
	stored := must(r.Contents.Load(r.Context(), player))
	for _, id := range []string{"grain", "gems", "coins", "chips"} {
		entry, _ := stored.Game().Registry().Find(id)
		equal(r, id+"="+sums[id].String(), id+"="+stored.Own(entry).String())
	}
}

func unmarked(changes []admin.Change) []admin.Change {
	changes = slices.Clone(changes)
	for i := range changes {
		changes[i].Estimated = false
	}
	return changes
}

func TestHistoryOfAnEarlierArithmeticIsToldAsItWas(t *testing.T) {
	r, told := oldRig(t)
	for i, was := range told {
		player := record.PlayerID(i + 1)
		is := r.history(player)
		equal(t, []int64{is.Pruned, int64(len(is.Lines))}, []int64{was.Pruned, int64(len(was.Lines))})
		for n, line := range is.Lines {
			line.Before, line.Changes = unmarked(line.Before), unmarked(line.Changes)
			if player == gambler {
				line.Before, line.Changes = was.Lines[n].Before, was.Lines[n].Changes
			}
			equal(t, line, was.Lines[n])
		}
		if player != gambler {
			equal(t, unmarked(is.Totals), was.Totals)
		}
		r.addsUp(player)
	}
	equal(t, r.history(absentee).Totals, told[absentee-1].Totals)
}

func TestTotalsOfAnEarlierArithmeticAreMarkedAndOutlastPlayAndPruning(t *testing.T) {
	steps := map[string]func(*rig){
		"play": func(r *rig) { r.connect(gambler).leave() },
		"prune": func(r *rig) {
			r.wait(2 * time.Hour)
			equal(r, r.sweep(time.Hour).Unfolded.Load(), 0)
		},
	}
	for _, order := range [][]string{{"play", "prune"}, {"prune", "play", "prune"}} {
		r, told := oldRig(t)
		was := told[gambler-1].Totals
		for _, step := range order {
			steps[step](r)
			totals := r.history(gambler).Totals
			equal(t, totalOf(totals, "gems", "grant"), totalOf(was, "gems", "grant"))
			equal(t, totalOf(totals, "chips", "start"), totalOf(was, "chips", "start"))
			// 2,940 casts at 0.67 coins each, with a deviation of 84.
			fished := totalOf(totals, "coins", "production")
			equal(t, fished.Estimated && decimal.FromInt(1600).Less(fished.By) && fished.By.Less(decimal.FromInt(2500)), true)
			r.addsUp(gambler)
			r.verified()
		}
		equal(t, r.history(gambler).Lines, nil)
	}
}

func TestPlayAfterAnEarlierArithmeticIsExactAgain(t *testing.T) {
	r, _ := oldRig(t)
	r.connect(gambler).do(core.Act, "reap")
	lines := r.history(gambler).Lines
	equal(t, lines[len(lines)-1].Changes, []admin.Change{{Quantity: "grain", Cause: "action", By: decimal.FromInt(10)}})
	equal(t, lines[len(lines)-3].Kind, "snapshot")
}

func TestVerifySaysWhatItCouldCheckOfAnEarlierArithmetic(t *testing.T) {
	r, _ := oldRig(t)
	equal(t, r.verdict(), audit.Verdict{Players: 5, Tables: 1, Events: 99, Agreed: 4, Drawn: 1})
	r.connect(steady).leave()
	r.connect(gambler).leave()
	v := r.verdict()
	equal(t, []int64{v.Agreed, v.Drawn, v.Differed, v.Skipped, v.Failed}, []int64{4, 1, 0, 0, 0})
}

func TestTableOfAnEarlierArithmeticReplaysItsCards(t *testing.T) {
	r, _ := oldRig(t)
	rounds := 0
	for _, line := range must(r.Table(t.Context(), oldTable, 100)).Lines {
		if line.What == "its timer fired" {
			rounds++
		}
	}
	equal(t, rounds, 20)
	equal(t, must(r.Auditor.Verify(t.Context(), record.ParseTableID(oldTable).Key())), audit.Verdict{Tables: 1, Events: 23})
}

func TestRestoreReachesIntoAnEarlierArithmeticUpToTheFirstDraw(t *testing.T) {
	r, _ := oldRig(t)
	must(r.restore(steady, admin.Restore{Revision: 8})) // just before they burned their grain
	r.connect(steady).has("grain", "176410", "gems", "10")
	refused(t, second(r.restore(gambler, admin.Restore{Revision: 20})), admin.Refused, "arithmetic")
	r.verified()
}

// spoilt damages the gambler's save, until they have another revision.
type spoilt struct{ store.Store }

func (s spoilt) Load(ctx context.Context, key record.Key) (record.Stored, error) {
	p, err := s.Store.Load(ctx, key)
	if key.Player() == gambler && p.Revision == 72 {
		p.Save[40] ^= 1
	}
	return p, err
}

func TestDamagedSaveOfAnEarlierArithmeticIsMendedByAnEstimate(t *testing.T) {
	r, _ := oldRig(t)
	r.Operator = admin.New(admin.Config{Store: spoilt{r.store}, Clock: r.clock})
	equal(t, must(r.restore(gambler, admin.Restore{At: r.now})).Estimated, true)
	r.connect(gambler).has("gems", "10", "grain", "176470")
	r.verified()
}
