package orbit

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// mostTicks is farther than any absence reaches.
const mostTicks = 1 << 45

// proof goes through all that a tick can read, and finds for how many laps it reads the same as in the first.
// Its curves are functions of the number of the lap.
type proof struct {
	*Recording
	laps  int64
	reach sheet.Reach
	known map[sheet.Cell]curve.Curve
}

func (r *Recording) prove(goals []*rules.Expr) (laps int64) {
	p := proof{r, mostTicks / r.ticks, r.game.Layout.Downstream(r.changed...), map[sheet.Cell]curve.Curve{}}
	for _, q := range r.game.Quantities {
		p.quantity(q)
	}
	for _, a := range r.game.Timed {
		p.timed(a)
	}
	for _, b := range r.game.Expiring {
		p.buff(b)
	}
	for _, a := range r.game.Automations {
		p.automation(a)
	}
	for _, held := range r.game.Held {
		if due := held.Fresh.Eval(r.sheet) != r.sheet.Of(held.Value); (due || p.reach.Touches(held.Fresh)) && p.onEveryLap(held.Refresh) {
			p.same(held.Fresh)
		}
	}
	for _, a := range r.game.Achievements {
		if r.low.At(a.Won.Cell()).IsZero() && p.open(a.When) && r.moved(a.Won.Cell()) {
			p.delivers(a.Gain)
		}
	}
	if slices.ContainsFunc(goals, func(goal *rules.Expr) bool { return p.open(goal) }) {
		return 0
	}
	r.sheet.TakeFault()
	return p.laps
}

// quantity proves that its flows are the same, and that a drifting balance stays clear of its limits.
func (p *proof) quantity(q *rules.Quantity) {
	var produced, consumed decimal.Decimal
	if q.Stock < len(p.game.Flowing) && p.game.Flowing[q.Stock] == q {
		produced, consumed = p.produced[q.Stock], p.consumed[q.Stock]
		p.same(q.Inflow, q.Cap)
	}
	for _, leg := range q.Legs {
		p.same(leg.Full)
	}
	if !p.drifts(q.Balance()) {
		return
	}
	balance := p.input(q.Balance())
	roomy := !slices.ContainsFunc(q.Legs, func(leg *rules.Leg) bool { return leg.IsInput && !p.follow(leg.Full).IsZero() }) ||
		p.guard(balance.Sub(curve.Const(consumed)), true)
	if q.Cap != nil {
		roomy = p.guard(p.follow(q.Cap).Sub(balance).Sub(curve.Const(produced)), true) && roomy
	}
	if !roomy {
		p.tight = append(p.tight, q.Balance())
	}
}

func (p *proof) timed(a *rules.Action) {
	switch ran := !p.high.At(a.Running.Cell()).IsZero(); {
	case p.drifts(a.Progress.Cell()):
		p.guard(p.follow(a.Duration).Sub(p.input(a.Progress.Cell())), true)
	case ran:
		p.same(a.Duration)
		p.completes(a)
		// It can start again whatever `auto` says.
		if a.Auto != nil {
			p.open(a.Auto)
		}
		p.allowed(&a.Deal)
	case a.Auto != nil:
		p.allowed(&a.Deal, a.Auto, a.GroupIdle)
	}
}

// buff proves the end of one that is active at the anchor, and is not started anew at the same point of each lap.
func (p *proof) buff(b *rules.Buff) {
	if p.sheet.Is(b.Active) && p.drift(b.Ends.Cell()) != p.drift(p.game.Time.Cell()) {
		p.guard(p.input(b.Ends.Cell()).Sub(p.input(p.game.Time.Cell())), true)
	}
}

func (p *proof) automation(a *rules.Automation) {
	if !p.sheet.Is(a.Switch) || !p.allowed(a.Deal, a.When) || !p.onEveryLap(a.Every) {
		return
	}
	if a.Action != nil && a.Action.Duration == nil {
		p.completes(a.Action)
	}
}

// onEveryLap reports whether a beat falls at the same points of each lap. If not, the orbit ends before the next.
func (p *proof) onEveryLap(every registry.Millis) bool {
	tick := p.game.Registry.Tick
	if p.ticks*tick%every == 0 {
		return true
	}
	before := (every - p.anchor%every - tick) / tick / p.ticks
	if p.laps = min(p.laps, before); before < fewestLaps {
		step := p.multiple
		for p.multiple*tick%every != 0 && p.multiple < mostMultiple {
			p.multiple += step
		}
	}
	return false
}

const mostMultiple = 1 << 20

// allowed proves that a deal's checks come out the same, and reports whether they can ever pass.
func (p *proof) allowed(d *rules.Deal, conditions ...*rules.Expr) bool {
	for _, check := range d.Checks {
		if check.Kind != rules.Allowed {
			conditions = append(conditions, check.Holds)
		}
	}
	if !p.open(conditions...) {
		return false
	}
	for _, price := range d.Cost {
		p.same(price.Next)
	}
	return true
}

// open proves that conditions come out the same, and reports whether all of them can hold.
func (p *proof) open(conditions ...*rules.Expr) bool {
	return !slices.ContainsFunc(conditions, func(e *rules.Expr) bool { return p.truth(e).IsZero() })
}

func (p *proof) completes(a *rules.Action) {
	p.delivers(a.Gain)
	for _, set := range a.Sets {
		p.same(set.Amount)
	}
	for _, b := range a.Starts {
		p.same(b.Duration)
	}
	for _, outcome := range a.Outcomes {
		p.same(outcome.Weight)
	}
	if a.Resets < 0 {
		return
	}
	for _, e := range p.game.Entries {
		if p.same(e.Spared); e.Quantity != nil {
			p.same(e.Quantity.Start)
		}
	}
	for _, held := range p.game.Held {
		p.same(held.Fresh)
	}
}

func (p *proof) delivers(gains []rules.Amount) {
	for _, gain := range gains {
		p.same(gain.Amount, gain.Of.Cap)
	}
}

// same proves that formulas do not drift. Nil ones do not.
func (p *proof) same(formulas ...*rules.Expr) {
	for _, e := range formulas {
		if e != nil && p.follow(e).Drifts() {
			p.fail(e)
		}
	}
}

// fail ends the proof, and blames the balances that a formula reads.
func (p *proof) fail(e *rules.Expr) {
	p.laps = 0
	for _, q := range p.game.Quantities {
		if c := q.Balance(); p.drifts(c) && !slices.Contains(p.tight, c) && p.game.Layout.Downstream(c).Touches(e) {
			p.tight = append(p.tight, c)
		}
	}
}

// guard holds the orbit to the laps in which c is at or above 0, and reports whether the first is one.
func (p *proof) guard(c curve.Curve, strict bool) bool {
	g, tries := curve.Guard{Curve: c, Strict: strict, Every: 1}, int64(triesPerGuard)
	failure, solved := g.Solve()
	if !solved {
		failure = g.Search(0, max(p.laps-1, 0), &tries)
	}
	p.laps = min(p.laps, failure)
	return failure > 0
}

const triesPerGuard = 256
