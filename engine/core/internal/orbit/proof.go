package orbit

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/registry"
)

// mostTicks is farther than any absence reaches.
const mostTicks = 1 << 45

// proof finds for how many laps formulas read the same as in its first.
// Its curves are functions of the number of laps since that one.
type proof struct {
	*lap
	sheet *sheet.Sheet
	first int64
	// laps counts those that are still in question.
	laps  int64
	reach sheet.Reach
	known map[sheet.Cell]curve.Curve

	// A failed proof sets these, for the mark's next try.
	mustReturn []sheet.Cell
	multiple   int64
}

func (l *lap) newProof(s *sheet.Sheet, first, laps int64) *proof {
	changed := []sheet.Cell{l.game.Time.Cell()}
	for i := range l.list {
		changed = append(changed, l.list[i].cell)
	}
	return &proof{lap: l, sheet: s, first: first, laps: laps, reach: l.game.Layout.Downstream(changed...), known: map[sheet.Cell]curve.Curve{}}
}

// wholeGame goes through all that a tick can read. The sheet shows the end of the lap.
func (p *proof) wholeGame() {
	for _, q := range p.game.Quantities {
		p.quantity(q)
	}
	for _, a := range p.game.Timed {
		p.timed(a)
	}
	for _, b := range p.game.Expiring {
		p.buff(b)
	}
	for _, a := range p.game.Automations {
		p.automation(a)
	}
	for _, a := range p.game.Reacting {
		p.reaction(a)
	}
	for _, held := range p.game.Held {
		if due := held.Fresh.Eval(p.sheet) != p.sheet.Of(held.Value); (due || p.reach.Touches(held.Fresh)) && p.onEveryLap(held.Refresh) {
			p.requireNoDrift(held.Fresh)
		}
	}
	for _, a := range p.game.Achievements {
		if p.spanOf(a.Won.Cell()).low.IsZero() && p.canHold(a.When) && p.moved(a.Won.Cell()) {
			p.delivers(a.Gain)
			p.says(a.Line)
		}
	}
	p.sheet.TakeFault()
}

// quantity proves that its flows are the same, and that a drifting balance stays clear of its limits.
func (p *proof) quantity(q *rules.Quantity) {
	if p.game.Flows(q) {
		p.requireNoDrift(q.Inflow, q.Cap)
	}
	for _, leg := range q.Legs {
		p.requireNoDrift(leg.Full)
	}
	if q.IsWhole && p.game.Bag.Used.Exists() && p.drifts(q.Balance()) && !p.guard(p.input(q.Balance()), true) {
		p.requireReturn(q.Balance()) // It would take or leave a place in the bag in one lap, and not in the next.
	}
	if !p.drifts(q.Balance()) || len(q.Legs) == 0 && q.Cap == nil {
		return
	}
	// These are the most that can flow in any one tick.
	var consumed curve.Curve
	produced := p.follow(q.Inflow)
	for _, leg := range q.Legs {
		if leg.IsInput {
			consumed = consumed.Add(p.follow(leg.Full))
		} else {
			produced = produced.Add(p.follow(leg.Full))
		}
	}
	balance := p.input(q.Balance())
	clearOfLimits := consumed.IsZero() || p.guard(balance.Sub(consumed), true)
	if q.Cap != nil {
		clearOfLimits = p.guard(p.follow(q.Cap).Sub(balance).Sub(produced), true) && clearOfLimits
	}
	if !clearOfLimits {
		p.requireReturn(q.Balance())
	}
}

// requireReturn fails the proof if one of the cells drifts. A cell that the lap overwrites can drift only in the first lap.
func (p *proof) requireReturn(cells ...sheet.Cell) {
	for _, c := range cells {
		if p.drifts(c) {
			p.laps = 0
			if !slices.Contains(p.mustReturn, c) {
				p.mustReturn = append(p.mustReturn, c)
			}
		}
	}
}

func (p *proof) timed(a *rules.Action) {
	p.canHold(a.Turn.Conditions...)
	switch ran := !p.spanOf(a.Running.Cell()).high.IsZero(); {
	case p.drifts(a.Progress.Cell()):
		p.guard(p.follow(a.Duration).Sub(p.input(a.Progress.Cell())), true)
	case ran:
		p.requireNoDrift(a.Duration)
		p.completes(a)
		// It can start again whatever `auto` says.
		if a.Auto != nil {
			p.canHold(a.Auto)
		}
		restart := a.Deal // The action is idle when it restarts, though its cell may never show that.
		restart.Checks = slices.DeleteFunc(slices.Clone(a.Checks), func(check rules.Check) bool { return check.Kind == rules.Idle })
		p.allowed(&restart)
	case a.Auto != nil:
		p.allowed(&a.Deal, a.Auto, a.GroupIdle)
	}
}

// buff limits the laps to those before a buff ends, if it is active at the anchor and not restarted at the same point of each lap.
func (p *proof) buff(b *rules.Buff) {
	if !p.sheet.Is(b.Active) || p.drift(b.Ends.Cell()) == p.drift(p.game.Time.Cell()) {
		return
	}
	if p.moved(b.Active.Cell()) || p.moved(b.Ends.Cell()) && !b.Extends {
		p.laps = 0
	}
	p.guard(p.input(b.Ends.Cell()).Sub(p.input(p.game.Time.Cell())), true)
}

func (p *proof) automation(a *rules.Automation) {
	if !p.sheet.Is(a.Switch) || !p.allowed(a.Deal, a.When) || !p.onEveryLap(a.Every) {
		return
	}
	if a.Action != nil && a.Action.Duration == nil {
		p.completes(a.Action)
	}
}

// reaction supposes that its cause may come at any point of the lap.
func (p *proof) reaction(a *rules.Automation) {
	if a.Switch.Exists() && !p.sheet.Is(a.Switch) || !p.isCaused(a) || !p.allowed(a.Deal, a.When) {
		return
	}
	if a.Action != nil && a.Action.Duration == nil {
		p.completes(a.Action)
	}
	p.requireNoDrift(a.Which)
	for _, won := range a.Wins {
		p.completes(won)
	}
}

// isCaused reports whether one of a reaction's causes may have come about in the lap. If none has, none will in a lap like it.
func (p *proof) isCaused(a *rules.Automation) bool { return slices.ContainsFunc(a.Signs, p.moved) }

// onEveryLap reports whether a beat falls at the same points of each lap. If not, the orbit ends before the next.
func (p *proof) onEveryLap(every registry.Millis) bool {
	tick := p.game.Registry.Tick
	if p.ticks*tick%every == 0 {
		return true
	}
	before := (every - (p.clock-p.length())%every - tick) / tick / p.ticks
	p.laps = min(p.laps, before)
	if before < fewestLaps {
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
	if !p.canHold(conditions...) {
		return false
	}
	for _, price := range d.Cost {
		p.requireNoDrift(price.Next)
	}
	return true
}

// canHold proves that conditions come out the same, and reports whether all of them can hold.
func (p *proof) canHold(conditions ...*rules.Expr) bool {
	return !slices.ContainsFunc(conditions, func(e *rules.Expr) bool { return p.truth(e).IsZero() })
}

func (p *proof) completes(a *rules.Action) {
	completed, onRealClock := p.moved(a.Count.Cell()), a.RealClock
	p.delivers(a.Gain)
	p.says(a.Line)
	for _, taken := range a.Takes {
		p.requireNoDrift(taken.Formulas...)
		if balance := taken.Of.Balance(); completed && p.drifts(balance) && !p.guard(p.input(balance), true) {
			p.requireReturn(balance)
		}
	}
	for _, set := range a.Sets {
		p.requireNoDrift(set.Amount)
		if completed {
			p.requireReturn(set.Of.Balance())
		}
	}
	for _, b := range a.Starts {
		p.requireNoDrift(b.Duration)
		onRealClock = onRealClock || b.RealClock
	}
	if completed && onRealClock {
		p.laps = 0 // Real time stands still in a warp, so an unchanged real clock does not show a repeat.
	}
	for _, c := range a.Chances {
		p.requireNoDrift(c.Formulas()...)
	}
	if a.Restarts() && completed {
		p.resetsAndClears(a)
	}
}

func (p *proof) says(line *rules.Line) {
	if line != nil {
		p.requireNoDrift(line.Formulas...)
	}
}

func (p *proof) resetsAndClears(a *rules.Action) {
	for _, e := range p.game.Entries {
		if !e.LiesIn(a.Resets) {
			continue
		}
		if e.Kept != nil {
			if kept, always := p.truth(e.Kept).Still(); always && !kept.IsZero() {
				continue
			}
		}
		p.restarts(e)
	}
	for _, e := range a.Clears {
		p.restarts(e)
	}
	for _, held := range p.game.Held {
		p.requireNoDrift(held.Fresh)
	}
}

func (p *proof) restarts(e *rules.Entry) {
	if e.Quantity != nil {
		p.requireNoDrift(e.Quantity.Start)
		p.requireReturn(e.Quantity.Balance(), e.Quantity.Earned())
	}
	if e.Deal != nil {
		p.requireReturn(e.Deal.Count.Cell())
	}
}

func (p *proof) delivers(gains []rules.Amount) {
	for _, gain := range gains {
		p.requireNoDrift(gain.Formulas...)
		p.requireNoDrift(gain.Of.Cap)
	}
}

// requireNoDrift fails the proof if a formula drifts. It skips nil ones.
func (p *proof) requireNoDrift(formulas ...*rules.Expr) {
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
		if c := q.Balance(); p.drifts(c) && !slices.Contains(p.mustReturn, c) && p.game.Layout.Downstream(c).Touches(e) {
			p.requireReturn(c)
		}
	}
}

// guard holds the orbit to the laps in which c is at or above 0, and reports whether the first is one.
func (p *proof) guard(c curve.Curve, strict bool) bool {
	failure := p.failure(curve.Guard{Curve: c, Strict: strict, Every: 1})
	p.laps = min(p.laps, failure)
	return failure > 0
}

// failure is the first lap for which a guard cannot be shown to hold.
func (p *proof) failure(g curve.Guard) int64 {
	failure, solved := g.Solve()
	if tries := int64(triesPerGuard); !solved {
		failure = g.Search(0, max(p.laps-1, 0), &tries)
	}
	return failure
}

const triesPerGuard = 256
