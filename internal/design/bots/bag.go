package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// noteSales finds how each quantity can be sold: as an item, or by an exchange of it alone for money. Money is what purchases cost.
func (s *survey) noteSales() {
	money := make([]bool, len(s.entries))
	for _, e := range s.entries {
		for _, price := range e.Cost {
			money[price.Of.Index] = money[price.Of.Index] || e.Kind != registry.Action
		}
	}
	for i, r := range s.recipes {
		switch e := &s.entries[r.entry]; {
		case e.Form == registry.Item:
			s.facts[r.entry].sale = i
		case r.group == none && e.Form == registry.Plain && len(e.Cost) == 1 && !money[e.Cost[0].Of.Index] && s.facts[e.Cost[0].Of.Index].planned &&
			!slices.ContainsFunc(gainedBy(e), func(q int) bool { return !money[q] }):
			s.facts[e.Cost[0].Of.Index].sale = i
		}
	}
	for i, e := range s.entries {
		for _, price := range e.Cost {
			f := &s.facts[price.Of.Index]
			f.needed = f.needed || f.sale == none || s.recipes[f.sale].entry != i
		}
	}
	s.game.Registry().BagSize.Readings(func(node *formula.Expr) {
		s.bagGrowers = appendNew(s.bagGrowers, node.Reading.Index)
		s.bagGrowers = appendNew(s.bagGrowers, s.facts[node.Reading.Index].owners...)
	})
}

// spare is how much of a quantity no plan, purchase or goal is waiting for. One of any gear that is still of use stays.
func (b *bot) spare(q int) number {
	kept := b.wanted[q]
	if b.entries[q].Slot != "" && !b.outclassed[q] {
		kept = decimal.Max(kept, one)
	}
	planned := zero
	for _, keep := range b.pursued.keeps {
		if keep.Entry == q {
			planned = planned.Add(keep.Amount)
		}
	}
	return b.player.Own(q).Sub(decimal.Max(kept, planned)).Floor()
}

func (b *bot) sell(q int) {
	count := b.spare(q)
	if count.Sign() <= 0 {
		return
	}
	if b.outclassed[q] && b.isWorn(q) {
		b.toggle(q, core.Off)
	}
	seller := b.recipes[b.facts[q].sale].entry
	if seller != q {
		count = ratio(count, amountOf(b.player.AppendPrice(nil, seller), q)).Floor()
	}
	if count.Sign() > 0 && count != unlimited {
		b.apply(seller, count)
	}
}

// sellSpares sells what nothing is made from.
func (b *bot) sellSpares() {
	for _, q := range b.quantities {
		if f := &b.facts[q]; f.sale != none && !f.needed && !b.player.Own(q).IsZero() && b.nearness[q] == far {
			b.sell(q)
		}
	}
}

// makeRoom sees that all that a recipe gains has a place: by a larger bag, or else by selling what is quickest to get again.
func (b *bot) makeRoom(recipe int) {
	if !b.isCramped(recipe) {
		return
	}
	b.sellSpares()
	for _, grower := range b.bagGrowers {
		if b.isCramped(recipe) && b.entries[grower].ForSale && b.player.Check(grower) == core.Accepted {
			b.apply(grower, one)
		}
	}
	stock := slices.DeleteFunc(slices.Clone(b.quantities), func(q int) bool {
		return b.facts[q].sale == none || b.player.Own(q).IsZero() || b.spare(q).Less(b.player.Own(q).Floor())
	})
	slices.SortStableFunc(stock, func(x, y int) int { return b.unit[x].Mul(b.player.Own(x)).Cmp(b.unit[y].Mul(b.player.Own(y))) })
	for _, q := range stock {
		if b.isCramped(recipe) {
			b.sell(q)
		}
	}
}

func (b *bot) isCramped(recipe int) bool {
	used, size, limited := b.player.Bag()
	for _, out := range b.terms[recipe].out {
		switch q := out.Entry; {
		case !b.player.Own(q).IsZero():
		case limited && b.entries[q].Form == registry.Item:
			used = used.Add(one)
		case b.facts[q].sale != none && b.capOf(q).IsZero():
			return true // The game keeps a bag of its own, by caps.
		}
	}
	return limited && size.Less(used)
}
