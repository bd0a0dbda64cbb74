package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// Amount is so much of a quantity.
type Amount struct {
	// Entry is the quantity's place in the registry's Entries.
	Entry  int
	Amount decimal.Decimal
}

// AppendPrice appends what the next purchase or action of an entry costs.
func (p *Player) AppendPrice(price []Amount, entry int) []Amount {
	e := p.rules.Entries[entry]
	for i, source := range e.Cost {
		price = append(price, Amount{source.Of.Index, p.peek(e.Deal.Cost[i].Next)})
	}
	return price
}

// AppendGain appends what an action would gain now, before caps and without its
// outcomes, or what one generator produces in a second at full supply.
func (p *Player) AppendGain(gain []Amount, entry int) []Amount {
	return p.appendAmounts(gain, p.rules.Entries[entry].Yields)
}

// AppendNeeds appends what one generator consumes in a second at full supply.
func (p *Player) AppendNeeds(needs []Amount, generator int) []Amount {
	return p.appendAmounts(needs, p.rules.Entries[generator].Needs)
}

func (p *Player) appendAmounts(out []Amount, amounts []rules.Amount) []Amount {
	for _, amount := range amounts {
		out = append(out, Amount{amount.Of.Entry, p.peek(amount.Amount)})
	}
	return out
}

// Quote returns what the next count purchases or actions of an entry cost in
// all, whether or not the player could make them. It is false for a count that is too_many.
func (p *Player) Quote(entry int, count decimal.Decimal) ([]Amount, bool) {
	e := p.rules.Entries[entry]
	total := make([]Amount, len(e.Cost))
	p.begin(attempt{rehearsing: true})
	defer p.end(Result{})
	for singles := 0; count.Sign() > 0; singles++ {
		n := decimal.One
		if p.hasClosedSum(e.Deal) && e.Deal.FixedPrices {
			n = count
		} else if singles == mostSingles {
			return nil, false
		}
		base := len(p.stack)
		p.bill(e.Deal, n)
		for i, source := range e.Cost {
			total[i] = Amount{source.Of.Index, total[i].Amount.Add(p.stack[base+i])}
		}
		p.stack, count = p.stack[:base], count.Sub(n)
		p.supposeDone(e, n)
		p.countExecution(entry)
		if singles%singlesPerTidying == 0 {
			p.ledger.Tidy(ledger.Mark{})
		}
	}
	return total, !p.faulted
}

func (p *Player) supposeDone(e *rules.Entry, n decimal.Decimal) {
	if e.Buyable != nil {
		(*buying)(e.Buyable).grant(p, n)
	} else {
		p.sheet.Raise(e.Deal.Count, n)
	}
}
