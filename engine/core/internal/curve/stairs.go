package curve

import "example.com/tickless/engine/decimal"

// stairs is floor(x / size).
type stairs struct {
	traits
	x      Curve
	size   decimal.Decimal
	inInts intStairs
	// slope is its trend, once that has been asked for.
	slope *poly
}

// Stairs returns floor(x / size), for a size above 0.
func Stairs(x Curve, size decimal.Decimal) Curve {
	if value, still := x.Still(); still {
		steps, _ := value.FloorDiv(size)
		return Const(steps)
	}
	return of(&stairs{traits: x.allTraits().and(traits{lumpy: true}), x: x, size: size, inInts: intStairsOf(x, size)})
}

// Beats counts the ticks first, first + period, … up to n, for a first from 1 to period.
func Beats(first, period int64) Curve {
	return Stairs(Line(decimal.FromInt(period-first), decimal.One), decimal.FromInt(period))
}

func (s *stairs) step(x decimal.Decimal) decimal.Decimal {
	steps, _ := x.FloorDiv(s.size)
	return steps
}

func (s *stairs) at(n int64) decimal.Decimal {
	if steps, ok := s.inInts.at(n); ok {
		return decimal.FromInt(steps)
	}
	return s.step(s.x.At(n))
}

func (s *stairs) over(lo, hi int64) Interval {
	if s.inInts.size > 0 {
		return Interval{Lo: s.at(lo), Hi: s.at(hi)}
	}
	x := s.x.Bounds(lo, hi)
	return Interval{s.step(x.Lo), s.step(x.Hi), x.MayFault}
}

func (s *stairs) trend() poly {
	if s.slope == nil {
		slope, _ := heap.curve(s.x.trend(), nil).divided(s.size)
		s.slope = new(slope.poly())
	}
	return *s.slope
}

func (s *stairs) deviation(lo, hi int64) Interval {
	inverse, _ := decimal.One.Div(s.size)
	// The margin covers the rounding of the trend, which could otherwise hide an exact tie.
	margin := s.trend().at(hi).Abs().Add(decimal.One).Shift(-noiseDigits)
	return s.x.deviation(lo, hi).scale(inverse).add(Interval{Lo: decimal.One.Add(margin).Neg(), Hi: margin})
}

const (
	// mostRises bounds the steps in one period of a count that is summed.
	mostRises = 256
	// mostWeight lowers that bound for a count whose values are costly.
	mostWeight      = 8192
	recurringWeight = 30
)

// rising terms may know that they never fall.
type rising interface{ neverFalls() bool }

func (s *stairs) neverFalls() bool {
	return len(s.x.parts()) == 0 && !vector(s.x.rises()).hasNegative()
}

func (s *stairs) sum() (Curve, bool) {
	if !s.neverFalls() {
		return Curve{}, false
	}
	return sumOfSteps(s, s.cycle())
}

func (r *count) sum() (Curve, bool)   { return sumOfSteps(r, r.cycle()) }
func (s *sampled) sum() (Curve, bool) { return sumOfSteps(s, s.cycle()) }
func (d *delayed) sum() (Curve, bool) { return sumOfSteps(d, d.cycle()) }

// sumOfSteps sums a count that repeats. It splits the count into the steps before its cycle, and those of one period, which recur.
func sumOfSteps(t term, in cycle) (Curve, bool) {
	if in.period == 0 {
		return Curve{}, false
	}
	total := &recurring{traits: traits{lumpy: true}, order: 1}
	for n, end := int64(0), in.from+in.period; n < end; {
		from := t.at(n)
		n = FirstWhere(n+1, end, func(m int64) bool { return from.Less(t.at(m)) })
		if next := (step{n, in.period, t.at(n).Sub(from)}); !next.factor.IsZero() {
			if n <= in.from {
				next.period = Never
			}
			total.steps = append(total.steps, next)
		}
		if int64(len(total.steps)) > min(mostRises, mostWeight/t.allTraits().weight) {
			return Curve{}, false
		}
	}
	total.weight = recurringWeight * int64(len(total.steps))
	return of(total).Add(Line(decimal.Zero, t.at(0))), true
}

// FirstWhere returns the first tick from lo that passes, or hi. Every tick after one that passes must pass too.
func FirstWhere(lo, hi int64, passes func(int64) bool) int64 {
	for lo < hi {
		if middle := lo + (hi-lo)/2; passes(middle) {
			hi = middle
		} else {
			lo = middle + 1
		}
	}
	return lo
}

// recurring is a count summed order times: a step at tick t has by then become C(n-t, order).
type recurring struct {
	traits
	steps []step
	order int64
}

type step struct {
	first, period int64
	factor        decimal.Decimal
}

func (r *recurring) at(n int64) decimal.Decimal {
	total := decimal.Zero
	for _, s := range r.steps {
		if n >= s.first {
			total = total.Add(s.factor.Mul(r.series((n-s.first)%s.period, s.period, (n-s.first)/s.period+1)))
		}
	}
	return total
}

// series is the sum of C(newest + i·period, order) for i below count, by forward differences.
func (r *recurring) series(newest, period, count int64) decimal.Decimal {
	differences := make([]decimal.Decimal, min(r.order+1, count))
	for i := range differences {
		differences[i] = binomial(newest+int64(i)*period, r.order)
	}
	for k := 1; k < len(differences); k++ {
		for i := len(differences) - 1; i >= k; i-- {
			differences[i] = differences[i].Sub(differences[i-1])
		}
	}
	return poly{rises: differences}.at(count)
}

func (r *recurring) over(lo, hi int64) Interval { return between(r.at(lo), r.at(hi)) }

// highestOrder keeps the differences in series from losing digits that the rules promise.
const highestOrder = 12

func (r *recurring) sum() (Curve, bool) {
	return of(&recurring{r.traits, r.steps, r.order + 1}), r.order < highestOrder
}
