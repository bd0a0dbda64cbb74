package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// leftAlone marks, in place of a start, an entry that a reset leaves alone. No start is negative.
var leftAlone = decimal.One.Neg()

// resetAndClear does an action's `resets`, and then its `clears`.
func (p *Player) resetAndClear(a *rules.Action) {
	if a.Resets >= 0 {
		p.hasReset = true
		p.restartAll(p.rules.Entries, func(e *rules.Entry) bool { return e.LiesIn(a.Resets) && (e.Kept == nil || !p.holds(e.Kept)) })
	}
	p.restartAll(a.Clears, func(*rules.Entry) bool { return true })
}

// restartAll restarts the chosen ones of some entries. All are chosen, and every `start` is read, before the first restarts.
func (p *Player) restartAll(entries []*rules.Entry, chosen func(*rules.Entry) bool) {
	starts := make([]decimal.Decimal, len(entries))
	for i, e := range entries {
		switch {
		case !chosen(e):
			starts[i] = leftAlone
		case e.Quantity != nil:
			starts[i] = p.read(e.Quantity.Start)
		}
	}
	for i, e := range entries {
		if starts[i] != leftAlone {
			p.restart(e, starts[i], ledger.Reset)
		}
	}
}

func (p *Player) restart(e *rules.Entry, start decimal.Decimal, cause ledger.Cause) {
	if e.Quantity != nil {
		p.ledger.Restart(&e.Quantity.Account, start, cause)
	}
	if e.Deal != nil {
		p.sheet.Raise(e.Deal.Earlier, p.sheet.Of(e.Deal.Count))
		p.sheet.Set(e.Deal.Count, decimal.Zero)
	}
	if e.Action != nil {
		p.sheet.Set(e.Action.Last, p.timeOn(e.Action.RealClock))
	}
	if e.IsTimed() {
		p.interrupt(e.Action)
	}
	for _, in := range e.Cleared {
		p.sheet.Set(in, decimal.Zero)
	}
}
