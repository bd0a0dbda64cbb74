package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// spared marks, in place of a start, an entry that a reset leaves alone. No start is negative.
var spared = decimal.One.Neg()

// reset resets a layer and all inside it. Every `keep` and `start` is read first.
func (p *Player) reset(layer int) {
	starts := make([]decimal.Decimal, len(p.rules.Entries))
	p.hasReset = true
	for i, e := range p.rules.Entries {
		switch {
		case !e.LiesIn(layer) || e.Spared != nil && p.holds(e.Spared):
			starts[i] = spared
		case e.Quantity != nil:
			starts[i] = p.read(e.Quantity.Start)
		}
	}
	for i, e := range p.rules.Entries {
		if starts[i] != spared {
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
	for _, in := range e.Cleared {
		p.sheet.Set(in, decimal.Zero)
	}
}
