package ranking

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/record"
)

// ladder rises.
var ladder = []string{
	"-1e9000000000000000", "-2e400", "-1e400", "-1e308", "-10", "-9.5", "-1e-400", "0", "1e-400", "2", "10", "1.8e308",
	"1e309", "1.000000000000000000000000000000001e309", "9e999", "1e1000", "1e9000000000000000",
}

// The reference sorts by place on the ladder, and never compares two scores.
func TestTableAgreesWithSorting(t *testing.T) {
	type rung struct {
		entry
		height int
	}
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() rung {
		height := random.IntN(len(ladder))
		merit, err := decimal.Parse(ladder[height])
		if err != nil {
			t.Fatal(err)
		}
		return rung{entry{merit, random.Int64N(5), record.PlayerID(1 + random.IntN(3000))}, height}
	}
	var board table
	all := map[record.PlayerID]rung{}
	for round := range 160 {
		// It fills to several runs, and then drains to almost nothing.
		for range min(round*round, 300) {
			r, listed := draw(), random.IntN(100) < 90 && round < 60
			if board.put(r.entry, listed); listed {
				all[r.player] = r
			} else {
				delete(all, r.player)
			}
		}
		own, listed := draw(), random.IntN(4) > 0
		seen := maps.Clone(all)
		if delete(seen, own.player); listed {
			seen[own.player] = own
		}
		sorted := slices.SortedFunc(maps.Values(seen), func(a, b rung) int {
			return cmp.Or(b.height-a.height, int(a.at-b.at), int(a.player-b.player))
		})
		want := make([]placed, len(sorted))
		for i, r := range sorted {
			if want[i] = (placed{r.entry, 1 + i}); i > 0 && sorted[i-1].height == r.height {
				want[i].rank = want[i-1].rank
			}
		}
		view, place := board.seenBy(own.entry, listed), slices.Index(sorted, own)
		if view.size() != len(want) {
			t.Fatalf("round %d: %d entries, want %d", round, view.size(), len(want))
		}
		for from := range len(want) + 1 {
			if got := view.slice(from, 3); !slices.Equal(got, want[from:min(from+3, len(want))]) {
				t.Fatalf("round %d: from place %d got %v", round, from, got)
			}
		}
		if got := view.around(2); listed && !slices.Equal(got, want[max(place-2, 0):min(place+3, len(want))]) || !listed && got != nil {
			t.Fatalf("round %d: around place %d got %v", round, place, got)
		}
	}
}
