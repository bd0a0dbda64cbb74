package host_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// strict pays nothing for absence, and halved pays half.
const (
	strict = well + `offline: credit: "0"` + "\n"
	halved = well + `offline: credit: "away / 2"` + "\n"
)

func pumping(rate string) string { return "generators: pump: produces: water: " + rate + "\n" }

func TestWallClockJumpsBackAndReturns(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c := r.connect(1)
	r.wait(-time.Hour)
	c.has("water", "0")
	r.wait(30 * time.Minute)
	equal(t, c.do(r.id(), act("drip")).Kind, host.Accepted)
	c.leave()
	c = r.connect(1)
	c.has("water", "0")
	r.wait(30 * time.Minute)
	c.has("water", "0")
	r.wait(10 * time.Second)
	c.has("water", "10")
}

func TestWelcomeSaysWhatHappenedWhileAway(t *testing.T) {
	r := newRig(t, halved+`
		upgrades: tank: cost: water: 0
		automations: plumber: {when: "water >= 10", buy: "tank"}
		achievements: wet: when: "water >= 20"`, host.Limits{})
	c := r.connect(1)
	equal(t, c.welcome.Away, nil)
	c.leave()
	r.wait(time.Minute)
	away := r.connect(1).welcome.Away
	equal(t, []int64{away.Away, away.Credited}, []int64{60_000, 30_000})
	equal(t, away.Gained, []core.Change{{ID: "water", By: decimal.FromInt(30)}})
	equal(t, away.Bought, []core.Change{{ID: "tank", By: decimal.One}})
	equal(t, away.Won, []string{"wet"})
	equal(t, r.connect(1).welcome.Away, nil)
}

func TestAbsenceStartsWithTheLastConnection(t *testing.T) {
	r := newRig(t, strict, host.Limits{})
	first, second := r.connect(1), r.connect(1)
	r.wait(10 * time.Second)
	first.leave()
	r.wait(10 * time.Second)
	second.leave()
	r.wait(time.Hour)
	r.connect(1).has("water", "20")
}

func TestCrashTakesBackNoPlayThatWasSeen(t *testing.T) {
	for name, c := range map[string]struct {
		outage time.Duration
		water  string
	}{
		"long outage":     {time.Hour, "102"}, // the lease ran two seconds ahead
		"quick restart":   {time.Second, "101"},
		"clock gone back": {-time.Hour, "102"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, strict, host.Limits{})
			before := r.connect(1)
			r.wait(100 * time.Second)
			before.has("water", "100")
			r.wait(c.outage)
			r.crash()
			r.connect(1).has("water", c.water)
		})
	}
}

func TestTimeStandsStillWhileTheLeaseCannotBeRenewed(t *testing.T) {
	r := newRig(t, strict, host.Limits{})
	c := r.connect(1)
	r.store.full = true
	r.wait(time.Minute)
	c.has("water", "2")
	r.store.full = false
	c.has("water", "60")
}

func TestIdlePlayersCostOneWriteBetweenThem(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	tabs := []*tab{r.connect(1), r.connect(2), r.connect(3)}
	before := r.store.writes
	for range 10 {
		r.wait(host.TickEvery)
		r.host.Tick()
		equal(t, len(r.tasks), 0)
		tabs[0].amount("water")
	}
	equal(t, r.store.writes, before+10)
}

func TestPlayersWhoLeftAreUnloaded(t *testing.T) {
	r := newRig(t, well, host.Limits{Linger: 2 * host.TickEvery})
	stays := r.connect(2)
	r.connect(1).leave()
	r.host.Tick()
	equal(t, r.host.Stats().Loaded, 2)
	r.host.Tick()
	equal(t, r.host.Stats().Loaded, 1)
	stays.leave()
	r.host.Tick()
	r.host.Tick()
	before := r.store.writes
	r.wait(time.Minute)
	r.host.Tick()
	equal(t, r.store.writes, before)
	r.connect(1).has("water", "60")
}

func TestLeaveThatFailedIsStoredLater(t *testing.T) {
	r := newRig(t, strict, host.Limits{Linger: host.TickEvery})
	c := r.connect(1)
	r.wait(10 * time.Second)
	r.host.Tick()
	r.store.full = true
	c.leave()
	for _, r.store.full = range []bool{true, true, false} {
		r.wait(time.Hour)
		r.host.Tick()
		r.settle()
	}
	r.crash()
	r.connect(1).has("water", "10")
}

// awayAnHour leaves player 1 with 3,600 steps to catch up on, in slices of 100.
func awayAnHour(t *testing.T, limits host.Limits) *rig {
	t.Helper()
	r := newRig(t, stepping, limits)
	r.connect(1).leave()
	r.wait(time.Hour)
	return r
}

func TestLongCatchUpIsSlicedAndHoldsUpNobody(t *testing.T) {
	want := awayAnHour(t, host.Limits{Slice: 1 << 30}).connect(1).amount("moss")
	r := awayAnHour(t, host.Limits{Slice: 100})
	slow := r.dial(1)
	slow.Command("", r.id(), act("drip"))
	quick := r.dial(2)
	quick.Command("", r.id(), act("drip"))
	r.run(10)
	equal(t, []int{len(slow.replies), len(quick.replies)}, []int{0, 2})
	equal(t, amounts(t, slow.next()), map[string]string{"moss": want, "drops": "0"})
	equal(t, slow.next().Kind, host.Accepted)
	equal(t, len(slow.progress) > 10, true)
	for i, p := range slow.progress {
		equal(t, p.Total == 3_600_000 && p.Done < p.Total && (i == 0 || p.Done > slow.progress[i-1].Done), true)
	}
}

func TestBrokenCatchUpLosesNoAbsence(t *testing.T) {
	r := awayAnHour(t, host.Limits{Slice: 100})
	r.wait(time.Hour)
	want := r.connect(1).welcome
	for name, interrupt := range map[string]func(*rig, *tab){
		"dropped": func(_ *rig, c *tab) { c.leave() },
		"crashed": func(r *rig, _ *tab) { r.crash() },
	} {
		t.Run(name, func(t *testing.T) {
			r := awayAnHour(t, host.Limits{Slice: 100})
			c := r.dial(1)
			r.run(10)
			interrupt(r, c)
			r.wait(time.Hour)
			equal(t, r.connect(1).welcome, want)
		})
	}
}

func TestCostlyCatchUpIsReported(t *testing.T) {
	for bound, want := range map[int64]int64{1000: 1, 1_000_000: 0} {
		r := awayAnHour(t, host.Limits{Slice: 100, CostlyWork: bound})
		equal(t, r.connect(1).welcome.Away.Credited, 3_600_000)
		equal(t, r.host.Stats().Overruns, want)
		equal(t, int64(strings.Count(r.log.String(), "is costly")), want)
	}
}

// closeAmid starts work for player 1 on a host with real goroutines, closes that with no time to spare, and returns what is stored.
func (r *rig) closeAmid(work func(*host.Session)) record.Stored {
	h, err := host.Open(r.Context(), r.game, host.Config{Store: r.store, Clock: func() time.Time { return r.now }})
	check(r.T, err)
	welcomed := make(signal, 1)
	session := h.Connect(1, welcomed)
	<-welcomed
	work(session)
	session.Close()
	ctx, cancel := context.WithCancel(r.Context())
	cancel()
	h.Close(ctx)
	equal(r.T, h.Stats().Panics, 0)
	stored, err := r.store.Load(r.Context(), 1)
	check(r.T, err)
	return stored
}

func TestCloseGivesUpOnLongCatchUps(t *testing.T) {
	r := newRig(t, stepping, host.Limits{})
	stored := r.closeAmid(func(*host.Session) { r.wait(100 * 365 * 24 * time.Hour) })
	equal(t, stored.Lease.Until >= r.now.UnixMilli(), true)
}

type signal chan host.Reply

func (signal) Look(*core.Player) []byte { return nil }
func (s signal) Send(reply host.Reply)  { s <- reply }

func TestFaultsAreLoggedAndCounted(t *testing.T) {
	r := newRig(t, well+`actions: split: gain: gold: "1 / drops"`, host.Limits{})
	c := r.connect(1)
	for range 3 {
		equal(t, c.do(r.id(), act("split")).Code, "fault")
	}
	equal(t, r.host.Stats().Faults, 3)
	equal(t, strings.Count(r.log.String(), "actions.split.gain.gold"), 2)
}

func TestEachStretchOfTimeIsEarnedUnderItsContent(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	stays := r.connect(1)
	r.connect(2).leave()
	r.wait(10 * time.Second)
	check(t, r.host.SetContent(t.Context(), game(t, well+pumping("100"))))
	r.wait(10 * time.Second)
	stays.has("water", "1010")
	check(t, r.host.SetContent(t.Context(), r.game))
	r.wait(10 * time.Second)
	r.game = game(t, well+pumping("10000"))
	r.crash()
	r.wait(10 * time.Second)
	r.connect(1).has("water", "101020")
	away := r.connect(2)
	away.has("water", "101020")
	equal(t, away.welcome.Away.Away, 40_000)
}

func TestOtherGameIsRefused(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c := r.connect(1)
	r.game = game(t, dice)
	equal(t, errors.Is(r.host.SetContent(t.Context(), r.game), journal.ErrOtherGame), true)
	_, err := r.open()
	equal(t, errors.Is(err, journal.ErrOtherGame), true)
	r.wait(time.Second)
	c.has("water", "1")
}

func TestReadinessFailsWithTheStoreAndReturnsUnattended(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	r.store.full = true
	r.dial(1).leave()
	for _, full := range []bool{true, true, false} {
		r.store.full = full
		r.wait(host.TickEvery)
		r.host.Tick()
		equal(t, r.host.Ready(), !full)
	}
}
