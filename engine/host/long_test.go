package host_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// These tests count tasks, each of which is at most one slice of work.

func (r *rig) addPlayers(n int) {
	for range n {
		_, err := r.store.AddPlayer(r.Context(), account.Imported{}.Record(0), 0)
		check(r.T, err)
	}
}

// tasksUntilReply runs tasks until the tab has a reply.
func (c *tab) tasksUntilReply() (tasks int) {
	for ; len(c.replies) == 0; tasks++ {
		c.rig.runTask(0)
	}
	return tasks
}

func atMost(t *testing.T, got, most int) {
	t.Helper()
	if got > most {
		t.Fatalf("got %d, want at most %d", got, most)
	}
}

func TestAShortReturnDoesNotWaitBehindLongOnes(t *testing.T) {
	const crowd = 50
	r := newRig(t, stepping, host.Limits{Slice: 40, CatchUps: 1})
	r.addPlayers(crowd)
	for player := range record.PlayerID(crowd) {
		r.connect(player + 3).leave()
	}
	r.wait(30 * 24 * time.Hour)
	r.connect(1).leave()
	r.connect(2).leave()
	r.wait(20 * time.Minute)
	alone := r.dial(1).tasksUntilReply()
	atMost(t, 20, alone)

	var long []*tab
	for player := range record.PlayerID(crowd) {
		long = append(long, r.dial(player+3))
	}
	r.run(crowd)
	atMost(t, r.dial(2).tasksUntilReply(), alone+5)
	// The long ones all move on.
	r.run(30_000)
	for _, c := range long {
		atMost(t, 1, len(c.progress))
		c.Close()
	}
	r.settle()
}

func TestACatchUpGoesOnFromWhereItsClientLeft(t *testing.T) {
	limits := host.Limits{Slice: 10}
	r := awayAnHour(t, limits)
	c := r.dial(1)
	whole, want := c.tasksUntilReply(), c.next()

	r = awayAnHour(t, limits)
	c = r.dial(1)
	r.run(whole * 3 / 4)
	c.leave()
	r.crash()
	c = r.dial(1)
	atMost(t, c.tasksUntilReply(), whole/4+10)
	got := c.next()
	equal(t, []any{got.View, got.Away}, []any{want.View, want.Away})
	r.verified(0)
}

// stirring has a count whose units all differ.
const stirring = stepping + `resources: broth: start: 0.3
actions: stir: {perSecond: 1e7, sets: broth: "3.9 * broth * (1 - broth)"}
`

func stir(count int64) core.Command {
	return core.Command{Op: core.Act, Target: "stir", Count: decimal.FromInt(count)}
}

func TestALongCountIsBilledAndLetsOthersGoFirst(t *testing.T) {
	plain := newRig(t, stirring, host.Limits{}).connect(1)
	plain.do(plain.rig.id(), stir(200_000))

	r := newTimedRig(t, stirring)
	r.connect(2).leave()
	r.wait(30 * time.Second)
	heavy := r.pay(1)
	heavy.next()
	heavy.Command("", r.id(), stir(200_000))
	heavy.Sync("")
	r.run(2)
	r.dial(2).tasksUntilReply()
	equal(t, len(heavy.replies), 0)

	equal(t, heavy.next().Count, decimal.FromInt(200_000))
	equal(t, amounts(t, heavy.next())["broth"], plain.amount("broth"))
	atMost(t, 40, int(heavy.spent.Milliseconds()))
	r.verified(0)
}

func TestCloseGivesUpOnLongCounts(t *testing.T) {
	r := newRig(t, stirring, host.Limits{})
	stored := r.closeAmid(func(session *host.Session) {
		for range 9 {
			session.Command("", r.id(), stir(1_000_000))
		}
	})
	atMost(t, int(stored.Revision), 8)
}

func TestAnUnfinishedMaxSaysSoAlsoWhenResent(t *testing.T) {
	r := newRig(t, stirring, host.Limits{})
	c, id, most := r.connect(1), r.id(), core.Command{Op: core.Act, Target: "stir", Max: true}
	first := c.do(id, most)
	equal(t, []any{first.Count, first.Unfinished}, []any{decimal.FromInt(1_000_000), true})
	r.crash()
	again := r.connect(1).do(id, most)
	equal(t, []bool{again.Replayed, again.Unfinished}, []bool{true, true})
}

func TestACommandStoresLittleOfWhatAClientMakesUp(t *testing.T) {
	r := newRig(t, duel, host.Limits{})
	c, junk := r.connect(1), strings.Repeat("é", 500)
	for _, send := range []func(record.ID, string) host.Reply{
		func(id record.ID, target string) host.Reply { return c.do(id, buy(target)) },
		func(id record.ID, target string) host.Reply {
			return c.play(id, 0, table.Command{Op: table.Open, Target: target})
		},
	} {
		id := r.id()
		equal(t, send(id, "x"+junk).Code, "unknown_target")
		entry, err := r.store.Receipt(t.Context(), 1, id)
		check(t, err)
		atMost(t, len(entry.Body), 90)
		equal(t, send(id, "x"+junk).Replayed, true)
		equal(t, send(id, "x"+junk+"y").Code, host.Conflict)
	}
	r.verified(0)
}

func TestAPlayerStoresOnlySoManyCommandsADay(t *testing.T) {
	r := newRig(t, well, host.Limits{CommandRate: host.Unlimited, DailyCommands: 480})
	flood := func(c *tab) (stored int) {
		for c.do(r.id(), buy(fmt.Sprint("nothing", stored))).Kind == host.Refused {
			stored++
		}
		return stored
	}
	equal(t, flood(r.connect(1)), 478) // Connecting counts for two.
	equal(t, r.connect(2).do(r.id(), act("drip")).Kind, host.Accepted)

	// A restart brings nothing, and an hour a twenty-fourth.
	r.crash()
	equal(t, flood(r.connect(1)), 0)
	r.wait(time.Hour)
	equal(t, flood(r.connect(1)), 16)

	// They can still look, but not connect without end.
	equal(t, r.dial(1).next().Kind, host.Welcome)
	equal(t, r.dial(1).next().Kind, host.Welcome)
	equal(t, r.dial(1).next().Code, host.RateLimited)
	r.verified(0)
}
