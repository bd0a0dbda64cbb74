package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// acting is the deed of doing an instant action, or of starting a timed one.
type acting rules.Action

func (a *acting) check(p *Player) Refusal { return p.checkDeal(&a.Deal) }

func (a *acting) steady() bool { return a.Steady }

func (a *acting) batch(p *Player, want decimal.Decimal) (decimal.Decimal, bool) {
	if a.Allowance != nil && p.byPlayer {
		want = decimal.Min(want, p.read(a.Allowance).Floor())
	}
	return p.affordable(&a.Deal, want)
}

func (a *acting) do(p *Player, n decimal.Decimal) {
	action := (*rules.Action)(a)
	if a.Allowance != nil && p.byPlayer {
		p.sheet.Set(a.Spent, p.read(a.Owed).Add(n))
		p.sheet.Set(a.SpentAt, p.sheet.Of(p.rules.Time))
	}
	if a.Duration != nil {
		p.start(action, decimal.Zero)
		return
	}
	result := p.readResult(action, n)
	if a.Warp != nil {
		p.warp = min(wholeMillis(p.read(a.Warp)), p.rules.Registry.OfflineLimit)
	}
	p.pay(&a.Deal, n, p.cause(ledger.Consumption))
	p.complete(action, result, n)
}

// cause tells a command's action from one that runs by itself.
func (p *Player) cause(byItself ledger.Cause) ledger.Cause {
	if p.byPlayer {
		return ledger.Action
	}
	return byItself
}

func (p *Player) start(a *rules.Action, progress decimal.Decimal) {
	p.pay(&a.Deal, decimal.One, p.cause(ledger.Consumption))
	for _, other := range a.Group {
		p.cancel(other)
	}
	p.sheet.Set(a.Running, decimal.One)
	p.sheet.Set(a.Progress, progress)
}

func (p *Player) cancel(a *rules.Action) {
	p.sheet.Set(a.Running, decimal.Zero)
	p.sheet.Set(a.Progress, decimal.Zero)
}

// result is what an action will do. Its sets, gains and outcome's gains lie on the stack from base.
type result struct {
	base    int
	outcome *rules.Outcome
}

func (p *Player) readResult(a *rules.Action, n decimal.Decimal) result {
	r := result{len(p.stack), p.draw(a)}
	p.readAmounts(a.Sets, decimal.One)
	p.readAmounts(a.Gain, n)
	if r.outcome != nil {
		p.readAmounts(r.outcome.Gain, decimal.One)
	}
	return r
}

func (p *Player) readAmounts(amounts []rules.Amount, n decimal.Decimal) {
	for _, amount := range amounts {
		value := p.read(amount.Amount)
		if n != decimal.One {
			value = value.Mul(n)
		}
		p.stack = append(p.stack, value)
	}
}

// deliver pays out gains that lie on the stack from next, and returns where they end.
func (p *Player) deliver(gains []rules.Amount, next int, cause ledger.Cause) int {
	for i, gain := range gains {
		p.ledger.Earn(&gain.Of.Account, p.stack[next+i], p.capOf(gain.Of), cause)
	}
	return next + len(gains)
}

func (p *Player) complete(a *rules.Action, r result, n decimal.Decimal) {
	if a.Resets >= 0 {
		p.reset(a.Resets)
	}
	for i, set := range a.Sets {
		p.ledger.Put(&set.Of.Account, p.stack[r.base+i], ledger.Set)
	}
	next := p.deliver(a.Gain, r.base+len(a.Sets), p.cause(ledger.Production))
	if r.outcome != nil {
		p.deliver(r.outcome.Gain, next, p.cause(ledger.Production))
	}
	p.stack = p.stack[:r.base]
	for _, buff := range a.Stops {
		p.stopBuff(buff)
	}
	p.startBuffs(a.Starts)
	if r.outcome != nil {
		p.startBuffs(r.outcome.Starts)
	}
	p.sheet.Raise(a.Count, n)
	p.sheet.Set(a.Last, p.timeOn(a.RealClock))
	if a.Resets >= 0 {
		p.refreshHeld(0)
	}
}

// work is a timed action's part of a tick.
func (p *Player) work(a *rules.Action) {
	if !p.sheet.Is(a.Running) && (a.Auto == nil || !p.startByItself(a, false, decimal.Zero)) {
		return
	}
	progress := p.sheet.Of(a.Progress).Add(p.rules.TickSeconds)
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
		if progress = progress.Sub(duration); !p.startByItself(a, a.Repeat, progress) {
			return
		}
	}
}

// finish completes a timed action, unless its formulas fault.
func (p *Player) finish(a *rules.Action) bool {
	p.countDeed()
	p.begin(attempt{})
	if a.RealClock {
		p.sheet.Set(p.rules.RealTime, p.timeOn(true))
	}
	p.complete(a, p.readResult(a, decimal.One), decimal.One)
	p.cancel(a)
	return p.end(Result{}).Refusal == Accepted
}

func (p *Player) startByItself(a *rules.Action, repeating bool, progress decimal.Decimal) bool {
	p.faulted = false
	wanted := repeating || a.Auto != nil && p.holds(a.Auto) && p.holds(a.GroupIdle)
	if !wanted || p.checkDeal(&a.Deal) != Accepted || p.faulted {
		return false
	}
	p.start(a, progress)
	return true
}
