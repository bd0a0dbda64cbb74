package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// decideOnClicking lets the idle bot click only while nothing comes in without it.
func (b *bot) decideOnClicking() {
	if b.clicking = b.Habit != Idle; b.clicking || len(b.slots[hands]) == 0 {
		return
	}
	b.measure(&b.income)
	b.clicking = !slices.ContainsFunc(b.slots[hands], func(w int) bool {
		return slices.ContainsFunc(gainedBy(&b.entries[b.ways[w].entry]), func(q int) bool { return !b.income.rate[q].IsZero() })
	})
}

// nextClicks is when a batch is due: before the action's allowance would cut it short.
func (b *bot) nextClicks() core.Millis {
	w := b.working[hands]
	if w == none {
		return farOff
	}
	batch := b.entries[b.ways[w].entry].PerSecond.Mul(whole(registry.AllowanceSeconds)).Floor()
	if batch.IsZero() {
		batch = whole(100)
	}
	length := min(millis(over(decimal.Min(batch, whole(300)), b.income.terms[w].pace)), max(second, b.pause*4))
	return max(b.clickedAt+length, b.elapsed()+1, b.clickedAt+millis(over(one, b.income.terms[w].pace)))
}

// click sends the clicks made since the last batch.
func (b *bot) click() {
	w := b.working[hands]
	if w == none {
		b.clickedAt = b.elapsed()
		return
	}
	pace := b.income.terms[w].pace
	count := seconds(b.elapsed() - b.clickedAt).Mul(pace).Floor()
	if count.IsZero() {
		return
	}
	b.clickedAt = min(b.elapsed(), b.clickedAt+millis(over(count, pace)))
	if b.apply(b.ways[w].entry, count).Refusal == core.TooFast {
		b.apply(b.ways[w].entry, zero)
	}
}
