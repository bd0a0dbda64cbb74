package lint

import (
	"fmt"
	"slices"
	"strings"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/rules/formula"
)

// resales finds the generators that can be sold for more than they were bought for.
func resales(b *bounds) []registry.Problem {
	var problems []registry.Problem
	for i := range b.Entries {
		e := &b.Entries[i]
		if e.Refund == nil || len(e.Cost) == 0 || e.NotManual {
			continue
		}
		refund := b.of(e.Refund)
		share := refund.Low
		if bounded(refund.High) {
			share = refund.High
		}
		text := fmt.Sprintf("selling can pay back %v times the price", share.RoundDigits(4))
		if swing, owner := b.priceSwing(i); !decimal.One.Less(share) && decimal.One.Less(share.Mul(swing)) {
			share = share.Mul(swing)
			text = fmt.Sprintf("%s changes the price for a while, and selling at the higher one pays back %v times the lower", owner, share.RoundDigits(4))
		}
		if decimal.One.Less(share) {
			problems = append(problems, registry.Problem{Path: e.Path().To("refund"), Message: fmt.Sprintf(
				"buying and selling %s mints %s at a profit: %s", e.ID, e.Cost[0].Of.ID, text)})
		}
	}
	return problems
}

// priceSwing is the widest factor by which something that comes and goes moves a price, and its id.
func (b *bounds) priceSwing(entry int) (swing decimal.Decimal, owner string) {
	swing = decimal.One
	for _, effect := range b.effects[b.Target(entry, registry.Cost)] {
		e := &b.Entries[effect.Owner]
		if effect.Mul == nil || effect.Owner == entry || e.Kind != registry.Buff && e.Form != registry.Item && (e.Kind != registry.Generator || e.NotManual) {
			continue
		}
		if mul := b.of(effect.Mul); mul.Low == mul.High && mul.Low.Sign() > 0 {
			inverse, _ := decimal.One.Div(mul.Low)
			if factor := decimal.Max(mul.Low, inverse); swing.Less(factor) {
				swing, owner = factor, e.ID
			}
		}
	}
	return swing, owner
}

// exchange turns one quantity into another at once, at a fixed rate, as often as the player likes.
type exchange struct {
	entry, from, to int
	rate            decimal.Decimal
}

func (b *bounds) exchangesOf(entry int) []exchange {
	e := &b.Entries[entry]
	var all []exchange
	for _, price := range e.Sells {
		if rate := b.whole(b.amount(price).Low, price.Of.Index); rate.Sign() > 0 {
			all = append(all, exchange{entry, entry, price.Of.Index, rate})
		}
	}
	if len(e.Cost) != 1 || e.Cost[0].Growth != nil || e.NotManual || e.Max != nil || isRationed(e) {
		return all
	}
	// Rates are those without effects, at their worst.
	price := b.rounded(b.of(e.Cost[0].Base).High, e.Cost[0])
	add := func(to int, amount decimal.Decimal) {
		if rate, _ := amount.Div(price); rate.Sign() > 0 && bounded(price) {
			all = append(all, exchange{entry, e.Cost[0].Of.Index, to, rate})
		}
	}
	if e.Kind == registry.Generator {
		add(entry, decimal.One)
	}
	for _, gain := range e.Gain {
		add(gain.Of.Index, b.whole(b.amount(gain).Low, gain.Of.Index))
	}
	return all
}

// isRationed reports whether the designer has made an action take time, or limited its use.
func isRationed(e *registry.Entry) bool {
	rationed := e.IsTimed() || e.Cooldown != nil || e.Once != registry.NoPeriod || !e.PerSecond.IsZero() || e.Form == registry.Answer ||
		!e.Resets.IsZero() || len(e.Sets)+len(e.Takes)+len(e.Clears)+len(e.Starts)+len(e.Stops) > 0
	e.Requires.Readings(func(node *formula.Expr) {
		measure := node.Reading.Measure
		rationed = rationed || node.Reading.Name == e.WrittenID() && measure != formula.Own
	})
	return rationed
}

// longestLoop is the most exchanges in a loop that is sure to be found.
const longestLoop = 12

// exchanges finds rounds of exchanges that end with more than they began with. It is
// Bellman and Ford's search: a circle among the best ways to each quantity is such a round.
func exchanges(b *bounds) []registry.Problem {
	var all []exchange
	for i := range b.Entries {
		all = append(all, b.exchangesOf(i)...)
	}
	if len(all) == 0 {
		return nil
	}
	best, via := slices.Repeat([]decimal.Decimal{decimal.One}, len(b.Entries)), make([]*exchange, len(b.Entries))
	for range 2 * longestLoop {
		for i, x := range all {
			// The margin keeps rounding from making a fair round look profitable.
			if worth := best[x.from].Mul(x.rate); best[x.to].Add(best[x.to].Shift(-25)).Less(worth) {
				best[x.to], via[x.to] = worth, &all[i]
			}
		}
	}
	var problems []registry.Problem
	walk := make([]int, len(via))
	for start := range via {
		at := start
		for ; walk[at] == 0 && via[at] != nil; at = via[at].from {
			walk[at] = start + 1
		}
		if walk[at] == start+1 {
			problems = append(problems, b.loop(via, at))
		}
	}
	return problems
}

// doing names an entry as a step of a loop.
func doing(e *registry.Entry) string {
	switch e.Form {
	case registry.Item:
		return "selling " + e.ID
	case registry.Use:
		return "using " + e.Parent.ID
	default:
		return e.ID
	}
}

func (b *bounds) loop(via []*exchange, end int) registry.Problem {
	var ids []string
	rate := decimal.One
	for at := end; at != end || len(ids) == 0; at = via[at].from {
		ids = append(ids, doing(&b.Entries[via[at].entry]))
		rate = rate.Mul(via[at].rate)
	}
	slices.Reverse(ids)
	return registry.Problem{Path: b.Entries[via[end].entry].Path(), Message: fmt.Sprintf(
		"a loop mints %s at a profit: %s turns 1 into %v, at once and without limit; change a rate, or add a cooldown or a duration",
		b.Entries[end].ID, strings.Join(ids, " then "), rate.RoundDigits(4))}
}
