package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// stream is a quantity on its way through time. The flow of generators is
// indexed by the state that a tick starts from: flow(n) happens in tick n+1.
type stream struct {
	*rules.Quantity
	start decimal.Decimal
	// lumps are in the order in which they happen within a tick.
	lumps []lump
	// lost holds them instead where the store stays full.
	lost []lump
	// net is the flow of all but the legs that it holds back.
	net curve.Curve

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
	if p.game.Flows(q) {
		if p.flowing[q.Stock] == nil {
			p.flowing[q.Stock] = p.newStream(q)
		}
		return p.flowing[q.Stock]
	}
	for _, s := range p.streams {
		if s.Quantity == q {
			return s
		}
	}
	return p.newStream(q)
}

func (p *planner) newStream(q *rules.Quantity) *stream {
	s := &p.arena.streams.Take(1)[0]
	s.Quantity, s.start = q, p.sheet.Get(q.Balance())
	p.streams = append(p.streams, s)
	return s
}

func (p *planner) solveQuantities() {
	for _, q := range p.game.Flowing {
		p.stream(q)
	}
	if len(p.drives) > 0 { // All that move are there by now.
		slices.SortFunc(p.streams, func(a, b *stream) int { return a.Index - b.Index })
	}
	p.accounts = slices.Grow(p.accounts, len(p.game.Flowing))
	for _, s := range p.streams {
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
		if !p.failed && !p.revised {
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
	s.net = net
	atCap := p.atCap.Has(s.Index)
	lumpy := len(s.lumps) > 0 || net.Lumpy()
	switch {
	case !atCap && len(pins) == 0 && s.unknown.IsZero():
		s.free, s.isFree = p.accumulate(s.start, net), true
		s.added = s.total(lump.isAny)
		return s.free.Add(s.added)
	case atCap && !slices.ContainsFunc(s.lumps, lump.isCost) && (p.onlyFills(s) || !net.Lumpy() && p.staysFull(s)):
		s.lumps, s.lost = nil, s.lumps
		return p.pinned(s)
	case lumpy:
		return p.buffer(s, net, pins)
	case !atCap && len(pins) == 0:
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
	case !p.atCap.Has(s.Index):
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
	total, closed := p.system.Accumulate(start, perTick, &p.arena.curves)
	if perTick.Lumpy() {
		p.cost += perTick.Weight() * sumCost
	}
	if !closed {
		p.fail(p.blamed)
	}
	return total
}

// canMove reports whether generators or a drive can change a quantity.
func (p *planner) canMove(q *rules.Quantity) bool {
	return p.game.Flows(q) || slices.ContainsFunc(p.streams, func(s *stream) bool { return s.Quantity == q })
}
