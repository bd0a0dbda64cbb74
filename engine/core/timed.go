package core

import (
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
	p.sheet.Set(a.Running, decimal.One)
	p.sheet.Set(a.Progress, progress)
}

// rivalOf returns another running action of the same group, or nil.
func (p *Player) rivalOf(a *rules.Action) *rules.Action {
	if len(a.Group) < 2 {
		return nil
	}
	for i := p.awake(p.rules.Working, 0); i >= 0; i = p.awake(p.rules.Working, i+1) {
		if other := p.rules.Timed[i]; other != a && other.GroupIdle == a.GroupIdle && p.sheet.Is(other.Running) {
			return other
		}
	}
	return nil
}

func (p *Player) cancel(a *rules.Action) {
	p.sheet.Set(a.Running, decimal.Zero)
	p.sheet.Set(a.Progress, decimal.Zero)
}

// work is a timed action's part of a tick. One that runs gains all the time that has elapsed, idle ticks included.
func (p *Player) work(a *rules.Action, elapsed Millis) {
	if !p.sheet.Is(a.Running) {
		if p.lookAt(&a.Gate, p.rules.Working.First+a.Order) != open || !p.mayStart(a, false) {
			return
		}
		p.start(a, decimal.Zero)
		elapsed = p.rules.Registry.Tick
	}
	progress := p.sheet.Of(a.Progress).Add(rules.Seconds(elapsed))
	for {
		p.faulted = false
		duration := p.read(a.Duration)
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
		if !a.Seamless {
			p.cancel(a)
		}
		if !p.mayStart(a, a.Repeat) {
			p.bookHalt(a)
			p.cancel(a)
			return
		}
		progress = progress.Sub(duration)
		p.start(a, progress)
	}
}

// finish completes a timed action, unless its formulas fault.
func (p *Player) finish(a *rules.Action) bool {
	p.countExecution(a.Entry)
	p.faulted = false
	if a.RealClock {
		p.sheet.Set(p.rules.RealTime, p.timeOn(true))
	}
	result := p.readResult(a, decimal.One)
	switch {
	case p.faulted:
		p.stack = p.stack[:result.base]
		return false
	case a.MayFaultLate:
		p.begin(attempt{})
		p.complete(a, result, decimal.One)
		ended := p.end(Result{})
		p.hear(ended.Drawn)
		return ended.Refusal == Accepted
	default:
		p.complete(a, result, decimal.One)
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
