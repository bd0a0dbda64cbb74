package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// priceDigits is how many digits of a price are a promise. A sum of many units may differ in the rest, by the order of adding.
const priceDigits = 24

// notePayment adds to what the attempt has paid of one of its deal's prices, if that is being counted.
func (p *Player) notePayment(price int, amount decimal.Decimal) {
	if p.paid != nil {
		p.paid[price] = p.paid[price].Add(amount)
	}
}

// performWithin is perform for a command with a MaxPrice.
func (p *Player) performWithin(e *rules.Entry, c *Command) Result {
	result, price := p.performCounting(e, c)
	for _, paid := range price {
		most := c.MaxPrice[p.rules.Entries[paid.Entry].ID]
		if result.Refusal == Accepted && most.Shift(-priceDigits).Less(paid.Amount.Sub(most)) {
			result.Refusal = TooDear
		}
	}
	return result
}

// performCounting is perform that also returns all that was paid.
func (p *Player) performCounting(e *rules.Entry, c *Command) (Result, []Amount) {
	p.paid = make([]decimal.Decimal, len(e.Cost))
	result := p.perform(e, c)
	price := make([]Amount, len(e.Cost))
	for i, source := range e.Cost {
		price[i] = Amount{source.Of.Index, p.paid[i]}
	}
	p.paid = nil
	return result, price
}

// RehearsePrice is Rehearse that returns what an accepted command would pay. Unlike
// Quote it follows a price that changes with what the units before it paid and gained.
func (p *Player) RehearsePrice(c Command) (Result, []Amount) {
	e := p.target(&c)
	if e == nil || !p.allows(e, &c) {
		return p.Rehearse(c, nil), nil
	}
	p.begin(attempt{byPlayer: true, rehearsing: true})
	p.heading = p.now
	result, price := p.performCounting(e, &c)
	return p.end(result), price
}

// PriceDrifts reports whether an entry's price can change with time alone, so that the last one told may be out of date.
func (g *Game) PriceDrifts(entry int) bool {
	if deal := g.rules.Entries[entry].Deal; deal != nil {
		for _, price := range deal.Cost {
			if g.rules.Drifting.Touches(price.Next) {
				return true
			}
		}
	}
	return false
}
