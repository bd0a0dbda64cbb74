package admin_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
	"example.com/tickless/internal/proof/effort"
	"example.com/tickless/internal/rules/board"
)

// chaotic cannot be skipped for a player who has the hat.
const chaotic = farm + `
resources: moss: start: 0.3
actions: grow: {duration: "1s", auto: "hat", sets: moss: "3.9 * moss * (1 - moss)"}
leaderboards: most: score: "grain"
`

// impatient returns a context that ends after so many slices of long work.
func impatient(ctx context.Context, slices int, done *int) context.Context {
	ctx, cancel := context.WithCancel(ctx)
	return journal.WithQueue(ctx, func(context.Context, float64) (func(), error) {
		*done++
		if slices--; slices == 0 {
			cancel()
		}
		return func() {}, ctx.Err()
	})
}

func TestAGrantThatIsResentAfterTimeoutsLands(t *testing.T) {
	r := newRig(t, chaotic)
	must(r.grant(1, "hat", "hat", "1"))
	r.wait(day)
	whole, spent := 0, 0
	want := must(r.Show(impatient(t.Context(), -1, &whole), 1))
	order := admin.Grant{Key: "order", Amounts: map[string]admin.Amount{"gems": must(admin.ParseAmount("7"))}}
	tries := 1
	for ; tries < 10; tries++ {
		// Each try is another process.
		operator := admin.New(admin.Config{Store: r.store, Clock: r.clock})
		if _, err := operator.Grant(impatient(t.Context(), whole/4+1, &spent), "shop", 1, order); !errors.Is(err, context.Canceled) {
			check(t, err)
			break
		}
	}
	equal(t, whole > 20 && tries == 4 && spent <= whole+tries, true)
	for _, holding := range want.Holdings {
		if holding.ID == "moss" {
			r.connect(1).has("moss", holding.Amount.String(), "grain", "86400", "gems", "7")
		}
	}
	r.verified()
}

func TestCostlyAbsenteesDoNotFreezeOthersScores(t *testing.T) {
	effort.Slow(t)
	const absentees = 20
	r := rigOn(t, memory.New(), chaotic, absentees+1)
	for player := range record.PlayerID(absentees) {
		must(r.grant(player+2, fmt.Sprint(player), "hat", "1"))
	}
	r.wait(12 * time.Hour)
	r.connect(1).leave()
	start, h := r.now, r.hall()
	onlooker := &journal.Player{Player: core.NewGame(r.game).NewPlayer(core.Seed{}, r.now.UnixMilli())}
	scores := func() map[string]int64 {
		check(t, h.Follow(t.Context()))
		all := map[string]int64{}
		for _, line := range must(h.Ask(onlooker, board.Query{Board: "most", Top: 100})).Top {
			all[line.Player], _ = line.Score.Floor().Int64()
		}
		return all
	}
	scores()
	equal(t, h.Lag() > 11*time.Hour, true)

	// Each slice takes a second here. Player 1 earns a grain a second, and is due after at most an eighth of their absence.
	check(t, h.Refresh(t.Context(), func() {
		r.now = r.now.Add(time.Second)
		away := int64(r.now.Sub(start).Seconds())
		if behind := away - scores()["1"]; behind > max(away/8, 45)+2*absentees {
			t.Fatalf("after %d s, the score is %d s old", away, behind)
		}
	}))
	equal(t, r.now.Sub(start) > 5*time.Minute, true)
	for player, score := range scores() {
		equal(t, player == "1" || score >= 43_000, true)
	}
	equal(t, h.Lag() < time.Minute, true)
}
