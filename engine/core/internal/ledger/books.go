package ledger

import (
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// Line is one of the sums that the books hold of a quantity. What is made and used
// has none: it follows from the rest, so the commonest changes cost nothing to book.
type Line uint8

// The lines. Each is a change of the balance, but for LineSpilled, which never reached it.
const (
	LineBought Line = iota
	LineSpent
	LineRewarded
	LineDrawn
	LineSet
	LineReset
	LineGranted
	LineTable
	LineUpdated
	LineRestored
	LineSpilled
	// Lines is how many there are.
	Lines
)

// Line is the cell that holds one of the quantity's sums.
func (a *Account) Line(line Line) sheet.Input { return a.lines[line] }

// Book adds to one of a quantity's sums, while books are kept.
func (l *Ledger) Book(a *Account, line Line, by decimal.Decimal) {
	if l.KeepsBooks && !by.IsZero() {
		l.sheet.Raise(a.lines[line], by)
	}
}

// bookChange books the way to a new balance, if its cause has a line.
func (l *Ledger) bookChange(a *Account, balance decimal.Decimal, cause Cause) {
	var line Line
	switch cause {
	case Purchase:
		if balance.Less(l.sheet.Of(a.balance)) {
			line = LineSpent
		}
	case Reward:
		line = LineRewarded
	case Set:
		line = LineSet
	case Reset:
		line = LineReset
	case Grant, TakeBack:
		line = LineGranted
	case Table, Guild:
		line = LineTable
	case Start, Migration:
		line = LineUpdated
	default:
		return
	}
	l.sheet.Raise(a.lines[line], balance.Sub(l.sheet.Of(a.balance)))
}
