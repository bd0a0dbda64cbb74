package core_test

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
)

const parlour = `
	renames: {coins: "chips", idol: "relic"}
	resources: {chips: start: 100, relic: cap: 2}
	achievements: broke: when: "chips == 0"
	tables: t: {stake: "chips", seats: 2, buyIn: 10, phases: p: next: "end"}`

func TestATransferHasItsCausesAndEarnsOnlyPrizes(t *testing.T) {
	p := start(t, parlour)
	var heard []string
	p.Listen(func(e core.Entry) { heard = append(heard, fmt.Sprint(e.Quantity, " ", e.Cause, " ", e.By)) })
	for _, transfer := range []core.Transfer{
		{Stake: "chips", By: -100},
		{Stake: "coins", By: 70, Spent: 30, Prizes: []core.Change{{ID: "gone", By: decimal.One}, {ID: "idol", By: decimal.FromInt(5)}}},
	} {
		if refusal := p.Transfer(transfer); refusal != core.Accepted || transfer.IsZero() {
			t.Fatal(refusal)
		}
	}
	p.expect("chips", "40", "earned(chips)", "0", "relic", "2", "earned(relic)", "2", "broke", "1")
	if want := []string{"chips table -100", "chips table 70", "chips purchase -30", "relic reward 2"}; !slices.Equal(heard, want) {
		t.Errorf("got %q", heard)
	}
}

func TestAPrizeOfAnItemIsRoundedDown(t *testing.T) {
	p := start(t, parlour+"\nitems: {cup: {}, pin: {}, gem: cap: 1.5}\nbag: size: 3")
	half := decimal.MustParse("0.5")
	p.Transfer(core.Transfer{Stake: "chips", Prizes: []core.Change{
		{ID: "cup", By: decimal.MustParse("2.5")}, {ID: "pin", By: half}, {ID: "gem", By: decimal.FromInt(3)}, {ID: "relic", By: half},
	}})
	p.expect("cup", "2", "earned(cup)", "2", "pin", "0", "gem", "1", "relic", "0.5")
}

func TestATransferIsExactOrChangesNothing(t *testing.T) {
	for _, c := range []struct {
		balance, stake string
		by             int64
		want           core.Refusal
	}{
		{"5", "gone", 1, core.UnknownTarget}, {"5", "broke", 1, core.UnknownTarget}, {"5", "chips", -6, core.CannotAfford},
		{"5.5", "chips", -1, core.Inexact}, {"5.5", "chips", 1, core.Accepted}, {"1e-40", "chips", 1, core.Inexact},
		{"1e30", "chips", -1, core.Accepted}, {"1e30 + 1", "chips", -1, core.Inexact},
		{"1e33", "chips", 1, core.Accepted}, {"1e34", "chips", 1, core.Inexact}, {"1e34", "chips", 10, core.Accepted},
	} {
		p := start(t, parlour)
		p.set("chips", c.balance)
		before := p.Save()
		got := p.Transfer(core.Transfer{Stake: c.stake, By: c.by, Prizes: []core.Change{{ID: "relic", By: decimal.One}}})
		if got != c.want || bytes.Equal(before, p.Save()) != (got != core.Accepted) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAGrantOfAStakeIsWhole(t *testing.T) {
	p, half := start(t, parlour), decimal.MustParse("0.5")
	if err := p.Grant([]core.Amount{{Entry: 1, Amount: half}, {Entry: 0, Amount: half}}); err == nil {
		t.Error("half a chip was granted")
	}
	if err := p.Grant([]core.Amount{{Entry: 1, Amount: half}, {Entry: 0, Amount: decimal.One}}); err != nil {
		t.Error(err)
	}
	p.expect("chips", "101", "relic", "0.5")
}
