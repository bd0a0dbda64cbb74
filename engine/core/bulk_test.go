package core_test

import (
	"testing"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

const market = `resources: {coin: {}, crumb: {}}
generators: {
	formula: cost: coin: "1 + bought(formula)"
	steep: {cost: coin: {base: 1, growth: 10, round: "up"}, refund: 1}
	fine: cost: coin: {base: 1, growth: "1 + 1e-30"}
	falling: cost: coin: {base: 1, growth: 0.5}
	free: cost: {}
	flat: {cost: coin: 2, refund: 0.5}
}
actions: {
	crumble: {cost: coin: 1, gain: crumb: 3}
	breed: {cost: coin: 1, gain: coin: 2}
	count: {cost: {}, perSecond: 2000, gain: crumb: "times(count)"}
	double: {cost: coin: 1, gain: crumb: "1 + crumb"}
}`

func TestUnitsPricedOneByOneAreLimited(t *testing.T) {
	p := start(t, market)
	p.set("coin", "1e20")
	p.do(core.Buy, "formula", "1000001", core.TooMany)
	p.do(core.Act, "double", "1000001", core.TooMany)
	if p.expect("coin", "1e20"); p.Executions() > 1000 {
		t.Errorf("two refusals took %d executions", p.Executions())
	}
	p.do(core.Buy, "formula", "20000", core.Accepted)
	if got := p.Apply(core.Command{Op: core.Buy, Target: "formula", Max: true}); !got.Unfinished {
		t.Errorf("a max that stopped short gives %+v", got)
	}
	p.expect("formula", "1020000", "1e20 - coin", "1020000 * 1020001 / 2")
	p.set("coin", "1020001 + 1020002")
	if got := p.Apply(core.Command{Op: core.Buy, Target: "formula", Max: true}); got != (core.Result{Count: decimal.FromInt(2)}) {
		t.Errorf("a max that bought all gives %+v", got)
	}
	p.set("coin", "20")
	p.do(core.Act, "double", "20", core.Accepted)
	p.expect("crumb", "2^20 - 1")
}

func TestUnitsThatDoTheSameTakeOneGo(t *testing.T) {
	const game = `resources: {log: {start: 3e12, cap: "if(log > 0 || coin < 5, 1e13, 0)"}, coin: {}, mark: {}, xp: {}, seed: {start: 3, cap: 5e9}}
values: level: {of: "xp", steps: [[0, 1], [1e9, 2], [2e9, 5]]}
buffs: {glow: {duration: "2s", stack: "extend"}, calm: {duration: "1m"}}
generators: {
	gated: {cost: log: 1, requires: "log >= 5 && bought(gated) < 1e15", refund: "if(gated > 1e12, 1, 0.5)"}
	dozens: cost: log: {base: 1.5, growth: 2, every: 1e9, round: "up"}
}
actions: {
	sell: {requires: "log > 0", cost: log: 1, gain: coin: 2, sets: mark: 7, starts: ["glow", "calm"]}
	train: {cost: log: 1, gain: {xp: 1, coin: "level"}}
	whittle: {cost: log: 3, gain: {log: 1, coin: 1}}
	sow: {cost: {seed: 2, log: 1}, gain: seed: 3}
}`
	for _, c := range []struct {
		op     core.Op
		target string
		want   []string
	}{
		{core.Act, "sell", []string{"log", "0", "coin", "6e12", "mark", "7"}},
		{core.Act, "train", []string{"log", "0", "coin", "1e9 + 2e9 + 5 * (3e12 - 2e9)"}},
		{core.Act, "whittle", []string{"log", "2", "coin", "1.5e12 - 1", "earned(log)", "coin"}},
		{core.Act, "sow", []string{"log", "0", "seed", "5e9", "earned(seed)", "2 * 3e12 + 5e9 - 3"}},
		{core.Buy, "gated", []string{"log", "4", "gated", "3e12 - 4"}},
		// A thousand million at 2, as many at 3, 6 and so on up to 768, and then 1,536 each.
		{core.Buy, "dozens", []string{"dozens", "1e10 + floor((3e12 - 1535e9) / 1536)"}},
	} {
		p := start(t, game)
		p.do(c.op, c.target, "max", core.Accepted)
		if p.expect(c.want...); p.Executions() > 20_000 {
			t.Errorf("%s took %d executions", c.target, p.Executions())
		}
	}
	p := start(t, game)
	p.do(core.Act, "sell", "2e6", core.Accepted)
	p.wait(2 * time.Minute)
	p.expect("calm", "0", "glow", "1")
	p.wait(4e6*time.Second - 2*time.Minute)
	p.expect("glow", "0")
	p.do(core.Buy, "gated", "2e12", core.Accepted)
	p.do(core.Sell, "gated", "max", core.Accepted)
	p.expect("log", "1e12 - 2e6 + (1e12 - 1) + (1e12 + 1) / 2")
}

func TestMaxStopsWhenNothingLimitsIt(t *testing.T) {
	p := start(t, market)
	p.set("coin", "3")
	p.do(core.Buy, "free", "max", core.Accepted)
	p.do(core.Buy, "falling", "max", core.Accepted)
	p.expect("free", "10000", "falling", "10000", "coin", "1")
	p.do(core.Buy, "free", "1e30", core.Accepted)
	p.do(core.Act, "breed", "max", core.Accepted)
	p.do(core.Act, "count", "max", core.Accepted)
	p.expect("coin", "10001", "crumb", "10000 * 9999 / 2")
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
