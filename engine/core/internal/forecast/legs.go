package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/flow"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/internal/rules/formula"
)

// This file follows what converters take and deliver.

// pins reports whether a leg leaves its quantity exactly empty, or exactly full.
func (p *planner) pins(leg *rules.Leg) bool {
	sameStore := func(input *rules.Leg) bool { return input.Quantity == leg.Quantity }
	return p.limits[leg.Converter.Index] == flow.Limit{Leg: leg} && (leg.IsInput || !slices.ContainsFunc(leg.Converter.Inputs, sameStore))
}

// level is what a quantity stands at when a converter's turn comes.
func (p *planner) level(s *stream, turn int) curve.Curve {
	end, _ := slices.BinarySearchFunc(s.Legs, turn, func(leg *rules.Leg, turn int) int { return leg.Converter.Index - turn })
	var since curve.Curve
	for _, leg := range slices.Backward(s.Legs[:end]) {
		switch {
		case !p.pins(leg) || s.buffered:
			since = since.Net(p.signed(leg))
		case leg.IsInput:
			return since
		default:
			return since.Add(p.atEnd.follow(s.Cap, summed))
		}
	}
	return since.Net(p.inflow(s)).Net(p.balance(s))
}

func (p *planner) signed(leg *rules.Leg) curve.Curve {
	if leg.IsInput {
		return p.moves(leg).Neg()
	}
	return p.moves(leg)
}

// moves is what a leg takes or delivers in a tick.
func (p *planner) moves(leg *rules.Leg) curve.Curve {
	limit := p.limits[leg.Converter.Index]
	if limit.Leg == nil {
		return p.atEnd.follow(leg.Full, summed)
	}
	gap := p.gap(limit)
	if leg == limit.Leg || gap.IsZero() {
		return gap
	}
	return curve.Calculate(formula.Div, gap.Mul(p.atEnd.follow(leg.Unit, summed)), p.atEnd.follow(limit.Leg.Unit, summed), true)
}

// gap is how much a starving leg can move: all that there is of an input, or all that fits of an output.
func (p *planner) gap(limit flow.Limit) curve.Curve {
	turn, s := limit.Leg.Converter.Index, p.stream(limit.Leg.Quantity)
	if !s.solving {
		p.balance(s)
	}
	if p.gaps[turn] == nil {
		var gap curve.Curve
		switch {
		case limit.Overfull:
		case s.buffered:
			gap = curve.NextPulse(s.work)
		case limit.Leg.IsInput:
			gap = p.level(s, turn)
		default:
			gap = p.atEnd.follow(s.Cap, summed).Net(p.level(s, turn).Neg())
		}
		p.gaps[turn] = &gap
	}
	return *p.gaps[turn]
}
