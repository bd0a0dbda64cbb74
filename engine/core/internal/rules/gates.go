package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// This file lets what does nothing cost nothing. A timed action, a buff and an automation each
// have an alarm on the sheet, and a tick passes over those whose alarm is not raised.

// Alarms is a run of the sheet's alarms, from First up to End, one for each of a list.
type Alarms struct{ First, End int }

// Gate is all that must hold for an automation to act, or for an action to start by itself.
type Gate struct {
	// Conditions are in the order in which the rules read them. A change of any that was read raises the alarm.
	Conditions []*Expr
	// Timeless is how many of the first conditions the passing of time leaves alone.
	Timeless int
	// Drifts says, for each condition, whether it can change between events, and Thresholds how, if that is simple.
	Drifts     []bool
	Thresholds []Threshold
}

// Threshold is the condition that a quantity has reached an amount which only events change. The zero Threshold stands for another kind.
type Threshold struct {
	Of *Quantity
	At *Expr
}

func (l *lowering) findThresholds(g *Gate) {
	for _, e := range g.Conditions {
		var t Threshold
		if e.Op == formula.Read {
			test := l.Layout.Formula(sheet.CellOf(e))
			if test != nil && test.Op == formula.GreaterEqual && test.Args[0].Op == formula.Read && !l.Drifting.Touches(test.Args[1]) {
				if c := sheet.CellOf(test.Args[0]); l.QuantityAt[c] != nil && l.QuantityAt[c].Balance() == c {
					t = Threshold{l.QuantityAt[c], test.Args[1]}
				}
			}
		}
		g.Drifts, g.Thresholds = append(g.Drifts, l.Drifting.Touches(e)), append(g.Thresholds, t)
	}
}

// alarmed gives each of n things an alarm, which a change of the cells that it reads raises.
func (l *lowering) alarmed(n int, reads func(i int) []*Expr) Alarms {
	alarms := Alarms{l.alarms, l.alarms + n}
	l.alarms += n
	for i := range n {
		l.Layout.Watch(0, alarms.First+i) // One that reads nothing still starts awake.
		for _, e := range reads(i) {
			sheet.Reads(e, func(c sheet.Cell) { l.Layout.Watch(c, alarms.First+i) })
		}
	}
	return alarms
}

func (l *lowering) setAlarms() {
	l.Working = l.alarmed(len(l.Timed), func(i int) []*Expr {
		a := l.Timed[i]
		a.Gate = Gate{Conditions: []*Expr{zero}, Timeless: 1}
		if a.Auto != nil {
			a.Gate = l.gate(&a.Deal, a.Auto, a.GroupIdle)
		}
		if a.Until.Exists() {
			rests := slices.DeleteFunc(slices.Clone(a.Checks), func(check Check) bool { return check.Kind != Rested })
			a.Turn = l.gate(&Deal{Checks: rests}, a.Until.Expr(), a.GroupIdle)
		}
		a.TimedDuration = l.readsTime(a.Duration)
		return slices.Concat([]*Expr{a.Running.Expr()}, a.Gate.Conditions, a.Turn.Conditions)
	})
	l.Lasting = l.alarmed(len(l.Expiring), func(i int) []*Expr { return []*Expr{l.Expiring[i].Active.Expr()} })
	l.Automating = l.alarmed(len(l.Automations), func(i int) []*Expr {
		a := l.Automations[i]
		a.Gate = l.gate(a.Deal, a.Switch.Expr(), a.When)
		return a.Gate.Conditions
	})
	for _, a := range l.Random {
		for _, c := range a.Chances {
			c.Alarm = l.alarmed(1, func(int) []*Expr { return c.Formulas() }).First
		}
	}
	l.setReactionAlarms()
}

// gate gives each condition a cell. One behind a false condition then stays stale, and wakes nobody.
func (l *lowering) gate(d *Deal, conditions ...*Expr) Gate {
	for _, check := range d.Checks {
		if check.Kind != Allowed {
			conditions = append(conditions, check.Holds)
		}
	}
	var g Gate
	for len(conditions) > 0 {
		e := conditions[0]
		conditions = conditions[1:]
		switch {
		case e.Op == formula.And:
			conditions = slices.Concat(e.Args, conditions)
		case e.Op != formula.Number || e.Value.IsZero():
			g.Conditions = append(g.Conditions, l.cached(e))
		}
	}
	for g.Timeless < len(g.Conditions) && !l.readsTime(g.Conditions[g.Timeless]) {
		g.Timeless++
	}
	return g
}

// findTimeReaders notes what keeps a tick in which nothing flows from being passed over.
func (l *lowering) findTimeReaders() {
	for _, q := range l.Flowing {
		l.FlowReadsTime = l.readsTime(q.Inflow) || l.readsTime(q.Cap) || l.FlowReadsTime
		for _, leg := range q.Legs {
			l.FlowReadsTime = l.readsTime(leg.Full) || l.FlowReadsTime
		}
	}
	for _, a := range l.Achievements {
		if l.readsTime(a.When) {
			l.TimeAchievements = append(l.TimeAchievements, a)
		}
	}
	slices.Sort(l.Dates)
	l.Dates = slices.Compact(l.Dates)
	l.FollowsTime = l.Layout.Downstream(l.Time.Cell(), l.RealTime.Cell())
}

// readsTime reports whether the passing of time alone can change a formula, other than at the Dates, which it adds to.
func (l *lowering) readsTime(e *Expr) (reads bool) {
	switch {
	case e == nil:
		return false
	case e.Op == formula.Read:
		return l.cellReadsTime(sheet.CellOf(e))
	case sheet.ComparesWithConstants(e) && sheet.CellOf(e.Args[0]) == l.Time.Cell():
		sheet.Constants(e, l.addDate)
		return false
	}
	for _, arg := range e.Args {
		reads = l.readsTime(arg) || reads
	}
	return reads
}

func (l *lowering) cellReadsTime(c sheet.Cell) bool {
	reads, known := l.timeReaders[c]
	if !known {
		reads = c == l.Time.Cell() || c == l.RealTime.Cell() || l.readsTime(l.Layout.Formula(c))
		l.timeReaders[c] = reads
	}
	return reads
}

// addDate adds the tick that reaches a time and the one after it, between which a comparison with it turns.
func (l *lowering) addDate(seconds decimal.Decimal) {
	reached := l.TickReaching(seconds)
	l.Dates = append(l.Dates, reached, reached+l.Registry.Tick)
}

// TickReaching rounds seconds up to whole ticks.
func (g *Game) TickReaching(seconds decimal.Decimal) registry.Millis {
	const farthest = 1 << 60
	exact := seconds.Shift(3)
	millis, _ := exact.Int64()
	if millis < farthest && decimal.FromInt(millis).Less(exact) {
		millis++
	}
	tick := g.Registry.Tick
	return (max(0, min(millis, farthest)) + tick - 1) / tick * tick
}
