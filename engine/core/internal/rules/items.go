package rules

import (
	"slices"

	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/formula"
)

// Item is what an item has besides its Quantity.
type Item struct {
	*Quantity
	// Held says that the player has any.
	Held *Expr
	// Sale has no cost and no counter. It lets a count of sales go as one of purchases does.
	Sale  Deal
	Sells []Amount

	// Loadouts has a bit for each loadout that the item is part of.
	Loadouts sheet.Input
	Wearable *Expr
	// Slot holds the items that compete for its slot, itself among them.
	Slot *[]*Item
}

// Bag limits how many kinds of item a player holds. Its formulas are nil in a game without one.
type Bag struct {
	// Used is kept by the ledger, so that no formula has to go through all items.
	Used          sheet.Input
	Size, hasRoom *Expr
}

func (l *lowering) declareItem(e *Entry) {
	e.Quantity.IsWhole = true
	e.Item = &Item{Quantity: e.Quantity, Held: op(formula.Greater, e.Readings[formula.Own], zero), Sale: Deal{Entry: e.Quantity.Entry}}
	l.Items, l.itemAt[e.Quantity.Balance()] = append(l.Items, e.Item), true
	if e.Slot == "" {
		return
	}
	if l.slots[e.Slot] == nil {
		l.slots[e.Slot] = new([]*Item)
		l.Slots = append(l.Slots, l.slots[e.Slot])
	}
	e.Item.Slot, e.Item.Loadouts = l.slots[e.Slot], l.input(e, FieldLoadouts)
	*e.Item.Slot = append(*e.Item.Slot, e.Item)
	e.Cleared = []sheet.Input{e.Item.Loadouts}
}

// declareEquipment follows the entries, since it reads the setting that picks the loadout.
func (l *lowering) declareEquipment() {
	l.LoadoutBit = one
	if setting := l.Registry.Loadouts; !setting.IsZero() {
		l.LoadoutBit = l.cached(op(formula.Pow, formula.Constant(decimal.FromInt(2)), l.atLeastZero(l.Entries[setting.Index].Choice.Expr())))
	}
	for _, slot := range l.Slots {
		for _, item := range *slot {
			bits := item.Loadouts.Expr()
			chosen := op(formula.Mod, op(formula.Floor, op(formula.Div, bits, l.LoadoutBit)), formula.Constant(decimal.FromInt(2)))
			// The bits come first, so that nothing else is read of an item that has never been worn.
			l.Entries[item.Entry].Readings[formula.Worn] = op(formula.And, bits, op(formula.And, chosen, item.Held))
		}
	}
}

func (l *lowering) defineBag() {
	if l.Registry.BagSize == nil {
		return
	}
	l.Bag.Used = l.inputOf(".bag", FieldKindsHeld)
	for _, item := range l.Items {
		item.CountIn(l.Bag.Used)
	}
	l.Bag.Size = l.absorbed(op(formula.Floor, l.lower(l.Registry.BagSize)))
	l.Bag.hasRoom = l.cached(op(formula.Less, l.Bag.Used.Expr(), l.Bag.Size))
}

// fits says that the bag has a place for an item. It is nil where nothing could keep it out.
func (l *lowering) fits(q *Quantity) *Expr {
	item := l.Entries[q.Entry].Item
	if item == nil || l.Bag.hasRoom == nil {
		return nil
	}
	return op(formula.Or, item.Held, l.Bag.hasRoom)
}

func (l *lowering) defineItem(e *Entry) {
	item := e.Item
	item.Sells, item.Wearable = l.amounts(unmodified, e.Sells), e.Unlocked
	if fits := l.fits(item.Quantity); fits != nil {
		limit := item.Cap
		if limit == nil {
			limit = formula.Constant(decimal.Largest)
		}
		item.Cap = op(formula.If, fits, limit, zero)
	}
}

// checkRoom refuses an action whose own gain would be lost. A fight is never refused for its loot.
func (l *lowering) checkRoom(e *Entry) {
	// taken counts the places in use once the earlier gains have arrived.
	var taken *Expr
	for _, gain := range e.Action.Gain {
		fits := l.fits(gain.Of)
		if fits == nil || e.IsFight() {
			continue
		}
		held := l.Entries[gain.Of.Entry].Item.Held
		if taken == nil {
			taken = l.Bag.Used.Expr()
		} else {
			fits = op(formula.Or, held, op(formula.Less, taken, l.Bag.Size))
		}
		arrives := op(formula.Not, held)
		if gain.Range == nil && (gain.Amount.Op != formula.Number || gain.Amount.Value.IsZero()) {
			fits, arrives = op(formula.Or, fits, op(formula.Not, gain.Amount)), op(formula.And, arrives, gain.Amount)
		}
		taken = op(formula.Add, taken, arrives)
		e.Action.Checks = append(e.Action.Checks, Check{Kind: Room, Holds: fits})
		e.Action.Formulas = append(e.Action.Formulas, fits)
	}
}

// changedBy returns what a change of some cells can reach, through the bag too.
func (l *lowering) changedBy(cells []sheet.Cell) sheet.Reach {
	if slices.ContainsFunc(cells, func(c sheet.Cell) bool { return l.itemAt[c] }) {
		cells = append(cells, l.Bag.Used.Cell())
	}
	return l.Layout.Downstream(cells...)
}

func (l *lowering) judgeSale(item *Item) {
	if len(item.Sells) == 0 {
		return
	}
	changed, b := []sheet.Cell{item.Balance()}, Bulk{Divisible: true}
	for _, price := range item.Sells {
		changed = append(changed, price.Of.Balance())
		b.AtStart, b.Throughout = append(b.AtStart, price.Amount), appendSome(b.Throughout, price.Of.Cap)
	}
	b.judge(l.changedBy(changed))
	item.Sale.Bulk, item.Sale.FixedPrices = b, true
}
