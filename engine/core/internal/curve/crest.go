package curve

import (
	"cmp"

	"example.com/tickless/engine/decimal"
)

const (
	// These bound the search where bounds are too loose to rule ticks out. Heavier curves get fewer tries.
	fewestTries, mostTries = 256, 4096
	weightPerCrest         = 1 << 22
	// heaviestCrest is the weight of curves of which one value is already too much work.
	heaviestCrest = 1 << 20
)

// Crest is the search for the tick at which a score is highest, of those at which a condition is not 0.
type Crest struct {
	// Best is what must be beaten, if Scored. Tick is where it last was, or 0.
	Best   decimal.Decimal
	Scored bool
	Tick   int64
	// OpenFrom and OpenTo enclose the ticks that it had no tries left for, which may hold a higher score. They are 0 if there are none.
	OpenFrom, OpenTo int64
	// Cost is about how many sums and products the search has taken.
	Cost int64

	triesLeft int64
}

// stretch is some ticks, with the score and the condition as they are there.
type stretch struct {
	score, when Curve
	lo, hi      int64
	// most bounds the score, and promising says whether that would count.
	most      decimal.Decimal
	promising bool
}

// Search goes over the ticks from lo, which is above 0, to hi.
func (c *Crest) Search(score, when Curve, lo, hi int64) {
	weight := score.Weight() + when.Weight()
	if weight > heaviestCrest {
		c.OpenFrom, c.OpenTo = lo, hi
		return
	}
	tries := max(fewestTries, min(weightPerCrest/weight, mostTries))
	c.triesLeft = tries
	whole := stretch{score: score, when: when}
	c.search(c.part(whole, hi, hi))
	c.search(c.part(whole, lo, hi))
	c.Cost += (tries - c.triesLeft) * weight
}

// search rules out what it can, and looks at the more promising half of the rest first.
func (c *Crest) search(s stretch) {
	if !s.promising || !c.beaten(s.most) {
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
		c.search(c.part(s, end, end))
		return
	}
	middle := s.lo + (s.hi-s.lo)/2
	// What gains the same in every period is highest in the first or the last.
	switch in := s.score.cycle().with(levelCycle(s.when)); {
	case in.period == 0 || max(s.lo, in.from)+2*in.period >= s.hi:
	case s.lo < in.from:
		middle = in.from - 1
	case s.score.gain(in).Sign() > 0:
		c.search(c.part(s, s.hi-in.period+1, s.hi))
		return
	default:
		c.search(c.part(s, s.lo, s.lo+in.period-1))
		return
	}
	first, second := c.part(s, s.lo, middle), c.part(s, middle+1, s.hi)
	if first.most.Less(second.most) {
		first, second = second, first
	}
	c.search(first)
	c.search(second)
}

// higherEnd finds a smooth score that goes one way throughout. Near the top of a hill that tells far more than its bounds do.
func (s *stretch) higherEnd() (tick int64, found bool) {
	change, known := s.score.change()
	if _, always := s.when.Still(); !always || !known {
		return 0, false
	}
	switch bounds := change.Bounds(s.lo, s.hi-1); {
	case bounds.Wild:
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
		change = change.Add(v.rise().Scale(p.by))
	}
	return change, true
}

// part bounds some of a stretch's ticks.
func (c *Crest) part(s stretch, lo, hi int64) stretch {
	c.triesLeft--
	s.lo, s.hi = lo, hi
	when := s.when.Bounds(lo, hi)
	if when == (Interval{}) {
		s.most, s.promising = decimal.Largest.Neg(), false
		return s
	}
	score := s.score.Bounds(lo, hi)
	s.most, s.promising = score.Hi, lo < hi || !score.Wild && !when.Wild
	if score.Wild {
		s.most = decimal.Largest
	}
	return s
}

func (c *Crest) beaten(by decimal.Decimal) bool { return !c.Scored || c.Best.Less(by) }
