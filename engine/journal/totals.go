package journal

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Flow is one source or sink of a quantity.
type Flow struct {
	Quantity, Cause string
	Sink            bool
}

// Totals sums changes by their flow. Those of a sink are negative.
type Totals map[Flow]decimal.Decimal

// Hear adds a change. It is a listener for core.Player.Listen.
func (t Totals) Hear(e core.Entry) { t.Add(FlowOf(e), e.By) }

// FlowOf returns the flow that a change belongs to.
func FlowOf(e core.Entry) Flow {
	return Flow{Quantity: e.Quantity, Cause: string(e.Cause), Sink: e.By.Sign() < 0}
}

// Add adds an amount to a flow.
func (t Totals) Add(flow Flow, by decimal.Decimal) { t[flow] = t[flow].Add(by) }

// Differences reports how the quantities of two states under one content differ, with no cause. Before may be nil.
func Differences(before, after *core.Player, report func(core.Entry)) {
	entries := after.Game().Registry().Entries
	for i := range entries {
		if !registry.Quantities.Has(entries[i].Kind) {
			continue
		}
		by := after.Own(i)
		if before != nil {
			by = by.Sub(before.Own(i))
		}
		if !by.IsZero() {
			report(core.Entry{Quantity: entries[i].ID, By: by})
		}
	}
}
