package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// tick runs one tick in full, and makes its end the anchor.
func (p *Player) tick() {
	p.observe()
	p.produce()
	p.bookStep(p.clock+p.rules.Registry.Tick, true)
	p.finishTick(p.clock + p.rules.Registry.Tick)
}

// step runs the next tick in which anything can happen, and passes over the idle ones before it.
// If that lies beyond the limit it stops there, which counts for nothing.
func (p *Player) step(limit Millis) {
	next := p.clock + p.rules.Registry.Tick
	p.observe()
	if !p.produce() {
		next = p.nextBusyTick()
	}
	if next <= limit {
		p.stepping.wait--
		p.seeking.wait = max(p.seeking.wait-1, 0)
	}
	p.bookStep(min(next, limit), next <= limit)
	p.finishTick(min(next, limit))
}

// finishTick runs all but the flow of the tick that ends at a clock. Any ticks before it are idle.
func (p *Player) finishTick(clock Millis) {
	elapsed, executions := clock-p.clock, p.executions
	p.hasReset, p.disturbed = false, p.disturbed[:0]
	p.setClock(clock)
	for i := p.awake(p.rules.Working, 0); i >= 0; i = p.awake(p.rules.Working, i+1) {
		p.work(p.rules.Timed[i], elapsed)
	}
	p.expireBuffs()
	p.automate()
	p.advanceQueue()
	p.refreshHeld(p.clock)
	p.latchAchievements()
	p.steps++
	p.cost += p.rules.TickCost
	p.dropAnchor()
	p.sheet.Observer = nil
	if p.executions > executions {
		p.seekOrbit()
	}
}

// settle ends a change from outside, such as an accepted command, and makes the present the anchor.
func (p *Player) settle() {
	p.react(0, nil)
	p.advanceQueue()
	p.disturbed = p.disturbed[:0]
	p.refreshHeld(0)
	p.latchAchievements()
	p.tellMilestones(false)
	p.moveAnchor()
}

// produce runs a tick's flow, and reports whether the next can differ from none.
func (p *Player) produce() (flows bool) {
	if len(p.rules.Flowing) == 0 {
		return false
	}
	p.flow.Compute(p.rules, p.sheet)
	p.hearFault()
	for i, q := range p.rules.Flowing {
		if stock := &p.flow.Stocks[i]; stock.Moves() {
			p.ledger.Flow(&q.Account, stock.Level, p.sheet.Get(q.Earned()).Add(stock.Earned), decimal.Zero)
			flows = true
		}
	}
	return flows || p.rules.FlowReadsTime
}

func (p *Player) automate() {
	if !slices.ContainsFunc(p.rules.Beats, func(every Millis) bool { return p.clock%every == 0 }) {
		return
	}
	for i := p.awake(p.rules.Automating, 0); i >= 0; i = p.awake(p.rules.Automating, i+1) {
		if a := p.rules.Automations[i]; p.clock%a.Every == 0 && p.lookAt(&a.Gate, p.rules.Automating.First+i) == open {
			p.run(a, attempt{})
		}
	}
}

// run has an automation try what it does.
func (p *Player) run(a *rules.Automation, as attempt) Refusal {
	p.begin(as)
	result := p.end(p.attemptAutomation(a))
	p.hear(result.Drawn)
	return result.Refusal
}

func (p *Player) attemptAutomation(a *rules.Automation) Result {
	switch {
	case !p.holds(a.When):
		return Result{Refusal: Locked}
	case a.Buyable != nil:
		return p.repeat((*buying)(a.Buyable), a.Count)
	case a.Action != nil:
		return p.repeat((*acting)(a.Action), a.Count)
	default:
		return Result{Refusal: p.winFight(a)}
	}
}

// refreshHeld reads anew the held values that are due at a clock. All are due at 0.
func (p *Player) refreshHeld(clock Millis) {
	for _, held := range p.rules.Held {
		if clock%held.Refresh == 0 {
			p.sheet.Set(held.Value, p.read(held.Fresh))
		}
	}
}
