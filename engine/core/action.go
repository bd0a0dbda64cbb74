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
	c := p.readCompletion(action, n)
	if a.Warp != nil {
		p.warp = min(wholeMillis(p.read(a.Warp)), p.rules.Registry.OfflineLimit)
	}
	bill := len(p.stack)
	p.bill(&a.Deal, n)
	if n != decimal.One {
		p.turnOver(action, n, c, bill)
	}
	p.settleBill(&a.Deal, bill, p.cause(ledger.Consumption))
	p.complete(action, c, n)
	if p.faulted {
		p.causes = p.causes[:c.causes]
	}
	p.react(c.causes, nil)
}

// turnOver handles a count of an action that gains some of what it costs. Each unit pays with what the one before it
// gained, so that part is taken out of both the bill and the gains, and the player need not hold it all at once.
func (p *Player) turnOver(a *rules.Action, n decimal.Decimal, c completion, bill int) {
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
		gain := c.stack + len(a.Sets) + slices.IndexFunc(a.Gain, func(gain rules.Amount) bool { return gain.Of == price.Of })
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
