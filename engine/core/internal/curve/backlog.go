package curve

import "example.com/tickless/engine/decimal"

// backlog follows a net flow but never goes below a floor:
//
//	x(n) = max(x(n-1) + net(n) - net(n-1), floor(n))
//
// It is a starved store, the room in a full one, or the work that waits for an
// action. Unrolled, x(n) is the most that net has carried any earlier floor to,
// and as net falls only a short past can hold that maximum.
type backlog struct {
	traits
	start      decimal.Decimal
	net, floor Curve
	netTrend   poly
	// lift is floor - net, whose running maximum is looked for.
	lift      Curve
	liftTrend poly
	// surge is net without those of its falling lumps that it falls without. They would only widen its bounds.
	surge      Curve
	surgeTrend poly
	// window is a cycle of its inputs in which net does not rise, if they have one.
	// Then no tick has a higher lift than the tick one period after it.
	window cycle
	known  map[int64]decimal.Decimal
}

const (
	// keptValues bounds what a backlog remembers of its values.
	keptValues = 4096
	// looksPerValue is about how many bounds the search for one value takes.
	looksPerValue = 16
	longestWindow = 1 << 17
)

// Backlog returns the curve that starts at start and moves as net does, but is
// lifted to floor. Capacity is what drains it in a tick. It is false unless the
// backlog is sure to stay short, for only then are its values cheap to find.
func Backlog(start decimal.Decimal, net, floor Curve, capacity decimal.Decimal) (Curve, bool) {
	// The deeper backlogs are nested, the more of its capacity each must have to spare.
	spare := [...]int64{1000, 50, 10, 5, 3}
	kind := net.kind().and(floor.kind())
	if kind.feedback != nil || kind.random || kind.backlogs >= len(spare) {
		return Curve{}, false
	}
	net = net.Sub(Const(net.At(0)))
	b := &backlog{traits: kind, start: start, net: net, floor: floor, netTrend: net.trend(), lift: floor.Sub(net)}
	b.lumpy, b.backlogs, b.weight, b.liftTrend = true, b.backlogs+1, min(looksPerValue*b.weight, heaviest), b.lift.trend()
	b.findSurge()
	b.findWindow()
	drains := net.Drift().Neg().Mul(decimal.FromInt(spare[kind.backlogs]))
	return of(b), b.window.period > 0 || drains.Sign() > 0 && !drains.Less(capacity)
}

func (b *backlog) findSurge() {
	b.surge = b.net
	for _, p := range b.net.parts() {
		if r, ok := p.term.(rising); ok && r.neverFalls() && p.by.Sign() < 0 {
			if without := b.surge.Sub(heap.curve(poly{}, []part{p})); without.Drift().Sign() <= 0 {
				b.surge = without
			}
		}
	}
	b.surgeTrend = b.surge.trend()
}

func (b *backlog) findWindow() {
	in := b.net.cycle().with(b.floor.cycle())
	if in.period > 0 && in.from+in.period <= longestWindow && b.net.gain(in).Sign() <= 0 && b.floor.gain(in).IsZero() {
		b.window = in
	}
}

func (b *backlog) at(n int64) decimal.Decimal {
	if n == 0 {
		return b.start
	}
	value, ok := b.known[n]
	if !ok {
		// The floor stands apart from the earlier ticks, so an empty store is exactly empty.
		floor, net := b.floor.At(n), b.net.At(n)
		least := floor.Sub(net)
		if value = floor; least.Less(b.start) {
			least, value = b.start, b.start.Add(net)
		}
		if highest := b.highest(n-1, least); highest != least {
			value = highest.Add(net)
		}
		value = decimal.Max(value, floor)
		if len(b.known) >= keptValues || b.known == nil {
			b.known = map[int64]decimal.Decimal{}
		}
		b.known[n] = value
	}
	return value
}

// highest returns the maximum of best and of lift on the ticks from 1 to hi.
func (b *backlog) highest(hi int64, best decimal.Decimal) decimal.Decimal {
	if w := b.window; w.period > 0 && hi > w.from+w.period {
		return b.highestBack(1, w.from, b.highestBack(hi-w.period+1, hi, best))
	}
	return b.highestBack(1, hi, best)
}

// highestBack goes back in widening strides, because the recent past raises best the most.
func (b *backlog) highestBack(lo, hi int64, best decimal.Decimal) decimal.Decimal {
	for stride := int64(1); hi >= lo && best.Less(b.lift.loosely(b.liftTrend, lo, hi).Hi); stride *= 4 {
		best = b.highestIn(max(hi-stride+1, lo), hi, best)
		hi -= stride
	}
	return best
}

func (b *backlog) highestIn(lo, hi int64, best decimal.Decimal) decimal.Decimal {
	if lo == hi {
		return decimal.Max(best, b.lift.At(lo))
	}
	if !best.Less(b.lift.tightly(lo, hi).Hi) || !best.Less(b.lift.loosely(b.liftTrend, lo, hi).Hi) {
		return best
	}
	middle := lo + (hi-lo)/2
	return b.highestIn(lo, middle, b.highestIn(middle+1, hi, best))
}

func (*backlog) trend() poly { return poly{} }

func (b *backlog) wobble(lo, hi int64) Interval {
	floor := b.floor.tightly(0, hi)
	climb := decimal.Max(b.surgeTrend.change().over(0, hi).Hi, decimal.Zero).Mul(decimal.FromInt(hi))
	lifted := floor.Hi.Add(b.surge.wobble(0, hi).width()).Add(climb)
	carried := b.start.Add(decimal.Min(b.net.loosely(b.netTrend, lo, hi).Hi, b.surge.loosely(b.surgeTrend, lo, hi).Hi.Sub(b.surge.At(0))))
	return Interval{Lo: decimal.Min(floor.Lo, b.start), Hi: decimal.Max(lifted, carried)}
}

func (b *backlog) over(lo, hi int64) Interval {
	first := b.at(lo)
	if lo == hi {
		return point(first)
	}
	floor, net := b.floor.tightly(lo, hi), b.net.Bounds(lo, hi)
	return b.wobble(lo, hi).meet(Interval{
		Lo: decimal.Min(first, decimal.Max(floor.Lo, first.Add(net.Lo).Sub(b.net.At(lo)))),
		Hi: decimal.Max(first, floor.Hi).Add(net.width()),
	})
}
