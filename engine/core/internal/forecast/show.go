package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/core/internal/trace"
	"example.com/tickless/engine/decimal"
)

// This file gives the state at the ticks before the event.

type account struct {
	*stream
	purchased curve.Curve
}

// counter is a moving input other than a quantity.
type counter struct {
	sheet.Input
	// It has a curve or else, if no formula can read it, at.
	curve curve.Curve
	at    func(n int64) decimal.Decimal
}

// FlowsThroughEvent reports whether ShowFlow holds for the event's own tick too, as it does where nothing limits a flow.
func (f *Forecast) FlowsThroughEvent() bool { return f.flowsThrough }

// ShowFlow writes the quantities as they stand at a tick before the event.
func (f *Forecast) ShowFlow(tick int64, l *ledger.Ledger) {
	for i := range f.accounts {
		a := &f.accounts[i]
		var purchased decimal.Decimal
		if !a.purchased.IsZero() {
			purchased = a.purchased.At(tick).Sub(a.purchased.At(f.shown))
		}
		// A curve that touches 0 can miss it in the last digit.
		l.Flow(&a.Account, atLeastZero(a.balance.At(tick)), atLeastZero(a.earned.At(tick)), purchased)
	}
	f.shown = tick
}

// ShowCounters writes the rest of the state.
func (f *Forecast) ShowCounters(tick int64, s *sheet.Sheet) {
	for _, c := range f.counters {
		if c.at != nil {
			s.Set(c.Input, c.at(tick))
		} else {
			s.Set(c.Input, c.curve.At(tick))
		}
	}
}

// Report tells an observer of all that the cells have been up to a tick, which the sheet shows.
func (f *Forecast) Report(tick int64, s *sheet.Sheet, to sheet.Observer) {
	for _, moved := range f.moved {
		if value := s.Get(moved.Cell); value != moved.From {
			to.Observe(moved.Cell, moved.From, value)
		}
	}
	// All else rises only, and so has been between its ends.
	for i := range f.accounts {
		if a := &f.accounts[i]; tick > 0 && (a.balance.Turns() || slices.ContainsFunc(a.lumps, lump.isCost)) {
			a.report(f.planner.reading(a.stream, false, true).Bounds(0, tick), to)
		}
	}
	for _, d := range f.planner.drives {
		if d.action != nil && d.action.Duration != nil && tick > 0 {
			running, was := d.action.Running.Cell(), d.running.At(0)
			to.Observe(running, was, decimal.Zero)
			to.Observe(running, was, decimal.One)
		}
	}
}

func (a *account) report(bounds curve.Interval, to sheet.Observer) {
	if bounds.MayFault {
		bounds = curve.Interval{Hi: decimal.Largest}
	}
	to.Observe(a.Balance(), a.start, atLeastZero(bounds.Lo))
	to.Observe(a.Balance(), a.start, bounds.Hi)
}

// Tracer returns one for an onlooker, whose curves hold up to the event. The sheet shows any tick before that.
func (f *Forecast) Tracer(game *rules.Game, s *sheet.Sheet) trace.Tracer {
	inputs := map[sheet.Cell]curve.Curve{game.Time.Cell(): f.time.Detached()}
	for i := range f.accounts {
		a := &f.accounts[i]
		inputs[a.Balance()], inputs[a.Earned()] = a.balance.Detached(), a.earned.Detached()
	}
	for _, c := range f.counters {
		inputs[c.Cell()] = c.curve.Detached()
	}
	return trace.New(game.Layout, s, game.Drifting, inputs)
}

func atLeastZero(d decimal.Decimal) decimal.Decimal { return decimal.Max(d, decimal.Zero) }
