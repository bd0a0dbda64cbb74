package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// start pays for a timed action, and runs it in place of any other of its group.
func (p *Player) start(a *rules.Action, progress decimal.Decimal) {
	p.pay(&a.Deal, decimal.One, p.cause(ledger.Consumption))
	for other := p.rivalOf(a); other != nil; other = p.rivalOf(a) {
		p.cancel(other)
	}
	if a.IsFight && !p.sheet.Is(a.Running) {
		p.ledger.Put(&p.rules.Fight.Wounds.Account, decimal.Zero, ledger.Set) // A spell may have been cast at nobody.
	}
	p.sheet.Set(a.Running, decimal.One)
	p.sheet.Set(a.Progress, progress)
	p.disturb(a, true)
}

// rivalOf returns another running action of the same group, or nil.
func (p *Player) rivalOf(a *rules.Action) *rules.Action {
	if len(a.Group) < 2 {
		return nil
	}
	for i := p.awake(p.rules.Working, 0); i >= 0; i = p.awake(p.rules.Working, i+1) {
		if other := p.rules.Timed[i]; other.IsRival(a) && p.sheet.Is(other.Running) {
			return other
		}
	}
	return nil
}

// halt makes an action idle, if only until it goes round again.
func (p *Player) halt(a *rules.Action) {
	p.sheet.Set(a.Running, decimal.Zero)
	p.sheet.Set(a.Progress, decimal.Zero)
}

// cancel stops an action, and a fight's blows with the fight. Its job in the queue waits.
func (p *Player) cancel(a *rules.Action) {
	fought := a.IsFight && p.sheet.Is(a.Running)
	p.halt(a)
	p.disturb(a, false)
	if fought {
		p.endFight()
	}
}

// interrupt is cancel that also ends the action's job.
func (p *Player) interrupt(a *rules.Action) {
	p.cancel(a)
	p.endJob(a)
}

// work is a timed action's part of a tick. One that runs gains all the time that has elapsed, idle ticks included.
func (p *Player) work(a *rules.Action, elapsed Millis) {
	switch {
	case !p.sheet.Is(a.Running):
		if p.lookAt(a.GateOn(p.sheet), p.rules.Working.First+a.Order) != open {
			return
		}
		if !p.mayStart(a, false) {
			p.checkJob(a)
			return
		}
		p.start(a, decimal.Zero)
		elapsed = p.rules.Registry.Tick
		if p.isNextFoesBlow(a) {
			elapsed = 0
		}
	case len(p.disturbed) > 0 && slices.Contains(p.disturbed, disturbance{a, true}):
		elapsed = p.rules.Registry.Tick
	}
	if a.IsFight {
		return
	}
	progress := p.sheet.Of(a.Progress).Add(rules.Seconds(elapsed))
	for {
		p.faulted = false
		duration := p.read(a.Duration)
		causes := len(p.causes)
		switch {
		case p.faulted:
			return
		case progress.Less(duration):
			p.sheet.Set(a.Progress, progress)
			return
		case !p.finish(a):
			p.sheet.Set(a.Progress, duration)
			return
		}
		progress = progress.Sub(duration)
		if !p.goRound(a, causes, progress) {
			return
		}
	}
}

// goRound follows the completion of a running action, whose causes begin at a place. It reacts, and reports whether the action has started again.
func (p *Player) goRound(a *rules.Action, causes int, progress decimal.Decimal) bool {
	disturbed := len(p.disturbed)
	switch {
	case a.IsFight: // It goes on meanwhile.
		p.react(causes, nil)
	case a.Seamless:
		p.react(causes, a)
	default:
		p.halt(a)
		p.react(causes, nil)
	}
	again := !p.isDisturbed(a, disturbed)
	if again && p.mayStart(a, a.Repeat) {
		p.start(a, progress)
		return true
	}
	if again {
		p.bookHalt(a)
		p.cancel(a)
	}
	p.checkJob(a)
	return false
}

// finish completes a timed action, unless its formulas fault.
func (p *Player) finish(a *rules.Action) bool {
	p.countExecution(a.Entry)
	p.faulted = false
	if a.RealClock {
		p.sheet.Set(p.rules.RealTime, p.timeOn(true))
	}
	c := p.readCompletion(a, decimal.One)
	switch {
	case p.faulted:
		p.discard(c)
		return false
	case a.MayFaultLate:
		before := p.enter()
		p.complete(a, c, decimal.One)
		sound := !p.faulted
		p.leave(before, sound)
		if !sound {
			p.causes = p.causes[:c.causes]
		}
		return sound
	default:
		p.complete(a, c, decimal.One)
		p.hear(p.takeDrawing())
		return true
	}
}

// mayStart reports whether an action that is idle, or has just completed, starts by itself.
func (p *Player) mayStart(a *rules.Action, repeating bool) bool {
	p.faulted = false
	if !repeating && (a.Auto == nil || !p.holds(a.Auto) || p.rivalOf(a) != nil) {
		return false
	}
	for i := range a.Checks {
		if check := &a.Checks[i]; check.Kind != rules.Idle && check.Kind != rules.Allowed && !p.holds(check.Holds) {
			return false
		}
	}
	return !p.faulted
}

// mendGroups follows a change of content. An action that has lain dormant gives way to what the player has started since.
func (p *Player) mendGroups(old carried) {
	for _, a := range p.rules.Timed {
		if p.sheet.Is(a.Running) && !old.has(a.Running) && p.rivalOf(a) != nil {
			p.halt(a)
		}
	}
}
