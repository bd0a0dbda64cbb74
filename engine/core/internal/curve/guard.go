package curve

import (
	"math"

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

	// trend is there for a lumpy curve.
	trend *poly
	// falls says that the curve is a polynomial that never rises.
	falls bool
	// last is the tick after which a periodic curve can do nothing new.
	last int64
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

// Solve returns the tick at which a guard on a straight line fails, or on a
// polynomial that only rises or that fails at once. It is false for those that need a Search.
func (g *Guard) Solve() (int64, bool) {
	c := &g.Curve
	switch {
	case len(c.parts()) > 0 || c.poly().turns():
		return 0, false
	case len(c.rises()) > 1 && c.rises()[len(c.rises())-1].Sign() < 0:
		g.falls = true
		return g.First, !g.holdsOver(g.First, g.First)
	case !g.passes(c.poly().at(g.First)):
		return g.First, true
	case len(c.rises()) == 0 || c.rises()[len(c.rises())-1].Sign() > 0:
		return Never, true
	}
	lasts, _ := c.start.FloorDiv(c.rises()[0].Neg())
	n, _ := lasts.Int64()
	if n >= Never {
		return Never, true
	}
	if !g.Strict || g.passes(c.poly().at(n)) {
		n++
	}
	return g.beatFrom(n), true
}

// Search returns the first tick from lo to hi at which the guard cannot be shown
// to hold, or Never. Each try costs one of its patience, and with none left it gives up.
func (g *Guard) Search(lo, hi int64, patience *int64) int64 {
	if g.last == 0 {
		g.prepare()
	}
	lo, hi = g.beatFrom(lo), g.beatFrom(min(hi, g.last)+1)-g.Every
	if lo > hi {
		return Never
	}
	return g.search(lo, hi, patience)
}

func (g *Guard) prepare() {
	g.last = Never
	g.falls = len(g.Curve.parts()) == 0 && !g.Curve.poly().turns() && vector(g.Curve.rises()).hasNegative()
	if !g.Curve.Lumpy() {
		return
	}
	g.trend = new(g.Curve.trend())
	if in := g.Curve.cycle().with(cycle{g.Every, g.First}); in.period > 0 && g.Curve.gain(in).Sign() >= 0 {
		g.last = in.from + in.period
	}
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
	if g.falls {
		return g.Curve.farAboveZero(hi) || g.passes(g.Curve.poly().at(hi))
	}
	shows := func(bounds Interval) bool { return !bounds.Wild && g.passes(bounds.Lo) }
	return lo < hi && g.trend != nil && shows(g.Curve.loosely(*g.trend, lo, hi)) || shows(g.Curve.tightly(lo, hi))
}

// farAboveZero reports whether a falling polynomial could lose twice as much by
// tick n. Guards that hold many prices against one balance share the work of that.
func (c Curve) farAboveZero(n int64) bool {
	m := c.motion
	if m.lostBy != n {
		m.lostBy, m.lost = n, poly{rises: m.rises}.at(n).Neg()
	}
	return m.lost.Add(m.lost).Less(c.start)
}
