package core

import (
	"slices"

	"example.com/tickless/engine/core/internal/curve"
	"example.com/tickless/engine/core/internal/ledger"
	"example.com/tickless/engine/core/internal/rules"
	"example.com/tickless/engine/core/internal/sheet"
	"example.com/tickless/engine/core/internal/trace"
	"example.com/tickless/engine/decimal"
)

// This file finds how many units of a count have the same result, so that they can be done as one batch.

// batcher chooses the size of each batch of one count.
type batcher struct {
	repeatable
	// singles counts the small batches in a row. After patience of them it searches for a larger one.
	singles, patience int
}

// shortCount is the largest count that is cheaper to do one by one than to search.
const shortCount = 16

// worthTheSearch is the size from which a batch saves more than the search has cost.
var worthTheSearch = decimal.FromInt(256)

// next returns the size of the next batch, of which the first unit would be accepted.
func (b *batcher) next(p *Player, want decimal.Decimal) (n decimal.Decimal, final bool) {
	switch bulk := b.bulk(); {
	case !bulk.Divisible || want == decimal.One:
	case bulk.Steady && p.hasClosedSum(b.deal()):
		n, final = b.batch(p, want)
	case b.singles == b.patience: // Never the first unit, which may start or set something.
		n, b.patience = p.mostAlike(b.repeatable, want), 2*b.patience
	}
	b.singles++
	if worthTheSearch.Less(n) {
		b.singles, b.patience = 0, 1
	}
	return decimal.Max(n, decimal.One), final
}

// hopeless reports whether the units have turned out to differ one from the next.
func (b *batcher) hopeless() bool { return !b.bulk().Divisible || b.singles > 2*shortCount }

// mostAlike returns how many of want could be done now, and do the same as the first of them.
func (p *Player) mostAlike(d repeatable, want decimal.Decimal) decimal.Decimal {
	before := p.attempt
	n, _ := d.batch(p, want)
	p.attempt = before // What it lacks for the rest is not known yet.
	alike := func(n decimal.Decimal) bool { return p.areAlike(d, n) }
	switch {
	case n.Less(two) || !alike(two):
		return decimal.One
	case alike(n):
		return n
	default:
		return lastWhere(two, n, alike)
	}
}

// areAlike does n units as one batch, and takes that back. Each cell has then moved one way
// only, so bounds over what it has been show whether any formula could have read otherwise.
func (p *Player) areAlike(d repeatable, n decimal.Decimal) bool {
	bulk, before, start := d.bulk(), p.attempt, p.ledger.Mark()
	defer func() {
		p.ledger.Undo(start)
		p.attempt = before
	}()
	p.rehearsing, p.paid = true, nil
	p.cost += tryCost
	p.countExecution(d.deal().Entry)
	prices := p.unsummedPrices(d.deal())
	d.do(p, n.Sub(decimal.One))
	ranges := p.rangesSince(start)
	if !p.staysSame(ranges, bulk.Conditions, slices.Concat(bulk.AtStart, prices)) {
		return false
	}
	d.do(p, decimal.One)
	ranges = p.rangesSince(start)
	for _, price := range d.deal().Cost {
		if r, moved := ranges[price.Of.Balance()]; moved && bulk.Returns(price.Of) {
			ranges[price.Of.Balance()] = r.Sub(curve.Between(decimal.Zero, p.read(price.Next)))
		}
	}
	return p.staysSame(ranges, nil, bulk.Throughout) && !p.faulted
}

// tryCost is about how many sums and products it takes to bound a few formulas.
const tryCost = 8 * executionCost

// unsummedPrices lists the prices that count as the same for every unit, because they have no closed sum.
func (p *Player) unsummedPrices(d *rules.Deal) (prices []*rules.Expr) {
	for _, price := range d.Cost {
		if _, closed := p.tariff(d, price); !closed {
			prices = append(prices, price.Next)
		}
	}
	return prices
}

// rangesSince gives each input that has been written since a mark the range between its values then and now.
func (p *Player) rangesSince(mark ledger.Mark) map[sheet.Cell]curve.Curve {
	ranges := map[sheet.Cell]curve.Curve{}
	for _, written := range p.ledger.Tidy(mark) {
		ranges[written.Cell] = curve.Between(written.From, p.sheet.Get(written.Cell))
	}
	return ranges
}

// staysSame reports whether conditions hold, and numbers keep one value, wherever in their ranges the inputs are.
func (p *Player) staysSame(ranges map[sheet.Cell]curve.Curve, conditions, numbers []*rules.Expr) bool {
	tracer := trace.New(p.rules.Layout, p.sheet, p.rules.Layout.Everything(), ranges)
	for _, e := range conditions {
		if bounds := tracer.Trace(e).Bounds(0, 0); bounds.MayFault || bounds.SpansZero() {
			return false
		}
	}
	for _, e := range numbers {
		if bounds := tracer.Trace(e).Bounds(0, 0); bounds.MayFault || bounds.Lo != bounds.Hi {
			return false
		}
	}
	return true
}
