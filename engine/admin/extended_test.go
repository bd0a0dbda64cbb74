package admin_test

import (
	"strings"
	"testing"
	"time"
)

// hunt has a boar that can be given to until a date, beside a daily hare.
func hunt(until string) string {
	return strings.Replace(village, `period: "week"`, `period: {from: "2030-01-01T00:00:00Z", until: "`+until+`T00:00:00Z"}`, 1) +
		`guilds: goals: hare: {name: "Hare", period: "day", from: "gold", target: 1, gain: gems: 1}`
}

func TestAGoalThatIsMadeLongerRewardsOnce(t *testing.T) {
	w := ploughing(t, hunt("2030-01-02"))
	w.tell(2, donate("boar", 10), "")
	w.wait(time.Minute)
	w.change(hunt("2030-01-09"))
	w.wait(2 * day)
	w.tell(2, donate("hare", 1), "")
	w.tell(2, leave, "")
	w.tell(2, found("Bakers"), "")
	w.tell(2, donate("boar", 10), "")
	w.wait(time.Minute)
	equal(t, w.letters(2), []string{"Boar", "Hare"})
	w.verified()
}

func TestAGoalThatIsReopenedKeepsItsGifts(t *testing.T) {
	w := ploughing(t, hunt("2030-01-02"))
	w.tell(2, donate("boar", 6), "")
	w.wait(2 * day)
	w.tell(2, donate("hare", 1), "")
	w.change(hunt("2030-01-09"))
	w.wait(time.Minute)
	w.tell(2, donate("boar", 4), "")
	w.wait(time.Minute)
	equal(t, w.letters(2), []string{"Hare", "Boar"})
	w.verified()
}

// event is a contest that ends once.
func event(until string) string {
	return strings.Replace(contest, `period: "1d"`, `period: {from: "2030-01-01T00:00:00Z", until: "`+until+`T00:00:00Z"}`, 1)
}

func TestABoardThatIsReopenedGivesItsPrizes(t *testing.T) {
	r := newRig(t, event("2030-01-02"))
	h := r.hall()
	r.wait(day + time.Minute)
	h.chores() // Nobody has taken part.
	r.change(event("2030-01-03"))
	r.connect(1).leave()
	h.chores()
	r.wait(day)
	h.chores()
	r.wait(time.Minute)
	equal(t, r.prizes(1), []string{"Today 1 9"})
}

func TestABoardThatEndsEarlyWaitsForAbsentScores(t *testing.T) {
	r := newRig(t, event("2030-06-01"))
	h := r.hall()
	r.connect(1).leave()
	r.wait(10*day + 6*time.Hour)
	r.connect(2).leave()
	must(r.grant(2, "field!", "field", "1"))
	r.wait(9*day + 18*time.Hour)
	h.chores() // Player 1 has 20 days of grain, and player 2 has 19.5.
	r.change(event("2030-01-22"))
	h.chores()
	r.wait(day + time.Minute) // They end with 21 and 21.5.
	h.chores()
	r.wait(time.Minute)
	equal(t, [][]string{r.prizes(1), r.prizes(2)}, [][]string{{"Today 2 2"}, {"Today 1 9"}})
}

func TestPrizesDoNotWaitPastTheirLastChance(t *testing.T) {
	r := newRig(t, contest)
	r.connect(1).reap(1).leave()
	r.wait(2*day - time.Minute)
	h := r.hall()
	for range 12 { // The server is back, but has no time to work out the absence.
		check(t, h.Follow(t.Context()))
		r.wait(5 * time.Second)
	}
	r.wait(time.Minute)
	equal(t, r.prizes(1), []string{"Today 1 9"})
}
