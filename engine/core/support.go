package core

import (
	"fmt"
	"slices"

	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Grant gives resources, generators or upgrade levels from outside the game.
// It ignores caps, earns nothing, and settles. After an error nothing has changed.
func (p *Player) Grant(amounts []Amount) error {
	p.heading = p.now
	p.ledger.Begin()
	p.bookPassage()
	for _, amount := range amounts {
		if err := p.grant(amount); err != nil {
			p.ledger.Rollback()
			return err
		}
	}
	p.ledger.Commit()
	p.settle()
	return nil
}

// CheckGrant says why no player could ever be granted an amount, if none could.
func (g *Game) CheckGrant(amount Amount) error {
	switch e := g.rules.Entries[amount.Entry]; {
	case amount.Amount.Sign() < 0:
		return fmt.Errorf("a grant of %s cannot be negative", e.ID)
	case !amount.Amount.IsWhole() && g.rules.Registry.StakedAt(amount.Entry) != nil:
		return fmt.Errorf("%s is staked at a table, so a grant of it is a whole number", e.ID)
	case !amount.Amount.IsWhole() && e.Item != nil:
		return fmt.Errorf("%s is an item, so a grant of it is a whole number", e.ID)
	case e.Form == registry.FightPart:
		return fmt.Errorf("%s belongs to the fight, and cannot be granted", e.ID)
	case e.Perk:
		return fmt.Errorf("%s belongs to a guild, so no player can be granted it", e.ID)
	case e.Quantity != nil:
	case e.Buyable == nil:
		return fmt.Errorf("only resources, items, generators and upgrades can be granted, and %s is among the %s", e.ID, e.Section().Name())
	case !amount.Amount.IsWhole():
		return fmt.Errorf("%s is an upgrade, so a grant of it is a whole number of levels", e.ID)
	}
	return nil
}

func (p *Player) grant(amount Amount) error {
	switch e, err := p.rules.Entries[amount.Entry], p.game.CheckGrant(amount); {
	case err != nil:
		return err
	case e.Quantity != nil:
		p.ledger.Give(&e.Quantity.Account, amount.Amount, decimal.Largest, ledger.Grant)
	case e.Buyable.Room != nil && p.peek(e.Buyable.Room).Less(amount.Amount):
		return fmt.Errorf("%s is at level %v, and its max is %v", e.ID, p.sheet.Of(e.Buyable.Count), p.peek(e.Buyable.Limit))
	default:
		p.sheet.Raise(e.Buyable.Count, amount.Amount)
	}
	return nil
}

// TakeBack undoes a Grant as far as the player still has those things, and returns how much of each that was. It settles.
// After an error nothing has changed.
func (p *Player) TakeBack(amounts []Amount) (taken []Amount, err error) {
	for _, amount := range amounts {
		if err := p.game.CheckGrant(Amount{Entry: amount.Entry, Amount: amount.Amount.Floor()}); err != nil {
			return nil, err
		}
	}
	p.heading = p.now
	p.bookPassage()
	for _, amount := range amounts {
		taken = append(taken, Amount{Entry: amount.Entry, Amount: p.takeBack(amount)})
	}
	p.settle()
	return taken, nil
}

func (p *Player) takeBack(amount Amount) decimal.Decimal {
	e := p.rules.Entries[amount.Entry]
	if p.game.CheckGrant(amount) != nil {
		amount.Amount = amount.Amount.Floor() // It has come to be counted in whole numbers since.
	}
	if e.Quantity == nil {
		levels := decimal.Min(amount.Amount, p.sheet.Of(e.Buyable.Count))
		p.sheet.Raise(e.Buyable.Count, levels.Neg())
		return levels
	}
	balance := p.sheet.Get(e.Quantity.Balance())
	taken := decimal.Min(amount.Amount, balance)
	p.ledger.Take(&e.Quantity.Account, taken, ledger.TakeBack)
	if e.Item != nil && e.Item.Slot != nil && taken == balance && !taken.IsZero() {
		p.sheet.Set(e.Item.Loadouts, decimal.Zero)
	}
	return taken
}

// Restore returns an earlier state, under the same content, at this player's real
// time. The time between is not paid, an absence goes on, and nothing is drawn twice.
func (p *Player) Restore(earlier *Player) *Player {
	if earlier.rules.Registry.Hash != p.rules.Registry.Hash {
		panic("core: a restore across content")
	}
	q := p.game.player(p.seed, clocks{now: p.now, due: earlier.due, clock: earlier.clock}, earlier.sheet.Values())
	q.dormant, q.ledger.Listener = slices.Clone(earlier.dormant), p.ledger.Listener
	q.sheet.Set(q.rules.Absent, decimal.Zero)
	q.closeBooks()
	q.forgetDormantBooks()
	for _, e := range p.rules.Entries {
		if e.Action != nil {
			q.sheet.Set(e.Action.Draws, p.sheet.Of(e.Action.Draws))
		}
		if e.Quantity != nil {
			q.ledger.Note(&e.Quantity.Account, p.sheet.Get(e.Quantity.Balance()), ledger.Restore)
		}
	}
	if p.absence != nil {
		q.continueAbsence(absenceClocks{since: p.absence.since, leftAt: q.clock}, q.sheet.Values())
		for _, each := range q.rules.Quantities {
			q.ledger.Book(&each.Account, ledger.LineRestored, q.sheet.Get(each.Balance()).Sub(p.openingBalance(each)))
		}
	}
	q.followRealClock()
	q.settle()
	return q
}

// Rewind returns the same state at an earlier real time, for a clock that was wrongly ahead.
// An absence, and each cooldown and buff on the real clock, has come as far as it had.
func (p *Player) Rewind(to Millis) *Player {
	q, by := p.Clone(), to-p.now
	q.anchorHere()
	q.now, q.heading, q.ledger.Listener = to, to, p.ledger.Listener
	today := decimal.FromInt(q.rules.Registry.Calendar.DayAt(to) + rules.DayBias)
	rewound := func(field rules.Field, value decimal.Decimal) decimal.Decimal {
		switch {
		case field == rules.FieldDay:
			return decimal.Min(value, today)
		case field == rules.FieldLastReal, field == rules.FieldEndsReal && !value.IsZero():
			return value.Add(rules.Seconds(by))
		default:
			return value
		}
	}
	for _, stored := range q.rules.Stored {
		if stored.Input.Exists() {
			q.sheet.Set(stored.Input, rewound(stored.Field, q.sheet.Of(stored.Input)))
		}
	}
	for i, r := range q.dormant {
		q.dormant[i].value = rewound(r.Field, r.value)
	}
	if a := q.absence; a != nil && by != 0 {
		// The credit may read the date of leaving, which has moved too.
		q.continueAbsence(absenceClocks{since: a.since + by, leftAt: a.leftAt}, a.left.Values())
	}
	q.showClocks()
	q.followRealClock()
	if len(q.causes) > 0 {
		q.settle()
	}
	return q
}

// Reseed returns the same state with another secret, so that no draw to come is one that has been seen.
func (p *Player) Reseed(seed Seed) *Player {
	q := p.Clone()
	q.reseed(seed)
	q.ledger.Listener = p.ledger.Listener
	return q
}
