package curve

import (
	"math"
	"slices"

	"example.com/tickless/engine/decimal"
)

// Never is later than any tick.
const Never = math.MaxInt64 / 4

// Guard claims that a curve stays at or above 0 on the ticks First, First + Every, ….
type Guard struct {
	Curve Curve
	// Strict claims that it stays above 0.
	Strict       bool
	First, Every int64

	// falls says that the curve never rises. The guard is then sure to have failed by the tick due.
	falls bool
	due   int64
	// trend is set only for a lumpy curve that can both rise and fall.
	trend *poly
	// last ends the search. If a periodic curve has passed until then, it passes for ever.
	last int64
}

// Absorb reports whether another guard differs only in its constant, and then makes g the tighter of the two.
func (g *Guard) Absorb(other *Guard) bool {
	if g.Curve.motion != other.Curve.motion || g.First != other.First || g.Every != other.Every {
		return false
	}
	if order := other.Curve.start.Cmp(g.Curve.start); order < 0 || order == 0 && other.Strict {
		g.Curve.start, g.Strict = other.Curve.start, other.Strict
	}
	return true
}

func (g *Guard) passes(value decimal.Decimal) bool {
	return value.Sign() > 0 || value.IsZero() && !g.Strict
}

// beatFrom is the first tick from n on that the guard is about.
func (g *Guard) beatFrom(n int64) int64 {
	if n <= g.First {
		return g.First
	}
	return g.First + (n-g.First+g.Every-1)/g.Every*g.Every
}

// Solve returns the tick at which a guard fails, if its curve is a straight
// line or never falls. It is false for those that need a Search, and prepares that.
func (g *Guard) Solve() (int64, bool) {
	g.Curve = g.Curve.atWorst()
	c := &g.Curve
	rises, falls := c.directions()
	switch {
	case !falls && (g.passes(c.start) && len(c.parts()) == 0 || g.passes(c.At(g.First))):
		return Never, true
	case !falls:
		return g.First, true
	case rises:
		return 0, false
	}
	g.falls, g.due = true, Never
	if len(c.parts()) == 0 {
		g.due = g.lineFails()
	}
	return g.due, len(c.parts()) == 0 && (len(c.rises()) == 1 || g.due == g.First)
}

// lineFails is the tick at which the guard would fail by the first term of its polynomial alone.
func (g *Guard) lineFails() int64 {
	line := poly{g.Curve.start, g.Curve.rises()[:1]}
	if !g.passes(line.start) {
		return g.First
	}
	lasts, falls := line.start.FloorDiv(line.rises[0].Neg())
	n, _ := lasts.Int64()
	if !falls || n >= Never {
		return Never
	}
	if !g.Strict || g.passes(line.at(n)) {
		n++
	}
	return g.beatFrom(n)
}

// heaviestToInspect skips terms that share sub-terms so heavily that walking them would take too long.
const heaviestToInspect = 1 << 16

// directions reports whether c may rise from one tick to a later one, and whether it may fall.
func (c Curve) directions() (rises, falls bool) {
	for _, rise := range c.rises() {
		rises, falls = rises || rise.Sign() > 0, falls || rise.Sign() < 0
	}
	for _, p := range c.parts() {
		if r, ok := p.term.(rising); !ok || p.allTraits().weight > heaviestToInspect || !r.neverFalls() {
			return true, true
		}
		rises, falls = rises || p.factor.Sign() > 0, falls || p.factor.Sign() < 0
	}
	return rises, falls
}

// Turns reports whether c may both rise and fall.
func (c Curve) Turns() bool {
	rises, falls := c.directions()
	return rises && falls
}

// Falls reports whether c may fall.
func (c Curve) Falls() bool {
	_, falls := c.directions()
	return falls
}

// atWorst replaces each Midway part with the lowest value that it can stand for.
func (c Curve) atWorst() Curve {
	if !slices.ContainsFunc(c.parts(), isMidway) {
		return c
	}
	worst := c.without(isMidway)
	for _, p := range c.parts() {
		if m, ok := p.term.(*midway); ok && p.factor.Sign() > 0 {
			worst = worst.Add(Delayed(m.c).Scale(p.factor))
		} else if ok {
			worst = worst.Add(m.c.Scale(p.factor))
		}
	}
	return worst
}

func isMidway(p part) bool {
	_, is := p.term.(*midway)
	return is
}

// Search returns the first tick from lo to hi at which the guard cannot be shown to hold, or Never.
// It counts triesLeft down, and at 0 returns the tick that it has got to.
func (g *Guard) Search(lo, hi int64, triesLeft *int64) int64 {
	if g.last == 0 {
		g.prepare()
	}
	lo, hi = g.beatFrom(lo), g.beatFrom(min(hi, g.last)+1)-g.Every
	switch {
	case lo > hi:
		return Never
	case g.falls:
		return g.searchFalling(lo, hi, triesLeft)
	default:
		return g.search(lo, hi, triesLeft)
	}
}

func (g *Guard) prepare() {
	g.last = Never
	if g.falls || !g.Curve.Lumpy() {
		return
	}
	g.trend = new(g.Curve.trend())
	if in := g.Curve.cycle().with(cycle{g.Every, g.First}); in.period > 0 && g.Curve.gain(in).Sign() >= 0 {
		g.last = in.from + in.period
	}
}

// searchFalling searches a curve that never rises. That needs only single values, and no bounds.
func (g *Guard) searchFalling(lo, hi int64, triesLeft *int64) int64 {
	fails := func(n int64) bool {
		*triesLeft--
		return !g.passes(g.Curve.At(n))
	}
	switch {
	case g.due > hi && !fails(hi):
		return Never
	case g.due > hi:
	case g.due <= lo || !fails(g.due-g.Every): // Over a short range the linear term dominates, so due is often right.
		return max(g.due, lo)
	default:
		hi = g.due - g.Every
	}
	return lo + g.Every*FirstWhere(0, (hi-lo)/g.Every, func(beat int64) bool { return fails(lo + beat*g.Every) })
}

func (g *Guard) search(lo, hi int64, triesLeft *int64) int64 {
	*triesLeft--
	switch {
	case g.holdsOver(lo, hi):
		return Never
	case lo == hi || *triesLeft <= 0:
		return lo
	}
	middle := lo + (hi-lo)/g.Every/2*g.Every
	if n := g.search(lo, middle, triesLeft); n != Never {
		return n
	}
	return g.search(middle+g.Every, hi, triesLeft)
}

func (g *Guard) holdsOver(lo, hi int64) bool {
	shows := func(bounds Interval) bool { return !bounds.MayFault && g.passes(bounds.Lo) }
	return lo < hi && g.trend != nil && shows(g.Curve.boundsByTrend(*g.trend, lo, hi)) || shows(g.Curve.boundsByParts(lo, hi))
}
