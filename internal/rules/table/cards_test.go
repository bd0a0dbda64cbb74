package table_test

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/tickless/internal/rules/table"
)

const letters = `decks: d: {ranks: ["a", "b", "c"], suits: ["1", "2"]}, zones: {x: {}, y: {}}`

// dealt returns the zone x as the first round of a seed begins.
func dealt(t *testing.T, fields string, seed table.Seed) []string {
	t.Helper()
	tbl := table.New(&gameOf(t, fields).Registry().Tables[0], seed, false, 0)
	tbl.Do(table.Event{Kind: table.Commanded, Player: 1, Command: table.Command{Op: table.Open, Amount: 1}})
	timer, _ := tbl.Timer()
	tbl.Do(table.Event{Kind: table.Fired, Timer: timer})
	return tbl.View(nil).Shown.Cards["x"]
}

func TestEveryOrderOfADeckIsAsLikely(t *testing.T) {
	const orders, each = 720, 50
	fields, counts := once(letters, `{deal: 2, to: "x"}, {deal: 99, to: "x"}`), map[string]float64{}
	for i := range orders * each {
		counts[strings.Join(dealt(t, fields, table.Seed{byte(i), byte(i >> 8)}), "")]++
	}
	chiSquare := 0.0
	for _, count := range counts {
		chiSquare += (count - each) * (count - each) / each
	}
	// With 719 degrees of freedom, the mean is 719 and the variance twice that.
	if len(counts) != orders || math.Abs(chiSquare-719) > 4*math.Sqrt(2*719) {
		t.Errorf("%d orders, chi-square %.0f", len(counts), chiSquare)
	}
}

// The vector was worked out apart from this package, from the rule that the next test spells out.
func TestDrawsAreFrozen(t *testing.T) {
	same(t, dealt(t, once(letters, `{deal: 6, to: "x"}`), table.Seed{1, 2, 3}), `["b1","c1","b2","c2","a1","a2"]`)
}

func TestACardComesFromTheSeedTheRoundAndTheDrawNumber(t *testing.T) {
	r := seat(t, once(letters, `{deal: 6, to: "x"}`), 1)
	for round := uint64(1); round <= 20; round++ {
		left, want := strings.Fields("a1 b1 c1 a2 b2 c2"), []string{}
		for draw := range uint64(6) {
			seed := table.Seed{1}
			sum := sha256.Sum256(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(seed[:], round), draw))
			i := int(new(big.Int).Mod(new(big.Int).SetBytes(sum[:8]), big.NewInt(int64(len(left)))).Int64())
			want = append(want, left[i])
			left = slices.Delete(left, i, i+1)
		}
		same(t, r.deal().View(nil).Shown.Cards["x"], text(t, want))
		r.fire(1000)
	}
}

func TestDealingFromAZone(t *testing.T) {
	for at, want := range map[int]string{
		1: `{"x":["c1"],"y":["a1","b1"]}`, 3: `{"x":["a1","b1"],"y":["c1"]}`, 4: `{"x":["a1","b1","c1"]}`,
	} {
		r := seat(t, once(letters, `{deal: 3, to: "x"}, {deal: 2, from: "x", to: "y", at: `+strconv.Itoa(at)+`}`), 1)
		same(t, r.deal("a1", "b1", "c1").View(nil).Shown.Cards, want)
	}
}

func TestAFixedDeck(t *testing.T) {
	fields := once(`decks: {d: ranks: ["ace", "king"], e: ranks: ["sun", "moon"]}, zones: {x: deck: "d", y: deck: "e"}`, `{deal: 2, to: "x"}, {deal: 1, to: "y"}`)
	r := seat(t, fields, 1)
	if err := r.FixDeck([]string{"kong"}); err == nil || !strings.Contains(err.Error(), `did you mean "king"`) {
		t.Errorf("got %v", err)
	}
	same(t, r.deal("moon", "king").View(nil).Shown.Cards, `{"x":["king","ace"],"y":["moon"]}`)
	if r = seat(t, fields, 1).deal("ace", "ace"); !strings.Contains(r.Fault(), "dealt already") {
		t.Errorf("got %q", r.Fault())
	}
}
