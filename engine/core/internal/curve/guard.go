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

	// falls says that the curve never rises, and then it has failed by the tick due.
	falls bool
	due   int64
	// trend is there for a lumpy curve that can go either way.
	trend *poly
	// last is the tick after which a periodic curve can do nothing new.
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

// heaviestToAsk keeps terms that are shared again and again from being gone through each time.
const heaviestToAsk = 1 << 16

// directions reports whether c may rise from one tick to a later one, and whether it may fall.
func (c Curve) directions() (rises, falls bool) {
	for _, rise := range c.rises() {
		rises, falls = rises || rise.Sign() > 0, falls || rise.Sign() < 0
	}
	for _, p := range c.parts() {
		if r, ok := p.term.(rising); !ok || p.kind().weight > heaviestToAsk || !r.neverFalls() {
			return true, true
		}
		rises, falls = rises || p.by.Sign() > 0, falls || p.by.Sign() < 0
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

// atWorst puts the lowest that they can be in place of the parts that stand for a range.
func (c Curve) atWorst() Curve {
	if !slices.ContainsFunc(c.parts(), isMidway) {
		return c
	}
	worst := c.without(isMidway)
	for _, p := range c.parts() {
		if m, ok := p.term.(*midway); ok && p.by.Sign() > 0 {
			worst = worst.Add(Delayed(m.c).Scale(p.by))
		} else if ok {
			worst = worst.Add(m.c.Scale(p.by))
		}
	}
	return worst
}

func isMidway(p part) bool {
	_, is := p.term.(*midway)
	return is
}

// Search returns the first tick from lo to hi at which the guard cannot be shown
// to hold, or Never. Each try costs one of its patience, and with none left it gives up.
func (g *Guard) Search(lo, hi int64, patience *int64) int64 {
	if g.last == 0 {
		g.prepare()
	}
	lo, hi = g.beatFrom(lo), g.beatFrom(min(hi, g.last)+1)-g.Every
	switch {
	case lo > hi:
		return Never
	case g.falls:
		return g.descend(lo, hi, patience)
	default:
		return g.search(lo, hi, patience)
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

// descend searches a curve that never rises, of which single values tell all.
func (g *Guard) descend(lo, hi int64, patience *int64) int64 {
	fails := func(n int64) bool {
		*patience--
		return !g.passes(g.Curve.At(n))
	}
	switch {
	case g.due > hi && !fails(hi):
		return Never
	case g.due > hi:
	case g.due <= lo || !fails(g.due-g.Every): // Over a short way, the line is nearly all of it.
		return max(g.due, lo)
	default:
		hi = g.due - g.Every
	}
	return lo + g.Every*FirstWhere(0, (hi-lo)/g.Every, func(beat int64) bool { return fails(lo + beat*g.Every) })
}

func (g *Guard) search(lo, hi int64, patience *int64) int64 {
	*patience--
	switch {
	case g.holdsOver(lo, hi):
		return Never
	case lo == hi || *patience <= 0:
		return lo
	}
	middle := lo + (hi-lo)/g.Every/2*g.Every
	if n := g.search(lo, middle, patience); n != Never {
		return n
	}
	return g.search(middle+g.Every, hi, patience)
}

func (g *Guard) holdsOver(lo, hi int64) bool {
	shows := func(bounds Interval) bool { return !bounds.Wild && g.passes(bounds.Lo) }
	return lo < hi && g.trend != nil && shows(g.Curve.loosely(*g.trend, lo, hi)) || shows(g.Curve.tightly(lo, hi))
}
