package core

import (
	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/core/internal/forecast"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
)

// warmUp is how many ticks are stepped after a command. Clicks come close
// together, and a few steps cost less than a forecast.
const warmUp = 8

// backoff holds off something that has lately cost more than it saved. It is
// part of the anchor, so it cannot depend on when the state was read.
type backoff struct {
	// wait is the work to do first, in ticks, and strikes the failures in a row.
	wait, strikes int64
}

const (
	// mostStrikes leaves a forecast that keeps failing under 1% of the work.
	mostStrikes = 8
	longestWait = 1 << 20
)

func (b *backoff) strike(cost int64) {
	b.wait, b.strikes = min(cost<<b.strikes/2, longestWait), min(b.strikes+1, mostStrikes)
}

func (b *backoff) valid() bool { return b.wait >= 0 && b.strikes >= 0 && b.strikes <= mostDoublings }

// dropAnchor makes the present the anchor.
func (p *Player) dropAnchor() { p.anchor, p.forecast = p.clock, nil }

// moveAnchor is dropAnchor after a change from outside, which makes the past no guide.
func (p *Player) moveAnchor() {
	p.dropAnchor()
	p.stepping, p.caution, p.seeking = backoff{wait: warmUp}, backoff{}, backoff{wait: firstMarkAfter}
	p.recording, p.orbit, p.idle = nil, nil, 0
	if p.ledger.KeepsBooks && p.absence == nil {
		p.closeBooks()
	}
}

func (p *Player) ticksFromAnchor() int64 { return (p.clock - p.anchor) / p.rules.Registry.Tick }

// moved returns the cells that may differ from the anchor.
func (p *Player) moved() []sheet.Moved {
	if p.forecast == nil {
		return nil
	}
	return p.forecast.Moved()
}

// travel moves the clock towards target, and returns what is left of the
// budget. It stops early when a buff's end on the real clock has changed.
func (p *Player) travel(target Millis, budget int) int {
	change, start := p.nextRealChange(), p.cost
	limit := start + min(int64(budget), latest/costPerWork)*costPerWork
	for p.clock < target && p.cost < limit && p.nextRealChange() == change {
		cost, executions := p.cost, p.executions
		if p.orbit != nil {
			p.circle(target)
		} else {
			p.move(target)
		}
		p.cost += moveCost
		p.lookOut()
		p.tellMilestones(true)
		p.itemize(cost, executions)
		if p.reachedGoal() >= 0 {
			return 0
		}
	}
	return budget - int(min((p.cost-start+costPerWork-1)/costPerWork, int64(budget)))
}

// moveCost is about how many sums and products any step or jump takes, besides its own.
const moveCost = 4

// move steps or jumps towards target.
func (p *Player) move(target Millis) {
	if p.stepping.wait > 0 {
		p.step(p.unwatchedUntil(target))
	} else {
		p.jump(target)
	}
}

// unwatchedUntil is the target, or the next tick if a goal or a lookout reads the time and so needs the idle ticks too.
func (p *Player) unwatchedUntil(target Millis) Millis {
	if p.timeIsWatched {
		return p.clock + p.rules.Registry.Tick
	}
	return target
}

// jump goes straight to target or, if an event comes first, through that event's tick.
func (p *Player) jump(target Millis) {
	var spent int64
	if p.forecast == nil {
		p.stepLength = p.nextStepLength()
		p.forecast = p.freeArena().Make(p.rules, p.sheet, onlooker{p}, p.caution.wait == 0)
	} else {
		spent = p.forecast.Cost()
	}
	ticks := (target - p.anchor) / p.rules.Registry.Tick
	event, found := p.forecast.Event(ticks)
	p.cost += p.forecast.Cost() - spent
	if found && len(p.lookouts) == 0 || p.showWatched(min(ticks, event-1)) && found {
		p.runEvent(event)
	}
}

// runEvent goes through the tick that ends the forecast.
func (p *Player) runEvent(event int64) {
	f, flowed := p.forecast, event-1
	if f.FlowsThroughEvent() {
		flowed = event
	}
	p.hearTallies(event - 1)
	f.ShowFlow(flowed, &p.ledger)
	f.ShowCounters(event-1, p.sheet)
	p.setClock(p.anchor + (event-1)*p.rules.Registry.Tick)
	if p.isRecording() {
		f.Report(flowed, p.sheet, p.recording)
	}
	p.culprit = f.Cause()
	p.judge(event)
	p.observe()
	if p.ledger.KeepsBooks {
		f.Book(event-1, &p.ledger)
	}
	if flowed < event {
		p.produce()
		p.bookStep(p.clock+p.rules.Registry.Tick, true)
	}
	p.finishTick(p.clock + p.rules.Registry.Tick)
}

// nextStepLength is how many ticks the next step would cover.
func (p *Player) nextStepLength() int64 {
	for _, q := range p.rules.Flowing {
		if len(q.Legs) > 0 || q.Makers != nil && !p.sheet.Get(q.Makers[0].Units.Balance()).IsZero() || !p.peek(q.Inflow).IsZero() {
			return 1
		}
	}
	return (p.nextBusyTick() - p.clock) / p.rules.Registry.Tick
}

// freeArena returns memory for a forecast: the player's own, unless that is in use.
func (p *Player) freeArena() *forecast.Arena {
	if p.forecast != nil {
		return new(forecast.Arena)
	}
	if p.arena == nil {
		p.arena = new(forecast.Arena)
	}
	return p.arena
}

// judge backs off from a forecast that stepping, or a plainer forecast, would have beaten.
func (p *Player) judge(event int64) {
	cost, repeats := 1+p.forecast.Cost()/p.rules.TickCost, p.forecast.Repeats()
	saved := event/p.stepLength + p.forecast.Repeated(event-1)*executionCost/p.rules.TickCost
	p.seeking.wait = max(p.seeking.wait-cost, 0)
	switch {
	case saved > cost:
		p.stepping = backoff{}
	case repeats != forecast.Followed:
		p.stepping.strike(cost)
	}
	switch {
	case repeats == forecast.NoRepeats:
		p.caution.wait = max(p.caution.wait-cost-p.stepping.wait, 0)
	case repeats == forecast.Followed && saved > cost:
		p.caution = backoff{}
	default:
		p.caution.strike(cost)
	}
}

// show puts the state some ticks after the anchor on the sheet.
func (p *Player) show(ticks int64) {
	if clock := p.anchor + ticks*p.rules.Registry.Tick; clock != p.clock {
		p.hearTallies(ticks)
		p.forecast.ShowFlow(ticks, &p.ledger)
		p.forecast.ShowCounters(ticks, p.sheet)
		p.setClock(clock)
	}
}

// derivePresent takes a player who stands at the anchor to a clock that was reached before.
func (p *Player) derivePresent(clock Millis) {
	for p.clock < clock {
		p.travel(clock, 1)
	}
	p.faults = nil
}

// anchorValues returns the sheet as it stood at the anchor.
func (p *Player) anchorValues() sheet.Values {
	values := p.sheet.Values()
	for _, moved := range p.moved() {
		values.Put(moved.Cell, moved.From)
	}
	return values
}

// onlooker answers a forecast's questions, and changes nothing.
type onlooker struct{ *Player }

func (o onlooker) Flow() *forecast.Flow {
	o.flow.Compute(o.rules, o.sheet)
	o.hearFault()
	return &o.flow
}

func (o onlooker) Die(a *rules.Action, c *rules.Chance) *dice.Die { return o.dieOf(a, c) }

func (o onlooker) RangeDie(a *rules.Action, r *rules.Range, tallied dice.Range) *dice.Die {
	die, _ := o.die(a, r.Die)
	*die = (*die).For(tallied)
	return *die
}

func (o onlooker) Job() *rules.Action {
	if o.rules.Queue == nil || o.queueLength() == 0 {
		return nil
	}
	return o.jobAction(0)
}

func (o onlooker) Watched() []*rules.Expr { return o.goals }

func (o onlooker) Rungs(ladder int) []rules.Rung {
	return o.winning.ahead(o.sheet, ladder)
}

func (o onlooker) Rehearse(a *rules.Automation) forecast.Rehearsal {
	refusal := o.run(a, attempt{rehearsing: true})
	return forecast.Rehearsal{Accepted: refusal == Accepted, Faulted: refusal == Faulted, Short: o.short, ShortBy: o.shortBy}
}
