package curve

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// fork is one of three curves, by the sign of a fourth. It can be watched, but not summed.
type fork struct {
	traits
	lead     Curve
	branches [3]Curve
}

// Fork returns the curve that is below, on or above at each tick, as lead is to 0.
func Fork(lead, below, on, above Curve) Curve {
	f := &fork{lead.kind(), lead, [...]Curve{below, on, above}}
	if value, still := lead.Still(); still {
		return f.branches[1+value.Sign()]
	}
	f.each(-1, 1, func(branch Curve) { f.traits = f.and(branch.kind()) })
	return of(f)
}

// each visits the distinct branches from one sign to another.
func (f *fork) each(from, to int, visit func(Curve)) {
	for i, branches := 0, f.branches[1+from:2+to]; i < len(branches); i++ {
		if i == 0 || branches[i] != branches[0] && branches[i] != branches[i-1] {
			visit(branches[i])
		}
	}
}

func (f *fork) at(n int64) decimal.Decimal { return f.branches[1+f.lead.At(n).Sign()].At(n) }

func (f *fork) over(lo, hi int64) Interval {
	lead := f.lead.Bounds(lo, hi)
	if lead.Wild {
		return wild
	}
	bounds := Interval{Lo: decimal.Largest, Hi: decimal.Largest.Neg()}
	from, to := lead.Lo.Sign(), lead.Hi.Sign()
	f.each(min(from, to), max(from, to), func(branch Curve) { bounds = bounds.hull(branch.Bounds(lo, hi)) })
	return bounds
}

func (f *fork) cycle() cycle { return levelCycle(f.lead, f.branches[0], f.branches[1], f.branches[2]) }

// within returns c as it is on the ticks from lo to hi, without the forks that go one way on all of them.
func (c Curve) within(lo, hi int64) Curve {
	isFork := func(p part) bool {
		_, is := p.term.(*fork)
		return is
	}
	if !slices.ContainsFunc(c.parts(), isFork) {
		return c
	}
	plain := c.without(isFork)
	for _, p := range c.parts() {
		if f, is := p.term.(*fork); is {
			plain = plain.Add(f.within(lo, hi).Scale(p.by))
		}
	}
	return plain
}

func (f *fork) within(lo, hi int64) Curve {
	lead := f.lead.within(lo, hi)
	bounds := lead.Bounds(lo, hi)
	var taken []Curve
	f.each(bounds.Lo.Sign(), max(bounds.Lo.Sign(), bounds.Hi.Sign()), func(branch Curve) { taken = append(taken, branch) })
	if len(taken) == 1 && !bounds.Wild {
		return taken[0].within(lo, hi)
	}
	return of(f)
}
