package curve

import (
	"cmp"

	"example.com/tickless/engine/decimal"
)

const (
	// These bound the search where bounds are too loose to rule ticks out. Heavier curves get fewer tries.
	fewestTries, mostTries = 256, 4096
	weightPerSearch        = 1 << 22
	// heaviestToSearch is the weight of curves of which one value is already too much work.
	heaviestToSearch = 1 << 20
)

// MaxSearch finds the tick with the highest score, among the ticks at which a condition is not 0.
type MaxSearch struct {
	// Best is the score to beat, if Scored. Tick is where the search found it, or 0.
	Best   decimal.Decimal
	Scored bool
	Tick   int64
	// The search ran out of tries for the ticks from OpenFrom to OpenTo, which may hold a higher score. Both are 0 if it finished.
	OpenFrom, OpenTo int64
	// Cost is about how many sums and products the search has taken.
	Cost int64

	triesLeft int64
}

// stretch is some ticks, with the score and the condition as they are there.
type stretch struct {
	score, when Curve
	lo, hi      int64
	// most is an upper bound on the score. mayCount is false if none of these ticks can count.
	most     decimal.Decimal
	mayCount bool
}

// Search goes over the ticks from lo, which is above 0, to hi.
func (c *MaxSearch) Search(score, when Curve, lo, hi int64) {
	weight := score.Weight() + when.Weight()
	if weight > heaviestToSearch {
		c.OpenFrom, c.OpenTo = lo, hi
		return
	}
	tries := max(fewestTries, min(weightPerSearch/weight, mostTries))
	c.triesLeft = tries
	whole := stretch{score: score, when: when}
	c.search(c.bound(whole, hi, hi))
	c.search(c.bound(whole, lo, hi))
	c.Cost += (tries - c.triesLeft) * weight
}

// search rules out what it can, and looks at the more promising half of the rest first.
func (c *MaxSearch) search(s stretch) {
	if !s.mayCount || !c.isBeatenBy(s.most) {
		return
	}
	if s.lo == s.hi {
		c.Best, c.Scored, c.Tick = s.most, true, s.lo
		return
	}
	if c.triesLeft <= 0 {
		c.OpenFrom, c.OpenTo = min(cmp.Or(c.OpenFrom, s.lo), s.lo), max(c.OpenTo, s.hi)
		return
	}
	s.score, s.when = s.score.within(s.lo, s.hi), s.when.within(s.lo, s.hi)
	if end, found := s.higherEnd(); found {
		c.search(c.bound(s, end, end))
		return
	}
	middle := s.lo + (s.hi-s.lo)/2
	// What gains the same in every period is highest in the first or the last.
	switch in := s.score.cycle().with(gainlessCycle(s.when)); {
	case in.period == 0 || max(s.lo, in.from)+2*in.period >= s.hi:
	case s.lo < in.from:
		middle = in.from - 1
	case s.score.gain(in).Sign() > 0:
		c.search(c.bound(s, s.hi-in.period+1, s.hi))
		return
	default:
		c.search(c.bound(s, s.lo, s.lo+in.period-1))
		return
	}
	first, second := c.bound(s, s.lo, middle), c.bound(s, middle+1, s.hi)
	if first.most.Less(second.most) {
		first, second = second, first
	}
	c.search(first)
	c.search(second)
}

// higherEnd returns the better end of the stretch, if the score is smooth and moves one way
// throughout. Near a peak, that rules out far more ticks than bounds do.
func (s *stretch) higherEnd() (tick int64, found bool) {
	change, known := s.score.change()
	if _, always := s.when.Still(); !always || !known {
		return 0, false
	}
	switch bounds := change.Bounds(s.lo, s.hi-1); {
	case bounds.MayFault:
		return 0, false
	case bounds.Hi.Sign() <= 0:
		return s.lo, true
	default:
		return s.hi, bounds.Lo.Sign() > 0
	}
}

// change returns c(n+1) - c(n), if c is made of a polynomial and variables.
func (c Curve) change() (_ Curve, known bool) {
	change := heap.curve(c.poly().change(), nil)
	for _, p := range c.parts() {
		v, is := p.term.(*variable)
		if !is {
			return Curve{}, false
		}
		change = change.Add(v.rise().Scale(p.factor))
	}
	return change, true
}

// bound returns the ticks of a stretch from lo to hi, with their bounds. It uses up a try.
func (c *MaxSearch) bound(s stretch, lo, hi int64) stretch {
	c.triesLeft--
	s.lo, s.hi = lo, hi
	when := s.when.Bounds(lo, hi)
	if when == (Interval{}) {
		s.most, s.mayCount = decimal.Largest.Neg(), false
		return s
	}
	score := s.score.Bounds(lo, hi)
	s.most, s.mayCount = score.Hi, lo < hi || !score.MayFault && !when.MayFault
	if score.MayFault {
		s.most = decimal.Largest
	}
	return s
}

func (c *MaxSearch) isBeatenBy(by decimal.Decimal) bool { return !c.Scored || c.Best.Less(by) }
