package table_test

import (
	"strings"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/table"
)

func TestARoundFromFirstSeatToPayout(t *testing.T) {
	r := seat(t, duel, 50)
	r.is("waiting")
	r.join(2, table.NoAmount, core.Accepted)
	r.is("pausing")
	r.deal("2", "5").is("playing betting 1")
	r.move(1, "bet", 20)
	r.move(2, "bet", 9)
	r.is("playing showdown")
	r.expect("stack", 40, 20)
	r.fire(2000)
	r.is("pausing")
	same(t, r.View(nil).Results, `[{"seat":2,"what":"won","amount":"20","pot":1},{"seat":1,"what":"returned","amount":"11"}]`)
	r.leave(1)
	r.is("waiting")
	r.leave(2)
	if r.is("closed"); r.Finished() {
		t.Error("it is finished while it owes")
	}
	r.collect(-10, 10)
	if _, waits := r.Timer(); waits || !r.Finished() || r.Escrow() != 0 {
		t.Error("it is not finished")
	}
	r.do(table.Event{Kind: table.Collected, Player: 1}, false)
	r.do(table.Event{Kind: table.Closed}, false)
	r.join(1, 10, core.NoTable)
}

func TestSittingDown(t *testing.T) {
	r := seat(t, duel+"\nrequires: \"relic == 0\"", 10, 10, 10)
	r.join(4, 9, core.OutOfRange)
	r.join(4, 101, core.OutOfRange)
	for balance, want := range map[string]core.Refusal{"9": core.CannotAfford, "10.5": core.Inexact, "1e31": core.Inexact} {
		r.player(4).Set([]core.Assignment{{Entry: 0, To: decimal.MustParse(balance)}})
		r.join(4, 10, want)
	}
	r.player(5).Set([]core.Assignment{{Entry: 1, To: decimal.One}})
	r.join(5, 10, core.Locked)
	r.join(6, 100, core.Accepted)
	r.join(7, 10, core.TableFull)
	r.leave(2)
	r.join(7, 10, core.Accepted)
	same(t, r.Seated(), `[1,7,3,6]`)
	r.play(2, table.Command{Op: table.Leave}, core.NotSeated)
}

func TestToppingUp(t *testing.T) {
	r := seat(t, duel, 10, 100)
	r.join(1, 91, core.OutOfRange)
	r.join(1, 0, core.OutOfRange)
	r.join(2, table.NoAmount, core.OutOfRange)
	r.now += 1000
	r.join(1, 1, core.Accepted)
	r.fire(4000)
	r.join(1, 1, core.Seated)
	r.join(3, 10, core.Accepted)
	r.join(3, 5, core.Accepted)
	r.expect("stack", 10, 99, 15)
	r.expect("players", 2)
	r.leave(3)
	r.collect(-11, -100, 0)
}

func TestMovesAreRefusedInOrder(t *testing.T) {
	r := seat(t, duel, 10, 10, 10)
	r.try(1, "fold", table.NoAmount, core.StaleTurn)
	r.deal()
	late := table.Command{Op: table.Move, Target: "none", Turn: 0}
	r.play(9, late, core.NotSeated)
	r.play(2, late, core.StaleTurn)
	r.try(2, "none", 0, core.NotYourTurn)
	r.try(1, "never", 0, core.UnknownTarget)
	for _, amount := range []int64{-2, 0, 1, 10} {
		r.try(1, "bet", amount, core.OutOfRange)
	}
	r.try(1, "fold", 0, core.OutOfRange)
	same(t, r.Own(1).Moves, `[{"move":"fold"},{"move":"bet","min":"2","max":"9","allIn":true},{"move":"pass"}]`)
	r.move(1, "bet")
	r.expect("staked", 3)
	r.play(2, table.Command{Op: table.Move, Target: "fold", Turn: 1, Amount: table.NoAmount}, core.StaleTurn)
	r.try(2, "pass", 5, core.Locked)
	r.move(2, "fold")
	r.move(3, "fold")
	r.try(3, "fold", table.NoAmount, core.StaleTurn)
	r.fire(2000)
	if r.deal(); r.View(nil).Turn != 4 {
		t.Errorf("the fourth turn is number %d", r.View(nil).Turn)
	}
}

func TestAMoveWithNoAmountInRangeIsLocked(t *testing.T) {
	r := seat(t, strings.Replace(duel, "min: 2, max: \"stack\"", `min: 9.5, max: "stack + 0.9"`, 1), 10, 11).deal()
	r.try(1, "bet", 9, core.Locked)
	r.move(1, "fold")
	same(t, r.Own(2).Moves[1], `{"move":"bet","min":"10","max":"10","allIn":true}`)
}

func TestAStaleTimerDoesNothing(t *testing.T) {
	r := seat(t, duel, 10)
	var old []table.Timer
	for _, step := range []func(){
		func() { r.join(2, 10, core.Accepted) }, func() { r.deal() }, func() { r.move(1, "pass") },
		func() { r.do(table.Event{Kind: table.Resumed}, true) }, func() { r.fire(30_000) }, func() { r.fire(2000) },
		func() { r.do(table.Event{Kind: table.Closed}, true) },
	} {
		timer, _ := r.Timer()
		old = append(old, timer)
		step()
		for _, timer := range old {
			r.do(table.Event{Kind: table.Fired, Timer: timer}, false)
		}
	}
}

func TestALeaverDefaultsAndMayStillWin(t *testing.T) {
	r := seat(t, duel, 10, 10, 10).deal("1", "6", "2")
	r.leave(2)
	r.is("playing betting 1")
	r.collect(-10, -10, -10)
	r.move(1, "pass")
	r.is("playing betting 3")
	r.leave(3)
	r.leave(3)
	r.fire(2000)
	r.is("waiting")
	r.collect(-10, 2, -1)
	r.join(4, 10, core.Accepted)
	same(t, r.View(nil).Results, `[]`)
}

func TestWhoMissesDeadlinesInARowGoesHome(t *testing.T) {
	r := seat(t, duel, 10, 10)
	for _, moves := range []bool{false, true, false, false} {
		r.deal("1", "2").move(1, "bet")
		if moves {
			r.move(2, "fold")
		} else {
			r.fire(30_000)
		}
		r.expect("folded", 0, 1)
		r.fire(2000)
	}
	same(t, r.Seated(), `[1]`)
	r.fire(600_000)
	r.is("closed")
	r.collect(4, -4)
}

func TestAShortStackGetsThePauseToTopUp(t *testing.T) {
	for _, topsUp := range []bool{false, true} {
		r := seat(t, duel, 10, 10).deal("1", "2")
		r.move(1, "bet", 9)
		r.move(2, "bet", 9)
		r.fire(2000)
		r.is("pausing")
		if topsUp {
			r.join(1, 5, core.Accepted)
			r.deal().is("playing betting 1")
			continue
		}
		r.deal().is("waiting")
		same(t, r.Seated(), `[2]`)
		same(t, r.Owed(), `[]`)
	}
}

func TestTheLastRoundIsShownBeforeClosing(t *testing.T) {
	r := seat(t, duel+"\nrounds: 1", 10, 10).deal("1", "2")
	r.leave(1)
	r.move(2, "pass")
	r.fire(2000)
	r.is("pausing")
	r.fire(5000)
	r.is("closed")
	r.collect(-1, 1)
}

func TestAShortOutageOnlyRenewsTheDeadline(t *testing.T) {
	r := seat(t, duel, 10, 10).deal()
	r.now += 120_000
	r.do(table.Event{Kind: table.Resumed, Outage: 120_000}, true)
	if r.View(nil).Turn != 1 || r.At() != r.now {
		t.Errorf("got %+v", r.View(nil))
	}
	r.fire(30_000)
	r.is("playing betting 2")
}

func TestAVoidedRoundNeverHappened(t *testing.T) {
	for _, e := range []table.Event{{Kind: table.Closed}, {Kind: table.Resumed, Outage: 120_001}} {
		r := seat(t, sale, 50, 50).deal()
		r.move(1, "offer", 30)
		r.move(2, "abstain")
		r.fire(1000)
		r.move(2, "take")
		r.join(3, 20, core.Accepted)
		r.expect("stack", 20, 49, 20)
		r.do(e, true)
		r.collect(0, 0, 0)
		if v := r.View(nil); !v.Voided || len(v.Results) > 0 || !r.holds(1, "relic").IsZero() || !r.Finished() {
			t.Errorf("got %+v", v)
		}
	}
}

func TestSpendingAndPrizesCountWhenTheRoundEnds(t *testing.T) {
	r := seat(t, sale, 50, 50, 50).deal()
	r.is("playing bidding 1 2 3")
	r.move(3, "offer", 30)
	r.try(3, "offer", 31, core.NotYourTurn)
	r.move(2, "offer", 30)
	r.fire(60_000)
	r.fire(1000)
	r.is("playing trading 3")
	same(t, r.Owed(), `[]`)
	for _, who := range []table.Player{3, 1, 2} {
		r.move(who, "take")
	}
	// Nothing awarded the pot, so it went back.
	r.expect("stack", 50, 20, 50)
	transfer, _ := r.Collect(2, r.player(2), r.now)
	same(t, transfer, `{"Stake":"chips","By":30,"Spent":30,"Prizes":[{"ID":"relic","By":"1"}],"Donation":false}`)
	if r.collect(-50, -50, -50); r.Escrow() != 120 || r.holds(2, "relic") != decimal.One {
		t.Errorf("the escrow is %d", r.Escrow())
	}
	r.deal().expect("sold * 10 + bid", 10, 10, 10)
}

func TestWhatWouldRoundWaitsInTheEscrow(t *testing.T) {
	r := seat(t, duel, 11)
	r.leave(1)
	r.player(1).Set([]core.Assignment{{Entry: 0, To: decimal.New(1, 35)}})
	if _, ok := r.Collect(1, r.player(1), r.now); ok || r.Escrow() != 11 || r.Finished() {
		t.Fatal("it was collected")
	}
	r.player(1).Set([]core.Assignment{{Entry: 0, To: decimal.FromInt(purse)}})
	r.collect(11)
}

func TestRulesThatCannotGoOnVoidTheRound(t *testing.T) {
	const base = `
		seats: 2, buyIn: 10
		variables: n: {}
		seatVariables: secret: {seen: "nobody", start: 777}
		values: {broken: "secret / n", many: sum: "n` + `+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n+n"}
		moves: {big: amount: {min: 50, max: "stack"}, odd: requires: "1 / n", ok: {}}
		phases: ante: {do: [{stake: 3, each: "seat == 1"}, {spend: 2, each: true}], next: "p"}
		phases: p: `
	for phase, says := range map[string]string{
		`{do: [{stake: "broken", each: true}], next: "end"}`:                                  `tables.t.values.broken: "secret / n" has no result`,
		`next: [{when: "1 / n", to: "p2"}, {to: "end"}], phases: p2: next: "end"`:             `tables.t.phases.p.next[0].when: "1 / n"`,
		`{turn: {moves: ["odd", "ok"], deadline: "1s", default: ["odd", "ok"]}, next: "end"}`: `tables.t.moves.odd.requires`,
		`{do: [{set: n: "n + 1"}], next: [{when: "n < 0", to: "end"}, {to: "p"}]}`:            `over 100000 phases and turns`,
		`{do: [{set: n: "n + 1"}], next: [{when: "many < 0", to: "end"}, {to: "p"}]}`:         `too much work`,
	} {
		r := seat(t, base+phase, 10, 10).deal()
		if strings.Contains(phase, "odd") {
			r.try(1, "odd", table.NoAmount, core.Faulted)
		}
		if !r.Closed() {
			r.fire(1000)
		}
		if !strings.Contains(r.Fault(), says) || strings.Contains(r.Fault(), "777") || !r.View(nil).Voided {
			t.Errorf("%s: got %q", phase, r.Fault())
		}
		r.collect(0, 0)
	}
}

func TestMissingATurnWithNoAllowedDefaultVoidsNothing(t *testing.T) {
	r := seat(t, `
		seats: 2, buyIn: 10
		moves: big: amount: {min: 50, max: "stack"}
		phases: p: {do: [{stake: 3, each: true}], turn: {moves: ["big"], deadline: "1s", default: "big"}, next: "pay"}
		phases: pay: {do: [{award: "seat"}], next: "end"}`, 10, 10).deal()
	r.fire(1000)
	r.fire(1000)
	if view := r.View(nil); view.Voided || view.Seats[0].Stack.String() != "7" || view.Seats[1].Stack.String() != "13" {
		t.Errorf("got %+v", view)
	}
}

const lastRound = `
	seats: {min: 2, max: 3}, buyIn: 10, rounds: 1, misses: 1
	moves: pass: {}
	phases: p: {do: [{stake: 3, each: true}], turn: {together: true, moves: ["pass"], deadline: "1s", default: "pass"}, next: "pay"}
	phases: pay: {do: [{award: "seat"}], next: "end"}`

func TestARoundThatAllWalkAwayFromStillCounts(t *testing.T) {
	r := seat(t, lastRound, 10, 10).deal()
	r.fire(1000)
	if view := r.View(nil); !r.Closed() || view.Voided || len(view.Results) != 1 || view.Results[0].Amount.String() != "6" {
		t.Errorf("got %+v", view)
	}
}

func TestATableInItsLastRoundHasNoRoom(t *testing.T) {
	r := seat(t, lastRound, 10, 10)
	if before := r.HasRoom(); !before || r.deal().HasRoom() {
		t.Errorf("it had room before: %v", before)
	}
}
