package bots

import (
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

// Nobody clicks fast for a week. After briskFor at the game, the clicks per second fall towards wearyClicks.
var briskClicks, wearyClicks = whole(5), percent(50)

const briskFor = 2 * hour

// decideOnClicking sets the click rate. The idle bot clicks only while nothing else brings what clicks do.
func (b *bot) decideOnClicking() {
	b.clickRate = zero
	if b.Habit == Idle && len(b.slots[clickSlot]) > 0 {
		b.measure(&b.income)
		if slices.ContainsFunc(b.slots[clickSlot], b.hasOtherSource) {
			return
		}
	}
	b.clickRate = decimal.Max(wearyClicks, briskClicks.Mul(ratio(whole(briskFor), whole(max(briskFor, b.played)))).RoundDigits(2))
}

func (b *bot) hasOtherSource(w int) bool {
	for gain := range b.entries[b.ways[w].entry].Gains() {
		if !b.income.rate[gain.Of.Index].IsZero() {
			return true
		}
	}
	return false
}

// nextClicks is when a batch is due: before the action's allowance would cut it short.
func (b *bot) nextClicks() core.Millis {
	w := b.working[clickSlot]
	if w == none {
		return distantFuture
	}
	batch := b.entries[b.ways[w].entry].PerSecond.Mul(whole(registry.AllowanceSeconds)).Floor()
	if batch.IsZero() {
		batch = whole(100)
	}
	return max(b.clickedAt+millis(ratio(decimal.Min(batch, whole(100)), b.income.terms[w].pace)), b.elapsed()+1)
}

// click sends the clicks made since the last batch.
func (b *bot) click() {
	w := b.working[clickSlot]
	if w == none {
		b.clickedAt = b.elapsed()
		return
	}
	pace := b.income.terms[w].pace
	count := seconds(b.elapsed() - b.clickedAt).Mul(pace).Floor()
	if count.IsZero() {
		return
	}
	b.clickedAt = min(b.elapsed(), b.clickedAt+millis(ratio(count, pace)))
	if b.apply(b.ways[w].entry, count).Refusal == core.TooFast {
		b.apply(b.ways[w].entry, zero)
	}
}
