package host_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"example.com/tickless/engine/host"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/tables"
	"example.com/tickless/internal/rules/table"
)

// duel has each seat stake 10 and then bid in turn. The higher bid takes the pot.
const duel = `
id: "duel", name: "Duel"
resources: {chips: start: 100, drops: {}}
actions: drip: {gain: drops: 1, perSecond: 1e6}
tables: duel: {
	name: *"Duel" | string
	stake: "chips", seats: 2, buyIn: {min: 20, max: 100}, pause: "1s", outage: "1m"
	moves: {
		bid: {amount: {min: 1, max: "stack"}, do: [{stake: "amount"}]}
		pass: {}
	}
	phases: bidding: {
		do: [{stake: *10 | int, each: true}]
		turn: {moves: ["bid", "pass"], deadline: "30s", default: "pass"}
		next: "payout"
	}
	phases: payout: {do: [{award: "staked"}], next: "end"}
}
`

type tableView struct {
	Status    string
	Voided    bool
	Turn, Due int64
	Pot       string
	Seats     []struct {
		Stack  string
		Moving bool
	}
}

// table is the last view that the tab was shown.
func (c *tab) table() (view tableView) {
	c.rig.Helper()
	c.rig.settle()
	check(c.rig.T, json.Unmarshal(c.shown[len(c.shown)-1].View, &view))
	return view
}

func (c *tab) play(id record.ID, at record.TableID, command table.Command) host.Reply {
	c.rig.Helper()
	c.Play("", id, at, command)
	return c.next()
}

func bid(turn, amount int64) table.Command {
	return table.Command{Op: table.Move, Target: "bid", Turn: turn, Amount: amount}
}

var (
	opens  = table.Command{Op: table.Open, Target: "duel", Amount: 50}
	joins  = table.Command{Op: table.Join, Amount: 50}
	leaves = table.Command{Op: table.Leave, Amount: table.NoAmount}
)

// pass lets time pass on hosts that are up.
func (r *rig) pass(d time.Duration, others ...*host.Host) {
	for passed := time.Duration(0); passed < d; passed += host.BeatEvery {
		r.wait(host.BeatEvery)
		for _, h := range append(others, r.host) {
			if r.now.UnixMilli()%1000 == 0 {
				h.Tick()
			}
			h.Beat()
		}
		r.settle()
	}
}

// sitDown brings two players to their first turn, with 50 chips at home, 40 in their stacks and 20 in the pot.
func sitDown(t *testing.T) (r *rig, a, b *tab, at record.TableID) {
	t.Helper()
	r = newRig(t, duel, host.Limits{})
	a, b = r.connect(1), r.connect(2)
	at = a.play(r.id(), 0, opens).Table
	equal(t, b.play(r.id(), at, joins).Kind, host.Accepted)
	r.pass(time.Second)
	equal(t, a.table().Pot, "20")
	return r, a, b, at
}

func (r *rig) verified(tables int64) {
	r.Helper()
	verdict, err := audit.New(r.store).VerifyAll(r.Context(), func(_ record.Key, finding error) { check(r.T, finding) })
	check(r.T, err)
	equal(r.T, verdict.Tables, tables)
}

func TestStakesGoToTheTableAndComeHome(t *testing.T) {
	r, a, b, at := sitDown(t)
	a.has("chips", "50")
	equal(t, a.play(r.id(), at, bid(a.table().Turn, 5)).Kind, host.Accepted)
	equal(t, b.play(r.id(), at, bid(b.table().Turn, 7)).Kind, host.Accepted)
	a.play(r.id(), at, leaves)
	b.play(r.id(), at, leaves)
	a.has("chips", "85")
	b.has("chips", "115")
	equal(t, a.shown[len(a.shown)-1].Own, []byte(nil))
	equal(t, r.host.Stats().Tables, 0)
	equal(t, a.play(r.id(), at, joins).Code, "no_table")
	r.verified(1)
}

func TestATableCommandCountsOnce(t *testing.T) {
	r := newRig(t, duel, host.Limits{})
	a, id := r.connect(1), r.id()
	r.store.blind = true
	equal(t, a.play(id, 0, opens).Code, host.Unavailable)
	equal(t, len(a.shown), 0)
	r.store.blind = false
	again := a.play(id, 0, opens)
	equal(t, again.Replayed, true)
	a.has("chips", "50")
	equal(t, a.play(id, again.Table, joins).Code, host.Conflict)
	r.pass(time.Second)
	equal(t, a.table().Seats[0].Stack, "50")
}

func TestNothingOfATableIsShownBeforeItIsStored(t *testing.T) {
	r, a, b, at := sitDown(t)
	turn, seen := a.table().Turn, len(b.shown)
	r.store.afterCommit = func() { equal(t, len(b.shown), seen) }
	r.store.full = true
	id := r.id()
	equal(t, a.play(id, at, bid(turn, 5)).Code, host.Unavailable)
	r.store.full = false
	equal(t, a.play(id, at, bid(turn, 5)).Kind, host.Accepted)
	equal(t, b.table().Pot, "25")
}

func TestALateMoveCannotLandOnTheNextTurn(t *testing.T) {
	r, a, _, at := sitDown(t)
	late := a.table().Turn
	r.pass(61 * time.Second) // Both pass by default, and the next round begins.
	equal(t, a.table().Seats[0].Moving, true)
	equal(t, a.play(r.id(), at, bid(late, 5)).Code, "stale_turn")
	equal(t, a.table().Pot, "20")
}

func TestMovesThatArriveTogetherTakeTurns(t *testing.T) {
	r, a, b, at := sitDown(t)
	turn := a.table().Turn
	a.Play("", r.id(), at, bid(turn, 5))
	a.Command("", r.id(), act("drip"))
	a.Play("", r.id(), at, leaves)
	b.Play("", r.id(), at, bid(turn+1, 7))
	equal(t, a.codes(), []host.Code{"", "", ""})
	equal(t, b.codes(), []host.Code{""})
	a.has("chips", "85")
}

func TestThoseWhoVanishAreSentHome(t *testing.T) {
	r, a, b, _ := sitDown(t)
	a.leave()
	b.leave()
	r.pass(3 * time.Minute)
	equal(t, r.host.Stats().Tables, 0)
	standing, err := r.operator().Show(t.Context(), 1)
	check(t, err)
	equal(t, standing.Playing, false)
	r.connect(1).has("chips", "100")
	r.connect(2).has("chips", "100")
	r.verified(1)
}

func TestAFailedTimerRetriesUnderTheSameID(t *testing.T) {
	r, a, _, _ := sitDown(t)
	r.pass(29 * time.Second)
	var tried []record.ID
	r.store.refuse = func(commit record.Commit) bool {
		tried = append(tried, commit[0].Entries[0].ID)
		return len(tried) < 3
	}
	r.pass(3 * time.Second)
	equal(t, tried, []record.ID{tried[0], tried[0], tried[0]})
	equal(t, a.table().Seats[1].Moving, true)
}

func TestAShortOutageGivesFreshDeadlines(t *testing.T) {
	for name, outage := range map[string]func(*rig){
		"crash": func(r *rig) { r.wait(40 * time.Second); r.crash() },
		"store": func(r *rig) { r.store.full = true; r.pass(40 * time.Second); r.store.full = false },
	} {
		t.Run(name, func(t *testing.T) {
			r, a, _, at := sitDown(t)
			before := a.table()
			outage(r)
			back := r.now.UnixMilli()
			a = r.connect(1)
			r.pass(time.Second)
			after := a.table()
			equal(t, []any{after.Turn, after.Pot, after.Due >= back+30_000}, []any{before.Turn, "20", true})
			equal(t, a.play(r.id(), at, bid(before.Turn, 5)).Kind, host.Accepted)
			r.verified(1)
		})
	}
}

func TestALongOutageRefundsOnceThoughRecoveryIsKilled(t *testing.T) {
	for tasks := range 12 {
		r, a, _, at := sitDown(t)
		a.play(r.id(), at, bid(a.table().Turn, 30))
		r.wait(5 * time.Minute)
		for range 2 {
			r.crash()
			r.host.Tick()
			r.run(tasks)
		}
		r.crash()
		r.pass(5 * time.Second)
		r.connect(1).has("chips", "100")
		r.connect(2).has("chips", "100")
		r.verified(1)
	}
}

func TestATableSurvivesOnlyContentThatKeepsItsRules(t *testing.T) {
	r, a, b, at := sitDown(t)
	check(t, r.host.SetContent(t.Context(), game(t, duel+"tables: duel: name: \"Showdown\"\nresources: more: {}")))
	r.pass(time.Second)
	equal(t, a.play(r.id(), at, bid(a.table().Turn, 30)).Kind, host.Accepted)
	renamed := strings.ReplaceAll(strings.Replace(duel, "*10", "*15", 1), "chips", "coins") + `renames: chips: "coins"`
	check(t, r.host.SetContent(t.Context(), game(t, renamed+"\nresources: more: {}")))
	r.pass(time.Second)
	equal(t, a.table().Voided, true)
	a.has("coins", "100")
	b.has("coins", "100")
	r.verified(1)
}

func TestOnlyOneServersTimerFires(t *testing.T) {
	r := newRig(t, duel, host.Limits{})
	r.store.ManyServers = true
	first, a := r.host, r.connect(1)
	r.crash()
	b := r.connect(2)
	at := a.play(r.id(), 0, opens).Table
	b.play(r.id(), at, joins)
	r.pass(1200*time.Millisecond, first)
	turn := a.table().Turn
	equal(t, []string{a.table().Pot, b.table().Pot}, []string{"20", "20"})
	r.pass(31*time.Second, first)
	equal(t, []int64{a.table().Turn, b.table().Turn}, []int64{turn + 1, turn + 1})
	b.play(r.id(), at, bid(turn+1, 5))
	// The first server has yet to hear that the round is over.
	a.play(r.id(), at, leaves)
	a.has("chips", "90")

	// When the keeper stops, another takes its tables over.
	r.pass(11 * time.Minute)
	b.has("chips", "110")
	r.verified(1)
}

func TestAnErasedPlayerDoesNotKeepATableOpen(t *testing.T) {
	r, _, b, at := sitDown(t)
	check(t, r.operator().Erase(t.Context(), "test", 1))
	check(t, r.operator().CloseTable(t.Context(), "test", at.String()))
	r.pass(3 * time.Second)
	b.has("chips", "100")
	equal(t, r.host.Stats().Tables, 0)
}

// A restored backup can put a player back before their start, while a table still holds their chips.
func TestChipsWaitForAPlayerWhoHasYetToBegin(t *testing.T) {
	r, _, _, at := sitDown(t)
	check(t, r.operator().CloseTable(t.Context(), "test", at.String()))
	r.store.tampered, r.store.tamper = 1, func(p *record.Stored) { *p = record.Stored{Head: record.Head{Key: p.Key}} }
	r.crash()
	r.pass(10 * time.Second)
	equal(t, strings.Contains(r.log.String(), "panic"), false)
	r.connect(2).has("chips", "100")
	r.store.tamper = nil
	r.crash()
	r.pass(10 * time.Second)
	r.connect(1).has("chips", "100")
	r.verified(1)
}

func TestNobodyWaitsForAnErasedPlayer(t *testing.T) {
	r, _, b, at := sitDown(t)
	check(t, r.operator().Erase(t.Context(), "test", 1))
	r.pass(time.Second)
	equal(t, b.play(r.id(), at, bid(b.table().Turn, 1)).Kind, host.Accepted)
	equal(t, len(b.table().Seats), 1)
	r.pass(3 * time.Second)
	b.play(r.id(), at, leaves)
	b.has("chips", "110")
	equal(t, r.host.Stats().Tables, 0)
	r.verified(1)
}

func TestAnExportHasTheSeatAndOnlyThePlayersOwnHasTheMoves(t *testing.T) {
	r, a, _, at := sitDown(t)
	a.play(r.id(), at, bid(a.table().Turn, 7))
	var own, operators bytes.Buffer
	check(t, r.operator().ExportOwn(t.Context(), 1, &own))
	check(t, r.operator().Export(t.Context(), "test", 1, &operators))
	for export, secrets := range map[*bytes.Buffer]bool{&own: true, &operators: false} {
		var read struct{ Seats []map[string]any }
		check(t, json.Unmarshal(export.Bytes(), &read))
		seat := read.Seats[0]
		equal(t, []any{seat["table"], seat["stake"], seat["stack"], seat["staked"]}, []any{at.String(), "chips", "33", "17"})
		equal(t, seat["own"] != nil, secrets)
		equal(t, strings.Contains(export.String(), "move bid 7 at table "+at.String()), secrets)
	}
}

func TestADamagedTableIsRebuiltFromItsJournal(t *testing.T) {
	r, a, _, at := sitDown(t)
	turn := a.table().Turn
	r.store.tampered, r.store.tamper = at.Key(), func(p *record.Stored) { p.State[len(p.State)/2]++ }
	r.crash()
	a = r.connect(1)
	a.Play("", r.id(), at, bid(turn, 5))
	a.Command("", r.id(), act("drip"))
	equal(t, a.codes(), []host.Code{host.Internal, ""})
	var export bytes.Buffer
	check(t, r.operator().ExportOwn(t.Context(), 1, &export))
	check(t, r.operator().Erase(t.Context(), "test", 2))
	check(t, r.operator().CloseTable(t.Context(), "test", at.String()))
	r.store.tamper = nil
	r.pass(5 * time.Second)
	a.has("chips", "100")
	r.verified(1)
}

func TestOldTablesAreFoldedAndThenRemoved(t *testing.T) {
	r, a, b, at := sitDown(t)
	sweep := func() {
		t.Helper()
		r.pass(time.Second)
		check(t, (&audit.Retention{Auditor: audit.New(r.store)}).Sweep(t.Context(), r.now))
	}
	sweep()
	a.play(r.id(), at, bid(a.table().Turn, 5))
	r.verified(1)
	history, err := r.operator().Table(t.Context(), at.String(), 10)
	check(t, err)
	equal(t, []any{history.Escrow, len(history.Lines), history.Lines[0].What}, []any{int64(100), 1, "player 1: move bid 5"})
	a.play(r.id(), at, leaves)
	b.play(r.id(), at, leaves)
	sweep()
	r.verified(0)
	rows, err := r.store.Scan(t.Context(), record.Position{}, record.ID{0xff}, 1)
	check(t, err)
	equal(t, len(rows), 0)
}

func TestTheLobbyListsPublicTablesWithRoom(t *testing.T) {
	r := newRig(t, duel, host.Limits{})
	a, b := r.connect(1), r.connect(2)
	private := table.Command{Op: table.Open, Target: "duel", Amount: 20, Private: true}
	hidden, public := a.play(r.id(), 0, private).Table, a.play(r.id(), 0, opens).Table
	lists := func(at record.TableID) bool {
		b.Lobby("", 0)
		return bytes.Contains(b.next().View, []byte(at.String()))
	}
	equal(t, []bool{lists(hidden), lists(public)}, []bool{false, true})
	equal(t, b.play(r.id(), hidden, joins).Kind, host.Accepted)
	equal(t, b.play(r.id(), public, joins).Kind, host.Accepted)
	equal(t, lists(public), false)
	equal(t, r.connect(3).play(r.id(), public, joins).Code, "table_full")
	equal(t, a.play(r.id(), 0, opens).Code, "cannot_afford")
	equal(t, a.play(r.id(), 12345, joins).Code, "no_table")
	equal(t, r.host.Stats().Tables, 2)
}

func TestAPlayerSitsAtOnlySoManyTables(t *testing.T) {
	r := newRig(t, strings.Replace(duel, "start: 100", "start: 1000", 1), host.Limits{})
	a := r.connect(1)
	for range tables.MaxPerPlayer {
		equal(t, a.play(r.id(), 0, opens).Kind, host.Accepted)
	}
	equal(t, a.play(r.id(), 0, opens).Code, "too_many")
}

// apart brings two players to their first turn, each on a server of their own. The second, r.host, keeps the table.
func apart(t *testing.T) (r *rig, first *host.Host, a, b *tab, at record.TableID) {
	t.Helper()
	r = newRig(t, duel, host.Limits{})
	r.store.ManyServers = true
	first, a = r.host, r.connect(1)
	r.crash()
	b = r.connect(2)
	at = a.play(r.id(), 0, opens).Table
	b.play(r.id(), at, joins)
	r.pass(2*time.Second, first)
	return r, first, a, b, at
}

func TestAPlayerWhomAnotherServerSendsHomeIsTold(t *testing.T) {
	r, first, a, b, at := apart(t)
	a.play(r.id(), at, bid(a.table().Turn, 5))
	b.play(r.id(), at, bid(a.table().Turn, 7))
	r.pass(200*time.Millisecond, first)
	r.connect(1).play(r.id(), at, leaves)
	first.Tick() // It reads the lobby before a Beat has compared revisions.
	r.pass(3*time.Second, first)
	equal(t, a.shown[len(a.shown)-1].Own, []byte(nil))
}

func TestASeatTakenOnAnotherServerIsFoundAtOnce(t *testing.T) {
	r := newRig(t, duel, host.Limits{})
	r.store.ManyServers = true
	first, a := r.host, r.connect(1)
	at := a.play(r.id(), 0, opens).Table
	r.crash()
	r.connect(2).play(r.id(), at, joins)
	r.host = first
	a.play(r.id(), at, bid(0, 5)) // The dealer hears of the seat before a Tick has read the lobby.
	b := r.connect(2)
	r.pass(500 * time.Millisecond)
	equal(t, len(b.shown), 1)
}

func TestAnOutageCountsWhicheverServerIsBackFirst(t *testing.T) {
	for _, outage := range []time.Duration{20 * time.Second, 40 * time.Second, 5 * time.Minute} {
		for _, keeperRenews := range []bool{false, true} {
			r, _, a, _, at := apart(t)
			r.wait(outage)
			if keeperRenews {
				r.host.Tick()
			}
			a.play(r.id(), at, bid(a.table().Turn, 1000)) // It is refused, and reaches the table before its keeper does.
			if view := a.table(); outage > time.Minute {
				equal(t, view.Voided, true)
			} else {
				equal(t, view.Due, r.now.UnixMilli()+30_000)
			}
		}
	}
}

func TestAnOutageSoonAfterARestartCounts(t *testing.T) {
	r, a, _, at := sitDown(t)
	turn := a.table().Turn
	r.crash()
	a = r.connect(1) // The table is loaded while the old server's lease lasts.
	r.wait(70 * time.Second)
	equal(t, a.play(r.id(), at, bid(turn, 5)).Code, "no_table")
	equal(t, a.table().Voided, true)
}

func TestAnOutageDuringALoadCounts(t *testing.T) {
	r, a, _, at := sitDown(t)
	r.store.full = true
	a.play(r.id(), at, bid(a.table().Turn, 5)) // It fails, and so the table must be loaded again.
	r.store.full = false
	r.store.tampered, r.store.tamper = at.Key(), func(*record.Stored) {
		r.store.tamper = nil
		r.wait(40 * time.Second)
		r.host.Tick()
	}
	r.pass(time.Second)
	equal(t, a.table().Seats[0].Moving, true)
}

func TestAJoinThatCrossesAContentChangeIsAccepted(t *testing.T) {
	r := newRig(t, duel, host.Limits{})
	at, b := r.connect(1).play(r.id(), 0, opens).Table, r.connect(2)
	b.Play("", r.id(), at, joins)
	r.wait(time.Millisecond)
	check(t, r.host.SetContent(t.Context(), game(t, duel+"resources: more: {}")))
	equal(t, b.codes(), []host.Code{""})
}

func TestALongOutageCountsThoughItsKeeperDiesJustAfterIt(t *testing.T) {
	r, _, _, _ := sitDown(t)
	r.wait(5 * time.Minute)
	r.host.Tick() // The lease is renewed, and no longer tells of the outage.
	r.crash()
	r.pass(5 * time.Second)
	r.connect(1).has("chips", "100")
}

func TestAnOutageThatTheLeaseMissedCounts(t *testing.T) {
	r, a, _, _ := sitDown(t)
	r.store.refuse = func(record.Commit) bool { return true }
	r.pass(2 * time.Minute)
	r.store.refuse = nil
	r.pass(time.Second)
	equal(t, a.table().Voided, true)
}
