package admin_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/internal/clock"
)

const year = 365 * day

func TestClockThatLeapsAYearIsNotBelieved(t *testing.T) {
	r := newRig(t, farm)
	c, id := r.connect(1), r.id()
	c.send(id, core.Act, "reap")
	r.now = r.now.Add(year)
	r.wait(10 * time.Second)
	r.sweep(day)
	c.has("grain", "20")
	equal(t, r.host.Stats().ClockDoubt, year)
	equal(t, strings.Contains(r.log.String(), "not believed"), true)
	equal(t, errors.Is(second(r.grant(1, "a", "gems", "1")), clock.ErrDoubted), true)

	r.now = r.now.Add(-year)
	r.wait(10 * time.Second)
	equal(t, c.send(id, core.Act, "reap").Replayed, true)
	c.has("grain", "30")
	equal(t, r.host.Stats().ClockDoubt, 0)
}

func TestServerDoesNotStartOnAClockThatIsFarOff(t *testing.T) {
	r := newRig(t, farm+`offline: limit: "100s"`)
	r.connect(1).leave()
	r.wait(200 * day) // A server without players still leaves word of the time.
	check(t, r.restart())
	for _, leap := range []time.Duration{-year, 2 * year} {
		r.now = r.now.Add(leap)
		equal(t, errors.Is(r.restart(), clock.ErrDoubted), true)
	}
	must(r.RepairClock(t.Context(), "ann"))
	check(t, r.restart())
	r.connect(1).has("grain", "100")
}

func TestRepairUnfreezesPlayersAndIDsAfterAWrongClock(t *testing.T) {
	for _, running := range []bool{true, false} {
		r := newRig(t, farm+`offline: limit: "100s"`)
		early := r.id()
		for _, c := range []*tab{r.connect(1), r.connect(2)} {
			c.send(early, core.Act, "reap")
			c.leave()
		}
		r.now = r.now.Add(year)
		must(r.RepairClock(t.Context(), "mistaken"))
		r.tick()
		c := r.connect(1)
		c.do(core.Act, "reap")
		c.has("grain", "120")
		r.connect(2).leave()
		r.change(yielding("2") + `offline: limit: "100s"`)
		r.sweep(day)

		r.now = r.now.Add(-year + time.Hour)
		if !running {
			fails(t, r.restart(), "repair-clock")
		}
		must(r.RepairClock(t.Context(), "ann"))
		if !running {
			check(t, r.restart())
			c = r.connect(1)
		}
		r.wait(5 * time.Second)
		c.has("grain", "130")
		r.connect(2).has("grain", "120")
		equal(t, c.send(early, core.Act, "reap").Code, host.Expired)
		c.do(core.Act, "reap")
		r.verified()
		r.wait(2 * day)
		equal(t, r.sweep(day).Unfolded.Load(), 0)
		r.verified()
	}
}

func TestARestoreToWhenTheClockWasAheadFollowsTheRepair(t *testing.T) {
	r := newRig(t, `id: "inn", name: "Inn"
resources: dawns: {}
actions: {
	daily: {once: "day"}
	rest: {clock: "real", cooldown: "1h", starts: ["calm"]}
	wake: {manual: false, gain: dawns: 1}
}
buffs: calm: {clock: "real", duration: "1h"}
automations: morning: {act: "wake", after: "calendar.day"}`)
	r.now = r.now.Add(year)
	must(r.RepairClock(t.Context(), "mistaken"))
	r.tick()
	c := r.connect(1)
	c.do(core.Act, "rest")
	ahead := c.do(core.Act, "daily").Revision
	r.now = r.now.Add(-year + time.Hour)
	must(r.RepairClock(t.Context(), "ann"))
	r.wait(5 * time.Second)

	must(r.restore(1, admin.Restore{Revision: ahead}))
	equal(t, c.send(r.id(), core.Act, "daily").Code, "cooling_down")
	equal(t, c.send(r.id(), core.Act, "rest").Code, "cooling_down")
	c.leave()
	r.wait(day)
	c = r.connect(1)
	c.has("dawns", "1", "calm", "")
	c.do(core.Act, "daily")
	c.do(core.Act, "rest")
	r.verified()
}
