package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Transfer is what passes between a player and a table or a guild in one step.
type Transfer struct {
	// Stake is the id of the resource that chips are made of.
	Stake string
	// By is how many chips come home, or go to the table if it is negative.
	// Spent is the part of them that is then paid for good.
	By, Spent int64
	Prizes    []Change
	// Donation says that it goes to a guild. Nothing comes back from there, so any balance will do that it leaves exactly.
	Donation bool
}

// IsZero reports whether nothing passes.
func (t Transfer) IsZero() bool { return t.By == 0 && t.Spent == 0 && len(t.Prizes) == 0 }

// largestStaking is the largest balance to stake from. It leaves digits to spare for what may be won.
var largestStaking = decimal.New(1, 30)

// Transfer moves chips exactly or not at all, gives the prizes, and settles.
// Its ids may be those from before a rename. A prize that the game no longer has is dropped.
func (p *Player) Transfer(t Transfer) Refusal {
	stake := p.quantityCalled(t.Stake)
	if stake == nil {
		return UnknownTarget
	}
	balance, by, spent := p.sheet.Get(stake.Balance()), decimal.FromInt(t.By), decimal.FromInt(t.Spent)
	after := balance.Add(by)
	switch {
	case t.Spent < 0:
		return OutOfRange
	case after.Less(spent):
		return CannotAfford
	case t.By < 0 && !t.Donation && (!balance.IsWhole() || largestStaking.Less(balance)), after.Sub(balance) != by, after.Sub(by) != balance:
		return Inexact
	}
	p.heading = p.now
	p.bookPassage()
	cause := ledger.Table
	if t.Donation {
		cause = ledger.Guild
	}
	p.ledger.Put(&stake.Account, after, cause)
	p.ledger.Take(&stake.Account, spent, ledger.Purchase)
	for _, prize := range t.Prizes {
		q := p.quantityCalled(prize.ID)
		if q == nil || prize.By.Sign() <= 0 {
			continue
		}
		if p.rules.Entries[q.Entry].Item != nil {
			prize.By = prize.By.Floor()
		}
		p.ledger.Earn(&q.Account, prize.By, p.capOf(q), ledger.Reward)
	}
	p.settle()
	return Accepted
}

// quantityCalled finds a quantity by its id or an earlier one, or returns nil.
func (p *Player) quantityCalled(id string) *rules.Quantity {
	if e := p.entryCalled(id); e != nil {
		return e.Quantity
	}
	return nil
}

func (p *Player) entryCalled(id string) *rules.Entry {
	if e := p.rules.ByID[id]; e != nil {
		return e
	}
	return p.rules.ByID[renamer(p.rules, p.rules)(id)]
}

// StakeUnder returns the id that a stake has under other content, if a chip is still the same there.
func (g *Game) StakeUnder(to *Game, id string) (heir string, same bool) {
	from, next := g.Registry(), to.Registry()
	entry, found := from.Find(id)
	if !found || harmTo(registry.Ref{ID: id, Index: entry}, from, next) != "" {
		return "", false
	}
	entry, _ = heirOf(id, from, next)
	return next.Entries[entry].ID, true
}

// StakeCalled returns the id and the balance of the stake that a Transfer names, or false if there is none.
func (p *Player) StakeCalled(name string) (id string, balance decimal.Decimal, found bool) {
	stake := p.entryCalled(name)
	if stake == nil || stake.Quantity == nil {
		return "", decimal.Zero, false
	}
	return stake.ID, p.sheet.Get(stake.Quantity.Balance()), true
}
