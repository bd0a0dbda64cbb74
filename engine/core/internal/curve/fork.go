package curve

import "example.com/tickless/engine/decimal"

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
