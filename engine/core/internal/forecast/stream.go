package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/flow"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
)

// stream is a quantity on its way through time. The flow of generators is
// indexed by the state that a tick starts from: flow(n) happens in tick n+1.
type stream struct {
	*rules.Quantity
	start decimal.Decimal
	// lumps are in the order in which they happen within a tick.
	lumps []lump

	solving, solved, hasInflow, hasEarned bool
	balance, inflow                       curve.Curve
	// unknown stands for the balance where it feeds back into itself.
	unknown curve.Curve
	defined bool
	earned  curve.Curve
	// free is its balance but for what the lumps have added, where they simply add to it. Mid is the balance within a tick, once known.
	free, added, mid curve.Curve
	isFree, hasMid   bool

	// buffered says that lumps meet a limit here, so that the balance is a backlog.
	// If the limit holds a converter back, work is all that its leg has moved.
	buffered bool
	work     curve.Curve
}

func (p *planner) stream(q *rules.Quantity) *stream {
	if p.streams[q.Index] == nil {
		s := &p.room.streams.Take(1)[0]
		s.Quantity, s.start = q, p.sheet.Get(q.Balance())
		p.streams[q.Index] = s
	}
	return p.streams[q.Index]
}

func (p *planner) solveQuantities() {
	for _, q := range p.game.Flowing {
		p.stream(q)
	}
	p.accounts = slices.Grow(p.accounts, len(p.game.Flowing))
	for _, s := range p.streams {
		if s == nil {
			continue
		}
		_, balanceStill := p.balance(s).Still()
		_, earnedStill := p.earnings(s).Still()
		if !balanceStill || !earnedStill {
			p.accounts = append(p.accounts, account{s, s.total(lump.isPurchase)})
		}
		p.cost += streamCost
	}
	if !p.failed && !p.revised {
		p.solveSystem()
	}
	for _, s := range p.streams {
		if s != nil && !p.failed && !p.revised {
			p.reviseTight(s)
		}
	}
	for _, w := range p.waiting {
		if p.failed || p.revised {
			break
		}
		p.blamed = w.entry
		w.inRate = true
		w.keepPiece(w.piece)
		w.inRate = false
	}
}

// solveSystem makes an event of the end of the window for which smooth feedback has been solved.
func (p *planner) solveSystem() {
	last := p.system.Solve()
	if last == curve.Never {
		return
	}
	if i := slices.IndexFunc(p.accounts, func(a account) bool { return a.balance.Feeds() }); i >= 0 {
		p.blamed = p.accounts[i].Entry
	}
	if last == 0 {
		p.fail(p.blamed)
	}
	p.stopAt(last + 1)
	p.window = last // It has cost more than any search will.
}

// reading is a quantity's balance or earnings as a formula sees them.
func (p *planner) reading(s *stream, earned, mid bool) curve.Curve {
	switch balance := p.balance(s); {
	case earned && mid:
		gains := s.total(lump.isGain)
		return p.earnings(s).Sub(gains).Add(curve.Midway(gains))
	case earned:
		return p.earnings(s)
	case !mid || len(s.lumps) == 0:
		return balance
	case !s.isFree:
		for _, l := range s.lumps {
			balance = balance.Sub(curve.UpToPulse(l.count()).Scale(l.by))
		}
		return balance
	case !s.hasMid:
		taken := s.total(lump.isCost)
		s.mid, s.hasMid = s.free.Add(curve.Midway(s.added.Sub(taken))).Sub(curve.Midway(taken.Neg())), true
	}
	return s.mid
}

func (p *planner) balance(s *stream) curve.Curve {
	switch {
	case s.solving:
		if s.unknown.IsZero() {
			s.unknown = p.system.Variable(s.start)
		}
		return s.unknown
	case !s.solved:
		s.solving = true
		p.solving++
		outer := p.blamed
		p.blamed = s.Entry
		s.balance = p.solve(s)
		s.solving, s.solved, p.blamed = false, true, outer
		p.solving--
		if !s.unknown.IsZero() && !s.defined {
			p.fail(s.Entry)
		}
	}
	return s.balance
}

func (p *planner) solve(s *stream) curve.Curve {
	net, pins := p.freeFlow(s)
	brims := p.brims[s.Index]
	lumpy := len(s.lumps) > 0 || net.Lumpy()
	switch {
	case !brims && len(pins) == 0 && s.unknown.IsZero():
		s.free, s.isFree = p.accumulate(s.start, net), true
		s.added = s.total(lump.isAny)
		return s.free.Add(s.added)
	case brims && !slices.ContainsFunc(s.lumps, lump.isCost) && (p.onlyFills(s) || !net.Lumpy() && p.staysFull(s)):
		s.lumps = nil // All that they bring is lost.
		return p.pinned(s)
	case lumpy:
		return p.buffer(s, net, pins)
	case !brims && len(pins) == 0:
		s.free, s.isFree = p.feedBack(s, s.unknown.Add(net)), true
		return s.free
	default:
		return p.pinned(s)
	}
}

func (p *planner) inflow(s *stream) curve.Curve {
	if !s.hasInflow {
		inflow := p.made(s.Quantity)
		s.inflow, s.hasInflow = inflow, true
	}
	return s.inflow
}

// made follows a quantity's Inflow. That of a chain goes the short way, because its buyers need a forecast for each purchase.
func (p *planner) made(q *rules.Quantity) (made curve.Curve) {
	if q.Makers == nil {
		return p.atEnd.follow(q.Inflow, summed)
	}
	for _, m := range q.Makers {
		if !p.sheet.Is(m.Switch) {
			continue
		}
		if units := p.balance(p.stream(m.Units)); !units.IsZero() {
			made = made.Add(units.Scale(p.now(m.Each)))
		}
	}
	return made
}

// freeFlow returns the net flow of all but the legs that s itself holds back, and those legs.
func (p *planner) freeFlow(s *stream) (net curve.Curve, pins []*rules.Leg) {
	net = p.inflow(s)
	for _, leg := range s.Legs {
		if p.pins(leg) {
			pins = append(pins, leg)
		} else {
			net = net.Net(p.signed(leg))
		}
	}
	return net, pins
}

// staysFull reports whether a quantity is at its cap, and the next tick's flow leaves it there.
func (p *planner) staysFull(s *stream) bool {
	return s.Cap != nil && !s.start.Less(p.now(s.Cap)) && (len(s.Legs) == 0 || !p.next.Stocks[s.Stock].Level.Less(s.start))
}

// onlyFills reports whether no converter takes from a quantity.
func (p *planner) onlyFills(s *stream) bool {
	return !slices.ContainsFunc(s.Legs, func(leg *rules.Leg) bool {
		return leg.IsInput && (p.pins(leg) || !p.moves(leg).IsZero())
	})
}

// pinned solves a quantity that ends each tick where a limit and what comes after it leave it.
func (p *planner) pinned(s *stream) curve.Curve {
	next := p.flowEnd(s)
	if next.Smooth() || next.Feeds() || !s.unknown.IsZero() {
		return p.feedBack(s, next)
	}
	balance, settled := next.Lagging(s.start)
	if !settled {
		p.stopAt(1) // It is one tick short of there, or has no closed form. Stepping serves both.
	}
	return balance
}

// flowEnd is the balance after the flow, cut included.
func (p *planner) flowEnd(s *stream) curve.Curve {
	switch {
	case !p.brims[s.Index]:
		return p.level(s, len(p.game.Converters))
	case s.start.Less(p.now(s.Cap)):
		return p.atEnd.follow(s.Cap, summed)
	default:
		return curve.Const(s.start)
	}
}

func (p *planner) feedBack(s *stream, next curve.Curve) curve.Curve {
	unknown := p.balance(s)
	s.defined = p.system.Define(unknown, next)
	return unknown
}

// sumCost is about how many values of a lumpy curve it takes to sum it.
const sumCost = 128

func (p *planner) sum(perTick curve.Curve) curve.Curve { return p.accumulate(decimal.Zero, perTick) }

// accumulate is start plus the total of a flow over the ticks before n.
func (p *planner) accumulate(start decimal.Decimal, perTick curve.Curve) curve.Curve {
	total, closed := p.system.Accumulate(start, perTick, &p.room.curves)
	if perTick.Lumpy() {
		p.cost += perTick.Weight() * sumCost
	}
	if !closed {
		p.fail(p.blamed)
	}
	return total
}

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
	case p.brims[s.Index]:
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
	if !smooth || p.brims[s.Index] || slices.ContainsFunc(s.lumps, lump.isGain) {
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

// gap is what the leg that holds its converter back can move: all that there is, or all that fits.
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
