package admin_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/memory"
)

const contest = farm + `
leaderboards: today: {
	name: "Today", score: "lifetime(grain)", counts: "gain", period: "1d"
	prizes: [{rank: 1, gain: gems: 9}, {share: 0.6, gain: gems: 2}]
}
`

func (r *rig) prizes(player record.PlayerID) (won []string) {
	for _, letter := range must(r.Show(r.Context(), player)).Letters {
		won = append(won, fmt.Sprint(letter.Text, " ", letter.Rank, " ", letter.Gifts[0].Amount))
	}
	return won
}

func TestPrizesWaitForAbsentScoresAndComeOnce(t *testing.T) {
	r := rigOn(t, memory.New(), contest, 6)
	one, other := r.hall(), r.hall()
	for player, reaps := range []int{5, 5, 3, 1, 0, 9} {
		r.connect(record.PlayerID(player + 1)).reap(reaps).leave()
	}
	// Player 5 is last, but earns twice as much while away. Player 6 is banned.
	must(r.grant(5, "field!", "field", "1"))
	check(t, r.Ban(t.Context(), "ann", 6, "cheat"))
	r.wait(day + 10*time.Second)
	check(t, one.Follow(t.Context()))
	equal(t, one.Settling(), 5)
	equal(t, must(r.Contents.LatestPost(t.Context())), 0)

	for _, h := range []hall{one, other, r.hall()} {
		h.chores()
		equal(t, h.Settling(), 0)
	}
	equal(t, must(r.Contents.LatestPost(t.Context())), 1)
	r.wait(40 * day)
	r.hall().chores()
	// The best 0.6 of five are three: the first, and the two who tie for second.
	for player, want := range map[record.PlayerID][]string{5: {"Today 1 9"}, 1: {"Today 2 2"}, 2: {"Today 2 2"}, 3: nil, 4: nil, 6: nil} {
		equal(t, r.prizes(player), want)
	}
	winner := r.connect(5)
	equal(t, winner.claimFirst(5), "")
	winner.has("gems", "9")
	r.verified()
}

func TestPrizesAreThoseOfThePeriodsEnd(t *testing.T) {
	r := newRig(t, strings.Replace(contest, "prizes:", "//", 1))
	r.connect(1).leave()
	r.wait(day + time.Minute)
	r.change(contest)
	r.hall().chores()
	r.wait(time.Minute)
	equal(t, r.prizes(1), nil)
}
