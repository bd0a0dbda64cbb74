package rules

import (
	"slices"

	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// Sight says what a viewer must follow. Its Watch has a sleeper for each entry.
type Sight struct {
	Watch
	// Conditions holds those that show or unlock an entry, and can change between events other than on a rung.
	Conditions []*Expr
	// Climbing holds the places of the ladders whose cells can.
	Climbing []int
	// Restless says that some number on show can change between events, other than in a straight line.
	Restless bool
	// CurvedPrices holds the entries that are paid for with a Curved quantity.
	CurvedPrices []*Entry
}

// shown is the condition under which a client is told of an entry.
func (l *lowering) shown(e *Entry) *Expr {
	switch e.Form {
	case registry.Item:
		had := e.Item.Held
		if !e.Charges.IsZero() { // The last one leaves the bag with its first charge, and the rest can still be used.
			had = op(formula.Or, had, op(formula.Mod, l.Entries[e.Use.Index].Action.Count.Expr(), formula.Constant(e.Charges)))
		}
		if e.Visible == nil {
			return had
		}
		return op(formula.Or, had, l.lower(e.Visible))
	case registry.Use:
		return l.Entries[e.Parent.Index].Shown
	case registry.Question:
		return e.Readings[formula.Own]
	case registry.Answer:
		return op(formula.And, l.Entries[e.Parent.Index].Shown, l.shownPlainly(e))
	case registry.FightPart:
		return zero
	default:
		return l.shownPlainly(e)
	}
}

func (l *lowering) shownPlainly(e *Entry) *Expr {
	own, visible := e.Readings[formula.Own], l.lower(e.Visible)
	switch {
	case e.Achievement != nil && e.Say != nil && visible != nil && is(visible, zero):
		return zero // It is there only to say its line.
	case e.Secret:
		return own
	case visible == nil && e.Kind == registry.Value:
		return zero
	case visible == nil && e.Unlocked == nil:
		return one
	case e.Deal == nil && e.Achievement == nil && e.Buff == nil:
		return visible
	}
	for _, other := range []*Expr{visible, e.Unlocked} {
		if other != nil {
			own = op(formula.Or, own, other)
		}
	}
	return own
}

// numbers lists what a viewer reads of an entry, other than its conditions and its own amount.
func (e *Entry) numbers() []*Expr {
	var numbers []*Expr
	for _, amount := range slices.Concat(e.Yields, e.Needs) {
		numbers = append(numbers, amount.Amount)
	}
	if e.Deal != nil {
		for _, price := range e.Deal.Cost {
			numbers = append(numbers, price.Next)
		}
	}
	switch {
	case e.Buyable != nil:
		return append(numbers, e.Buyable.Limit)
	case e.Item != nil:
		for _, price := range e.Item.Sells {
			numbers = append(numbers, price.Amount)
		}
		return append(numbers, e.Readings[formula.Cap])
	case e.Quantity != nil:
		return append(numbers, e.Quantity.Cap)
	case e.Action != nil:
		for _, amount := range slices.Concat(e.Action.Gain, e.Action.Takes) {
			numbers = append(numbers, amount.Formulas...)
		}
		return append(numbers, e.Action.Duration, e.Action.Cooldown)
	case e.Kind == registry.Value:
		return append(numbers, e.Readings[formula.Own])
	default:
		return numbers
	}
}

// state lists the inputs that a viewer reads of an entry.
func (e *Entry) state() []*Expr {
	state := []*Expr{e.Readings[formula.Own], e.Switch.Expr()}
	switch {
	case e.Buyable != nil:
		return append(state, e.Buyable.Count.Expr())
	case e.Action != nil:
		a := e.Action
		return append(state, a.Count.Expr(), a.Last.Expr(), a.Progress.Expr(), a.Spent.Expr(), a.SpentAt.Expr(), a.DoneOn.Expr())
	case e.Item != nil:
		return append(state, e.Readings[formula.Worn])
	case e.Buff != nil:
		return append(state, e.Buff.Ends.Expr())
	default:
		return state
	}
}

func (l *lowering) watchEntries() {
	l.findCurved()
	sleepers := make([][]*Expr, len(l.Entries))
	for i, e := range l.Entries {
		if is(e.Shown, zero) {
			continue
		}
		numbers := append(e.numbers(), l.describedNumbers(i)...)
		sleepers[i] = slices.Concat([]*Expr{e.Shown, e.Unlocked}, numbers, e.state())
		if !e.Charges.IsZero() {
			sleepers[i] = append(sleepers[i], l.Entries[e.Use.Index].Action.Count.Expr())
		}
		told := e.Yields
		if e.Action != nil {
			told = slices.Concat(e.Action.Gain, e.Action.Takes)
		}
		for _, yield := range told { // It is told only while its quantity is in view.
			sleepers[i] = append(sleepers[i], l.Entries[yield.Of.Entry].Shown)
			if e.Resets.ID != "" {
				sleepers[i] = append(sleepers[i], yield.Of.Balance().Expr()) // Or while the gain would bring it there.
			}
		}
		l.Sight.Restless = l.Sight.Restless || l.Drifting.TouchesAny(numbers...)
		for _, condition := range sleepers[i][:2] {
			intricate := false
			eachRead([]*Expr{condition}, func(read *Expr) { intricate = intricate || read.Op == formula.Read && l.flowing.Touches(read) })
			if intricate {
				l.Sight.Conditions = append(l.Sight.Conditions, condition)
			}
		}
		if e.Deal != nil && slices.ContainsFunc(e.Deal.Cost, func(price *Price) bool { return price.Of.Curved }) {
			l.Sight.CurvedPrices = append(l.Sight.CurvedPrices, e)
		}
	}
	l.watchLook()
	l.Sight.Watch = l.watch(l.Winning.End, sleepers, false)
	for i, ladder := range l.Sight.Ladders {
		if l.flowing.Has(ladder.Cell) {
			l.Sight.Climbing = append(l.Sight.Climbing, i)
		}
	}
}

// findCurved marks the quantities whose net rate can change between events.
func (l *lowering) findCurved() {
	// A starved converter passes on the curve of its supply.
	passedOn := false
	for _, q := range l.Flowing {
		q.Curved = l.Drifting.TouchesAny(q.Inflow, q.Cap) || slices.ContainsFunc(q.Legs, func(leg *Leg) bool { return l.Drifting.Touches(leg.Full) })
		passedOn = passedOn || q.Curved && len(q.Legs) > 0
		l.Sight.Restless = l.Sight.Restless || q.Curved
	}
	for _, q := range l.Flowing {
		q.Curved = q.Curved || passedOn && len(q.Legs) > 0
	}
}
