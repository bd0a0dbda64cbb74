package curve

import "example.com/tickless/engine/decimal"

// stairs is floor(x / size).
type stairs struct {
	traits
	x     Curve
	size  decimal.Decimal
	slope poly
}

// Stairs returns floor(x / size), for a size above 0.
func Stairs(x Curve, size decimal.Decimal) Curve {
	if value, still := x.Still(); still {
		steps, _ := value.FloorDiv(size)
		return Const(steps)
	}
	slope, _ := Curve{poly: x.trend()}.divided(size)
	return of(&stairs{x.kind().and(traits{lumpy: true}), x, size, slope.poly})
}

// Beats counts the ticks first, first + period, … up to n, for a first from 1 to period.
func Beats(first, period int64) Curve {
	return Stairs(Line(decimal.FromInt(period-first), decimal.One), decimal.FromInt(period))
}

func (s *stairs) step(x decimal.Decimal) decimal.Decimal {
	steps, _ := x.FloorDiv(s.size)
	return steps
}

func (s *stairs) at(n int64) decimal.Decimal { return s.step(s.x.At(n)) }

func (s *stairs) over(lo, hi int64) Interval {
	x := s.x.Bounds(lo, hi)
	return Interval{s.step(x.Lo), s.step(x.Hi), x.Wild}
}

func (s *stairs) trend() poly { return s.slope }

func (s *stairs) wobble(lo, hi int64) Interval {
	inverse, _ := decimal.One.Div(s.size)
	// The trend is rounded, and a tie must not be proved away by that.
	margin := s.slope.at(hi).Abs().Add(decimal.One).Shift(-noise)
	return s.x.wobble(lo, hi).scale(inverse).add(Interval{Lo: decimal.One.Add(margin).Neg(), Hi: margin})
}

const (
	// mostRises bounds the steps in one period of stairs that are summed.
	mostRises       = 256
	recurringWeight = 30
)

// rising terms may know that they never fall.
type rising interface{ neverFalls() bool }

func (s *stairs) neverFalls() bool {
	return len(s.x.parts) == 0 && !vector(s.x.rises).hasNegative()
}

// sum takes stairs on a rising line apart into the steps of one period, each of which recurs.
func (s *stairs) sum() (Curve, bool) {
	period := s.cycle().period
	if period == 0 || len(s.x.parts) > 0 || s.x.rises[0].Sign() < 0 {
		return Curve{}, false
	}
	total := &recurring{traits: traits{lumpy: true}, period: period, order: 1}
	for n := int64(0); n < period; {
		from := s.at(n)
		n = firstWhere(n+1, period, func(m int64) bool { return from.Less(s.at(m)) })
		if by := s.at(n).Sub(from); !by.IsZero() {
			total.steps = append(total.steps, step{n, by})
		}
		if len(total.steps) > mostRises {
			return Curve{}, false
		}
	}
	total.weight = recurringWeight * int64(len(total.steps))
	return of(total).Add(Line(decimal.Zero, s.at(0))), true
}

// firstWhere returns the first tick from lo that passes, or hi. All later ones pass too.
func firstWhere(lo, hi int64, passes func(int64) bool) int64 {
	for lo < hi {
		if middle := lo + (hi-lo)/2; passes(middle) {
			hi = middle
		} else {
			lo = middle + 1
		}
	}
	return lo
}

// recurring is stairs summed order times: a step at tick t has by then become C(n-t, order).
type recurring struct {
	traits
	steps         []step
	period, order int64
}

type step struct {
	first int64
	by    decimal.Decimal
}

func (r *recurring) at(n int64) decimal.Decimal {
	total := decimal.Zero
	for _, s := range r.steps {
		if n >= s.first {
			total = total.Add(s.by.Mul(r.series((n-s.first)%r.period, (n-s.first)/r.period+1)))
		}
	}
	return total
}

// series is the sum of C(newest + i·period, order) for i below count, by forward differences.
func (r *recurring) series(newest, count int64) decimal.Decimal {
	table := make([]decimal.Decimal, min(r.order+1, count))
	for i := range table {
		table[i] = binomial(newest+int64(i)*r.period, r.order)
	}
	for k := 1; k < len(table); k++ {
		for i := len(table) - 1; i >= k; i-- {
			table[i] = table[i].Sub(table[i-1])
		}
	}
	return poly{rises: table}.at(count)
}

func (r *recurring) over(lo, hi int64) Interval { return between(r.at(lo), r.at(hi)) }

// highestOrder keeps the differences in series from eating the digits that the rules promise.
const highestOrder = 12

func (r *recurring) sum() (Curve, bool) {
	return of(&recurring{r.traits, r.steps, r.period, r.order + 1}), r.order < highestOrder
}
