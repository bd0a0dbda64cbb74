package admin_test

import (
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/internal/history/memory"
)

// ploughing is a town whose first two players are in a guild with a plough, and 25 in its barn.
func ploughing(t *testing.T, cue string) *town {
	w := newTown(t, memory.New(), cue)
	w.tell(1, found("Millers"), "")
	w.tell(2, join("Millers"), "")
	w.tell(1, donate("barn", 45), "")
	w.tell(1, plough, "")
	w.wait(5 * time.Second)
	return w
}

func (w *town) barn() string { return w.look(1, "").Guild.Resources[0].Amount.String() }

func TestAPerkReturnsWithItsUpgrade(t *testing.T) {
	w := ploughing(t, village)
	w.change(strings.NewReplacer("upgrades:", "//", " + plough", "").Replace(village) + `losses: plough: "gone"`)
	w.tell(3, join("Millers"), "")
	w.wait(5 * time.Second)
	w.change(village)
	for player := 1; player <= 3; player++ {
		w.tabs[player].has("plough", "1")
	}
	w.verified()
}

func TestAGuildGoesBackPastAForgottenRename(t *testing.T) {
	w := ploughing(t, village)
	renamed := strings.NewReplacer("plough", "tractor", "barn", "silo").Replace(village)
	w.change(renamed + `renames: {plough: "tractor", barn: "silo"}`)
	w.change(renamed)
	w.change(village)
	equal(t, w.barn(), "25")
	w.tell(3, join("Millers"), "")
	w.wait(5 * time.Second)
	w.tabs[2].has("plough", "1")
	w.verified()
}

func TestAGuildsResourceIsRescaledWithItsMembers(t *testing.T) {
	plain := strings.Replace(village, "goals:", "//", 1)
	w := ploughing(t, plain)
	w.change(plain + `migrations: [{name: "cents", scales: {gold: 100, barn: 100}, inverse: scales: {gold: 0.01, barn: 0.01}}]`)
	w.tell(2, donate("barn", 500), "")
	equal(t, w.barn(), "3000")
	w.change(plain)
	equal(t, w.barn(), "30")
	w.tabs[2].has("gold", "95.5")
	w.verified()
}

func TestGuildsComeBackWithTheirSection(t *testing.T) {
	w := ploughing(t, village)
	without, _, _ := strings.Cut(village, "guilds:")
	w.change(without + `losses: {guilds: "gone", plough: "gone"}`)
	w.tell(1, leave, "not_allowed")
	check(t, w.Erase(t.Context(), "ann", 2))
	w.wait(5 * time.Second)
	w.change(village)
	w.tabs[1].has("plough", "1")
	equal(t, w.roles(1)+" "+w.barn(), "1:leader 25")
	w.sweep(0)
	w.verified()
}

func TestARefusalLeavesNoTraceInAGuild(t *testing.T) {
	w := ploughing(t, village)
	w.tell(2, plough, "outranked")
	w.wait(5 * time.Second)
	w.change(village + `guilds: resources: loft: start: "time"`)
	equal(t, w.barn(), "25")
	w.verified()
}

func TestAGuildIsShownAsItIsNow(t *testing.T) {
	w := ploughing(t, strings.Replace(village, "barn: 20", `barn: "if(time < 60, 20, 7)"`, 1))
	w.wait(time.Minute)
	equal(t, w.look(1, "").Guild.Upgrades[0].Price[0].Amount.String(), "7")
}

func TestAGoalOutlastsAChangeOfItsPeriod(t *testing.T) {
	t.Run("the next week begins earlier", func(t *testing.T) {
		w := ploughing(t, village)
		w.tell(2, donate("boar", 10), "")
		w.change(village + `calendar: zone: "Europe/Berlin", losses: "boar.scores": "The clocks move."`)
		w.wait(7 * day)
		w.tell(2, donate("boar", 10), "")
		w.wait(5 * time.Second)
		equal(t, w.letters(2), []string{"Boar", "Boar"})
	})
	t.Run("it is made longer", func(t *testing.T) {
		until := func(date string) string {
			return strings.Replace(village, `period: "week"`, `period: {from: "2030-01-01T00:00:00Z", until: "`+date+`T00:00:00Z"}`, 1) +
				`guilds: goals: hare: {period: "day", from: "gold", target: 10, gain: gems: 1}`
		}
		w := ploughing(t, until("2030-01-02"))
		w.tell(2, donate("boar", 4), "")
		w.change(until("2030-01-09"))
		w.wait(2 * day)
		w.tell(2, donate("hare", 1), "")
		boar := w.look(1, "").Guild.Goals[0]
		equal(t, boar.Total.String(), "4")
		equal(t, boar.Until, time.Date(2030, 1, 9, 0, 0, 0, 0, time.UTC).UnixMilli())
		w.verified()
	})
}

func TestARestoreCountsDonationsOfAnySize(t *testing.T) {
	w := newTown(t, memory.New(), strings.Replace(village, "100.5", "2e19", 1))
	w.tell(1, found("Millers"), "")
	for range 19 {
		w.tell(1, donate("barn", 1e18), "")
	}
	must(w.restore(1, admin.Restore{Revision: 1}))
	w.tabs[1].has("gold", "999999999999999990")
}

func TestPerksReachMembersWhoAreLongAwayOrStranded(t *testing.T) {
	limited := village + `offline: limit: "1h"` + "\n"
	w := ploughing(t, limited) // The first plough began at 2 s.
	w.tell(3, join("Millers"), "")
	w.tell(3, donate("barn", 100), "")
	w.wait(5 * time.Second)
	w.tabs[2].leave()
	w.change(limited + `migrations: [{name: "m", sets: gems: "1 / (gold - 0.5)"}]`)
	w.wait(10 * time.Minute)
	w.tell(1, plough, "")
	w.wait(2 * time.Hour)
	w.tell(1, plough, "")
	w.wait(40 * day)
	w.sweep(day)
	w.tabs[3].has("plough", "3")
	w.tell(3, donate("barn", 1), "locked")
	w.connect(2).has("plough", "3", "grain", "10216")
	w.verified()
}
