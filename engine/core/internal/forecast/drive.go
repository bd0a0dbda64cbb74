package forecast

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
)

// drive is an action or a purchase that repeats at a constant cost and gain, so that its repeats need no events.
type drive struct {
	planner *planner
	deal    *rules.Deal
	// It has an action or a buyable. Its automation is nil when `repeat` or `auto` drives it.
	action     *rules.Action
	buyable    *rules.Buyable
	automation *rules.Automation
	// conditions must stay true, or false, for it to keep its schedule.
	conditions     []*rules.Expr
	someConditions [4]*rules.Expr
	// starved is the price that sets its pace, or nil when the clock does.
	starved *rules.Price
	// canStarve says that it has a closed form for that case too.
	canStarve bool
	// backToBack says that it starts again in the moment that it completes.
	backToBack, manyPerTick bool
	chance

	// time works out the schedule, which can depend on other quantities.
	time            func() schedule
	timing, isTimed bool
	schedule
}

// schedule counts a drive's starts and completions.
type schedule struct {
	starts, ends, running curve.Curve
	progress              func(n int64) decimal.Decimal
}

// pace is what earlier drafts have found out about a drive.
type pace struct {
	// declined makes each repeat an event, and fed says that the clock sets the pace.
	declined, fed bool
	starvedOf     *rules.Quantity
}

func (p *planner) revisePace(d *drive, to pace) {
	if p.paces == nil {
		p.paces = map[*rules.Deal]pace{}
	}
	p.paces[d.deal], p.revised = to, true
}

func (p *planner) decline(d *drive) schedule {
	p.revisePace(d, pace{declined: true})
	return schedule{}
}

func (p *planner) starve(d *drive, of *rules.Quantity) {
	if d.canStarve {
		p.revisePace(d, pace{starvedOf: of})
	}
}

func (p *planner) driveOf(deal *rules.Deal) *drive {
	for _, d := range p.drives {
		if d.deal == deal {
			return d
		}
	}
	return nil
}

func (d *drive) sureGains() []rules.Amount {
	if d.action == nil {
		return nil
	}
	return d.action.SureGain
}

func (d *drive) gains(q *rules.Quantity) bool {
	return d.buyable != nil && d.buyable.Units == q || d.action != nil && d.action.GainOf(q) != nil ||
		slices.ContainsFunc(d.drawnGains, func(h *drawnGain) bool { return h.of == q })
}

func (d *drive) movesGenerators() bool {
	return d.buyable != nil ||
		slices.ContainsFunc(d.deal.Cost, func(price *rules.Price) bool { return !price.Of.IsResource }) ||
		slices.ContainsFunc(d.sureGains(), func(gain rules.Amount) bool { return !gain.Of.IsResource })
}

func (p *planner) findDrives() {
	if p.scope == noRepeats {
		return
	}
	for _, a := range p.game.Timed {
		if a.Plain && (a.Repeat && p.sheet.Is(a.Running) || a.Auto != nil && p.holds(a.Auto)) && p.isOpen(&a.Deal) {
			p.consider(drive{deal: &a.Deal, action: a}, nil, (*planner).timeAction)
		}
	}
	for _, a := range p.game.Automations {
		plain := a.Buyable != nil && a.Buyable.Flat && a.Buyable.Repeatable || a.Action != nil && a.Action.Plain
		if plain && p.sheet.Is(a.Switch) && p.holds(a.When) && p.isOpen(a.Deal) {
			p.consider(drive{deal: a.Deal, action: a.Action, buyable: a.Buyable, automation: a}, a.When, (*planner).timeAutomation)
		}
	}
	for _, s := range p.streams {
		slices.SortStableFunc(s.lumps, func(a, b lump) int { return a.turn - b.turn })
		if !p.settled.Has(s.Index) && !slices.ContainsFunc(s.lumps, lump.isCost) && p.staysFull(s) {
			p.atCap.Add(s.Index)
		}
	}
}

// isOpen reports whether a deal would be accepted now, but for time and funds.
func (p *planner) isOpen(d *rules.Deal) bool {
	return !slices.ContainsFunc(d.Checks, func(check rules.Check) bool { return isLock(check) && !p.holds(check.Holds) })
}

func isLock(check rules.Check) bool {
	return check.Kind == rules.Requires || check.Kind == rules.BelowMax || check.Kind == rules.Room || check.Kind == rules.Undone
}

// consider takes a drive in if it has a schedule.
func (p *planner) consider(candidate drive, when *rules.Expr, time func(*planner, *drive) bool) {
	d := &p.arena.drives.Take(1)[0]
	*d = candidate
	d.planner = p
	d.conditions = d.someConditions[:0]
	if when != nil {
		d.conditions = append(d.conditions, when)
	}
	if p.paces[d.deal].declined || p.driveOf(d.deal) != nil || p.scope < allRepeats && d.movesGenerators() || p.scope < repeatsOnResources && d.draws() ||
		!p.hasGroupToItself(d.action) {
		return
	}
	for _, check := range d.deal.Checks {
		if isLock(check) {
			d.conditions = append(d.conditions, check.Holds)
		}
	}
	if p.setsOffReaction(d) || !p.weighDraws(d) || !time(p, d) || p.faults(d.conditions...) || p.faults(d.deal.Terms...) {
		return
	}
	p.drives = append(p.drives, d)
	p.addLumps(d)
	p.cost += driveCost
}

// reactions returns those to the drive's completions. A drive starts and stops no buff, except by an eventful choice.
func (d *drive) reactions() []*rules.Automation {
	if d.action == nil {
		return nil
	}
	return d.action.Completed.List
}

// setsOffReaction reports whether one of them would act now. Each completion is then an event.
func (p *planner) setsOffReaction(d *drive) bool {
	return slices.ContainsFunc(d.reactions(), func(a *rules.Automation) bool {
		return !slices.ContainsFunc(a.Gate.Conditions, func(e *rules.Expr) bool { return !p.holds(e) })
	})
}

func (p *planner) hasGroupToItself(a *rules.Action) bool {
	return a == nil || a.Duration == nil || !slices.ContainsFunc(a.Group, func(other *rules.Action) bool {
		return other != a && (p.sheet.Is(other.Running) || p.driveOf(&other.Deal) != nil)
	})
}

// timed returns a drive's schedule.
func (p *planner) timed(d *drive) *schedule {
	switch {
	case d.timing:
		p.decline(d) // It waits for what it helps to supply.
	case !d.isTimed:
		d.timing = true
		d.schedule = d.time()
		d.timing, d.isTimed = false, true
	}
	return &d.schedule
}

func (p *planner) guardDrives() {
	for _, d := range p.drives {
		l := &p.midTick
		p.blamed = d.deal.Entry
		if d.automation != nil && (d.action == nil || d.action.Duration == nil) {
			first, every := p.beat(d.automation.Every)
			l = p.onBeats(true, first, every)
		}
		if !l.steady(d.deal.Terms...) {
			p.decline(d)
		}
		for _, condition := range d.conditions {
			l.keep(condition)
		}
		for _, reaction := range d.reactions() {
			l.blocked(&reaction.Gate)
		}
		p.addCounters(d)
		p.guardDraws(d)
	}
}

// mover returns the curve of an input that a drive moves, other than a quantity.
func (p *planner) mover(d *drive, cell sheet.Cell, mid bool) curve.Curve {
	var c curve.Curve
	s := p.timed(d)
	switch cell {
	case d.deal.Count.Cell():
		c = s.ends.Add(curve.Const(p.sheet.Of(d.deal.Count)))
	case d.action.Last.Cell():
		c = curve.LastRise(s.ends, p.time, p.sheet.Of(d.action.Last))
	default:
		if _, still := s.running.Still(); mid && (!still || !d.backToBack) {
			return s.running.Sub(curve.UpToPulse(s.starts)).Add(curve.UpToPulse(s.ends))
		}
		return s.running
	}
	if mid {
		return curve.Midway(c)
	}
	return c
}

// moves reports whether a cell is one of those.
func (d *drive) moves(cell sheet.Cell) bool {
	return cell == d.deal.Count.Cell() || d.action != nil && (cell == d.action.Last.Cell() || cell == d.action.Running.Cell())
}

func (p *planner) addCounters(d *drive) {
	add := func(in sheet.Input) {
		p.counters = append(p.counters, counter{Input: in, curve: p.mover(d, in.Cell(), false)})
	}
	add(d.deal.Count)
	if d.action != nil {
		add(d.action.Last)
	}
	if d.action != nil && d.action.Duration != nil {
		add(d.action.Running)
		p.counters = append(p.counters, counter{Input: d.action.Progress, at: p.timed(d).progress})
	}
}
