package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// This file says when a drive starts and completes: by the clock, or as its supplies come in.

// timeAction schedules a timed action that `repeat` or `auto` keeps going.
func (p *planner) timeAction(d *drive) bool {
	a := d.action
	running, auto := p.sheet.Is(a.Running), a.Auto != nil && p.holds(a.Auto)
	duration, progress := p.now(a.Duration), p.sheet.Of(a.Progress)
	if auto {
		d.conditions = append(d.conditions, a.Auto)
	}
	switch {
	case !auto && (!a.Repeat || !running) || !progress.Less(duration):
		return false
	case p.rest(a) > 0:
		return auto && p.timeRhythm(d, 1, 1, decimal.One)
	}
	d.backToBack, d.manyPerTick = true, duration.Less(p.game.TickSeconds)
	d.canStarve = auto && !p.sheet.Is(a.Until) && !slices.ContainsFunc(a.Cost, func(price *rules.Price) bool { return d.gains(price.Of) })
	if p.findStarved(d, decimal.One, !running) {
		d.time = func() schedule { return p.starvedAction(d, duration) }
		return running || p.sheet.Get(d.starved.Of.Balance()).Less(p.now(d.starved.Next))
	}
	if a.Repeat {
		d.conditions = slices.DeleteFunc(d.conditions, func(e *rules.Expr) bool { return e == a.Auto })
	}
	d.time = func() schedule {
		worked := curve.Line(progress, p.game.TickSeconds)
		ends := curve.Stairs(worked, duration)
		return schedule{ends, ends, curve.Const(decimal.One), curve.Calculate(formula.Mod, worked, curve.Const(duration), false).At}
	}
	return running
}

// rest is an action's cooldown in ticks.
func (p *planner) rest(a *rules.Action) int64 {
	if a == nil || a.Cooldown == nil {
		return 0
	}
	return p.ticksFor(p.now(a.Cooldown))
}

func (p *planner) timeAutomation(d *drive) bool {
	first, every := p.beat(d.automation.Every)
	each, a := d.automation.Count, d.action
	d.manyPerTick = each != decimal.One
	switch {
	case a != nil && a.Duration != nil:
		if a.Auto != nil {
			d.conditions = append(d.conditions, a.Auto)
		}
		return !a.Repeat && (a.Auto == nil || !p.holds(a.Auto)) && !d.manyPerTick && p.timeRhythm(d, first, every, decimal.One)
	case p.rest(a) > 0:
		return !d.manyPerTick && p.timeRhythm(d, first, every, decimal.One)
	case d.manyPerTick && (!d.deal.Bulk.Alike || !d.deal.Bulk.Divisible && !d.draws()):
		return false
	}
	d.canStarve = !slices.ContainsFunc(d.deal.Cost, func(price *rules.Price) bool { return d.gains(price.Of) })
	switch {
	case each.IsZero():
		if !d.canStarve || len(d.deal.Cost) != 1 || p.now(d.deal.Cost[0].Next).IsZero() {
			return false
		}
		d.starved = d.deal.Cost[0]
		d.time = func() schedule { return p.allThereIs(d, first, every) }
		return true
	case p.findStarved(d, each, true):
		d.time = func() schedule { return p.starvedAutomation(d, first, every) }
		return true
	default:
		return p.timeRhythm(d, first, every, each)
	}
}

// timeRhythm schedules a drive that starts on the first of its beats at which it is idle and rested.
func (p *planner) timeRhythm(d *drive, beat, every int64, each decimal.Decimal) bool {
	lasts, head, left := p.lengths(d)
	onBeat := func(tick int64) int64 { return beat + (max(tick, beat)-beat+every-1)/every*every }
	period := max(lasts+p.rest(d.action)+every-1, every) / every * every
	first := onBeat(p.restLeft(d.action))
	if left > 0 {
		first = onBeat(left + p.rest(d.action))
	}
	starts := curve.Beats(first, period)
	firstEnd, running := first+lasts, curve.Curve{}
	if left > 0 {
		firstEnd, running = firstEnd-period, curve.Const(decimal.One)
	}
	if first > period || firstEnd > period || left > 0 && firstEnd != left || !p.canPayOnce(d, each) {
		return false
	}
	ends := starts
	if lasts > 0 {
		ends = curve.Beats(firstEnd, period)
	}
	running = running.Add(starts).Sub(ends)
	progress := func(n int64) decimal.Decimal {
		return running.At(n).Mul(decimal.FromInt((n+period-first)%period + head)).Mul(p.game.TickSeconds)
	}
	d.time = func() schedule { return schedule{starts.Scale(each), ends.Scale(each), running, progress} }
	return left == 0 || progress(0) == p.sheet.Of(d.action.Progress)
}

// canPayOnce keeps a drive out that is plainly waiting for a price. One that can starve has been asked already.
func (p *planner) canPayOnce(d *drive, each decimal.Decimal) bool {
	return p.paces[d.deal].fed || p.shortPrice(d, each) == nil || d.action != nil && p.sheet.Is(d.action.Running)
}

// lengths returns the ticks from a drive's start to its completion, the ticks of progress
// that it gets in the tick of its start, and the ticks that it still has to run.
func (p *planner) lengths(d *drive) (lasts, head, left int64) {
	a := d.action
	if a == nil || a.Duration == nil {
		return 0, 0, 0
	}
	if d.automation == nil {
		head = 1
	}
	duration := p.now(a.Duration)
	if p.sheet.Is(a.Running) {
		left = max(p.ticksFor(duration.Sub(p.sheet.Of(a.Progress))), 1)
	}
	return p.ticksFor(duration) - head, head, left
}

func (p *planner) restLeft(a *rules.Action) int64 {
	if a == nil || a.Cooldown == nil || !p.sheet.Is(a.Count) {
		return 0
	}
	return p.ticksFor(p.now(a.Cooldown).Sub(p.sheet.Of(p.game.Time).Sub(p.sheet.Of(a.Last))))
}

// shortPrice returns a price that the player cannot pay some number of times now, if any.
func (p *planner) shortPrice(d *drive, times decimal.Decimal) *rules.Price {
	for _, price := range d.deal.Cost {
		if p.sheet.Get(price.Of.Balance()).Less(p.now(price.Next).Mul(times)) {
			return price
		}
	}
	return nil
}

// findStarved reports whether a price sets a drive's pace: an earlier draft said so, or it is waiting for one.
func (p *planner) findStarved(d *drive, times decimal.Decimal, waiting bool) bool {
	switch known := p.paces[d.deal]; {
	case !d.canStarve || known.fed:
	case known.starvedOf != nil:
		d.starved = d.deal.Cost[slices.IndexFunc(d.deal.Cost, func(price *rules.Price) bool { return price.Of == known.starvedOf })]
	case waiting:
		d.starved = p.shortPrice(d, times)
	}
	return d.starved != nil
}

// jobs counts how many times all that has come in by a drive's turn could pay for it.
// That has a closed form when nothing else takes from the same store in lumps, or is starved by it.
func (p *planner) jobs(d *drive, times decimal.Decimal) (curve.Curve, bool) {
	s := p.stream(d.starved.Of)
	p.solving++
	defer func() { p.solving-- }()
	net, pins := p.freeFlow(s)
	supply, passed := curve.Const(s.start).Add(p.sum(net)), false
	for _, l := range s.lumps {
		switch {
		case l.isStarved() && l.drive == d:
			passed = true
		case l.isCost():
			return curve.Curve{}, false
		case passed:
			supply = supply.Add(curve.Delayed(l.count()).Scale(l.by))
		default:
			supply = supply.Add(l.count().Scale(l.by))
		}
	}
	if _, still := supply.Still(); still || len(pins) > 0 || p.atCap.Has(s.Index) || supply.Feeds() || supply.Random() {
		return curve.Curve{}, false
	}
	p.inFlow(curve.Curve{}, net)
	return curve.Stairs(supply, p.now(d.starved.Next).Mul(times)), true
}

// queue follows the work that waits for a drive, where each job brings some and a capacity takes it away.
func (p *planner) queue(d *drive, start decimal.Decimal, arrived, capacity curve.Curve) (curve.Curve, bool) {
	work, short := curve.Backlog(start.Add(arrived.At(0)), arrived.Sub(capacity), curve.Curve{}, capacity.Drift())
	if !short {
		p.revisePace(d, pace{fed: true})
	}
	return work, short
}

func (p *planner) starvedAction(d *drive, duration decimal.Decimal) schedule {
	jobs, closed := p.jobs(d, decimal.One)
	if !closed {
		return p.decline(d)
	}
	wasRunning := p.sheet.Of(d.action.Running)
	unfinished := duration.Sub(p.sheet.Of(d.action.Progress)).Mul(wasRunning)
	work, starved := p.queue(d, unfinished, jobs.Scale(duration), curve.Line(decimal.Zero, p.game.TickSeconds))
	if !starved {
		return schedule{}
	}
	waiting := curve.Stairs(work.Neg(), duration).Neg()
	running := curve.Calculate(formula.Min, waiting, curve.Const(decimal.One), false)
	return schedule{
		starts:   curve.Rising(jobs.Sub(waiting).Add(running)),
		ends:     curve.Rising(jobs.Sub(waiting).Add(curve.Const(wasRunning))),
		running:  running,
		progress: waiting.Scale(duration).Sub(work).At,
	}
}

func (p *planner) starvedAutomation(d *drive, first, every int64) schedule {
	each := d.automation.Count
	jobs, closed := p.jobs(d, each)
	if !closed {
		return p.decline(d)
	}
	waiting, starved := p.queue(d, decimal.Zero, jobs, curve.Beats(first, every))
	if !starved {
		return schedule{}
	}
	done := curve.Rising(jobs.Sub(waiting)).Scale(each)
	return schedule{starts: done, ends: done}
}

// allThereIs schedules an automation whose count is "max".
func (p *planner) allThereIs(d *drive, first, every int64) schedule {
	jobs, closed := p.jobs(d, decimal.One)
	if !closed {
		return p.decline(d)
	}
	done := curve.Sampled(jobs, first, every)
	return schedule{starts: done, ends: done}
}
