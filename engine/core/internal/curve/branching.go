package curve

import (
	"slices"

	"example.com/tickless/engine/decimal"
)

// branching is one of three curves, chosen by the sign of a fourth. It can be bounded, but not summed.
type branching struct {
	traits
	selector Curve
	branches [3]Curve
}

// BySign returns the curve that follows below, on or above at each tick, as selector is negative, 0 or positive there.
func BySign(selector, below, on, above Curve) Curve {
	f := &branching{selector.allTraits(), selector, [...]Curve{below, on, above}}
	if value, still := selector.Still(); still {
		return f.branches[1+value.Sign()]
	}
	f.each(-1, 1, func(branch Curve) { f.traits = f.and(branch.allTraits()) })
	return of(f)
}

// each visits the distinct branches from one sign to another.
func (f *branching) each(from, to int, visit func(Curve)) {
	for i, branches := 0, f.branches[1+from:2+to]; i < len(branches); i++ {
		if i == 0 || branches[i] != branches[0] && branches[i] != branches[i-1] {
			visit(branches[i])
		}
	}
}

func (f *branching) at(n int64) decimal.Decimal { return f.branches[1+f.selector.At(n).Sign()].At(n) }

func (f *branching) over(lo, hi int64) Interval {
	selector := f.selector.Bounds(lo, hi)
	if selector.MayFault {
		return mayFault
	}
	bounds := Interval{Lo: decimal.Largest, Hi: decimal.Largest.Neg()}
	from, to := selector.Lo.Sign(), selector.Hi.Sign()
	f.each(min(from, to), max(from, to), func(branch Curve) { bounds = bounds.hull(branch.Bounds(lo, hi)) })
	return bounds
}

func (f *branching) cycle() cycle {
	return gainlessCycle(f.selector, f.branches[0], f.branches[1], f.branches[2])
}

// within returns c as it is on the ticks from lo to hi. A branching that takes one branch on all of them is replaced by that branch.
func (c Curve) within(lo, hi int64) Curve {
	branches := func(p part) bool {
		_, is := p.term.(*branching)
		return is
	}
	if !slices.ContainsFunc(c.parts(), branches) {
		return c
	}
	plain := c.without(branches)
	for _, p := range c.parts() {
		if f, is := p.term.(*branching); is {
			plain = plain.Add(f.within(lo, hi).Scale(p.factor))
		}
	}
	return plain
}

func (f *branching) within(lo, hi int64) Curve {
	selector := f.selector.within(lo, hi)
	bounds := selector.Bounds(lo, hi)
	var taken []Curve
	f.each(bounds.Lo.Sign(), max(bounds.Lo.Sign(), bounds.Hi.Sign()), func(branch Curve) { taken = append(taken, branch) })
	if len(taken) == 1 && !bounds.MayFault {
		return taken[0].within(lo, hi)
	}
	return of(f)
}
