// Package ledger is the one door for quantities. It alone holds the right to
// write them, it keeps them from going negative, and every change has a cause.
package ledger

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// Cause is why a quantity changed.
type Cause string

// The causes.
const (
	Start       Cause = "start"       // a new player or entry
	Production  Cause = "production"  // delivered by generators, timed actions and automated actions
	Consumption Cause = "consumption" // taken by those
	Purchase    Cause = "purchase"    // the price paid, and the units bought
	Sale        Cause = "sale"        // the units sold, and their refund
	Action      Cause = "action"      // the cost and gain of a command's action
	Reward      Cause = "reward"      // the gain of an achievement
	Table       Cause = "table"       // a stake that goes to a table, or comes home
	Guild       Cause = "guild"       // a donation
	Set         Cause = "set"
	Reset       Cause = "reset"
	Grant       Cause = "grant"
	TakeBack    Cause = "take-back"
	Migration   Cause = "migration"
	Restore     Cause = "restore"
)

// Entry is one change of a quantity.
type Entry struct {
	Quantity string
	Cause    Cause
	By       decimal.Decimal
}

// Account is where one quantity is kept.
type Account struct {
	id              string
	balance, earned sheet.Input
	// earlier is what was earned before the last reset.
	earlier sheet.Input
	lines   [Lines]sheet.Input
	held    sheet.Input
}

// Open adds a quantity's cells to a layout.
func Open(layout *sheet.Layout, id string) Account {
	return Account{id: id, balance: layout.Input(), earned: layout.Input(), earlier: layout.Input()}
}

// OpenBooks adds the cells of its lines.
func (a *Account) OpenBooks(layout *sheet.Layout) {
	for line := range a.lines {
		a.lines[line] = layout.Input()
	}
}

// CountIn has the ledger keep a cell one higher while the balance is not 0.
func (a *Account) CountIn(held sheet.Input) { a.held = held }

// Balance is the cell that holds the quantity.
func (a *Account) Balance() sheet.Cell { return a.balance.Cell() }

// Earned is the cell that holds what it has earned since its last reset.
func (a *Account) Earned() sheet.Cell { return a.earned.Cell() }

// Earlier is the cell that holds what it earned before that.
func (a *Account) Earlier() sheet.Cell { return a.earlier.Cell() }

// Ledger changes one player's quantities.
type Ledger struct {
	// Listener, if there is one, hears of every change that is not taken back.
	Listener func(Entry)
	// KeepsBooks has changes added up by Line.
	KeepsBooks bool

	sheet   *sheet.Sheet
	open    bool
	pending []Entry
}

// On returns the ledger of a sheet.
func On(s *sheet.Sheet) Ledger { return Ledger{sheet: s} }

// Begin starts a group of changes to the sheet that happen all or not at all.
func (l *Ledger) Begin() {
	l.sheet.Begin()
	l.open = true
}

// IsOpen reports whether such a group is under way.
func (l *Ledger) IsOpen() bool { return l.open }

// Commit keeps the changes since Begin.
func (l *Ledger) Commit() {
	l.sheet.Commit()
	for _, entry := range l.pending {
		l.Listener(entry)
	}
	l.close()
}

// Rollback takes back the changes since Begin.
func (l *Ledger) Rollback() {
	l.sheet.Rollback()
	l.close()
}

// Mark is a point within such a group.
type Mark struct{ writes, entries int }

// Mark returns the present point.
func (l *Ledger) Mark() Mark { return Mark{l.sheet.Mark(), len(l.pending)} }

// Undo takes back the changes since a Mark.
func (l *Ledger) Undo(mark Mark) {
	l.sheet.Undo(mark.writes)
	l.pending = l.pending[:mark.entries]
}

// Tidy shortens the record since a Mark to one line for each cell, and for each quantity, cause
// and direction. Later marks are lost. It returns those cells, with their values at the Mark.
func (l *Ledger) Tidy(mark Mark) []sheet.Moved {
	kept := l.pending[mark.entries:mark.entries]
	for _, entry := range l.pending[mark.entries:] {
		like := func(e Entry) bool {
			return e.Quantity == entry.Quantity && e.Cause == entry.Cause && e.By.Sign() == entry.By.Sign()
		}
		if i := slices.IndexFunc(kept, like); i >= 0 {
			kept[i].By = kept[i].By.Add(entry.By)
		} else {
			kept = append(kept, entry)
		}
	}
	l.pending = l.pending[:mark.entries+len(kept)]
	return l.sheet.WrittenSince(mark.writes)
}

// keptPending bounds the memory that one large command leaves with a player.
const keptPending = 16

func (l *Ledger) close() {
	l.open, l.pending = false, l.pending[:0]
	if cap(l.pending) > keptPending {
		l.pending = nil
	}
}

// Take removes an amount that the balance is known to cover.
func (l *Ledger) Take(a *Account, amount decimal.Decimal, cause Cause) {
	l.Put(a, l.sheet.Of(a.balance).Sub(amount), cause)
}

// Give adds as much of an amount as fits under limit, and returns that much.
func (l *Ledger) Give(a *Account, amount, limit decimal.Decimal, cause Cause) decimal.Decimal {
	balance := l.sheet.Of(a.balance)
	raised := balance.Add(amount)
	if limit.Less(raised) {
		raised = decimal.Max(balance, limit)
		kept := raised.Sub(balance)
		l.Book(a, LineSpilled, amount.Sub(kept))
		amount = kept
	}
	l.Put(a, raised, cause)
	return amount
}

// Earn is Give for what counts as earned.
func (l *Ledger) Earn(a *Account, amount, limit decimal.Decimal, cause Cause) decimal.Decimal {
	if !amount.IsZero() {
		amount = l.Give(a, amount, limit, cause)
		l.sheet.Raise(a.earned, amount)
	}
	return amount
}

// TurnOver records an amount that was paid and earned again, which leaves the balance as it is.
func (l *Ledger) TurnOver(a *Account, amount decimal.Decimal, paid, earned Cause) {
	if l.Listener != nil {
		l.post(a, paid, amount.Neg())
		l.post(a, earned, amount)
	}
	l.sheet.Raise(a.earned, amount)
}

// Put sets a balance, and earns nothing.
func (l *Ledger) Put(a *Account, balance decimal.Decimal, cause Cause) {
	if l.Listener != nil {
		l.post(a, cause, balance.Sub(l.sheet.Of(a.balance)))
	}
	if l.KeepsBooks {
		l.bookChange(a, balance, cause)
	}
	l.write(a, balance)
}

// trustedDigits is how many of a number's 34 digits rounding leaves alone.
const trustedDigits = 31

// Flow records where time has taken a quantity. Purchased is the part of the
// change in its balance that came from buying.
func (l *Ledger) Flow(a *Account, balance, earned, purchased decimal.Decimal) {
	if l.Listener != nil {
		produced := earned.Sub(l.sheet.Of(a.earned))
		consumed := balance.Sub(l.sheet.Of(a.balance)).Sub(produced).Sub(purchased)
		// The balance and what was earned are rounded apart, and their difference in the last digits is no consumption.
		if !consumed.IsZero() && consumed.Abs().Shift(trustedDigits).Less(decimal.Max(balance, earned)) && !produced.Less(consumed.Neg()) {
			produced, consumed = produced.Add(consumed), decimal.Zero
		}
		l.post(a, Production, produced)
		l.post(a, Purchase, purchased)
		l.post(a, Consumption, consumed)
	}
	l.write(a, balance)
	l.sheet.Set(a.earned, earned)
}

// Lap is Flow over a stretch that may hold resets.
func (l *Ledger) Lap(a *Account, balance, earned, earlier decimal.Decimal) {
	carried := earlier.Sub(l.sheet.Of(a.earlier))
	l.sheet.Set(a.earlier, earlier)
	l.sheet.Raise(a.earned, carried.Neg())
	l.Flow(a, balance, earned, decimal.Zero)
}

// Restart returns a quantity to its start, with nothing earned since.
func (l *Ledger) Restart(a *Account, start decimal.Decimal, cause Cause) {
	l.Put(a, start, cause)
	l.sheet.Raise(a.earlier, l.sheet.Of(a.earned))
	l.sheet.Set(a.earned, decimal.Zero)
}

// Scale changes a quantity's unit: its balance, all that it has earned, and its books.
func (l *Ledger) Scale(a *Account, factor decimal.Decimal) {
	was := l.sheet.Of(a.balance)
	for _, in := range append([]sheet.Input{a.balance, a.earned, a.earlier}, a.lines[:]...) {
		l.sheet.Set(in, l.sheet.Of(in).Mul(factor))
	}
	l.Note(a, was, Migration)
}

// Recall sets what a quantity has earned in another system: since its last reset, and in all.
func (l *Ledger) Recall(a *Account, earned, lifetime decimal.Decimal) {
	l.sheet.Set(a.earned, earned)
	l.sheet.Set(a.earlier, lifetime.Sub(earned))
}

// Note accounts for a balance that has been written in place of another.
func (l *Ledger) Note(a *Account, replaced decimal.Decimal, cause Cause) {
	if l.Listener != nil {
		l.post(a, cause, l.sheet.Of(a.balance).Sub(replaced))
	}
}

func (l *Ledger) write(a *Account, balance decimal.Decimal) {
	if balance.Sign() < 0 {
		panic("ledger: " + a.id + " would go negative")
	}
	if a.held.Exists() && balance.IsZero() == l.sheet.Is(a.balance) {
		l.sheet.Raise(a.held, decimal.FromInt(int64(2*balance.Sign()-1)))
	}
	l.sheet.Set(a.balance, balance)
}

func (l *Ledger) post(a *Account, cause Cause, by decimal.Decimal) {
	switch entry := (Entry{a.id, cause, by}); {
	case by.IsZero():
	case l.open:
		l.pending = append(l.pending, entry)
	default:
		l.Listener(entry)
	}
}
