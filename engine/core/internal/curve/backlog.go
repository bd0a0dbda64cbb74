package curve

import "example.com/tickless/engine/decimal"

// backlog follows a net flow but never goes below a floor:
//
//	x(n) = max(x(n-1) + net(n) - net(n-1), floor(n))
//
// It models a starved store, the free space in a full one, or the work that waits for an action. Unrolled, x(n) is the highest
// floor(m) + net(n) - net(m) over the earlier ticks m. Since net falls, only a recent m can give that.
type backlog struct {
	traits
	start      decimal.Decimal
	net, floor Curve
	netTrend   poly
	// lift is floor - net, whose running maximum is looked for.
	lift      Curve
	liftTrend poly
	// upperNet is net without the falling lumps that it does not need in order to fall. Leaving them out tightens its upper bound.
	upperNet      Curve
	upperNetTrend poly
	// window is a cycle of its inputs in which net does not rise, if they have one.
	// Then no tick has a higher lift than the tick one period after it.
	window cycle
	known  map[int64]decimal.Decimal
}

const (
	// keptValues bounds what a backlog remembers of its values.
	keptValues = 4096
	// boundsPerValue is about how many bounds the search for one value takes.
	boundsPerValue = 16
	longestWindow  = 1 << 17
)

// Backlog returns the curve that starts at start and moves as net does, but is
// lifted to floor. Capacity is what drains it in a tick. It is false unless the
// backlog is sure to stay short, for only then are its values cheap to find.
func Backlog(start decimal.Decimal, net, floor Curve, capacity decimal.Decimal) (Curve, bool) {
	// A backlog must drain by capacity / margin in a tick, or more. The deeper it is nested, the faster it must drain.
	margins := [...]int64{1000, 50, 10, 5, 3}
	both := net.allTraits().and(floor.allTraits())
	if both.feedback != nil || both.random || both.backlogs >= len(margins) {
		return Curve{}, false
	}
	net = net.Sub(Const(net.At(0)))
	b := &backlog{traits: both, start: start, net: net, floor: floor, netTrend: net.trend(), lift: floor.Sub(net)}
	b.lumpy, b.backlogs, b.weight, b.liftTrend = true, b.backlogs+1, min(boundsPerValue*b.weight, maxWeight), b.lift.trend()
	b.findUpperNet()
	b.findWindow()
	drains := net.Drift().Neg().Mul(decimal.FromInt(margins[both.backlogs]))
	return of(b), b.window.period > 0 || drains.Sign() > 0 && !drains.Less(capacity)
}

func (b *backlog) findUpperNet() {
	b.upperNet = b.net
	for _, p := range b.net.parts() {
		if r, ok := p.term.(rising); ok && r.neverFalls() && p.factor.Sign() < 0 {
			if without := b.upperNet.Sub(heap.curve(poly{}, []part{p})); without.Drift().Sign() <= 0 {
				b.upperNet = without
			}
		}
	}
	b.upperNetTrend = b.upperNet.trend()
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
		// The floor is compared on its own, with no sum to round, so that an empty store is exactly 0.
		floor, net := b.floor.At(n), b.net.At(n)
		least := floor.Sub(net)
		value = floor
		if least.Less(b.start) {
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
	for stride := int64(1); hi >= lo && best.Less(b.lift.boundsByTrend(b.liftTrend, lo, hi).Hi); stride *= 4 {
		best = b.highestIn(max(hi-stride+1, lo), hi, best)
		hi -= stride
	}
	return best
}

func (b *backlog) highestIn(lo, hi int64, best decimal.Decimal) decimal.Decimal {
	if lo == hi {
		return decimal.Max(best, b.lift.At(lo))
	}
	if !best.Less(b.lift.boundsByParts(lo, hi).Hi) || !best.Less(b.lift.boundsByTrend(b.liftTrend, lo, hi).Hi) {
		return best
	}
	middle := lo + (hi-lo)/2
	return b.highestIn(lo, middle, b.highestIn(middle+1, hi, best))
}

func (*backlog) trend() poly { return poly{} }

func (b *backlog) deviation(lo, hi int64) Interval {
	floor := b.floor.boundsByParts(0, hi)
	climb := decimal.Max(b.upperNetTrend.change().over(0, hi).Hi, decimal.Zero).Mul(decimal.FromInt(hi))
	lifted := floor.Hi.Add(b.upperNet.deviation(0, hi).width()).Add(climb)
	carried := b.start.Add(decimal.Min(b.net.boundsByTrend(b.netTrend, lo, hi).Hi, b.upperNet.boundsByTrend(b.upperNetTrend, lo, hi).Hi.Sub(b.upperNet.At(0))))
	return Interval{Lo: decimal.Min(floor.Lo, b.start), Hi: decimal.Max(lifted, carried)}
}

func (b *backlog) over(lo, hi int64) Interval {
	first := b.at(lo)
	if lo == hi {
		return point(first)
	}
	floor, net := b.floor.boundsByParts(lo, hi), b.net.Bounds(lo, hi)
	return b.deviation(lo, hi).intersect(Interval{
		Lo: decimal.Min(first, decimal.Max(floor.Lo, first.Add(net.Lo).Sub(b.net.At(lo)))),
		Hi: decimal.Max(first, floor.Hi).Add(net.width()),
	})
}
