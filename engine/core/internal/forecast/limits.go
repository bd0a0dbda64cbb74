package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
)

// This file guards that each converter, cap and payment stays as the guess has it.

// inFlow guards that a is at most b in the flow of every tick.
func (p *planner) inFlow(a, b curve.Curve) {
	p.guard(guard{Guard: curve.Guard{Curve: b.Net(a.Neg()), Every: 1}, ahead: 1})
}

func (p *planner) guardQuantities() {
	for _, c := range p.game.Converters {
		p.blamed = c.Entry
		for _, leg := range c.Inputs {
			p.guardLeg(leg)
		}
		for _, leg := range c.Outputs {
			if c.Pauses && leg.Quantity.Cap != nil {
				p.guardLeg(leg)
			}
		}
	}
	for _, s := range p.streams {
		if s.meetsLimits() {
			p.blamed = s.Entry
			p.guardCap(s)
			p.guardHolding(s)
			p.guardLumps(s)
		}
	}
}

// guardHolding makes an event of an item's taking or leaving a place in the bag.
func (p *planner) guardHolding(s *stream) {
	if s.IsWhole && p.game.Bag.Used.Exists() {
		p.midTick.keep(p.game.Entries[s.Entry].Item.Held)
	}
}

func (p *planner) guardLeg(leg *rules.Leg) {
	s, limit, moves := p.stream(leg.Quantity), p.limits[leg.Converter.Index], p.moves(leg)
	if moves.IsZero() && leg != limit.Leg {
		return
	}
	p.cost += guardCost
	available := p.level(s, leg.Converter.Index)
	if !leg.IsInput {
		available = p.atEnd.follow(s.Cap, summed).Net(available.Neg())
	}
	if leg == limit.Leg {
		// A leg that wants nothing holds nothing back.
		p.atEnd.below(curve.Curve{}, p.atEnd.follow(leg.Full, summed))
	}
	switch {
	case leg != limit.Leg:
		p.inFlow(moves, available)
	case limit.Overfull:
		p.inFlow(available, curve.Curve{})
	case s.buffered:
		if !leg.IsInput && p.hasOtherSupply(s, leg) {
			p.inFlow(curve.Curve{}, available)
		}
	default:
		p.inFlow(curve.Curve{}, moves)
		p.inFlow(moves, p.atEnd.follow(leg.Full, summed))
	}
}

// hasOtherSupply reports whether any generator delivers to a quantity, but by the given leg.
func (p *planner) hasOtherSupply(s *stream, but *rules.Leg) bool {
	return !p.inflow(s).IsZero() || slices.ContainsFunc(s.Legs, func(leg *rules.Leg) bool {
		return leg != but && !leg.IsInput && !p.moves(leg).IsZero()
	})
}

func (p *planner) guardCap(s *stream) {
	if s.Cap == nil {
		return
	}
	var paused *rules.Leg
	if i := slices.IndexFunc(s.Legs, func(leg *rules.Leg) bool { return !leg.IsInput && p.pins(leg) }); i >= 0 {
		paused = s.Legs[i]
	}
	limit, above := p.atEnd.follow(s.Cap, summed), p.now(s.Cap).Less(s.start)
	switch end := p.level(s, len(p.game.Converters)); {
	case p.atCap.Has(s.Index) && s.buffered:
		if !p.midTick.steady(s.Cap) {
			p.fail(s.Entry)
		}
	case p.atCap.Has(s.Index):
		p.guardBrim(s, end, limit)
	case !p.hasOtherSupply(s, paused):
	case above:
		p.inFlow(end, s.balance)
	default:
		p.inFlow(end, limit)
	}
}

func (p *planner) guardBrim(s *stream, end, limit curve.Curve) {
	p.inFlow(p.flowEnd(s), end)
	switch {
	case !s.start.Less(p.now(s.Cap)):
		p.inFlow(limit, s.balance)
	case limit.Falls(): // Else the balance is a tick behind it, which is too close for bounds to show.
		p.inFlow(s.balance, limit)
	}
	if len(p.drives) > 0 && slices.ContainsFunc(p.drives, func(d *drive) bool { return d.gains(s.Quantity) }) {
		p.midTick.atMost(p.midTick.follow(s.Cap, compared), s.balance)
	}
}

// guardLumps goes back from the end of a tick: each payment was covered, and each gain fitted.
func (p *planner) guardLumps(s *stream) {
	after, spends := s.balance, slices.ContainsFunc(s.lumps, lump.isCost)
	for _, l := range slices.Backward(s.lumps) {
		switch {
		case l.isCost() && !l.isStarved():
			p.atEnd.atMost(curve.Curve{}, after)
		case !l.isCost() && s.Cap != nil && !p.atCap.Has(s.Index):
			p.atEnd.atMost(after, p.midTick.follow(s.Cap, compared))
		}
		if !spends {
			return // The last gain leaves the most.
		}
		after = after.Sub(l.count().Sub(curve.Delayed(l.count())).Scale(l.by))
	}
}
