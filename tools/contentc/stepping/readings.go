package stepping

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/formula"
	"example.com/tickless/engine/registry"
)

// subject is a reading without its name.
type subject struct {
	measure formula.Measure
	entry   int
}

// read is the motion of a reading.
func (a *analysis) read(r formula.Reading) motion {
	key := subject{r.Measure, r.Index}
	m, known := a.motions[key]
	if !known {
		m = a.work(key)
		m.shifts = m.shifts || m.moves() || r.Measure.NamesEntry() && a.traded[r.Index]
		a.motions[key] = m
	}
	return m
}

func (a *analysis) own(entry int) motion { return a.read(formula.Reading{Index: entry}) }

func (a *analysis) work(s subject) motion {
	switch s.measure {
	case formula.Time, formula.Since:
		return motion{flow: &feed{}, high: decimal.New(a.absence, -3)}
	case formula.Absent:
		return constant(decimal.One)
	case formula.Rate:
		return a.rate(s.entry)
	case formula.Times:
		return a.pulsing(motion{}, s.entry)
	case formula.Earned, formula.Lifetime:
		return a.quantity(s.entry, a.earnings[s.entry])
	case formula.Own:
		return a.entry(s.entry)
	default:
		return motion{}
	}
}

func (a *analysis) entry(index int) motion {
	switch e := &a.Entries[index]; {
	case e.Kind == registry.Setting:
		return still(e.Start.Expr.Value)
	case e.Kind == registry.Value && e.Refresh != 0:
		return a.hold(index)
	case a.ended[index]:
		return constant(decimal.Zero)
	case e.Kind == registry.Buff || e.Kind == registry.Action:
		return motion{shifts: e.Duration != nil || e.Schedule != nil}
	case e.Kind == registry.Value:
		return a.value(index)
	case registry.Quantities.Has(e.Kind):
		m := a.quantity(index, a.balances[index])
		m.gentle = e.Cap != nil
		return m
	default:
		return motion{}
	}
}

func (a *analysis) quantity(index int, flow *feed) motion {
	if flow != nil {
		return motion{flow: flow, high: decimal.Largest, guessed: true}
	}
	start := decimal.Zero
	if f := a.Entries[index].Start; f != nil {
		start, _ = f.Expr.Fixed()
	}
	return a.pulsing(still(start), index)
}

func (a *analysis) pulsing(m motion, entry int) motion {
	m.pulse = a.pulses[entry]
	return m
}

// value is the motion of a value's formula, as if it were not held.
func (a *analysis) value(index int) motion {
	e := &a.Entries[index]
	m := a.motionOf(whole(e.Formula))
	if len(e.Steps) > 0 {
		m = m.piecewise(e.Result(m.low))
	}
	return a.affected(m, a.Target(index, registry.Output))
}

// field is the motion of a formula with the effects on it.
func (a *analysis) field(f *registry.Formula, t registry.Target) motion {
	return a.affected(a.motionOf(whole(f)), t)
}

// affected is (base + Σ n·add) * Π mul^n.
func (a *analysis) affected(base motion, t registry.Target) motion {
	for _, e := range a.effects[t] {
		if e.Add != nil {
			at := whole(e.Add)
			base = a.operate(at, formula.Add, base, a.operate(at, formula.Mul, a.own(e.Owner), a.motionOf(at)))
		}
	}
	for _, e := range a.effects[t] {
		if e.Mul != nil {
			base = a.operate(whole(e.Mul), formula.Mul, base, a.factor(e))
		}
	}
	return base
}

func (a *analysis) factor(e registry.OwnedEffect) motion {
	at, n := whole(e.Mul), a.own(e.Owner)
	mul := a.motionOf(at)
	if mul.moves() && !n.moves() && !n.fixed {
		n = still(decimal.Max(n.low, decimal.One))
	}
	m := a.operate(at, formula.Pow, mul, n)
	if n.moves() {
		m.curves.cause.Message = "as a power of the count of " + a.Entries[e.Owner].ID + ", " + m.curves.cause.Message
	}
	return m
}

// throughput is what all of a generator's units produce or consume of one quantity.
func (a *analysis) throughput(generator int, amount registry.Amount, field registry.Field) motion {
	m, known := a.throughputs[amount.Formula]
	if !known {
		m = a.operate(whole(amount.Formula), formula.Mul, a.own(generator), a.field(amount.Formula, a.Target(generator, field)))
		a.throughputs[amount.Formula] = m
	}
	return m
}

func (a *analysis) rate(quantity int) (sum motion) {
	for _, p := range a.producers[quantity] {
		sum = a.operate(whole(p.Formula), formula.Add, sum, a.throughput(p.generator, p.Amount, registry.Output))
	}
	return sum
}
