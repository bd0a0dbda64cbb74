package orbit

import (
	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Orbit is a lap that has been played, and the laps like it that are proved to follow. It is immutable. The one
// that was played is lap 0, and each begins just after the tick that ends the one before.
type Orbit struct {
	lap
	laps      int64
	waypoints []waypoint
}

// Last is the number of its last lap.
func (o *Orbit) Last() int64 { return o.laps }

// Length is how long a lap takes.
func (o *Orbit) Length() registry.Millis { return o.length() }

// End is the clock at the end of a lap.
func (o *Orbit) End(lap int64) registry.Millis { return o.clock + lap*o.length() }

// Ended returns the last lap that has ended by a clock.
func (o *Orbit) Ended(clock registry.Millis) int64 { return min((clock-o.clock)/o.length(), o.laps) }

// Minus returns a copy of the orbit, with these sums taken from the player's books.
func (o *Orbit) Minus(by []sheet.Moved) *Orbit {
	copied := *o
	copied.spans, copied.end, copied.waypoints = o.clone(), o.end.Clone(), subtractFromWaypoints(o.waypoints, by)
	copied.subtract(by)
	for _, taken := range by {
		copied.end.Put(taken.Cell, o.end.At(taken.Cell).Sub(taken.From))
	}
	return &copied
}

// Show writes the state at a stop.
func (o *Orbit) Show(stop registry.Millis, s *sheet.Sheet, l *ledger.Ledger) {
	lap, played := o.played(stop)
	at := func(c sheet.Cell) decimal.Decimal {
		value := played(c).Add(o.drift(c).Mul(decimal.FromInt(lap)))
		if value.Sign() < 0 && !o.game.StoredAt(c).Field.Signed() {
			return decimal.Zero
		}
		return value
	}
	for _, q := range o.game.Quantities {
		l.Lap(&q.Account, at(q.Balance()), at(q.Earned()), at(q.Earlier()))
	}
	for i := range o.game.Stored {
		if stored := &o.game.Stored[i]; stored.Input.Exists() {
			s.Set(stored.Input, at(stored.Cell))
		}
	}
}

// FalseThrough returns the last of the laps from first to last through which a condition is sure
// to stay false, or the one before first. The sheet shows any moment of the orbit.
func (o *Orbit) FalseThrough(s *sheet.Sheet, condition *rules.Expr, first, last int64) int64 {
	defer s.TakeFault()
	p := o.newProof(s, first, last+1-first)
	if p.canHold(condition) {
		return first - 1
	}
	return first - 1 + p.laps
}

// ScoreSearch asks for the highest score at any tick at which a condition holds.
type ScoreSearch struct {
	Score, When *rules.Expr
	// Best is the score to beat, if Scored.
	Best   decimal.Decimal
	Scored bool
	// Seen says that Best already covers one whole lap's length of time, up to now.
	Seen bool
}

// SkippableThrough returns the last of the laps from first that cannot hold the best score, or the one
// before first. It assumes that all the other laps up to last will be read.
func (o *Orbit) SkippableThrough(s *sheet.Sheet, q ScoreSearch, first, last int64) int64 {
	defer s.TakeFault()
	// It starts from the lap before, with which the first is compared.
	p := o.newProof(s, first-1, last+2-first)
	when := p.truth(q.When)
	var score curve.Curve
	if !when.IsZero() {
		score = p.follow(q.Score)
	}
	last = first - 2 + p.laps
	switch {
	case last < first:
		return first - 1
	case when.IsZero():
		return last
	case score.DriftsEvenly() && score.Drift().Sign() > 0:
		return last - 1 // Each point of a lap is beaten by the same point of the next.
	case score.DriftsEvenly() && q.Seen:
		return last
	}
	var beaten int64
	if q.Scored {
		beaten = p.lapsBelow(score, q.Best, false)
	}
	if _, always := when.Still(); always {
		if floor := p.bestLowerBound(score); !floor.MayFault {
			beaten = max(beaten, p.lapsBelow(score, floor.Lo, true))
		}
	}
	return first - 1 + beaten
}

// lapsBelow counts the laps, from the proof's second on, through which a score stays below a limit, or at it.
func (p *proof) lapsBelow(score curve.Curve, limit decimal.Decimal, strictly bool) int64 {
	return min(p.failure(curve.Guard{Curve: curve.Const(limit).Sub(score), Strict: strictly, First: 1, Every: 1}), p.laps) - 1
}

// bestLowerBound bounds the score in the lap whose lowest score is highest: the last lap, or the one at a peak.
func (p *proof) bestLowerBound(score curve.Curve) curve.Interval {
	in := func(lap int64) curve.Interval { return score.Bounds(lap, lap) }
	last := in(p.laps - 1)
	top := in(curve.FirstWhere(1, p.laps-1, func(lap int64) bool { return !in(lap).Lo.Less(in(lap + 1).Lo) }))
	if last.Lo.Less(top.Lo) {
		return top
	}
	return last
}
