package curve

import (
	"slices"

	"example.com/tickless/engine/core/internal/series"
	"example.com/tickless/engine/decimal"
)

// This file solves a System that is not linear, for a window of ticks. Each variable becomes a
// power series, and the window ends where their last terms begin to matter. One true tick at
// each end of it then checks the result, whatever went into it.

const (
	// A window ends where the last terms are valueDigits below the value, and changeDigits below its change. The
	// second limit lets a quantity come to rest at a balance point, rather than hover around it.
	valueDigits, changeDigits = 25, 8
	// A window must agree with a true tick to checkedDigits. A difference beyond roundingDigits is only rounding.
	checkedDigits, roundingDigits = 24, 31
	// probeOrder is enough to tell how fast things change.
	probeOrder = 5
	// shortestRadius is the time scale below which stepping costs less than a window.
	shortestRadius = 280 * series.Digit / 100
	// These bound a window.
	fewestTicks, mostTicks = 16, 1 << 40
)

// form is how a variable is written in a window.
type form uint8

const (
	// plain is a series, and steep its start times e to the power of one.
	plain form = iota
	steep
	// resting is constant.
	resting
	// settled follows its supply closely, because it loses much of itself in each tick.
	settled
)

// path is a variable's way through a window.
type path struct {
	form
	terms *series.Terms
	// direction is 1 if it rises throughout, -1 if it falls, and else 0.
	direction int
}

// share is the fraction of itself that the variable loses in each tick, whatever else happens.
func (v *variable) share() decimal.Decimal {
	for _, p := range v.next.parts() {
		if p.term == v {
			return decimal.One.Sub(p.factor)
		}
	}
	return decimal.One
}

// supply is the rest of its next value.
func (v *variable) supply() Curve {
	return v.next.without(func(p part) bool { return p.term == v })
}

func (v *variable) rise() Curve { return v.supply().Sub(of(v).Scale(v.share())) }

// solveWindow returns the last tick of the window, or 0 if there is none.
func (s *System) solveWindow() int64 {
	s.findSettled()
	last := s.tryWindow()
	if last > 0 {
		return last
	}
	// A variable that was taken as settled may only be nearing its balance point, so try again with it plain.
	again := false
	for _, v := range s.variables {
		if v.form == settled && v.share() != decimal.One {
			v.form, again = plain, true
		}
	}
	if again {
		return s.tryWindow()
	}
	return 0
}

// findResting marks the variables that no longer change, and read none that do.
func (s *System) findResting() {
	for _, v := range s.variables {
		// A linear system holds for all time, in which any change at all adds up.
		if rise := v.rise().At(0); rise.IsZero() || s.curved && rise.Abs().Less(v.start.Abs().Shift(-roundingDigits)) {
			v.form = resting
		}
	}
	for again := true; again; {
		again = false
		for _, v := range s.variables {
			if v.form == resting && !rests(v.next, map[term]bool{}) {
				v.form, again = plain, true
			}
		}
	}
}

func rests(c Curve, seen map[term]bool) bool {
	return len(c.rises()) == 0 && !slices.ContainsFunc(c.parts(), func(p part) bool {
		if seen[p.term] {
			return false
		}
		seen[p.term] = true
		if o, is := p.term.(*opaque); is {
			return !rests(o.a, seen) || !rests(o.b, seen)
		}
		v, is := p.term.(*variable)
		return !is || v.form != resting
	})
}

// slowestShare is the least that a variable must lose in a tick to count as settled.
var slowestShare = decimal.New(1, -5)

func (s *System) findSettled() {
	for _, v := range s.variables {
		share := v.share()
		balanced := v.form == plain && !share.Less(slowestShare) && v.rise().At(0).Abs().Less(v.start.Mul(share).Shift(-2))
		if balanced || v.form == plain && share == decimal.One {
			v.form = settled
		}
	}
}

func (s *System) tryWindow() int64 {
	x := s.expand()
	if !x.failed && s.findSteep(x) {
		x = s.expand()
	}
	defer func() { s.cost += x.Cost }()
	for order := probeOrder; order < series.Order; {
		radius := x.Radius(order)
		if x.failed || radius < shortestRadius {
			return 0
		}
		// Each pass gains about as many digits as the radius has, and so needs as many more terms.
		left := series.LogTicks(series.Order - order)
		passes := 1 + left*series.Digit/min(radius, 10*series.Digit)
		order += int((left + passes - 1) / passes)
		x.Pass(order)
	}
	last := s.windowLength()
	for tries := 0; last >= fewestTicks; tries++ {
		s.attempt++
		begins := s.agreesAt(0, last)
		switch {
		case begins && s.agreesAt(last-1, last):
			s.fixPaths(last)
			return last
		case tries == 0 || !begins && tries == 1:
			x.Pass(series.Order)
		case !begins:
			return 0
		default:
			last /= 2
		}
	}
	return 0
}

// expand writes the system on a tape, and works out its first terms.
func (s *System) expand() *expansion {
	x := &expansion{known: map[term]scaled{}}
	unknowns := make([]*series.Series, len(s.variables))
	for i, v := range s.variables {
		switch v.form {
		case plain:
			unknowns[i] = x.Unknown(v.start)
			x.known[v] = scaled{mantissa: unknowns[i]}
		case steep:
			unknowns[i] = x.Unknown(decimal.Zero)
			x.known[v] = scaled{series.Constant(v.start), unknowns[i], true}
		case resting:
			x.known[v] = scaled{mantissa: series.Constant(v.start)}
		case settled:
		}
	}
	for i, v := range s.variables {
		switch v.form {
		case plain:
			unknowns[i].RisesBy(x.flat(x.curve(v.rise())))
		case steep:
			unknowns[i].RisesBy(x.growth(v))
		case resting, settled:
			unknowns[i] = x.term(v).mantissa
		}
		v.terms = &unknowns[i].Terms
	}
	s.cost += int64(expandCost * len(x.known))
	if !x.failed {
		x.Pass(probeOrder)
	}
	return x
}

// expandCost stands for a power or a logarithm, and for checking it.
const expandCost = 100

// growth is the logarithm of how many times greater a variable becomes in a tick.
func (x *expansion) growth(v *variable) *series.Series {
	rise := x.curve(v.rise())
	rise.power = x.addPowers(rise.power, x.known[v].power, decimal.One.Neg())
	by, _ := decimal.One.Div(v.start)
	share, _ := rise.first().Div(v.start)
	factor := x.Sum(decimal.One.Add(share), series.Part{Series: x.flat(rise), Factor: by})
	first, positive := factor.Terms[0].Ln()
	x.failed = x.failed || !positive
	return x.Sum(first, series.Part{Series: x.Logarithm(factor), Factor: decimal.One})
}

// findSteep marks the variables that change in proportion to themselves, and reports whether there are any.
func (s *System) findSteep(x *expansion) (some bool) {
	for _, v := range s.variables {
		if v.form != plain || v.start.Sign() <= 0 {
			continue
		}
		// In exponential growth, rate / value equals (change of the rate) / rate.
		rise := x.known[v].mantissa.Rise()
		ratio, _ := rise[1].Mul(v.start).Div(rise[0].Mul(rise[0]))
		if ratio.Sub(decimal.One).Abs().Less(decimal.New(3, -2)) {
			v.form, some = steep, true
		}
	}
	return some
}

// windowLength is for how long the last terms of every variable stay small.
func (s *System) windowLength() int64 {
	span := series.Endless
	for _, v := range s.variables {
		terms := *v.terms
		if v.form == steep {
			terms[0] = decimal.One // An error in the power is a share of the value.
		}
		span = min(span, terms.Reach(0, series.Order, valueDigits), terms.Reach(1, series.Order, changeDigits))
	}
	return span.Ticks(mostTicks)
}

// agreesAt reports whether one true tick from n takes each variable where its series says, closely enough for a window of that length.
func (s *System) agreesAt(n, length int64) bool {
	for _, v := range s.variables {
		after := v.at(n + 1)
		size, ticks := decimal.Max(v.start.Abs(), v.at(length).Abs()), decimal.FromInt(length)
		switch v.form {
		case steep:
			size = after.Mul(decimal.Max(v.terms.At(length).Abs(), decimal.One))
		case settled:
			ticks, _ = decimal.New(1, -1).Div(v.share()) // Its errors fade, where those of other forms add up.
		case resting:
			continue
		case plain:
		}
		off := v.next.At(n).Sub(after).Abs()
		if size.Shift(-checkedDigits).Less(off.Mul(ticks)) && size.Shift(-roundingDigits).Less(off) {
			return false
		}
	}
	return true
}

// fixPaths copies each variable's terms, so that the tape can be freed, and notes its direction.
func (s *System) fixPaths(last int64) {
	for _, v := range s.variables {
		v.terms = new(*v.terms)
		switch least, most := v.terms.Slope(0, last); {
		case least.Sign() >= 0:
			v.direction = 1
		case most.Sign() <= 0:
			v.direction = -1
		}
	}
}

func (v *variable) value(sum decimal.Decimal) decimal.Decimal {
	if v.form == steep {
		return v.start.Mul(sum.Exp())
	}
	return sum
}

// overWindow bounds a variable by its ends, and by its slope where it may turn.
func (v *variable) overWindow(lo, hi int64) Interval {
	if v.direction != 0 || lo == hi {
		return between(v.at(lo), v.at(hi))
	}
	least, most := v.terms.Slope(lo, hi)
	if least.Sign() >= 0 || most.Sign() <= 0 {
		return between(v.at(lo), v.at(hi))
	}
	from, ticks := v.terms.At(lo), decimal.FromInt(hi-lo)
	return between(v.value(from.Add(least.Mul(ticks))), v.value(from.Add(most.Mul(ticks))))
}
