package core_test

import (
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

const market = `resources: {coin: {}, crumb: {}}
generators: {
	formula: cost: coin: "1 + bought(formula)"
	gated: {cost: coin: 1, requires: "coin >= 5"}
	slow: cost: coin: {base: 1, growth: 1.0001, round: "up"}
	steep: {cost: coin: {base: 1, growth: 10, round: "up"}, refund: 1}
	fine: cost: coin: {base: 1, growth: "1 + 1e-30"}
	falling: cost: coin: {base: 1, growth: 0.5}
	free: cost: {}
	flat: {cost: coin: 2, refund: 0.5}
}
actions: {
	crumble: {cost: coin: 1, gain: crumb: 3}
	double: {cost: coin: 1, gain: crumb: "1 + crumb"}
}`

func TestUnitsPricedOneByOneAreLimited(t *testing.T) {
	for _, id := range []string{"formula", "gated", "slow"} {
		p := start(t, market)
		p.set("coin", "1e20")
		p.do(core.Buy, id, "10001", core.TooMany)
		p.expect("coin", "1e20")
		p.do(core.Buy, id, "10000", core.Accepted)
		p.do(core.Buy, id, "max", core.Accepted)
		p.expect(id, "20000")
	}
	p := start(t, market)
	p.set("coin", "1e20")
	p.do(core.Act, "double", "10001", core.TooMany)
	p.do(core.Act, "double", "20", core.Accepted)
	p.expect("crumb", "2^20 - 1")
}

func TestMaxStopsWhenNothingLimitsIt(t *testing.T) {
	p := start(t, market)
	p.set("coin", "3")
	p.do(core.Buy, "free", "max", core.Accepted)
	p.do(core.Buy, "falling", "max", core.Accepted)
	p.expect("free", "10000", "falling", "10000", "coin", "1")
	p.do(core.Buy, "free", "1e30", core.Accepted)
}

func TestClosedFormsTakeAnyCount(t *testing.T) {
	p := start(t, market)
	p.set("coin", "2e25")
	p.do(core.Buy, "flat", "1e25", core.Accepted)
	p.do(core.Sell, "flat", "max", core.Accepted)
	p.do(core.Act, "crumble", "max", core.Accepted)
	p.expect("flat", "0", "coin", "0", "crumb", "3e25", "times(crumble)", "1e25")

	// Rounded prices are summed too, from 1e34 up. The first 50,000 cost 50,000 ones in a row.
	p.set("coin", "2e49999")
	p.do(core.Buy, "steep", "max", core.Accepted)
	p.expect("steep", "50000")
	p.near("coin", "8e49999 / 9")
	p.do(core.Sell, "steep", "50000", core.Accepted)
	p.near("coin", "2e49999")

	p.set("coin", "2e15")
	p.do(core.Buy, "fine", "1e15", core.Accepted)
	p.near("coin", "1e15 - 0.5")
}

func TestQuoteIsWhatACountCosts(t *testing.T) {
	p := start(t, market)
	for id, want := range map[string]string{"formula": "55", "steep": "1111111111", "flat": "20", "falling": "1.998046875"} {
		entry, _ := p.Game().Registry().Find(id)
		if price, ok := p.Quote(entry, decimal.FromInt(10)); !ok || price[0].Amount.String() != want {
			t.Errorf("ten of %s cost %v, want %s", id, price, want)
		}
	}
}
