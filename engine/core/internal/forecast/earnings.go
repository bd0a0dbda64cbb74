package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
)

// This file follows what quantities have earned.

// earnings follows earned(q). At the cap it is what was kept or used, since the rest is lost.
func (p *planner) earnings(s *stream) curve.Curve {
	if s.hasEarned {
		return s.earned
	}
	if s.solving {
		return p.earningsInCycle(s)
	}
	balance := p.balance(s)
	if s.hasEarned {
		return s.earned
	}
	p.solving++
	before := p.sheet.Get(s.Earned())
	var earned curve.Curve
	switch {
	case p.atCap.Has(s.Index):
		earned = p.accumulate(before, p.gross(s, true)).Add(balance.Sub(curve.Const(s.start))).Sub(s.total(lump.isCost))
	case s.isFree && len(s.Legs) == 0 && !s.free.Feeds():
		earned = s.free.From(before).Add(s.gains())
	case s.isFree && len(s.Legs) == 0 && !before.Shift(3).Less(s.start): // Else the balance would swallow its digits.
		earned = s.free.Add(curve.Const(before.Sub(s.start))).Add(s.total(lump.isGain))
	default:
		earned = p.accumulate(before, p.gross(s, false)).Add(s.total(lump.isGain))
	}
	p.solving--
	s.earned, s.hasEarned = earned, true
	return earned
}

// earningsInCycle follows earned(q) when the flow into q reads it.
func (p *planner) earningsInCycle(s *stream) curve.Curve {
	unknown := p.system.Variable(p.sheet.Get(s.Earned()))
	s.earned, s.hasEarned = unknown, true
	smooth := p.system.Define(unknown, unknown.Add(p.gross(s, false)))
	if !smooth || p.atCap.Has(s.Index) || slices.ContainsFunc(s.lumps, lump.isGain) {
		p.fail(s.Entry)
	}
	return unknown
}

// gross is all that generators take from a quantity in a tick, or all that they deliver.
func (p *planner) gross(s *stream, taken bool) curve.Curve {
	var gross curve.Curve
	if !taken {
		gross = p.inflow(s)
	}
	for _, leg := range s.Legs {
		if leg.IsInput == taken {
			gross = gross.Add(p.moves(leg))
		}
	}
	return gross
}
