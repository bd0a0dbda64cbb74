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
		if check.Kind == Requires || check.Kind == Rested {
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

func (l *lowering) judgeItem(item *Item) {
	changed := l.Layout.Downstream(item.changes()...)
	item.Bulk = bulkOf(&item.Deal, changed)
	item.Bulk.Divisible = !item.PaysWith(item.Units)
	item.Bulk.AtStart = appendSome(item.Bulk.AtStart, item.Limit)
	item.Bulk.judge(changed)
	if item.Refund == nil {
		return
	}
	item.Sales = Bulk{Divisible: item.Bulk.Divisible, Throughout: append(item.priceFormulas(), item.Refund)}
	for _, price := range item.Cost {
		item.Sales.Throughout = appendSome(item.Sales.Throughout, price.Of.Cap)
	}
	item.Sales.judge(changed)
}

func (l *lowering) judgeCounts(a *Action) {
	changed := l.Layout.Everything()
	if a.Resets < 0 {
		changed = l.Layout.Downstream(a.mayChange()...)
	}
	b := bulkOf(&a.Deal, changed)
	b.Divisible = a.Resets < 0 && a.Warp == nil && a.Duration == nil && len(a.Outcomes) == 0
	for _, gain := range a.Gain {
		b.AtStart, b.Throughout = append(b.AtStart, gain.Amount), appendSome(b.Throughout, gain.Of.Cap)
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
	for _, outcome := range a.Outcomes {
		for _, gain := range outcome.Gain {
			if a.PaysWith(gain.Of) {
				b.returned = append(b.returned, gain.Of)
			}
		}
	}
	b.judge(changed)
	a.Bulk = b
}

// GainOf returns what the action gains of a quantity, outcomes aside, or nil.
func (a *Action) GainOf(q *Quantity) *Expr {
	for _, gain := range a.Gain {
		if gain.Of == q {
			return gain.Amount
		}
	}
	return nil
}

// mayChange lists all that a completion can write, but for its reset.
func (a *Action) mayChange() []sheet.Cell {
	cells, buffs := a.changes(), slices.Concat(a.Starts, a.Stops)
	for _, set := range a.Sets {
		cells = append(cells, set.Of.Balance())
	}
	for _, outcome := range a.Outcomes {
		buffs = append(buffs, outcome.Starts...)
	}
	for _, buff := range buffs {
		cells = append(cells, buff.Active.Cell())
	}
	return cells
}
