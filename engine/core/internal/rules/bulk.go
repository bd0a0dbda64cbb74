package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
)

// Bulk says how a count of purchases, sales or actions can be done many units at a time.
type Bulk struct {
	// Divisible says that n units can be done in one go, for as long as its formulas read the same.
	Divisible bool
	// Alike says that they always do, since it changes nothing that they read. Steady is both.
	Alike, Steady bool
	// Conditions must hold and AtStart read the same as each unit starts, and Throughout at any point within one.
	Conditions, AtStart, Throughout []*Expr
	// Unchecked says that no unit can make the next be refused, unless it is Rationed by `perSecond`.
	Unchecked, Rationed bool
	// returned holds the quantities that it both pays and gains.
	returned []*Quantity
}

// Returns reports whether it both pays and gains a quantity.
func (b *Bulk) Returns(q *Quantity) bool { return slices.Contains(b.returned, q) }

// judge completes a Bulk, given all that one unit can change.
func (b *Bulk) judge(changed sheet.Reach) {
	b.Alike = len(b.returned) == 0 && !changed.TouchesAny(slices.Concat(b.Conditions, b.AtStart, b.Throughout)...)
	b.Steady = b.Divisible && b.Alike
}

// bulkOf starts the Bulk of buying or acting.
func bulkOf(d *Deal, changed sheet.Reach) Bulk {
	b := Bulk{Unchecked: true, AtStart: d.priceFormulas()}
	for _, check := range d.Checks {
		if check.Kind == Requires || check.Kind == Rested || check.Kind == Room {
			b.Conditions = append(b.Conditions, check.Holds)
		}
		b.Rationed = b.Rationed || check.Kind == Allowed
		b.Unchecked = b.Unchecked && (check.Kind == Allowed || !changed.Touches(check.Holds))
	}
	d.FixedPrices = !changed.TouchesAny(b.AtStart...)
	return b
}

func (d *Deal) priceFormulas() []*Expr {
	var formulas []*Expr
	for _, price := range d.Cost {
		formulas = appendSome(formulas, price.Formulas()...)
	}
	return formulas
}

// appendSome leaves out nil formulas.
func appendSome(list []*Expr, formulas ...*Expr) []*Expr {
	for _, e := range formulas {
		if e != nil {
			list = append(list, e)
		}
	}
	return list
}

func (l *lowering) judgeBuyable(buyable *Buyable) {
	changed := l.changedBy(buyable.changes())
	buyable.Bulk = bulkOf(&buyable.Deal, changed)
	buyable.Bulk.Divisible = !buyable.PaysWith(buyable.Units)
	buyable.Bulk.AtStart = appendSome(buyable.Bulk.AtStart, buyable.Limit)
	buyable.Bulk.judge(changed)
	if buyable.Refund == nil {
		return
	}
	buyable.Sales = Bulk{Divisible: buyable.Bulk.Divisible, Throughout: append(buyable.priceFormulas(), buyable.Refund)}
	for _, price := range buyable.Cost {
		buyable.Sales.Throughout = appendSome(buyable.Sales.Throughout, price.Of.Cap)
	}
	buyable.Sales.Divisible = buyable.Sales.Divisible && !slices.ContainsFunc(buyable.Cost, func(price *Price) bool { return price.Of.IsWhole })
	buyable.Sales.judge(changed)
}

func (l *lowering) judgeCounts(a *Action) {
	changed := l.Layout.Everything()
	if cells, known := a.mayChange(nil, map[*Action]bool{}); known {
		changed = l.changedBy(cells)
	}
	b := bulkOf(&a.Deal, changed)
	b.Divisible = a.isDivisible() && a.Duration == nil && !a.Draws.Exists() && len(a.Reactions()) == 0
	for _, gain := range a.Gain {
		b.AtStart, b.Throughout = append(b.AtStart, gain.Formulas...), appendSome(b.Throughout, gain.Of.Cap)
		if i := slices.IndexFunc(a.Cost, func(price *Price) bool { return price.Of == gain.Of }); i >= 0 {
			b.returned = append(b.returned, gain.Of)
			b.Divisible = b.Divisible && a.Cost[i].Growth == nil
		}
	}
	for _, set := range a.Sets {
		b.AtStart = append(b.AtStart, set.Amount)
		b.Divisible = b.Divisible && !a.PaysWith(set.Of) && a.GainOf(set.Of) == nil
	}
	for _, buff := range a.Starts {
		b.Throughout = appendSome(b.Throughout, buff.Duration)
		b.Divisible = b.Divisible && !slices.Contains(a.Stops, buff)
	}
	for _, drawn := range a.Results[1:] {
		for _, gain := range drawn.Gain {
			if a.PaysWith(gain.Of) {
				b.returned = append(b.returned, gain.Of)
			}
		}
	}
	b.judge(changed)
	a.Bulk = b
}

// GainOf returns what the action is sure to gain of a quantity, or nil.
func (a *Action) GainOf(q *Quantity) *Expr {
	for _, gain := range a.SureGain {
		if gain.Of == q {
			return gain.Amount
		}
	}
	return nil
}

// mayChange appends all that the action and the reactions to it can write. It is not known if they reset, clear, cancel or win a fight.
func (a *Action) mayChange(cells []sheet.Cell, seen map[*Action]bool) (_ []sheet.Cell, known bool) {
	seen[a] = true
	cells = append(append(cells, a.changes()...), a.DoneOn.Cell())
	for _, r := range a.Results {
		for _, amount := range r.Amounts() {
			cells = append(cells, amount.Of.Balance())
		}
	}
	for _, buff := range a.buffs() {
		cells = append(cells, buff.Active.Cell())
	}
	known = !a.Restarts() && len(a.Cancels) == 0
	for _, reaction := range a.Reactions() {
		switch {
		case reaction.Buyable != nil:
			cells = append(cells, reaction.Buyable.changes()...)
		case reaction.Action == nil || reaction.Action.Duration != nil:
			known = false
		case known && !seen[reaction.Action]:
			cells, known = reaction.Action.mayChange(cells, seen)
		}
	}
	return cells, known
}
