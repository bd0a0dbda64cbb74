package core

import (
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// sellingItem is the repeatable that sells an item.
type sellingItem rules.Item

// sellable is how many can be sold. One that belongs to a loadout stays.
func (s *sellingItem) sellable(p *Player) decimal.Decimal {
	return p.sheet.Get(s.Balance()).Sub(formula.Truth(p.sheet.Is(s.Loadouts)))
}

func (s *sellingItem) check(p *Player) Refusal {
	if s.sellable(p).Less(decimal.One) {
		return NotOwned
	}
	return Accepted
}

func (s *sellingItem) bulk() *rules.Bulk { return &s.Sale.Bulk }

func (s *sellingItem) deal() *rules.Deal { return &s.Sale }

func (s *sellingItem) batch(p *Player, want decimal.Decimal) (decimal.Decimal, bool) {
	return decimal.Min(want, s.sellable(p)), true
}

func (s *sellingItem) do(p *Player, n decimal.Decimal) {
	base := len(p.stack)
	p.readAmounts(nil, s.Sells, n)
	p.ledger.Take(&s.Account, n, ledger.Sale)
	for i, price := range s.Sells {
		p.ledger.Give(&price.Of.Account, p.stack[base+i], p.capOf(price.Of), ledger.Sale)
	}
	p.stack = p.stack[:base]
}

// loadoutsOf returns the bits of the loadouts that an item is part of.
func (p *Player) loadoutsOf(item *rules.Item) int64 {
	bits, _ := p.sheet.Of(item.Loadouts).Int64()
	return bits
}

// wear puts an item on in the present loadout, in place of the one in its slot, or takes it off.
func (p *Player) wear(e *rules.Entry, to Switch) Refusal {
	item := e.Item
	bit, _ := p.read(p.rules.LoadoutBit).Int64()
	switch {
	case to == Off || to == Flip && p.holds(e.Readings[formula.Worn]):
		p.sheet.Set(item.Loadouts, decimal.FromInt(p.loadoutsOf(item)&^bit))
		return Accepted
	case !p.holds(item.Held):
		return NotOwned
	case item.Wearable != nil && !p.holds(item.Wearable):
		return Locked
	}
	for _, other := range *item.Slot {
		p.sheet.Set(other.Loadouts, decimal.FromInt(p.loadoutsOf(other)&^bit))
	}
	p.sheet.Set(item.Loadouts, decimal.FromInt(p.loadoutsOf(item)|bit))
	return Accepted
}

// mendEquipment follows a change of content. Loadouts that are gone are forgotten. Of two items that have
// come to share a slot the first stays on, but one that has lain dormant gives way to what the player has put on since.
func (p *Player) mendEquipment(old carried) {
	loadouts := 1
	if setting := p.rules.Registry.Loadouts; !setting.IsZero() {
		loadouts = len(p.rules.Entries[setting.Index].Options)
	}
	for _, slot := range p.rules.Slots {
		free := int64(1)<<loadouts - 1
		for _, dormant := range []bool{false, true} {
			for _, item := range *slot {
				if dormant != old.has(item.Loadouts) {
					bits := p.loadoutsOf(item) & free
					p.sheet.Set(item.Loadouts, decimal.FromInt(bits))
					free &^= bits
				}
			}
		}
	}
}

// keepItemsWhole follows a change of content, which may have scaled an item or made one of a resource.
func (p *Player) keepItemsWhole() {
	for _, item := range p.rules.Items {
		if held := p.sheet.Get(item.Balance()); !held.IsWhole() {
			p.ledger.Put(&item.Account, held.Floor(), ledger.Migration)
		}
	}
	p.countItems()
}

// countItems works out anew how many kinds the bag holds.
func (p *Player) countItems() {
	if !p.rules.Bag.Used.Exists() {
		return
	}
	kinds := decimal.Zero
	for _, item := range p.rules.Items {
		kinds = kinds.Add(p.peek(item.Held))
	}
	p.sheet.Set(p.rules.Bag.Used, kinds)
}

// Bag returns how many kinds of item the player holds, and how many fit. It is false in a game whose bag has no limit.
func (p *Player) Bag() (used, size decimal.Decimal, limited bool) {
	if p.rules.Bag.Size == nil {
		return used, size, false
	}
	return p.sheet.Of(p.rules.Bag.Used), p.peek(p.rules.Bag.Size), true
}

// AppendSale appends what selling one of an item brings.
func (p *Player) AppendSale(sale []Amount, entry int) []Amount {
	if item := p.rules.Entries[entry].Item; item != nil {
		return p.appendAmounts(sale, item.Sells)
	}
	return sale
}

func (p *Player) describeItem(e *rules.Entry, s *Standing) {
	s.Sellable = decimal.Max((*sellingItem)(e.Item).sellable(p), decimal.Zero)
	if e.Item.Slot != nil {
		s.IsOn = !p.peek(e.Readings[formula.Worn]).IsZero()
	}
	if !e.Charges.IsZero() {
		s.Charges, _ = p.sheet.Of(p.rules.Entries[e.Use.Index].Action.Count).Neg().Mod(e.Charges)
	}
}
