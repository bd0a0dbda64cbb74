package cardroom

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/rules/table"
)

// The promises that play at tables can break.
var (
	ErrChips      = errors.New("chips were made or lost")
	ErrNotOnce    = errors.New("a command did not count exactly once")
	ErrTurn       = errors.New("a move was not judged by its turn")
	ErrTimer      = errors.New("a timer fired twice, or before its time")
	ErrOutage     = errors.New("a table was not resumed or closed as the rules say")
	ErrNotStored  = errors.New("a client saw what is not stored")
	ErrBehind     = errors.New("a client saw a table go back, or was left behind")
	ErrLeak       = errors.New("a client received what is hidden from it")
	ErrSeat       = errors.New("a seat was dealt in or shown against the rules")
	ErrUnfinished = errors.New("something was never finished")
)

// Counts is the size of some play.
type Counts struct {
	Tables int
	// Hands of hold'em and Lots of the auction were played to their end. Voided rounds were not.
	Hands, Lots, Voided int
	Showdowns, SidePots int
	// Mucked hands lost a showdown unseen, and SatOut counts the seats that rounds passed over.
	Mucked, SatOut int
	Moves, Timers  int
	// Resumed counts the short outages that tables met, and Abandoned the long ones.
	Resumed, Abandoned int
	Orders, Refusals   int
	// Replayed orders were stored without their answer arriving.
	Replayed int
	Views    int
}

// Referee must be told of a table's revision before any sight of it, and of an order before it is sent.
type Referee struct {
	Counts *Counts
	// Skewed says that a clock has jumped, after which the length of an outage cannot be told.
	Skewed bool
	// Now is the true time, if it is known. A server's stands still while it cannot renew its lease.
	Now record.Millis

	findings []error
	tables   map[record.TableID]*tableHistory
	accounts map[record.PlayerID]*account
	orders   []*Order
	// done counts the commands in the tables' journals.
	done map[deed]int
	// bidders says who made each bid.
	bidders map[int64]record.PlayerID
}

// account is what the results say that a player has had from tables.
type account struct {
	gained, paid, lots int64
	erased             bool
}

type deed struct {
	player  record.PlayerID
	table   record.TableID
	command table.Command
}

// NewReferee returns one that adds to counts.
func NewReferee(counts *Counts) *Referee {
	return &Referee{
		Counts: counts, tables: map[record.TableID]*tableHistory{}, accounts: map[record.PlayerID]*account{},
		done: map[deed]int{}, bidders: map[int64]record.PlayerID{},
	}
}

// Object notes a broken promise, unless it has been broken before.
func (r *Referee) Object(promise error, format string, args ...any) {
	if !errors.Is(r.Findings(), promise) {
		r.findings = append(r.findings, fmt.Errorf("%w: %s", promise, fmt.Sprintf(format, args...)))
	}
}

// Findings returns the first breach of each promise so far.
func (r *Referee) Findings() error { return errors.Join(r.findings...) }

func (r *Referee) account(player record.PlayerID) *account {
	if r.accounts[player] == nil {
		r.accounts[player] = &account{}
	}
	return r.accounts[player]
}

// Erase notes that a player is no more, so that their orders may go unanswered.
func (r *Referee) Erase(player record.PlayerID) { r.account(player).erased = true }

// Erased says whether they have been.
func (r *Referee) Erased(player record.PlayerID) bool { return r.account(player).erased }

// Issue notes an order.
func (r *Referee) Issue(o *Order) {
	r.orders = append(r.orders, o)
	r.Counts.Orders++
	if o.Amount > bidUnit && o.Amount%bidUnit > 1 {
		r.bidders[o.Amount] = o.Player
	}
}

// Hear notes an answer.
func (r *Referee) Hear(o *Order, a Answer) {
	for _, before := range o.answers {
		if before.Revision != a.Revision || before.Refusal != a.Refusal || before.Table != a.Table || !before.Replayed && !a.Replayed {
			r.Object(ErrNotOnce, "%s was answered %+v and %+v", o, before, a)
		}
	}
	o.answers = append(o.answers, a)
	if len(o.answers) > 1 {
		return
	}
	if a.Replayed {
		r.Counts.Replayed++
	}
	if a.Refusal != "" {
		r.Counts.Refusals++
	}
	switch {
	case o.illegal && a.Refusal == "":
		r.Object(ErrTurn, "the illegal %s was accepted", o)
	case o.offered && a.Refusal != "":
		tooLate := slices.Contains([]string{"stale_turn", "not_your_turn", "not_seated", "no_table"}, a.Refusal)
		if f := r.tables[o.Table]; !tooLate || f != nil && f.latest().waitsFor(o.Player, o.Turn) {
			r.Object(ErrTurn, "%s was offered, and is refused as %s", o, a.Refusal)
		}
	}
}

// Open lists the tables that are not finished.
func (r *Referee) Open() (open []record.TableID) {
	for _, id := range slices.Sorted(maps.Keys(r.tables)) {
		if !r.tables[id].finished {
			open = append(open, id)
		}
	}
	return open
}

// Close returns all findings, once play is over. It takes the purse of each player who has not been erased.
func (r *Referee) Close(purses map[record.PlayerID]Purse) error {
	for _, id := range r.Open() {
		r.Object(ErrUnfinished, "table %s is %s, with %d chips", id, r.tables[id].latest().Status, r.tables[id].escrow)
	}
	r.matchOrders()
	for _, player := range slices.Sorted(maps.Keys(r.accounts)) {
		a, p := r.accounts[player], purses[player]
		if !a.erased && (p.Gained() != a.gained || p.Paid != a.paid || p.Lots != a.lots) {
			r.Object(ErrChips, "player %s has %+v, which is %d from tables, but their results are %+v", player, p, p.Gained(), *a)
		}
	}
	return r.Findings()
}

// matchOrders wants the tables to have done each command that was acked once, and no other.
func (r *Referee) matchOrders() {
	spare := maps.Clone(r.done)
	for _, o := range r.orders {
		switch {
		case len(o.answers) == 0 && !r.Erased(o.Player):
			r.Object(ErrUnfinished, "%s was never answered", o)
		case len(o.answers) > 0 && o.answers[0].Refusal == "" && !o.Earns:
			d := deed{o.Player, o.answers[0].Table, o.Command}
			spare[d]--
			if spare[d] < 0 || o.Op != table.Open && d.table != o.Table {
				r.Object(ErrNotOnce, "%s was acked at %s, but is not in its journal", o, d.table)
			}
		}
	}
	for d, times := range spare {
		if times > 0 && !r.Erased(d.player) {
			r.Object(ErrNotOnce, "table %s did %+v of player %s %d times more than it was acked", d.table, d.command, d.player, times)
		}
	}
}
