package core

import (
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Fact is what one reading of an entry gave in another system: Own, Bought, Earned, Lifetime, Times or Worn.
type Fact struct {
	// Entry is a place in the registry's Entries.
	Entry   int
	Measure formula.Measure
	Is      decimal.Decimal
}

// Import starts a player from facts, in which each entry's come in the order of their measures. The
// units of a generator count as bought, and a resource as earned, unless a later fact says otherwise.
func (g *Game) Import(seed Seed, now Millis, facts []Fact) *Player {
	p := g.NewPlayer(seed, now)
	fresh := p.Clone()
	// The first round wins the achievements that are due, and the second takes back their rewards, which were had before.
	for range 2 {
		for _, fact := range facts {
			p.recall(fact, fresh)
		}
		p.settle()
	}
	return p
}

func (p *Player) recall(fact Fact, fresh *Player) {
	switch e := p.rules.Entries[fact.Entry]; {
	case fact.Measure == formula.Bought:
		p.sheet.Set(e.Buyable.Count, fact.Is)
	case fact.Measure == formula.Times:
		p.sheet.Set(e.Action.Count, fact.Is)
	case fact.Measure == formula.Worn:
		if !fact.Is.IsZero() {
			p.wear(e, On) // The caller sees whether it has gone on.
		}
	case fact.Measure == formula.Earned:
		p.ledger.Recall(&e.Quantity.Account, fact.Is, fact.Is)
	case fact.Measure == formula.Lifetime:
		p.ledger.Recall(&e.Quantity.Account, decimal.Min(p.sheet.Get(e.Quantity.Earned()), fact.Is), fact.Is)
	case e.Achievement != nil:
		p.sheet.Set(e.Achievement.Won, decimal.Max(fact.Is, p.sheet.Of(e.Achievement.Won)))
	default:
		p.assign([]Assignment{{fact.Entry, fact.Is}})
		if e.Buyable == nil {
			earned := decimal.Max(fact.Is.Sub(fresh.Own(fact.Entry)), decimal.Zero)
			p.ledger.Recall(&e.Quantity.Account, earned, earned)
		}
	}
}
