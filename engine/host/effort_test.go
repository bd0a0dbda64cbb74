package host_test

import (
	"slices"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
)

func TestBacklogShedsOnlyPlayersWhoHaveSomeWaiting(t *testing.T) {
	r := newRig(t, well, host.Limits{Backlog: 1})
	flooder, calm := r.connect(1), r.connect(2)
	for range 3 {
		flooder.Command("", r.id(), act("drip"))
	}
	calm.Command("", r.id(), act("drip"))
	equal(t, flooder.codes(), []host.Code{host.Overloaded, host.Overloaded, ""})
	equal(t, calm.codes(), []host.Code{""})
}

func TestAnswersLeaveTheBacklog(t *testing.T) {
	r := newRig(t, well, host.Limits{Backlog: 4096})
	c := r.connect(1)
	for range 20 {
		c.Command("", r.id(), act("drip"))
		c.Command("", r.id(), act("drip"))
		equal(t, c.codes(), []host.Code{"", ""})
	}
}

// payingTab is billed by a stopwatch that moves a millisecond at each reading.
type payingTab struct {
	tab
	spent    time.Duration
	pressing bool
}

func (c *payingTab) Spend(work time.Duration) { c.spent += work }
func (c *payingTab) Pressing() bool           { return c.pressing }

func newTimedRig(t *testing.T, cue string) *rig {
	r := newRig(t, cue, host.Limits{Slice: 5})
	var used time.Duration
	r.stopwatch = func() time.Duration { used += time.Millisecond; return used }
	r.crash()
	return r
}

func (r *rig) pay(player record.PlayerID) *payingTab {
	c := &payingTab{tab: tab{rig: r}}
	c.Session = r.host.Connect(player, c)
	r.settle()
	return c
}

func TestAWarpIsBilledAndAnAbsenceIsNot(t *testing.T) {
	r := newTimedRig(t, stepping+`actions: nap: warp: "1000s"`)
	c := r.pay(1)
	c.Command("", r.id(), act("nap"))
	// Leaving at once does not get the hundred slices for nothing.
	c.Close()
	r.settle()
	equal(t, c.spent >= 100*time.Millisecond, true)

	r.wait(1000 * time.Second)
	back := r.pay(1)
	equal(t, back.next().Away.Credited, 1000_000)
	equal(t, back.spent, time.Millisecond)
}

func TestLongTurnsAndPressingLooksLetOthersGoFirst(t *testing.T) {
	r := newTimedRig(t, well)
	heavy, light := r.pay(1), r.pay(2)
	var order []string
	light.look = func(*core.Player) { order = append(order, "light") }
	heavy.look = func(*core.Player) { order = append(order, "heavy") }
	heavy.pressing = true
	for range 20 {
		heavy.Sync("")
	}
	light.Sync("")
	r.settle()
	// Three requests are past the two milliseconds of a turn.
	equal(t, []int{len(order), slices.Index(order, "light")}, []int{21, 3})
}
