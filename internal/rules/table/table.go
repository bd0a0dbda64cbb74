// Package table runs a game that several players sit down to, by rules that are
// data in the registry. It holds their stakes in escrow. It is pure.
package table

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/tabledef"
)

// status is where a table is in its life. The numbers are stored.
type status uint8

const (
	waiting status = iota
	pausing
	playing
	closed
)

var statusNames = [...]string{"waiting", "pausing", "playing", "closed"}

// Table is the state of one table. One goroutine uses it at a time, even to take a view.
// A panic in a method is a broken invariant, after which the Table must be dropped.
type Table struct {
	rules   *tabledef.Table
	seed    Seed
	private bool
	at      Millis
	status  status
	voided  bool
	// fault is why the rules could not go on.
	fault string
	timer Timer
	// turn is the number of the last turn given.
	turn int64
	round
	common holdings
	// seats has a place for each seat, which is nil while it is free.
	seats []*seat
	debts []debt
	// fixed are the names of the next cards to be drawn.
	fixed []string

	// The fields below are not saved.
	reader reader
	// changes rises whenever anything that formulas read changes, and cardChanges whenever cards do. They invalidate the caches.
	changes, cardChanges uint64
	// work is the length of the formulas read in this event.
	work      int
	newValues []decimal.Decimal
}

// New returns a table at which nobody sits yet.
func New(rules *tabledef.Table, seed Seed, private bool, now Millis) *Table {
	t := blank(rules)
	t.seed, t.private, t.at = seed, private, now
	t.enterWait(waiting)
	return t
}

func blank(rules *tabledef.Table) *Table {
	t := &Table{rules: rules, common: newHoldings(rules), seats: make([]*seat, rules.Seats.Max), changes: 1, cardChanges: 1}
	t.reader.Table = t
	return t
}

// Rules returns the rules that the table plays by.
func (t *Table) Rules() *tabledef.Table { return t.rules }

// Private reports whether the table is kept out of the lobby's list.
func (t *Table) Private() bool { return t.private }

// At is the time of the last event.
func (t *Table) At() Millis { return t.at }

// Closed reports whether play is over for good.
func (t *Table) Closed() bool { return t.status == closed }

// Finished reports whether the table is closed and owes nothing.
func (t *Table) Finished() bool { return t.Closed() && len(t.debts) == 0 }

// HasRoom reports whether a newcomer would get a seat, and a round to play.
func (t *Table) HasRoom() bool {
	return !t.Closed() && !t.roundsUsedUp() && slices.Contains(t.seats, nil)
}

// Fault says which of the rules failed, if that closed the table. It holds nothing that is hidden.
func (t *Table) Fault() string { return t.fault }

// Timer returns what the table waits for. Only a closed table has none.
func (t *Table) Timer() (Timer, bool) {
	if t.Closed() {
		return Timer{}, false
	}
	return t.timer, true
}

// Do is the one way in which a table changes. It reports false, with nothing changed, for a stale timer,
// a command that would be refused, a player who is owed nothing, and a table that is closed already.
// It panics if chips were made or lost.
func (t *Table) Do(e Event) bool {
	expected := t.Escrow()
	switch {
	case e.Kind == Collected:
		d := t.debtTo(e.Player)
		if d == nil {
			return false
		}
		t.at, expected = e.At, expected-d.chips
		t.dropDebt(e.Player)
	case t.Closed():
		return false
	case e.Kind == Commanded:
		o, refusal := t.check(e.Player, e.Command)
		if refusal != core.Accepted {
			return false
		}
		expected += o.buyIn()
		t.begin(e.At)
		t.execute(e.Player, o)
	case e.Kind == Fired && e.Timer.Round == t.timer.Round && e.Timer.Revision == t.timer.Revision:
		t.begin(e.At)
		t.fire()
	case e.Kind == Resumed && e.Outage <= t.rules.Outage:
		t.begin(e.At)
		t.setTimer()
	case e.Kind == Resumed, e.Kind == Closed:
		t.begin(e.At)
		t.close()
	default:
		return false
	}
	if t.Escrow() != expected {
		panic("table: chips were made or lost")
	}
	return true
}

// begin starts an event. It invalidates what views have cached, so that the event counts the same work in a replay.
func (t *Table) begin(at Millis) { t.at, t.changes, t.work = at, t.changes+1, 0 }

// setTimer starts the wait that the table is in, from now.
func (t *Table) setTimer() {
	var length Millis
	switch {
	case t.status == waiting:
		length = t.rules.Idle
	case t.status == pausing:
		length = t.rules.Pause
	case t.resting:
		length = t.phaseRules().Wait
	default:
		length = t.phaseRules().Turn.Deadline
	}
	t.timer = Timer{Round: t.number, Revision: t.timer.Revision + 1, Due: t.at + length}
}

func (t *Table) fire() {
	switch {
	case t.status == waiting:
		t.close()
	case t.status == pausing:
		t.endPause()
	case t.resting:
		t.takeExit()
		t.playOn()
	default:
		t.missDeadline()
		t.playOn()
	}
}

// enterWait puts the table in a wait between rounds. If it is in that wait already, the timer keeps running.
func (t *Table) enterWait(s status) {
	if t.status != s || t.timer.Revision == 0 {
		t.status = s
		t.setTimer()
	}
}

// chooseWait decides what a table waits for between rounds.
func (t *Table) chooseWait() {
	switch n := t.headcount(); {
	case n.seated == 0:
		t.close()
	case n.ready >= t.rules.Seats.Min, n.forfeiting > 0, t.roundsUsedUp():
		t.enterWait(pausing)
	default:
		t.enterWait(waiting)
	}
}

func (t *Table) roundsUsedUp() bool { return t.rules.Rounds > 0 && t.number >= t.rules.Rounds }

func (t *Table) endPause() {
	for s := range t.taken {
		if t.forfeits(s) {
			t.unseat(s)
		}
	}
	switch {
	case t.roundsUsedUp():
		t.close()
	case t.headcount().ready >= t.rules.Seats.Min:
		t.beginRound()
		t.playOn()
	default:
		t.chooseWait()
	}
}

func (t *Table) close() {
	if t.status == playing {
		t.voidRound()
	}
	for s := range t.taken {
		t.unseat(s)
	}
	t.status = closed
}
