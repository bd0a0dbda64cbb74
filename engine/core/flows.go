package core

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// This file tells an onlooker what generators will do in the next tick.

// Flow is what the generators of one kind do to a quantity, per second. What they take is negative.
type Flow struct {
	// Generator and Of are places in the registry's Entries.
	Generator int
	// Rate is what they do, and Full what they would do if nothing held them back.
	Rate, Full decimal.Decimal
	// Why is empty, or says that the quantity Of holds them to a share of their work, which is Pace.
	Why  Hindrance
	Of   int
	Pace decimal.Decimal
}

func (p *Player) computeFlow() {
	p.flow.Compute(p.rules, p.sheet)
	p.sheet.TakeFault()
}

func (p *Player) perSecond(perTick decimal.Decimal) decimal.Decimal {
	rate, _ := perTick.Div(p.rules.TickSeconds)
	return rate
}

// NetRates appends how fast each quantity that is changing through generators
// does so in the next tick, per second: starvation and caps included.
func (p *Player) NetRates(rates []Amount) []Amount {
	p.computeFlow()
	for i, q := range p.rules.Flowing {
		if rate := p.perSecond(p.flow.Stocks[i].Net()); !rate.IsZero() {
			rates = append(rates, Amount{q.Entry, rate})
		}
	}
	return rates
}

// Flows takes a quantity's rate in NetRates apart: it is the sum of the flows, less what its cap spills.
func (p *Player) Flows(entry int) (flows []Flow, spilled, net decimal.Decimal) {
	q := p.rules.Entries[entry].Quantity
	if q == nil || !p.rules.Flows(q) {
		return nil, spilled, net
	}
	p.computeFlow()
	for _, source := range q.Sources {
		if rate := p.perSecond(p.peek(source.Amount)); !rate.IsZero() {
			flows = append(flows, Flow{Generator: source.Of.Entry, Rate: rate, Full: rate})
		}
	}
	for _, leg := range q.Legs {
		if flow := p.flowOf(leg); !flow.Full.IsZero() {
			flows = append(flows, flow)
		}
	}
	stock := &p.flow.Stocks[q.Stock]
	return flows, p.perSecond(stock.Spilled), p.perSecond(stock.Net())
}

func (p *Player) flowOf(leg *rules.Leg) Flow {
	flow := Flow{Generator: leg.Converter.Entry, Rate: p.perSecond(p.flow.Moves(leg, p.sheet)), Full: p.perSecond(p.peek(leg.Full))}
	if leg.IsInput {
		flow.Rate, flow.Full = flow.Rate.Neg(), flow.Full.Neg()
	}
	return p.hindered(flow, leg.Converter.Index)
}

// hindered fills in what holds a converter back in the flow that has been computed.
func (p *Player) hindered(flow Flow, converter int) Flow {
	leg := p.flow.Limits[converter].Leg
	if leg == nil {
		return flow
	}
	flow.Why, flow.Of = Full, leg.Quantity.Entry
	if leg.IsInput {
		flow.Why = Short
	}
	flow.Pace, _ = p.flow.Moves(leg, p.sheet).Div(p.peek(leg.Full))
	return flow
}
