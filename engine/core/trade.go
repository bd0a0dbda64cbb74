package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
)

// buying is the repeatable that buys a generator or an upgrade.
type buying rules.Buyable

func (b *buying) check(p *Player) Refusal { return p.checkDeal(&b.Deal) }

func (b *buying) bulk() *rules.Bulk { return &b.Bulk }

func (b *buying) deal() *rules.Deal { return &b.Deal }

func (b *buying) batch(p *Player, want decimal.Decimal) (decimal.Decimal, bool) {
	if b.Room != nil {
		want = decimal.Min(want, p.read(b.Room))
	}
	return p.affordable(&b.Deal, want, nil), true
}

func (b *buying) do(p *Player, n decimal.Decimal) {
	p.pay(&b.Deal, n, ledger.Purchase)
	b.grant(p, n)
}

func (b *buying) grant(p *Player, n decimal.Decimal) {
	p.sheet.Raise(b.Count, n)
	if b.Units != nil {
		p.ledger.Give(&b.Units.Account, n, decimal.Largest, ledger.Purchase)
	}
}

// selling is the repeatable that sells a generator.
type selling rules.Buyable

func (s *selling) owned(p *Player) decimal.Decimal {
	return decimal.Min(p.sheet.Of(s.Count), p.sheet.Get(s.Units.Balance())).Floor()
}

func (s *selling) check(p *Player) Refusal {
	if s.owned(p).IsZero() {
		return NotOwned
	}
	return Accepted
}

func (s *selling) bulk() *rules.Bulk { return &s.Sales }

func (s *selling) deal() *rules.Deal { return &s.Deal }

// batch goes down as far as the prices from there up have a closed sum.
func (s *selling) batch(p *Player, want decimal.Decimal) (decimal.Decimal, bool) {
	bought := p.sheet.Of(s.Count)
	defer p.sheet.Set(s.Count, bought)
	closed := func(n decimal.Decimal) bool {
		p.sheet.Set(s.Count, bought.Sub(n))
		return p.hasClosedSum(&s.Deal)
	}
	want = decimal.Min(want, s.owned(p))
	switch {
	case closed(want):
		return want, true
	case closed(decimal.One):
		return lastWhere(decimal.One, want, closed), false
	default:
		return decimal.Zero, false
	}
}

func (s *selling) do(p *Player, n decimal.Decimal) {
	p.sheet.Raise(s.Count, n.Neg())
	p.ledger.Take(&s.Units.Account, n, ledger.Sale)
	base, share := len(p.stack), p.read(s.Refund)
	p.bill(&s.Deal, n)
	for i, price := range s.Cost {
		refund := p.stack[base+i].Mul(share)
		if price.Of.IsWhole {
			refund = refund.Floor()
		}
		p.ledger.Give(&price.Of.Account, refund, p.capOf(price.Of), ledger.Sale)
	}
	p.stack = p.stack[:base]
}
