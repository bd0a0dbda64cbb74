// Package flow works out the first step of a tick: what generators produce and
// consume. It changes nothing, so a forecast can ask it what the next tick holds.
package flow

import (
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// Tick is the flow of one tick. Its memory is used again for the next.
type Tick struct {
	// Stocks is indexed as Game.Flowing is.
	Stocks []Stock
	// Limits holds, for each converter, the leg that set its share, or nil at full share.
	Limits []Limit
	shares []share
}

// Stock is what a tick does to one quantity.
type Stock struct {
	Start, Level, Earned, Consumed decimal.Decimal
	// Overflows says that the cap cut something off, and Spilled how much.
	Overflows bool
	Spilled   decimal.Decimal
}

// Moves reports whether the tick changes the quantity, or what it has earned.
func (s *Stock) Moves() bool { return s.Level != s.Start || !s.Earned.IsZero() }

// Net is the change in the quantity. It keeps its digits where Level - Start would lose them to a great balance.
func (s *Stock) Net() decimal.Decimal {
	if s.Level.IsZero() || s.Overflows {
		return s.Level.Sub(s.Start)
	}
	return s.Earned.Sub(s.Consumed)
}

// Limit is what held a converter back.
type Limit struct {
	Leg *rules.Leg
	// Overfull says that the leg is an output that stood above its cap.
	Overfull bool
}

// For returns a Tick with room for a game.
func For(g *rules.Game) Tick {
	return Tick{make([]Stock, len(g.Flowing)), make([]Limit, len(g.Converters)), make([]share, len(g.Converters))}
}

// Compute works out the tick that starts from the state in s.
func (t *Tick) Compute(g *rules.Game, s *sheet.Sheet) {
	for i, q := range g.Flowing {
		start, inflow := s.Get(q.Balance()), inflowOf(q, s)
		t.Stocks[i] = Stock{Start: start, Level: start.Add(inflow), Earned: inflow}
	}
	for i, c := range g.Converters {
		t.Limits[i] = Limit{}
		if s.Holds(c.Active) {
			t.Limits[i] = t.convert(c, s)
		}
	}
	for i, q := range g.Flowing {
		if q.Cap != nil {
			t.Stocks[i].applyCap(s.Eval(q.Cap))
		}
	}
}

// inflowOf reads a quantity's Inflow. With a single maker it skips the cell, which in
// a chain goes stale on every tick and so saves nothing.
func inflowOf(q *rules.Quantity, s *sheet.Sheet) decimal.Decimal {
	if len(q.Makers) != 1 {
		return s.Eval(q.Inflow)
	}
	m := &q.Makers[0]
	if units := s.Get(m.Units.Balance()); s.Is(m.Switch) && !units.IsZero() {
		return units.Mul(s.Eval(m.Each))
	}
	return decimal.Zero
}

// share is kept as a fraction, so that a third of three is exactly one.
type share struct {
	has, wants decimal.Decimal
	Limit
}

func (sh *share) limitTo(has, wants decimal.Decimal, limit Limit) {
	if has.Less(wants) && (sh.Leg == nil || has.Mul(sh.wants).Less(sh.has.Mul(wants))) {
		*sh = share{has, wants, limit}
	}
}

func (sh *share) of(leg *rules.Leg, s *sheet.Sheet) decimal.Decimal {
	switch sh.Leg {
	case nil:
		return s.Eval(leg.Full)
	case leg:
		return sh.has
	default:
		part, _ := s.Eval(leg.Full).Mul(sh.has).Div(sh.wants)
		return part
	}
}

// Moves returns what a leg takes or delivers in the tick that has been computed from s.
func (t *Tick) Moves(leg *rules.Leg, s *sheet.Sheet) decimal.Decimal {
	if t.Limits[leg.Converter.Index].Leg == nil {
		return s.Eval(leg.Full)
	}
	return t.shares[leg.Converter.Index].of(leg, s)
}

func (t *Tick) shareOf(c *rules.Converter, s *sheet.Sheet) share {
	var sh share
	for _, leg := range c.Inputs {
		sh.limitTo(t.Stocks[leg.Quantity.Stock].Level, s.Eval(leg.Full), Limit{Leg: leg})
	}
	for _, leg := range c.Outputs {
		if c.Pauses && leg.Quantity.Cap != nil {
			room := s.Eval(leg.Quantity.Cap).Sub(t.Stocks[leg.Quantity.Stock].Level)
			sh.limitTo(decimal.Max(room, decimal.Zero), s.Eval(leg.Full), Limit{leg, room.Sign() < 0})
		}
	}
	return sh
}

func (t *Tick) convert(c *rules.Converter, s *sheet.Sheet) Limit {
	sh := &t.shares[c.Index]
	*sh = t.shareOf(c, s)
	if sh.Leg != nil && sh.has.IsZero() {
		return sh.Limit
	}
	for _, leg := range c.Inputs {
		stock := &t.Stocks[leg.Quantity.Stock]
		taken := decimal.Min(sh.of(leg, s), stock.Level)
		stock.Level, stock.Consumed = stock.Level.Sub(taken), stock.Consumed.Add(taken)
	}
	for _, leg := range c.Outputs {
		stock := &t.Stocks[leg.Quantity.Stock]
		delivered := sh.of(leg, s)
		stock.Level, stock.Earned = stock.Level.Add(delivered), stock.Earned.Add(delivered)
	}
	return sh.Limit
}

func (s *Stock) applyCap(limit decimal.Decimal) {
	limit = decimal.Max(limit, s.Start)
	if limit.Less(s.Level) {
		s.Spilled = s.Level.Sub(limit)
		// Earned is worked out anew. Subtracting the overflow could lose every digit, since both can be huge.
		s.Level, s.Earned, s.Overflows = limit, limit.Sub(s.Start).Add(s.Consumed), true
	}
}
