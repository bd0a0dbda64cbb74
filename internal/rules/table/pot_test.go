package table_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/tickless/internal/rules/table"
)

// showdown has each seat put in what it likes, and then name its score. One that names 0 cannot win.
const showdown = `
	seats: {min: 2, max: 6}, buyIn: 20
	variables: button: {}
	seatVariables: score: {}
	moves: {
		put: {amount: {min: 0, max: 20}, do: [{stake: "amount"}]}
		claim: {amount: {min: 0, max: 9}, do: [{set: score: "amount"}]}
	}
	phases: putting: {turn: {moves: ["put"], deadline: "1s", default: "put"}, next: "claiming"}
	phases: claiming: {turn: {moves: ["claim"], deadline: "1s", default: "claim"}, next: "paying"}
	phases: paying: {do: [{award: "score", among: "score > 0", after: 2}], next: "end"}`

func award(t *testing.T, stakes, scores []int64) *rig {
	t.Helper()
	r := seat(t, showdown, slices.Repeat([]int64{20}, len(stakes))...).deal()
	for i, stake := range stakes {
		r.move(table.Player(i+1), "put", stake)
	}
	for i, score := range scores {
		r.move(table.Player(i+1), "claim", score)
	}
	return r
}

func TestSidePots(t *testing.T) {
	// The main pot is 5 from four seats and 2 from the fifth. The side pot is 6 from two, and 3 from the one that cannot win.
	r := award(t, []int64{5, 11, 20, 8, 2}, []int64{9, 4, 4, 0, 0})
	same(t, r.View(nil).Results, `[{"seat":1,"what":"won","amount":"22","pot":1},`+
		`{"seat":3,"what":"won","amount":"8","pot":2},{"seat":2,"what":"won","amount":"7","pot":2},{"seat":3,"what":"returned","amount":"9"}]`)
}

// slowPayouts goes up the stakes one chip at a time, and deals each pot out one chip at a time, from the third seat.
func slowPayouts(stakes, scores []int64) []int64 {
	payouts := make([]int64, len(stakes))
	pots := map[[6]bool]int{}
	for height := int64(1); height <= slices.Max(stakes); height++ {
		var contributors []int
		var eligible [6]bool
		for i, stake := range stakes {
			if stake >= height {
				contributors, eligible[i] = append(contributors, i), scores[i] > 0
			}
		}
		for _, i := range contributors {
			if len(contributors) == 1 || eligible == [6]bool{} {
				payouts[i]++
			} else {
				pots[eligible]++
			}
		}
	}
	for eligible, chips := range pots {
		var top int64
		for i, score := range scores {
			if eligible[i] {
				top = max(top, score)
			}
		}
		for i := 2 % len(stakes); chips > 0; i = (i + 1) % len(stakes) {
			if eligible[i] && scores[i] == top {
				payouts[i]++
				chips--
			}
		}
	}
	return payouts
}

func TestPotsAgainstDealingChipByChip(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 1500 {
		var stakes, scores, stacks []int64
		most := 1 + random.Int64N(21)
		for range 2 + random.IntN(5) {
			stakes, scores = append(stakes, random.Int64N(most)), append(scores, random.Int64N(3))
		}
		for i, payout := range slowPayouts(stakes, scores) {
			stacks = append(stacks, 20-stakes[i]+payout)
		}
		if award(t, stakes, scores).expect("stack", stacks...); t.Failed() {
			t.Fatalf("stakes %v, scores %v", stakes, scores)
		}
	}
}
