package stepping

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

type analysis struct {
	*registry.Game
	paths     map[*registry.Formula]registry.Path
	effects   map[registry.Target][]registry.OwnedEffect
	producers map[int][]production
	// balances and earnings hold the quantities that flow.
	balances, earnings map[int]*feed
	// pulses holds the shortest time between two completions of an action, or that change a quantity.
	pulses map[int]registry.Millis

	motions     map[subject]motion
	throughputs map[*registry.Formula]motion
	idlers      []*idler
}

type production struct {
	generator int
	registry.Amount
}

// repetition is an action that completes again and again by itself.
type repetition struct {
	action int
	period registry.Millis
	// count is the completions in each period.
	count int64
	// path is the field that sets the period.
	path registry.Path
}

func analyse(game *registry.Game) []Cause {
	a := &analysis{
		Game: game, paths: map[*registry.Formula]registry.Path{}, effects: game.EffectsByTarget(),
		producers: map[int][]production{}, balances: map[int]*feed{}, earnings: map[int]*feed{}, pulses: map[int]registry.Millis{},
	}
	for path, f := range game.Formulas() {
		a.paths[f] = path
	}
	a.findFlows()
	a.forget()
	repetitions := a.findRepetitions()
	a.forget() // what was read before the pulses were known
	trails := a.flowTrails()
	var causes []Cause
	for _, r := range repetitions {
		causes = append(causes, a.repetitionCauses(r)...)
		if e := &a.Entries[r.action]; e.Duration != nil {
			trails = append(trails, a.field(e.Duration, a.Target(r.action, registry.Duration)).stops())
		}
	}
	c := newCollector()
	for _, t := range trails {
		c.collect(t)
	}
	return slices.Concat(c.causes, causes, a.refreshCauses())
}

func (m motion) stops() *trail { return join(m.curves, m.cycles) }

func (a *analysis) forget() {
	a.motions, a.throughputs = map[subject]motion{}, map[*registry.Formula]motion{}
}

func (a *analysis) findFlows() {
	for i := range a.Entries {
		for _, product := range a.Entries[i].Produces {
			q := product.Of.Index
			a.producers[q] = append(a.producers[q], production{i, product})
			a.balances[q], a.earnings[q] = &feed{}, &feed{}
		}
		for _, input := range a.Entries[i].Consumes {
			a.balances[input.Of.Index] = &feed{}
		}
	}
}

// flowTrails connects each flowing quantity to what feeds it, and returns the stops of rates and caps.
func (a *analysis) flowTrails() []*trail {
	var trails []*trail
	connect := func(m motion, to ...*feed) {
		for _, quantity := range to {
			quantity.from = append(quantity.from, m.flow)
		}
		trails = append(trails, m.stops())
	}
	for i := range a.Entries {
		e := &a.Entries[i]
		for _, product := range e.Produces {
			connect(a.throughput(i, product, registry.Output), a.balances[product.Of.Index], a.earnings[product.Of.Index])
		}
		for _, input := range e.Consumes {
			connect(a.throughput(i, input, registry.Consumes), a.balances[input.Of.Index])
		}
		if e.Cap != nil && a.earnings[i] != nil {
			connect(a.field(e.Cap, a.Target(i, registry.Cap)))
		}
	}
	return trails
}

func (a *analysis) findRepetitions() []repetition {
	var repetitions []repetition
	for i := range a.Entries {
		r, repeats := a.repetitionOf(i)
		// A reset ends the conditions that led to it, so it is an event and no rhythm.
		if !repeats || a.Entries[r.action].Resets.ID != "" {
			continue
		}
		repetitions = append(repetitions, r)
		for _, changed := range changedBy(r.action, &a.Entries[r.action]) {
			a.pulses[changed] = sooner(a.pulses[changed], r.period)
		}
	}
	return repetitions
}

func changedBy(index int, action *registry.Entry) []int {
	changed := []int{index}
	for _, amount := range slices.AppendSeq(slices.Clone(action.Sets), action.Gains()) {
		changed = append(changed, amount.Of.Index)
	}
	for _, price := range action.Cost {
		changed = append(changed, price.Of.Index)
	}
	return changed
}

func (a *analysis) repetitionOf(index int) (repetition, bool) {
	switch e := &a.Entries[index]; {
	case e.Auto != nil || e.Repeat && e.Cooldown == nil:
		period := a.cycle(index)
		return repetition{index, period, 1, e.Path().To("duration")}, period > 0
	case e.Act.ID != "":
		r := repetition{e.Act.Index, e.Every, 1, e.Path().To("every")}
		if cycle := a.cycle(r.action); cycle > 0 {
			r.period *= (cycle + e.Every - 1) / e.Every
		} else if count, _ := e.Count.Int64(); count > 1 {
			r.count = count
		}
		return r, true
	default:
		return repetition{}, false
	}
}

// cycle is an action's duration and cooldown for a new player. It is 0 if they say nothing.
func (a *analysis) cycle(action int) registry.Millis {
	e, seconds := &a.Entries[action], decimal.Zero
	if e.Duration != nil {
		seconds = a.field(e.Duration, a.Target(action, registry.Duration)).usual()
	}
	if e.Cooldown != nil {
		seconds = seconds.Add(a.motionOf(whole(e.Cooldown)).usual())
	}
	millis, _ := seconds.Shift(3).Ceil().Int64()
	return min(millis, registry.MaxDuration)
}

// usual is the larger end of a number's range, unless that has no bound.
func (m motion) usual() decimal.Decimal {
	if _, bounded := m.high.Int64(); bounded {
		return decimal.Max(m.high, decimal.Zero)
	}
	return decimal.Max(m.low, decimal.Zero)
}

func (a *analysis) repetitionCauses(r repetition) []Cause {
	e := &a.Entries[r.action]
	var causes []Cause
	if len(e.Outcomes) > 0 {
		cause := a.cause(r.path, r.period, e.ID+" draws a random outcome each time it completes")
		draws, _ := decimal.FromInt(a.OfflineLimit / r.period).Mul(decimal.FromInt(r.count)).Int64()
		cause.draws = max(0, min(draws, mostCounted)-cause.Steps)
		cause.Steps += cause.draws
		causes = append(causes, cause)
	}
	moving := func(f *registry.Formula, m motion) {
		if m.moves() {
			causes = append(causes, *a.caused(whole(f), nil, r.period, "changes from one completion of "+e.ID+" to the next").cause)
		}
	}
	for _, gain := range e.Gain {
		moving(gain.Formula, a.field(gain.Formula, a.Target(r.action, registry.Output)))
	}
	if e.Duration != nil {
		moving(e.Duration, a.field(e.Duration, a.Target(r.action, registry.Duration)))
	}
	for i := range causes {
		causes[i].group = e.Group
	}
	return causes
}

func (a *analysis) refreshCauses() []Cause {
	var causes []Cause
	for i := range a.Entries {
		e := &a.Entries[i]
		if e.Refresh == 0 {
			continue
		}
		if gap := a.steadyFor(a.value(i)); gap != 0 {
			causes = append(causes, a.cause(e.Path().To("refresh"), max(e.Refresh, gap), e.ID+" reads something that moves"))
		}
	}
	return causes
}

// steadyFor is the shortest time between two changes of a number, or 0 if only events change it.
func (a *analysis) steadyFor(m motion) registry.Millis {
	if m.flow != nil {
		return a.Tick
	}
	return sooner(m.pulse, shortestPeriod(m.stops()))
}
