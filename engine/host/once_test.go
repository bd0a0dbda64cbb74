package host_test

import (
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
)

func replayOf(reply host.Reply) host.Reply {
	reply.Replayed = true
	return reply
}

func TestTwoTabsCannotSpendTwice(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	first, second := r.connect(1), r.connect(1)
	first.Command("", r.id(), buy("statue"))
	second.Command("", r.id(), buy("statue"))
	equal(t, append(first.codes(), second.codes()...), []host.Code{"", "cannot_afford"})
	second.has("gold", "20")
	second.has("statue", "1")
}

func TestTwoHostsCannotSpendTwice(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	first := r.connect(1)
	r.crash() // the first host lives on
	second, id := r.connect(1), r.id()
	ack := first.do(id, buy("statue"))
	equal(t, ack.Kind, host.Accepted)
	equal(t, second.do(id, buy("statue")), replayOf(ack))
	equal(t, second.do(r.id(), buy("statue")).Code, "cannot_afford")
	second.has("gold", "20")
}

func TestCrashBetweenCommitAndAck(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, id := r.connect(1), r.id()
	r.store.afterCommit = func() { equal(t, len(c.replies), 0) }
	lost := c.do(id, act("drip"))
	r.store.afterCommit = nil
	r.crash()
	c = r.connect(1)
	equal(t, c.do(id, act("drip")), replayOf(lost))
	equal(t, lost.Revision, 2)
	c.has("drops", "1")
}

func TestUnknownOutcomeCountsOnce(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, id := r.connect(1), r.id()
	r.store.blind = true
	equal(t, c.do(id, act("drip")).Code, host.Unavailable)
	r.store.blind = false
	equal(t, c.do(id, act("drip")).Replayed, true)
	c.has("drops", "1")
}

func TestRefusalIsReplayed(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, id := r.connect(1), r.id()
	c.do(r.id(), buy("statue"))
	refusal := c.do(id, buy("statue"))
	equal(t, refusal.Code, "cannot_afford")
	c.do(r.id(), act("pay"))
	equal(t, c.do(id, buy("statue")), replayOf(refusal))
	r.crash()
	c = r.connect(1)
	equal(t, c.do(id, buy("statue")), replayOf(refusal))
	c.has("gold", "120")
}

func TestPromisesAndDrawsAreReplayed(t *testing.T) {
	r := newRig(t, `id: "dig", name: "Dig", resources: {gold: start: 100, gem: {}}
actions: dig: {cost: gold: {base: 10, growth: 2}, outcomes: [{gain: gem: 3}]}`, host.Limits{})
	c, first, second, dig := r.connect(1), r.id(), r.id(), act("dig")
	dig.MaxPrice = map[string]decimal.Decimal{"gold": decimal.FromInt(10)}
	ack, refusal := c.do(first, dig), c.do(second, dig)
	equal(t, ack.Drawn.Gain, []core.Change{{ID: "gem", By: decimal.FromInt(3)}})
	equal(t, refusal.Code, "too_dear")
	r.crash()
	c = r.connect(1)
	equal(t, c.do(first, dig), replayOf(ack))
	equal(t, c.do(second, dig), replayOf(refusal))
	equal(t, c.do(second, act("dig")).Code, host.Conflict)
	c.has("gold", "90")
}

func TestSameIDWithOtherContentConflicts(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, id := r.connect(1), r.id()
	one, two, most := act("drip"), act("drip"), act("drip")
	one.Count, two.Count, most.Max = decimal.One, decimal.FromInt(2), true
	// First while the original is not yet stored, and then when it is.
	for range 2 {
		for _, command := range []core.Command{act("drip"), one, two, most, act("pay"), buy("drip")} {
			c.Command("", id, command)
		}
		equal(t, c.codes(), []host.Code{"", "", host.Conflict, host.Conflict, host.Conflict, host.Conflict})
	}
	c.has("drops", "1")
	equal(t, r.connect(2).do(id, act("pay")).Kind, host.Accepted)
}

func TestNewIDsNeedNoLookupAndOldOnesAreFound(t *testing.T) {
	r := newRig(t, well, host.Limits{CommandRate: host.Unlimited})
	c := r.connect(1)
	var ids []record.ID
	for n := range 100 {
		r.wait(time.Duration(n%4/3) * time.Millisecond)
		ids = append(ids, r.id())
		c.do(ids[n], act("drip"))
	}
	equal(t, r.store.lookups, 0)
	writes := r.store.writes
	for _, id := range ids {
		equal(t, c.do(id, act("drip")).Replayed, true)
	}
	equal(t, r.store.writes, writes) // none got as far as the store's constraint
	r.wait(-time.Hour)
	equal(t, c.do(r.id(), act("drip")).Replayed, false)
	c.has("drops", "101")
}

func TestIDBelowTheMarkIsExpired(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, used, unused := r.connect(1), r.id(), r.id()
	c.do(used, act("drip"))
	r.wait(time.Millisecond)
	check(t, r.store.RaiseMark(t.Context(), r.now.UnixMilli()))
	equal(t, c.do(used, act("drip")).Code, host.Expired) // before the host has read the new mark
	r.host.Tick()
	equal(t, c.do(unused, act("drip")).Code, host.Expired)
	equal(t, c.do(r.id(), act("drip")).Kind, host.Accepted)
	c.has("drops", "2")
}

func TestIDFromTheFutureIsRefused(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c := r.connect(1)
	r.wait(5 * time.Minute)
	edge := r.id()
	r.wait(time.Millisecond)
	beyond := r.id()
	r.wait(-5*time.Minute - time.Millisecond)
	equal(t, c.do(beyond, act("drip")).Code, host.BadRequest)
	equal(t, c.do(edge, act("drip")).Kind, host.Accepted)
}

func TestNoCommandOvertakesAFailedOne(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, a, b := r.connect(1), r.id(), r.id()
	r.store.full = true
	c.Command("", a, act("drip"))
	c.Sync("") // would show the drip
	r.run(1)
	c.Command("", b, act("drip"))
	equal(t, c.codes(), []host.Code{host.Unavailable, host.Unavailable, host.Unavailable})
	c.Command("", r.id(), act("drip"))
	r.connect(1).Command("", r.id(), act("drip")) // fails the next turn too
	equal(t, c.codes(), []host.Code{host.Unavailable})
	r.store.full = false
	equal(t, c.do(b, act("drip")).Code, host.Unavailable)
	c.has("drops", "0")
	c.Command("", a, act("drip"))
	c.Command("", b, act("drip"))
	equal(t, c.codes(), []host.Code{"", ""})
	c.has("drops", "2")
}

func TestCommandRateIsPerPlayerAndKeepsOrder(t *testing.T) {
	r := newRig(t, well, host.Limits{CommandRate: 1})
	c, limited := r.connect(1), r.id()
	for _, id := range []record.ID{r.id(), r.id(), limited} {
		c.Command("", id, act("drip"))
	}
	equal(t, c.codes(), []host.Code{"", "", host.RateLimited})
	equal(t, r.connect(1).do(r.id(), act("drip")).Code, host.RateLimited)
	equal(t, r.connect(2).do(r.id(), act("drip")).Kind, host.Accepted)
	r.wait(time.Second)
	equal(t, c.do(r.id(), act("drip")).Code, host.RateLimited)
	equal(t, c.do(limited, act("drip")).Kind, host.Accepted)
}

func TestQueueIsBounded(t *testing.T) {
	r := newRig(t, well, host.Limits{Queue: 2})
	c, shed := r.connect(1), r.id()
	for _, id := range []record.ID{r.id(), r.id(), shed} {
		c.Command("", id, act("drip"))
	}
	equal(t, c.codes(), []host.Code{host.Overloaded, "", ""})
	equal(t, c.do(r.id(), act("drip")).Code, host.Overloaded)
	equal(t, c.do(shed, act("drip")).Kind, host.Accepted)
	c.has("drops", "3")
}

func TestWaitingCommandsShareOneTransaction(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	tabs := []*tab{r.connect(1), r.connect(2), r.connect(3)}
	before := r.store.writes
	for _, c := range append(tabs, tabs...) {
		c.Command("", r.id(), act("drip"))
	}
	for _, c := range tabs {
		equal(t, []int64{c.next().Revision, c.next().Revision}, []int64{2, 3})
	}
	equal(t, r.store.writes, before+1)
}

func TestPanicIsContainedAndCommitsNothing(t *testing.T) {
	r := newRig(t, well, host.Limits{})
	c, other := r.connect(1), r.connect(2)
	c.look = func(p *core.Player) {
		p.Apply(act("pay"))
		panic("half done")
	}
	c.Command("", r.id(), act("drip"))
	c.Sync("")
	c.Command("", r.id(), act("drip"))
	equal(t, c.codes(), []host.Code{"", host.Internal, ""})
	other.has("gold", "100")
	equal(t, r.host.Stats().Panics, 1)
	r.crash()
	c = r.connect(1)
	c.has("gold", "100")
	c.has("drops", "2")
}

func TestDamagedSaveLocksOutOnlyThatPlayer(t *testing.T) {
	for name, tamper := range map[string]func(*record.Stored){
		"save":     func(p *record.Stored) { p.Save[len(p.Save)/2] ^= 1 },
		"patch":    func(p *record.Stored) { p.State[len(p.State)-1] ^= 1 },
		"missing":  func(p *record.Stored) { p.Save, p.State = nil, nil },
		"revision": func(p *record.Stored) { p.Revision = 0 },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, well, host.Limits{})
			r.connect(1).do(r.id(), act("drip"))
			r.crash()
			r.store.tamper = tamper
			c := r.dial(1)
			equal(t, c.next().Code, host.Damaged)
			equal(t, c.do(r.id(), act("drip")).Code, host.Damaged)
			c.leave()
			r.connect(2).has("gold", "100")
			equal(t, strings.Contains(r.log.String(), "locked out"), true)
			r.store.tamper = nil
			r.connect(1).has("drops", "1")
		})
	}
}

const dice = `
id: "dice", name: "Dice"
resources: rolls: {}
actions: roll: outcomes: [for n in [1, 1e3, 1e6, 1e9] {weight: 1, gain: rolls: n}]
`

func TestOutcomesCannotBeRedrawn(t *testing.T) {
	calm, rough := newRig(t, dice, host.Limits{}), newRig(t, dice, host.Limits{})
	steady, shaken := calm.connect(1), rough.connect(1)
	for range 20 {
		steady.do(calm.id(), act("roll"))
		id := rough.id()
		rough.store.full = true
		equal(t, shaken.do(id, act("roll")).Code, host.Unavailable)
		rough.store.full = false
		shaken.do(id, act("roll"))
		rough.wait(time.Second)
		rough.crash()
		shaken = rough.connect(1)
		shaken.do(id, act("roll"))
		shaken.has("rolls", steady.amount("rolls"))
	}
	other := calm.connect(2)
	for range 20 {
		other.do(calm.id(), act("roll"))
	}
	equal(t, other.amount("rolls") != steady.amount("rolls"), true)
}

func TestWholeSaveIsWrittenOnlyOncePatchesHaveGrown(t *testing.T) {
	r := newRig(t, well+`
		_ten: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
		for a in _ten for b in _ten {
			resources: "r\(a)\(b)": {}
			actions: spray: gain: "r\(a)\(b)": 1
		}`, host.Limits{CommandRate: host.Unlimited})
	c := r.connect(1)
	drip := func() []byte {
		for range 200 {
			r.wait(time.Second)
			r.host.Tick()
			c.do(r.id(), act("drip"))
		}
		stored, err := r.store.Load(t.Context(), 1)
		check(t, err)
		return stored.State
	}
	small := drip()
	c.do(r.id(), act("spray"))
	equal(t, len(drip()) < 2*len(small), true)
	equal(t, r.store.newSaves, 2)
	r.crash()
	c = r.connect(1)
	c.has("r99", "1")
	c.has("drops", "400")
}
