package host_test

import (
	"fmt"
	"testing"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/internal/history/audit"
)

// lazy pays half during an absence.
const lazy = well + `offline: credit: "away / 2"` + "\n"

// fleet is two hosts on one store. Their clocks differ by skew.
type fleet struct{ a, b *rig }

func newFleet(t *testing.T, cue string, skew time.Duration) fleet {
	t.Helper()
	a := newRig(t, cue, host.Limits{})
	a.store.ManyServers = true
	b := &rig{T: t, store: a.store, game: a.game, now: a.now.Add(skew), seeds: a.seeds}
	b.crash()
	return fleet{a, b}
}

// pass lets seconds go by, in which only the hosts named are running.
func (f fleet) pass(seconds int, running ...*rig) {
	for range seconds {
		f.a.wait(time.Second)
		f.b.wait(time.Second)
		for _, r := range running {
			r.host.Tick()
			r.settle()
		}
	}
}

func (f fleet) verify() {
	f.a.Helper()
	_, err := audit.New(f.a.store).Verify(f.a.Context(), 1)
	check(f.a.T, err)
}

func TestNeitherServerRefusesOrShowsStaleState(t *testing.T) {
	f := newFleet(t, well, 0)
	a, b := f.a.connect(1), f.b.connect(1)
	equal(t, a.do(f.a.id(), buy("statue")).Kind, host.Accepted)
	equal(t, b.do(f.b.id(), buy("statue")).Code, "cannot_afford")
	paid := f.b.id()
	equal(t, b.do(paid, act("pay")).Kind, host.Accepted)
	// As far as a knows, only 20 gold is left.
	equal(t, a.do(f.a.id(), buy("statue")).Kind, host.Accepted)
	b.has("gold", "40")
	equal(t, a.do(paid, act("pay")).Replayed, true)
	equal(t, b.do(f.b.id(), act("drip")).Kind, host.Accepted)
	equal(t, amounts(t, f.a.connect(1).welcome)["drops"], "1")
	f.verify()
}

func TestAbsenceStartsWithTheLastConnectionOnAnyServer(t *testing.T) {
	for _, firstToCome := range []bool{true, false} {
		f := newFleet(t, lazy, 0)
		goes, stays := f.a.connect(1), f.b.connect(1)
		equal(t, stays.welcome.Away, nil)
		if !firstToCome {
			goes, stays = stays, goes
		}
		f.pass(10, f.a, f.b)
		goes.leave()
		f.pass(20, f.a, f.b)
		stays.leave()
		f.pass(40, f.a, f.b)
		back := f.a.connect(1)
		equal(t, back.welcome.Away.Away, 40_000)
		back.has("water", "50")
		f.verify()
	}
}

func TestPlayOutlivesOneOfTwoServers(t *testing.T) {
	f := newFleet(t, lazy, 0)
	a := f.a.connect(1)
	f.b.connect(1)
	f.pass(10, f.a, f.b)
	f.pass(20, f.a)
	a.leave()
	f.pass(40, f.a)
	f.a.connect(1).has("water", "50")

	// Now the one that stays crashes, and play ends with its lease.
	f = newFleet(t, lazy, 0)
	a = f.a.connect(1)
	f.b.connect(1)
	a.leave()
	f.pass(10, f.a, f.b)
	f.pass(42, f.a)
	f.a.connect(1).has("water", "32")
	f.verify()
}

func TestWatcherSeesAnotherServersCommits(t *testing.T) {
	f := newFleet(t, well, 0)
	watcher := &tab{rig: f.a}
	watcher.Session = f.a.host.Watch(1, watcher)
	f.a.settle()
	sees := func(revision int64) {
		t.Helper()
		f.pass(1, f.a, f.b)
		last := watcher.replies[len(watcher.replies)-1]
		equal(t, []any{last.Kind, last.Revision}, []any{host.Update, revision})
	}
	// A whole visit falls between two ticks.
	visitor := f.b.connect(1)
	bought := visitor.do(f.b.id(), buy("statue"))
	visitor.leave()
	sees(bought.Revision + 1)
	visitor = f.b.connect(1)
	for range 3 {
		sees(visitor.do(f.b.id(), act("drip")).Revision)
	}
	watcher.replies = nil
	f.pass(3, f.a, f.b)
	equal(t, len(watcher.replies), 0)
}

func TestServersWhoseClocksDifferPayNoTimeTwice(t *testing.T) {
	for _, skew := range []time.Duration{-time.Hour, -10 * time.Second, 10 * time.Second, time.Hour} {
		f := newFleet(t, well, skew)
		start := f.a.now
		f.a.connect(1).leave()
		for range 5 {
			for _, r := range []*rig{f.b, f.a} {
				c := r.connect(1)
				f.pass(3, f.a, f.b)
				equal(t, c.do(r.id(), act("drip")).Kind, host.Accepted)
				c.leave()
			}
		}
		// The furthest clock is all that has been paid for.
		ahead := f.a
		if skew > 0 {
			ahead = f.b
		}
		ahead.connect(1).has("water", fmt.Sprint(ahead.now.Sub(start).Seconds()))
		f.verify()
	}
}

func TestContentChangesOnAllServersAtOneMoment(t *testing.T) {
	f := newFleet(t, well, 0)
	a, b := f.a.connect(1), f.b.connect(2)
	f.pass(10, f.a, f.b)
	next := game(t, well+"generators: pump: produces: water: 100")
	check(t, f.a.host.SetContent(t.Context(), next))
	check(t, f.b.host.SetContent(t.Context(), next))
	equal(t, f.a.host.Changeover(), 2*time.Second)
	f.pass(5, f.a, f.b)
	a.has("water", "312")
	b.has("water", "312")
	eras, err := f.a.store.Eras(t.Context(), 0)
	check(t, err)
	equal(t, len(eras), 2)
}
