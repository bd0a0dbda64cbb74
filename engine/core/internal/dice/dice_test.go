package dice_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/tickless/engine/core/internal/dice"
	"example.com/tickless/engine/decimal"
)

// The vectors come from SHA-256 and ChaCha8 in another language. A change to them redraws every player's future.
func TestStreamsAreFrozen(t *testing.T) {
	for _, v := range []struct {
		seed   byte
		action int64
		draw   uint32
		place  int64
		want   uint64
	}{
		{0, 0, 0, 0, 5322438919992005021},
		{1, 0, 0, 0, 5567988000047721437},
		{1, 7, 0, 0, 3394526600911709524},
		{1, 7, 0, 1, 7974651769014177448},
		{1, 7, 1, 1, 5205105836020645550},
		{1, 7, 0, 127, 5517203731348322759},
		{1, 7, 0, 128, 7156907884601029529},
		{1, 9223372036854775807, 3, 1099511627776, 7448441229165845406},
	} {
		stream := dice.NewStream([32]byte{v.seed}, v.action, v.draw)
		if got := stream.Number(v.place); got != v.want {
			t.Errorf("%v gives %d", v, got)
		}
	}
}

func randomOdds(random *rand.Rand) (weights []dice.Weight, odds dice.Odds) {
	for range 1 + random.IntN(12) {
		weights = append(weights, dice.Weight{Each: decimal.New(random.Int64N(4), -random.Int64N(7)), Choices: 1 + random.IntN(3)})
	}
	return weights, dice.Odds{}.Weigh(weights)
}

func TestSharesMatchTheirWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		runs, odds := randomOdds(random)
		var weights []decimal.Decimal
		for _, run := range runs {
			weights = append(weights, slices.Repeat([]decimal.Decimal{run.Each}, run.Choices)...)
		}
		total := decimal.Zero
		for _, weight := range weights {
			total = total.Add(weight)
		}
		if total.IsZero() != (len(odds) == 0) {
			t.Fatalf("%v have the odds %v", weights, odds)
		}
		for i := range odds {
			want, _ := weights[i].Div(total)
			got, _ := decimal.FromInt(int64(odds.Share(i) / 2)).Div(decimal.FromInt(dice.Sides / 2))
			if decimal.New(1, -17).Less(got.Sub(want).Abs()) || want.IsZero() && odds.Share(i) != 0 {
				t.Fatalf("choice %d of %v has a share of %v", i, weights, got)
			}
		}
	}
}

func TestPickAgreesWithTheWholeNumber(t *testing.T) {
	random, stream := rand.New(rand.NewPCG(2, 1)), dice.NewStream([32]byte{9}, 1, 0)
	for place := range int64(3000) {
		number := stream.Number(place)
		_, odds := randomOdds(random)
		// These ends are too near the number for its first bits to decide.
		for _, odds := range []dice.Odds{odds, {number, dice.Sides}, {number + 1, dice.Sides}, {number - 1, number, number, number + 1, dice.Sides}} {
			if want := slices.IndexFunc(odds, func(end uint64) bool { return number < end }); want >= 0 && stream.Pick(odds, place) != want {
				t.Fatalf("%d picks %d of %v", number, stream.Pick(odds, place), odds)
			}
		}
	}
}

func TestTotalsEqualRolls(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	die := &dice.Die{Stream: dice.NewStream([32]byte{4}, 1, 0)}
	for first := int64(0); first < 1e6; first += random.Int64N(20_000) {
		if weights, odds := randomOdds(random); len(odds) > 0 && (len(die.Odds()) == 0 || random.IntN(3) == 0) {
			die = die.With(dice.Odds(nil).Weigh(weights))
		}
		choices := len(die.Odds())
		if choices == 0 {
			continue
		}
		before, after, want := make([]uint16, choices), make([]uint16, choices), make([]uint16, choices)
		draws := random.Int64N(dice.LongestTally + 1)
		die.Forget(first)
		die.Total(after, first+draws)
		die.Total(before, first)
		for place := first; place < first+draws; place++ {
			want[die.Roll(place)]++
		}
		for i := range want {
			if after[i]-before[i] != want[i] {
				t.Fatalf("%d draws from %d have %d of choice %d, want %d", draws, first, after[i]-before[i], i, want[i])
			}
		}
	}
}
