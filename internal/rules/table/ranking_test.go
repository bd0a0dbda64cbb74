package table_test

import (
	"cmp"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/tabledef"
)

var (
	standard = tabledef.Deck{Ranks: make([]string, 13), Suits: make([]string, 4), Copies: 1}
	poker    = tabledef.Ranking{Size: 5, Wraps: true, Categories: []tabledef.Category{
		{Name: "straight flush", Run: true, Suited: true}, {Name: "four", Sets: []int64{4}}, {Name: "full house", Sets: []int64{3, 2}},
		{Name: "flush", Suited: true}, {Name: "straight", Run: true}, {Name: "three", Sets: []int64{3}},
		{Name: "two pair", Sets: []int64{2, 2}}, {Name: "pair", Sets: []int64{2}}, {Name: "high card"},
	}}
)

func TestAllFiveCardHands(t *testing.T) {
	counts, names := map[int64]int{}, map[int64]string{}
	var choose func(cards []table.Card, from table.Card)
	choose = func(cards []table.Card, from table.Card) {
		if len(cards) == 5 {
			score, name := table.Score(&poker, &standard, cards)
			if counts[score]++; counts[score] == 1 {
				names[score] = name
			}
			return
		}
		for c := from; c < 52; c++ {
			choose(append(cards, c), c+1)
		}
	}
	choose(make([]table.Card, 0, 5), 0)
	type category struct {
		name         string
		hands, ranks int
	}
	var got []category
	for _, score := range slices.Backward(slices.Sorted(maps.Keys(counts))) {
		if len(got) == 0 || got[len(got)-1].name != names[score] {
			got = append(got, category{name: names[score]})
		}
		got[len(got)-1].hands += counts[score]
		got[len(got)-1].ranks++
	}
	want := []category{
		{"straight flush", 40, 10}, {"four", 624, 156}, {"full house", 3744, 156}, {"flush", 5108, 1277}, {"straight", 10200, 10},
		{"three", 54912, 858}, {"two pair", 123552, 858}, {"pair", 1098240, 2860}, {"high card", 1302540, 1277},
	}
	if len(counts) != 7462 || !slices.Equal(got, want) {
		t.Errorf("%d scores: %v", len(counts), got)
	}
}

// slowWorth tries every hand among the cards against every category. Worths compare as words do.
func slowWorth(r *tabledef.Ranking, deck *tabledef.Deck, cards []table.Card) (best []int) {
	size := min(int(r.Size), len(cards))
	for subset := 1; subset < 1<<len(cards); subset++ {
		if bits.OnesCount(uint(subset)) != size {
			continue
		}
		var ranks, suits []int
		for i, c := range cards {
			if subset>>i&1 != 0 {
				ranks, suits = append(ranks, int(c)%len(deck.Ranks)), append(suits, int(c)/len(deck.Ranks)%len(deck.Suits))
			}
		}
		slices.SortFunc(ranks, func(a, b int) int { return b - a })
		for i, c := range r.Categories {
			if (c.Run || c.Suited) && size < int(r.Size) || c.Suited && slices.Min(suits) != slices.Max(suits) {
				continue
			}
			ties := slowSets(ranks, c.Sets, nil)
			if c.Run {
				ties = slowRun(ranks, r.Wraps, len(deck.Ranks))
			}
			if worth := append([]int{len(r.Categories) - i}, ties...); ties != nil && slices.Compare(worth, best) > 0 {
				best = worth
			}
		}
	}
	return best
}

func slowRun(ranks []int, wraps bool, inDeck int) []int {
	for i := 1; i < len(ranks); i++ {
		if ranks[i] == ranks[i-1]-1 {
			continue
		}
		if wraps && ranks[0] == inDeck-1 {
			return slowRun(slices.Concat(ranks[1:], []int{-1}), false, inDeck)
		}
		return nil
	}
	return ranks[:1]
}

// slowSets tries every rank for every set.
func slowSets(ranks []int, sets []int64, chosen []int) (best []int) {
	if len(sets) == 0 {
		return slices.Concat(chosen, ranks)
	}
	for i, rank := range ranks {
		if end := i + int(sets[0]); end <= len(ranks) && ranks[end-1] == rank && !slices.Contains(chosen, rank) {
			if worth := slowSets(slices.Concat(ranks[:i], ranks[end:]), sets[1:], slices.Concat(chosen, []int{rank})); slices.Compare(worth, best) > 0 {
				best = worth
			}
		}
	}
	return best
}

func randomCards(random *rand.Rand, deck *tabledef.Deck, n int) (cards []table.Card) {
	for _, c := range random.Perm(deck.Size())[:min(n, deck.Size())] {
		cards = append(cards, table.Card(c))
	}
	return cards
}

// checkOrder sorts hands by the oracle, and has the scores agree between each and the next.
func checkOrder(t *testing.T, r *tabledef.Ranking, deck *tabledef.Deck, count int, deal func() []table.Card) {
	t.Helper()
	type judged struct {
		cards []table.Card
		worth []int
		score int64
	}
	hands := make([]judged, count)
	for i := range hands {
		cards := deal()
		score, name := table.Score(r, deck, cards)
		hands[i] = judged{cards, slowWorth(r, deck, cards), score}
		if worth := hands[i].worth; worth == nil && score != 0 || worth != nil && name != r.Categories[len(r.Categories)-worth[0]].Name {
			t.Fatalf("%+v is a %q under %+v with %+v", hands[i], name, r, deck)
		}
	}
	slices.SortFunc(hands, func(a, b judged) int { return slices.Compare(a.worth, b.worth) })
	for i := 1; i < count; i++ {
		if a, b := hands[i-1], hands[i]; cmp.Compare(a.score, b.score) != slices.Compare(a.worth, b.worth) {
			t.Fatalf("%+v and %+v under %+v with %+v", a, b, r, deck)
		}
	}
}

func TestSevenCardsAgainstEverySubset(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	checkOrder(t, &poker, &standard, 10_000, func() []table.Card { return randomCards(random, &standard, 7) })
}

func TestOtherDecksAndCategoriesAgainstEverySubset(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 400 {
		ranks := []int{1, 2, 3, 5, 6, 9, tabledef.MaxRanks}[random.IntN(7)]
		suits := []int{1, 2, 3, tabledef.MaxSuits}[random.IntN(4)]
		deck := tabledef.Deck{Ranks: make([]string, ranks), Suits: make([]string, suits), Copies: 1 + random.Int64N(int64(min(11, 1024/ranks/suits)))}
		r := tabledef.Ranking{Size: 1 + random.Int64N(tabledef.MaxHandSize), Wraps: random.IntN(2) == 0}
		for i := range random.IntN(6) {
			c := tabledef.Category{Name: strconv.Itoa(i), Run: random.IntN(3) == 0 && r.Size <= int64(ranks), Suited: random.IntN(3) == 0}
			for room, most := r.Size, r.Size; !c.Run && room > 0 && len(c.Sets) < 3 && random.IntN(3) > 0; room -= most {
				most = 1 + random.Int64N(min(room, most))
				c.Sets = append(c.Sets, most)
			}
			r.Categories = append(r.Categories, c)
		}
		r.Categories = append(r.Categories, tabledef.Category{Name: "last"})
		checkOrder(t, &r, &deck, 40, func() []table.Card { return randomCards(random, &deck, random.IntN(min(int(r.Size)+4, 11))) })
	}
}

func TestRankingAllocatesNothing(t *testing.T) {
	cards := []table.Card{0, 5, 14, 20, 33, 40, 51}
	if n := testing.AllocsPerRun(10, func() { table.Score(&poker, &standard, cards) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
