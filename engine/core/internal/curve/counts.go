package curve

import "example.com/tickless/engine/decimal"

// The terms in this file are made from a count: a curve that never falls.

// count wraps such a curve. Its values at the ends of a range bound it over that range.
type count struct {
	traits
	c Curve
	// slope is its trend, once that has been asked for.
	slope *poly
}

func countOf(c Curve) count { return count{traits: c.allTraits(), c: c} }

// Rising returns c, which its caller knows never to fall, with the bounds that follow from that.
func Rising(c Curve) Curve {
	if len(c.parts()) == 0 {
		return c
	}
	counted := countOf(c)
	return of(&counted)
}

func (r *count) at(n int64) decimal.Decimal      { return r.c.At(n) }
func (r *count) over(lo, hi int64) Interval      { return between(r.c.At(lo), r.c.At(hi)) }
func (r *count) deviation(lo, hi int64) Interval { return r.c.deviation(lo, hi) }
func (*count) neverFalls() bool                  { return true }

func (r *count) trend() poly {
	if r.slope == nil {
		r.slope = new(r.c.trend())
	}
	return *r.slope
}

// sampled is a count as it stood at the last beat, and 0 before the first.
type sampled struct {
	count
	first, every int64
}

// Sampled returns c as it stood at the last of the ticks first, first + every, …, and 0 before them.
func Sampled(c Curve, first, every int64) Curve {
	s := &sampled{countOf(c), first, every}
	s.lumpy = true
	return of(s)
}

func (s *sampled) at(n int64) decimal.Decimal {
	if n < s.first {
		return decimal.Zero
	}
	return s.c.At(n - (n-s.first)%s.every)
}

func (s *sampled) over(lo, hi int64) Interval { return between(s.at(lo), s.at(hi)) }

func (s *sampled) deviation(lo, hi int64) Interval {
	from := max(lo-s.every, 0)
	behind := s.trend().change().over(from, hi).scale(decimal.FromInt(-s.every)).hull(Interval{})
	bounds := s.c.deviation(from, hi).add(behind)
	if lo < s.first {
		bounds = bounds.hull(s.trend().over(lo, s.first).scale(decimal.One.Neg()))
	}
	return bounds
}

// delayed is a count one tick behind.
type delayed struct{ count }

// Delayed returns c(n-1), and c(0) at 0.
func Delayed(c Curve) Curve {
	if _, still := c.Still(); still {
		return c
	}
	d := &delayed{countOf(c)}
	d.lumpy = true
	return of(d)
}

func (d *delayed) trend() poly { return d.count.trend().delayed() }

func (d *delayed) at(n int64) decimal.Decimal { return d.c.At(max(n-1, 0)) }

func (d *delayed) over(lo, hi int64) Interval { return between(d.at(lo), d.at(hi)) }

func (d *delayed) deviation(lo, hi int64) Interval {
	bounds := d.c.deviation(max(lo-1, 0), max(hi-1, 0))
	if lo == 0 {
		return bounds.hull(point(d.at(0).Sub(d.trend().start)))
	}
	return bounds
}

// midway stands for a count at any point within a tick.
type midway struct {
	traits
	c Curve
}

// Midway stands for any amount from c(n-1) to c(n). It has bounds but no value.
func Midway(c Curve) Curve {
	if _, still := c.Still(); still {
		return c
	}
	return of(&midway{c.allTraits().and(traits{lumpy: true}), c})
}

func (m *midway) at(n int64) decimal.Decimal { return m.c.At(n) }

func (m *midway) over(lo, hi int64) Interval { return between(m.c.At(max(lo-1, 0)), m.c.At(hi)) }

// pulse is what a count gains in one tick.
type pulse struct {
	traits
	count *count
	ahead int64
	// upTo makes it stand for any amount from 0 up to that gain.
	upTo bool
}

func pulseOf(c Curve, ahead int64, upTo bool) Curve {
	if _, still := c.Still(); still {
		return Curve{}
	}
	counted := countOf(c)
	return of(&pulse{c.allTraits().and(c.allTraits()).and(traits{lumpy: true}), &counted, ahead, upTo})
}

// Pulse returns what c gains in tick n: c(n) - c(n-1).
func Pulse(c Curve) Curve { return pulseOf(c, 0, false) }

// NextPulse returns what c gains in the tick after n: c(n+1) - c(n).
func NextPulse(c Curve) Curve { return pulseOf(c, 1, false) }

// UpToPulse stands for any amount from 0 to Pulse(c). It has bounds but no value.
func UpToPulse(c Curve) Curve { return pulseOf(c, 0, true) }

func (p *pulse) gained(lo, hi int64) decimal.Decimal {
	return p.count.at(hi + p.ahead).Sub(p.count.at(max(lo+p.ahead-1, 0)))
}

func (p *pulse) at(n int64) decimal.Decimal {
	if p.upTo {
		return decimal.Zero
	}
	return p.gained(n, n)
}

func (p *pulse) over(lo, hi int64) Interval {
	if lo == hi {
		return between(p.at(lo), p.gained(lo, lo))
	}
	from := max(lo+p.ahead-1, 0)
	change, swing := p.count.trend().change().over(from, hi), p.count.deviation(from, hi+p.ahead).width()
	bounds := Interval{Hi: decimal.Min(p.gained(lo, hi), change.Hi.Add(swing))}
	if !p.upTo && lo+p.ahead > 0 {
		bounds.Lo = decimal.Max(change.Lo.Sub(swing), decimal.Zero)
	}
	return bounds
}

func (p *pulse) sum() (Curve, bool) {
	return of(p.count).Sub(Const(p.count.at(0))), p.ahead == 1
}

// lastRise is a clock as it stood when a count last rose.
type lastRise struct {
	traits
	count, clock Curve
	before       decimal.Decimal
}

// LastRise returns the clock at the last tick in which c rose, or before if there was none yet.
func LastRise(c, clock Curve, before decimal.Decimal) Curve {
	const looks = 12
	return of(&lastRise{c.allTraits().and(traits{lumpy: true, weight: looks * c.Weight()}), c, clock, before})
}

func (l *lastRise) at(n int64) decimal.Decimal {
	if rose := l.rose(n); rose > 0 {
		return l.clock.At(rose)
	}
	return l.before
}

// rose returns the first tick at which the count had the value that it has at n.
func (l *lastRise) rose(n int64) int64 {
	if parts := l.count.parts(); len(parts) == 1 && len(l.count.rises()) == 0 {
		if s, ok := parts[0].term.(*stairs); ok {
			if steps, ok := s.inInts.at(n); ok {
				return s.inInts.reaches(steps)
			}
		}
	}
	reached, back := l.count.At(n), int64(1)
	for back < n && l.count.At(n-back) == reached {
		back *= 2
	}
	return FirstWhere(max(n-back, 0), n, func(m int64) bool { return l.count.At(m) == reached })
}

func (l *lastRise) over(lo, hi int64) Interval { return between(l.at(lo), l.at(hi)) }
