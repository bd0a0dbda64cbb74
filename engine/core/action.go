package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// acting is the repeatable that does an instant action, or starts a timed one.
type acting rules.Action

func (a *acting) check(p *Player) Refusal { return p.checkDeal(&a.Deal) }

func (a *acting) bulk() *rules.Bulk { return &a.Bulk }

func (a *acting) deal() *rules.Deal { return &a.Deal }

func (a *acting) batch(p *Player, want decimal.Decimal) (decimal.Decimal, bool) {
	if a.Allowance != nil && p.byPlayer {
		want = decimal.Min(want, p.read(a.Allowance).Floor())
	}
	return p.affordable(&a.Deal, want, (*rules.Action)(a)), true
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
	bill := len(p.stack)
	p.bill(&a.Deal, n)
	if n != decimal.One {
		p.turnOver(action, n, result, bill)
	}
	p.settleBill(&a.Deal, bill, p.cause(ledger.Consumption))
	p.complete(action, result, n)
}

// turnOver leaves out of n units' bill and gains what each gains back for the next to pay with.
func (p *Player) turnOver(a *rules.Action, n decimal.Decimal, r result, bill int) {
	turned := len(p.stack)
	for _, price := range a.Cost {
		if a.Bulk.Returns(price.Of) {
			p.stack = append(p.stack, p.read(price.Next), p.read(a.GainOf(price.Of)))
		}
	}
	read, others := p.stack[turned:], n.Sub(decimal.One)
	for i, price := range a.Cost {
		if !a.Bulk.Returns(price.Of) {
			continue
		}
		paid, gained := read[0], read[1]
		returned := decimal.Min(paid, gained)
		gain := r.base + len(a.Sets) + slices.IndexFunc(a.Gain, func(gain rules.Amount) bool { return gain.Of == price.Of })
		p.stack[bill+i], p.stack[gain] = paid.Add(paid.Sub(returned).Mul(others)), gained.Add(gained.Sub(returned).Mul(others))
		p.ledger.TurnOver(&price.Of.Account, returned.Mul(others), p.cause(ledger.Consumption), p.cause(ledger.Production))
		p.notePayment(i, returned.Mul(others))
		read = read[2:]
	}
}

// cause tells a command's action from one that runs by itself.
func (p *Player) cause(byItself ledger.Cause) ledger.Cause {
	if p.byPlayer {
		return ledger.Action
	}
	return byItself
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
		p.deliverOutcome(a, r.outcome, next)
	}
	p.stack = p.stack[:r.base]
	for _, buff := range a.Stops {
		p.stopBuff(buff)
	}
	p.startBuffs(a.Starts, n)
	if r.outcome != nil {
		p.startBuffs(r.outcome.Starts, decimal.One)
		p.sheet.Raise(a.Draws, decimal.One)
	}
	p.sheet.Raise(a.Count, n)
	p.sheet.Set(a.Last, p.timeOn(a.RealClock))
	if a.Resets >= 0 {
		p.refreshHeld(0)
	}
}
