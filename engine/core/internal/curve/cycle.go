package curve

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// cycle says that from some tick on, a curve gains the same amount in every period.
// The zero cycle says that no such thing is known.
type cycle struct{ period, from int64 }

const longestPeriod = 1 << 30

// periodic terms may have a cycle.
type periodic interface{ cycle() cycle }

func (c Curve) cycle() cycle {
	if len(c.rises()) > 1 {
		return cycle{}
	}
	common := cycle{period: 1}
	for _, p := range c.parts() {
		t, ok := p.term.(periodic)
		if !ok {
			return cycle{}
		}
		common = common.with(t.cycle())
	}
	return common
}

// gain is what c gains in one period of a cycle that it has.
func (c Curve) gain(in cycle) decimal.Decimal { return c.At(in.from + in.period).Sub(c.At(in.from)) }

// with returns the cycle that two have in common.
func (c cycle) with(other cycle) cycle {
	if c.period == 0 || other.period == 0 || max(c.period, other.period) > longestPeriod {
		return cycle{}
	}
	divisor := c.period
	for rest := other.period; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if period := c.period / divisor * other.period; period <= longestPeriod {
		return cycle{period, max(c.from, other.from)}
	}
	return cycle{}
}

func (c cycle) later(ticks int64) cycle {
	if c.period == 0 || ticks > longestPeriod {
		return cycle{}
	}
	return cycle{c.period, c.from + ticks}
}

// Stairs repeat once x has gained a whole number of steps.
func (s *stairs) cycle() cycle {
	inner := s.x.cycle()
	if inner.period == 0 {
		return inner
	}
	divisor, limit := s.size, s.size.Shift(-10)
	for rest := s.x.gain(inner).Abs(); !rest.IsZero(); {
		if rest.Less(limit) {
			return cycle{}
		}
		next, _ := divisor.Mod(rest)
		divisor, rest = rest, next
	}
	count, _ := s.size.Div(divisor)
	period, _ := count.Mul(decimal.FromInt(inner.period)).Int64()
	return inner.with(cycle{period: period})
}

func (r *count) cycle() cycle   { return r.c.cycle() }
func (d *delayed) cycle() cycle { return d.c.cycle().later(1) }
func (m *midway) cycle() cycle  { return m.c.cycle().later(1) }
func (p *pulse) cycle() cycle   { return p.count.cycle().later(1) }
func (s *sampled) cycle() cycle { return s.c.cycle().with(cycle{s.every, s.first}).later(s.every) }

func (o *opaque) cycle() cycle { return gainlessCycle(o.a, o.b) }

// gainlessCycle is the cycle that curves have in common, if none of them gains anything in it.
func gainlessCycle(curves ...Curve) cycle {
	common := cycle{period: 1}
	for _, c := range curves {
		common = common.with(c.cycle())
	}
	if common.period == 0 || slices.ContainsFunc(curves, func(c Curve) bool { return !c.gain(common).IsZero() }) {
		return cycle{}
	}
	return common
}

// A backlog repeats once it has drained its starting value, and all that arrived before its inputs began to repeat.
func (b *backlog) cycle() cycle {
	if b.window.period == 0 {
		return cycle{}
	}
	periods := int64(0)
	if drain := b.net.gain(b.window).Neg(); !drain.IsZero() {
		early := b.deviation(0, b.window.from+b.window.period).width()
		count, _ := early.Add(b.net.deviation(0, longestPeriod).width()).FloorDiv(drain)
		periods, _ = count.Int64()
	}
	return b.window.later((min(periods, longestPeriod) + 2) * b.window.period)
}
