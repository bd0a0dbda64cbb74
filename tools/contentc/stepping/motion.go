package stepping

import (
	"fmt"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
)

// motion is how a number behaves between events.
type motion struct {
	// flow is set if it changes at every tick.
	flow *feed
	// curves are the reasons why it has no closed form. A comparison is rid of them.
	curves *trail
	// cycles are the stops that come round with time, whatever is made of the number.
	cycles *trail
	// pulse is the shortest time between two completions that change it, or 0.
	pulse registry.Millis
	// stairs is what feeds it in jumps, through a rounding or a held value.
	stairs *feed
	// holds is the held values that it reads.
	holds *feed
	// fixed says that it is the same for every player, and shifts that it can change within an absence.
	fixed, shifts bool

	// low and high are its range in an absence. If it stands still, both are its value for a new player.
	low, high decimal.Decimal
	// gentle says that it passes few whole numbers: it is bounded, or a logarithm.
	gentle bool
	// guessed says that its range rests on a quantity, which may rise at any pace.
	guessed bool
}

func still(value decimal.Decimal) motion { return motion{low: value, high: value} }

func constant(value decimal.Decimal) motion { return motion{low: value, high: value, fixed: true} }

func (m motion) isZero() bool { return m.fixed && m.low.IsZero() }

func (m motion) isTrue() bool { return m.fixed && !m.low.IsZero() }

// stair returns a new node for a number that follows m in jumps.
func (m motion) stair() *feed { return &feed{stairs: []*feed{m.flow, m.stairs}} }

func (m motion) moves() bool { return m.flow != nil || m.pulse != 0 }

// piecewise is what is left of m in a number that changes only when m crosses a threshold.
func (m motion) piecewise(value decimal.Decimal) motion {
	return motion{cycles: m.cycles, holds: m.holds, fixed: m.fixed, shifts: m.shifts, low: value, high: value}
}

func sooner(a, b registry.Millis) registry.Millis {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// merge is the motion of a number made of a and b, but for its range.
func merge(a, b motion) motion {
	return motion{
		flow: fedBy(a.flow, b.flow), curves: join(a.curves, b.curves), cycles: join(a.cycles, b.cycles),
		pulse: sooner(a.pulse, b.pulse), stairs: fedBy(a.stairs, b.stairs), holds: fedBy(a.holds, b.holds),
		fixed: a.fixed && b.fixed, shifts: a.shifts || b.shifts, guessed: a.guessed || b.guessed,
		gentle: (a.gentle || a.flow == nil) && (b.gentle || b.flow == nil),
	}
}

// spot is a part of one of the game's formulas.
type spot struct {
	formula *registry.Formula
	part    *formula.Expr
}

func whole(f *registry.Formula) spot { return spot{f, f.Expr} }

func (a *analysis) motionOf(at spot) motion {
	arg := func(i int) motion { return a.motionOf(spot{at.formula, at.part.Args[i]}) }
	switch e := at.part; {
	case e.Op == formula.Number:
		return constant(e.Value)
	case e.Op == formula.Read:
		return a.read(e.Reading)
	case e.Op == formula.If:
		return a.soften(at, choose(arg(0), arg(1), arg(2)))
	case len(e.Args) == 1:
		return a.soften(at, a.operate(at, e.Op, arg(0), constant(decimal.Zero)))
	default:
		return a.soften(at, a.operate(at, e.Op, arg(0), arg(1)))
	}
}

func choose(test, then, otherwise motion) motion {
	likely, other := then, otherwise
	if test.low.IsZero() {
		likely, other = otherwise, then
	}
	if test.fixed {
		return likely
	}
	m := merge(merge(likely, other), test.piecewise(test.low))
	if m.low, m.high = likely.low, likely.high; other.flow != nil {
		m.low, m.high = decimal.Min(m.low, other.low), decimal.Max(m.high, other.high)
	}
	return m
}

func (a *analysis) operate(at spot, op formula.Op, x, y motion) motion {
	if value, decided := decidedByOne(op, x, y); decided {
		return constant(value)
	}
	m := merge(x, y)
	if op.Compares() || op == formula.Not || op == formula.And || op == formula.Or {
		return m.piecewise(truth(op, x.low, y.low))
	}
	m.low, m.high = reach(op, x, y)
	if !m.moves() {
		return m
	}
	switch op {
	case formula.Mul:
		if x.flow != nil && y.flow != nil {
			m.curves = a.product(at, m)
		}
	case formula.Div:
		m.curves = a.curve(at, m, y)
		m.gentle = m.gentle || y.flow != nil
	case formula.Pow:
		m.curves = a.power(at, m, x, y)
	case formula.Sqrt, formula.Cbrt, formula.Exp:
		m.curves = a.curve(at, m, x)
	case formula.Ln, formula.Log10:
		m.curves, m.gentle = a.curve(at, m, x), true
	case formula.Floor, formula.Ceil, formula.Round:
		return a.rounded(at, m, x)
	case formula.Mod:
		return a.remainder(at, m, x, y)
	default:
	}
	return m
}

// decidedByOne is the result of an operation in which one argument makes the other count for nothing.
func decidedByOne(op formula.Op, x, y motion) (decimal.Decimal, bool) {
	switch op {
	case formula.Mul, formula.And:
		return decimal.Zero, x.isZero() || y.isZero()
	case formula.Div:
		return decimal.Zero, x.isZero()
	case formula.Or:
		return decimal.One, x.isTrue() || y.isTrue()
	case formula.Pow:
		return decimal.One, y.isZero()
	default:
		return decimal.Zero, false
	}
}

func truth(op formula.Op, x, y decimal.Decimal) decimal.Decimal {
	value, _ := (&formula.Expr{Op: op, Args: []*formula.Expr{formula.Constant(x), formula.Constant(y)}}).Fixed()
	return value
}

// reach is the range of an operation, judged by the ends of its arguments' ranges.
func reach(op formula.Op, x, y motion) (low, high decimal.Decimal) {
	low, _ = op.Apply(x.low, y.low)
	high = low
	if x.low == x.high && y.low == y.high {
		return low, high
	}
	for _, ends := range [][2]decimal.Decimal{{x.low, y.high}, {x.high, y.low}, {x.high, y.high}} {
		value, _ := op.Apply(ends[0], ends[1])
		low, high = decimal.Min(low, value), decimal.Max(high, value)
	}
	return low, high
}

// curve adds the stops of an operation that has no closed form while its argument moves.
func (a *analysis) curve(at spot, m, argument motion) *trail {
	switch {
	case argument.flow != nil:
		return a.caused(at, m.curves, a.Tick, "has no closed form while what it reads flows")
	case argument.pulse != 0:
		return a.caused(at, m.curves, argument.pulse, "has no closed form while a repeating action changes what it reads")
	default:
		return m.curves
	}
}

// product adds the stops of multiplying things that flow, which is harmless as long as they are polynomials.
func (a *analysis) product(at spot, m motion) *trail {
	t := a.caused(at, m.curves, a.Tick, "multiplies things that flow, and feedback has a closed form only with a constant factor")
	t.ifCompounds = m.flow
	return t
}

func (a *analysis) power(at spot, m, base, exponent motion) *trail {
	switch n := exponent.low; {
	case exponent.moves():
		return a.curve(at, m, merge(base, exponent))
	case !n.IsWhole() || n.Sign() < 0:
		return a.curve(at, m, base)
	case base.flow != nil && decimal.One.Less(n):
		return a.product(at, m)
	default:
		return m.curves
	}
}

// rounded is a floor, ceil or round: it stands still, and stops at each whole number.
func (a *analysis) rounded(at spot, m, x motion) motion {
	result := m.piecewise(m.low)
	if result.stairs = x.stair(); x.flow != nil && !x.gentle {
		result.curves = a.ifFedBack(x, result.stairs, a.changes(at, x, x.high.Sub(x.low).Mul(a.laps(x))))
	}
	return result
}

// ifFedBack qualifies the stops at the whole numbers of x. A quantity may rise
// slowly, so they are forced only where their result drives it.
func (a *analysis) ifFedBack(x motion, result *feed, stops *trail) *trail {
	if !a.forcedOnly || !x.guessed || stops == nil {
		return stops
	}
	return &trail{parts: []*trail{stops}, ifLoops: result}
}

// laps is how many times a number runs through its range in an absence.
func (a *analysis) laps(m motion) decimal.Decimal {
	if period := shortestPeriod(m.cycles, nil); period != 0 {
		return decimal.FromInt(max(1, a.absence/period))
	}
	return decimal.One
}

// shortestPeriod is that of a trail's most frequent cause, or 0 if it has none.
func shortestPeriod(t *trail, loops *loopFinder) (shortest registry.Millis) {
	c := newCollector(loops)
	c.collect(t)
	for _, cause := range c.causes {
		shortest = sooner(shortest, cause.Period)
	}
	return shortest
}

func (a *analysis) remainder(at spot, m, x, y motion) motion {
	if x.flow == nil && y.flow == nil {
		return m.piecewise(m.low)
	}
	m.low, m.high = decimal.Min(decimal.Zero, y.low), decimal.Max(decimal.Zero, y.high)
	if m.curves = a.curve(at, m, y); x.gentle || y.flow != nil {
		return m
	}
	wraps, _ := x.high.Sub(x.low).Div(y.low.Abs())
	m.stairs = m.stair()
	if _, counted := wraps.Int64(); counted {
		m.cycles = join(m.cycles, a.ifFedBack(x, m.stairs, a.changes(at, motion{}, wraps)))
	} else {
		m.curves = join(m.curves, a.ifFedBack(x, m.stairs, a.changes(at, x, wraps)))
	}
	return m
}

// changes makes the stops of something that changes so many times in an absence.
func (a *analysis) changes(at spot, x motion, times decimal.Decimal) *trail {
	count, _ := times.Int64()
	if count < 1 {
		return nil
	}
	period := max(a.Tick, a.absence/count)
	if period > a.Tick {
		// A curve within is only searched for its next whole number.
		x.curves = nil
	}
	return a.caused(at, x.curves, period, "keeps changing")
}

func (a *analysis) caused(at spot, inner *trail, period registry.Millis, why string) *trail {
	text := at.formula.Text[at.part.Start:at.part.End]
	cause := a.cause(a.paths[at.formula], period, fmt.Sprintf("%.60s %s", text, why))
	cause.Start, cause.End = at.part.Start, at.part.End
	return &trail{parts: []*trail{inner}, cause: &cause}
}

func (a *analysis) cause(path registry.Path, period registry.Millis, why string) Cause {
	period = max(period, a.Tick)
	often := "every tick"
	if period > a.Tick {
		often = "every " + Duration(period)
	}
	problem := registry.Problem{Path: path, Message: why + ", so " + engineSteps + " " + often}
	return Cause{Problem: problem, Period: period, Steps: a.absence / period}
}
