package stepping

import (
	"slices"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// repetition is an action that completes again and again by itself.
type repetition struct {
	action int
	period registry.Millis
	// count is the completions in each period.
	count int64
	// path is the field that sets the period.
	path registry.Path
	// when is the condition on which it starts, if it has one.
	when *registry.Formula
}

func (a *analysis) findRepetitions() {
	a.forget()
	for i := range a.Entries {
		r, repeats := a.repetitionOf(i)
		// A reset ends the conditions that led to it, so it is an event and no rhythm.
		if repeats && a.Entries[r.action].Resets.ID == "" && !slices.ContainsFunc(a.gates(r), motion.isZero) {
			a.repetitions = append(a.repetitions, r)
		}
	}
	a.findPulses()
	if a.forcedOnly {
		a.repetitions = slices.DeleteFunc(a.repetitions, a.mayMissBeats)
		a.findPulses()
	}
}

func (a *analysis) findPulses() {
	a.pulses = map[int]registry.Millis{}
	for _, r := range a.repetitions {
		for _, changed := range changedBy(r.action, &a.Entries[r.action]) {
			a.pulses[changed] = sooner(a.pulses[changed], r.period)
		}
	}
	a.forget() // what was read before they were known
}

// gates are the conditions that must hold for a repetition to go on.
func (a *analysis) gates(r repetition) []motion {
	var gates []motion
	for _, f := range []*registry.Formula{r.when, a.Entries[r.action].Requires} {
		if f != nil {
			gates = append(gates, a.motionOf(whole(f)))
		}
	}
	return gates
}

func (a *analysis) mayMissBeats(r repetition) bool {
	return len(a.Entries[r.action].Cost) > 0 || slices.ContainsFunc(a.gates(r), func(m motion) bool { return m.shifts })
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
		r := repetition{index, a.cycle(index), 1, e.Path().To("duration"), e.Auto}
		if e.Repeat && e.Cooldown == nil {
			r.when = nil // once the player has started it, it goes on
		}
		return r, r.period > 0
	case e.Act.ID != "":
		r := repetition{e.Act.Index, e.Every, 1, e.Path().To("every"), e.When}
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
		draws, _ := decimal.FromInt(a.absence / r.period).Mul(decimal.FromInt(r.count)).Int64()
		cause.draws = max(0, min(draws, mostCounted)-cause.Steps)
		cause.Steps += cause.draws
		causes = append(causes, cause)
	}
	moving := func(f *registry.Formula, m motion) {
		if a.used = append(a.used, m.holds); m.moves() {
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
