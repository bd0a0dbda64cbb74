package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/flow"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// This file handles quantities that move in lumps and keep meeting a limit: a
// converter that starves between deliveries, or a store that refills between withdrawals.

// buffer solves a lumpy quantity that has one limit: its cap, or one leg that it holds back.
func (p *planner) buffer(s *stream, net curve.Curve, pins []*rules.Leg) curve.Curve {
	atCap := p.atCap.Has(s.Index)
	if !s.unknown.IsZero() || net.Feeds() || atCap && len(pins) > 0 || !atCap && len(pins) != 1 {
		p.fail(s.Entry)
		return curve.Curve{}
	}
	if p.declineDraws(s) {
		return curve.Curve{}
	}
	others := p.sum(net).Add(s.total(lump.isAny))
	if atCap {
		return p.bufferAtCap(s, others)
	}
	return p.bufferAtLeg(s, others, pins[0])
}

// loosen revises the guess to one in which a quantity meets no limit. Its guards then find the truth.
func (p *planner) loosen(s *stream) curve.Curve {
	for _, leg := range s.Legs {
		if p.pins(leg) {
			p.limits[leg.Converter.Index] = flow.Limit{}
		}
	}
	p.atCap.Remove(s.Index)
	p.settled.Add(s.Index)
	p.revised = true
	return curve.Curve{}
}

// steadyCap returns a cap that stays where it is, and that the balance is not above.
func (p *planner) steadyCap(s *stream) (decimal.Decimal, bool) {
	limit := p.now(s.Cap)
	return limit, p.atEnd.steady(s.Cap) && !limit.Less(s.start)
}

func (p *planner) bufferAtCap(s *stream, net curve.Curve) curve.Curve {
	limit, steady := p.steadyCap(s)
	if !steady || slices.ContainsFunc(s.lumps, s.clipsUnevenly) {
		return p.loosen(s)
	}
	// After the cap has cut a gain the room is 0, so at the tick's end it is at least what was taken since.
	var room, takenSince curve.Curve
	for i, l := range slices.Backward(s.lumps) {
		takenSince = takenSince.Sub(curve.Pulse(l.count()).Scale(l.by))
		switch {
		case !l.isCost() || i > 0 && s.lumps[i-1].isCost():
		case room.IsZero() && !slices.ContainsFunc(s.lumps[i:], lump.isGain):
			room = takenSince
		default:
			room = curve.Calculate(formula.Max, room, takenSince, false)
		}
	}
	supply := net.Drift().Sub(s.total(lump.isCost).Drift())
	room, s.buffered = curve.Backlog(limit.Sub(s.start), net.Neg(), room, supply)
	if !s.buffered {
		return p.loosen(s)
	}
	return curve.Const(limit).Sub(room)
}

// clipsUnevenly reports whether a lump is one of several in a tick that take turns with their own opposites.
func (s *stream) clipsUnevenly(l lump) bool {
	return l.drive.manyPerTick && slices.ContainsFunc(s.lumps, func(other lump) bool {
		return other.drive == l.drive && other.isCost() != l.isCost()
	})
}

func (p *planner) bufferAtLeg(s *stream, others curve.Curve, pin *rules.Leg) curve.Curve {
	full := p.sum(p.atEnd.follow(pin.Full, summed))
	// A lump that comes after the converter's turn is still there at the tick's end, however little the converter leaves.
	var late curve.Curve
	for _, leg := range s.Legs[slices.Index(s.Legs, pin)+1:] {
		switch moved := curve.Pulse(p.sum(p.moves(leg))); {
		case leg.IsInput == pin.IsInput && !moved.IsZero():
			return p.loosen(s) // It meets the same limit.
		case leg.IsInput:
			late = late.Sub(moved)
		default:
			late = late.Add(moved)
		}
	}
	for _, l := range s.lumps {
		late = late.Add(curve.Pulse(l.count()).Scale(l.by))
	}
	// A paused converter starves for room as another does for supply.
	start, edge, sign := s.start, decimal.Zero, decimal.One
	if !pin.IsInput {
		limit, steady := p.steadyCap(s)
		if !steady {
			return p.loosen(s)
		}
		start, edge, sign = limit.Sub(s.start), limit, sign.Neg()
	}
	supply := others.Scale(sign)
	backlog, short := curve.Backlog(start, supply.Sub(full), late.Scale(sign), full.Drift())
	if !short || !s.unknown.IsZero() {
		return p.loosen(s)
	}
	s.buffered, s.work = true, curve.Const(start).Add(supply).Sub(backlog)
	return curve.Const(edge).Add(backlog.Scale(sign))
}

// meetsLimits reports whether a quantity has a cap, or anything takes from it.
func (s *stream) meetsLimits() bool {
	return s.Cap != nil || len(s.Legs) > 0 || slices.ContainsFunc(s.lumps, lump.isCost)
}

// reviseTight supposes a limit where the lumps of a free quantity are about to meet one again and again.
func (p *planner) reviseTight(s *stream) {
	if s.buffered || p.settled.Has(s.Index) || p.atCap.Has(s.Index) || !s.meetsLimits() || !s.balance.Lumpy() || s.balance.Feeds() || s.balance.Random() {
		return
	}
	switch drift := s.balance.Drift(); {
	case slices.ContainsFunc(s.lumps, lump.isStarved):
	case drift.Sign() < 0 && !s.balance.Swing().Sub(drift).Less(s.start):
		p.starveLast(s)
	case drift.Sign() > 0 && s.Cap != nil && !s.balance.Swing().Add(drift).Less(p.now(s.Cap).Sub(s.start)):
		p.fill(s)
	}
}

// starveLast holds back the last to take from a quantity, since the earlier are served first.
func (p *planner) starveLast(s *stream) {
	p.settled.Add(s.Index)
	for _, l := range slices.Backward(s.lumps) {
		if l.isCost() {
			p.starve(l.drive, s.Quantity)
			return
		}
	}
	for _, leg := range slices.Backward(s.Legs) {
		if leg.IsInput && !p.moves(leg).IsZero() {
			p.limits[leg.Converter.Index], p.revised = flow.Limit{Leg: leg}, true
			return
		}
	}
}

func (p *planner) fill(s *stream) {
	p.settled.Add(s.Index)
	p.revised = true
	for _, leg := range slices.Backward(s.Legs) {
		if !leg.IsInput && leg.Converter.Pauses && !p.moves(leg).IsZero() {
			p.limits[leg.Converter.Index] = flow.Limit{Leg: leg}
			return
		}
	}
	p.atCap.Add(s.Index)
}
