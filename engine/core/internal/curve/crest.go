package curve

import "example.com/tickless/engine/decimal"

const (
	// These bound the search where bounds are too loose to rule ticks out. Heavier curves get fewer tries.
	fewestTries, mostTries = 128, 2048
	weightPerCrest         = 1 << 21
	// heaviestCrest is the weight of curves of which one value is already too much work.
	heaviestCrest = 1 << 20
)

// Crest is the search for the tick at which a score is highest, of those at which a condition is not 0.
type Crest struct {
	Score, When Curve
	// Best is what must be beaten, if Scored. Tick is where it last was, or 0.
	Best   decimal.Decimal
	Scored bool
	Tick   int64
	// Tries counts the work done.
	Tries int64
}

// Search goes over the ticks from lo, which is above 0, to hi. It misses the crest only if it
// runs out of tries, and then has the top of one hill.
func (c *Crest) Search(lo, hi int64) {
	if c.weight() > heaviestCrest {
		return
	}
	c.try(hi)
	if _, promising := c.promise(lo, hi); !promising {
		return
	}
	// What gains the same in every period is highest in the first or the last.
	if in := c.Score.cycle().with(levelCycle(c.When)); in.period > 0 && max(lo, in.from)+2*in.period < hi {
		c.scan(lo, max(lo, in.from)+in.period)
		lo = hi - in.period
	}
	c.scan(lo, hi)
}

func (c *Crest) weight() int64 { return c.Score.Weight() + c.When.Weight() }

func (c *Crest) scan(lo, hi int64) {
	lastTry := c.Tries + max(fewestTries, min(weightPerCrest/c.weight(), mostTries))
	if c.halve(lo, hi, lastTry); c.Tries >= lastTry {
		c.climb(lo, hi)
	}
}

// halve rules out what it can, and looks at the more promising half of the rest first.
func (c *Crest) halve(lo, hi, lastTry int64) {
	if lo == hi {
		c.try(lo)
		return
	}
	middle := lo + (hi-lo)/2
	halves := [...]struct {
		lo, hi    int64
		most      decimal.Decimal
		promising bool
	}{{lo: lo, hi: middle}, {lo: middle + 1, hi: hi}}
	for i := range halves {
		halves[i].most, halves[i].promising = c.promise(halves[i].lo, halves[i].hi)
	}
	if halves[0].most.Less(halves[1].most) {
		halves[0], halves[1] = halves[1], halves[0]
	}
	for _, half := range halves {
		if half.promising && c.beaten(half.most) && c.Tries < lastTry {
			c.halve(half.lo, half.hi, lastTry)
		}
	}
}

// climb needs no bounds: it goes up the slope, and tries where that ends.
func (c *Crest) climb(lo, hi int64) {
	c.try(FirstWhere(lo, hi, func(n int64) bool { return !c.Score.At(n).Less(c.Score.At(n + 1)) }))
}

// promise returns the most that the score could be on some ticks, and whether that would count.
func (c *Crest) promise(lo, hi int64) (most decimal.Decimal, promising bool) {
	c.Tries++
	if when := c.When.Bounds(lo, hi); when == (Interval{}) {
		return decimal.Largest.Neg(), false
	}
	score := c.Score.Bounds(lo, hi)
	if score.Wild {
		return decimal.Largest, lo < hi
	}
	return score.Hi, c.beaten(score.Hi)
}

func (c *Crest) beaten(by decimal.Decimal) bool { return !c.Scored || c.Best.Less(by) }

func (c *Crest) try(n int64) {
	if score, promising := c.promise(n, n); promising && !c.When.Bounds(n, n).Wild {
		c.Best, c.Scored, c.Tick = score, true, n
	}
}
