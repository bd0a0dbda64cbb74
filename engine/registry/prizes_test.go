package registry_test

import (
	"testing"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
)

func TestNoGainWinsAPrizeFromBelowThoseWhoDidNothing(t *testing.T) {
	for _, c := range []struct {
		lowest      bool
		gain, prize int
	}{{false, 5, 0}, {false, 0, -1}, {false, -5, -1}, {true, -5, 0}, {true, 0, -1}} {
		b := registry.Leaderboard{Counts: registry.CountGain, Lowest: c.lowest, Prizes: []registry.Prize{{Rank: 3}}}
		if got := b.PrizeFor(2, 3, decimal.FromInt(int64(c.gain))); got != c.prize {
			t.Errorf("%+v: got the prize %d", c, got)
		}
	}
}
