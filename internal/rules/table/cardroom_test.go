package table_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/table"
)

// ante has seat 1 put in 10 dead chips. Each seat then bets or folds once, and seat 2 shows first.
const ante = `
	seats: {min: 2, max: 4}
	buyIn: {min: 5, max: 100}
	sitOut: "1m"
	decks: cards: {ranks: ["1", "2", "3", "4", "5", "6"], copies: 2}
	seatZones: hole: {}
	seatVariables: folded: {}
	rankings: hand: {zones: ["hole"], size: 1, categories: [{name: "Card"}]}
	moves: {
		fold: do: [{set: folded: 1}]
		bet: {amount: {max: "stack"}, do: [{stake: "amount"}]}
	}
	phases: betting: {
		do: [{stake: 10, dead: true, each: "seat == 1"}, {deal: 1, to: "hole", each: true}]
		turn: {moves: ["fold", "bet"], deadline: "30s", default: "fold"}
		next: "showdown"
	}
	phases: showdown: {do: [{award: "hand", among: "!folded", reveal: "hole", first: 2}], next: "end"}`

const folds = -1

// bets has players 1, 2… each bet or fold.
func (r *rig) bets(amounts ...int64) {
	r.t.Helper()
	for i, amount := range amounts {
		if amount == folds {
			r.move(table.Player(i+1), "fold")
		} else {
			r.move(table.Player(i+1), "bet", amount)
		}
	}
}

func (r *rig) order(who table.Player, op table.Op, want core.Refusal) {
	r.t.Helper()
	r.play(who, table.Command{Op: op, Amount: table.NoAmount}, want)
}

// holes is what all see of some seats' cards, as in "1:? 2:5".
func holes(seats []table.SeatView) string {
	var all []string
	for _, s := range seats {
		if s.Shown != nil {
			all = append(all, fmt.Sprintf("%d:%s", s.Seat, cmp.Or(s.Shown.Cards["hole"][0], "?")))
		}
	}
	return strings.Join(all, " ")
}

func TestDeadChipsGoToTheMainPot(t *testing.T) {
	for name, c := range map[string]struct {
		buyIns, bets []int64
		cards        string
		stacks       []int64
	}{
		"an all-in loser does not get them back":         {[]int64{30, 50}, []int64{20, 20}, "1 2", []int64{0, 80}},
		"a short winner takes them whole":                {[]int64{50, 5, 50}, []int64{20, 5, 20}, "1 3 2", []int64{20, 25, 60}},
		"who could pay nothing else wins nothing else":   {[]int64{8, 50, 50}, []int64{0, 20, 20}, "3 1 2", []int64{8, 30, 70}},
		"they are won though nobody bets":                {[]int64{50, 50}, []int64{folds, 0}, "2 1", []int64{40, 60}},
		"they go back when nobody can win":               {[]int64{50, 50}, []int64{folds, folds}, "2 1", []int64{50, 50}},
		"a tie shares them, and an uncalled bet returns": {[]int64{50, 50}, []int64{7, 30}, "2 2", []int64{45, 55}},
	} {
		t.Run(name, func(t *testing.T) {
			r := seat(t, ante, c.buyIns...).deal(strings.Fields(c.cards)...)
			r.expect("staked", 0)
			r.expect("pot", min(10, c.buyIns[0]))
			r.bets(c.bets...)
			r.expect("stack", c.stacks...)
		})
	}
}

func TestAVoidRoundReturnsDeadChips(t *testing.T) {
	r := seat(t, ante, 50, 50).deal()
	r.do(table.Event{Kind: table.Closed}, true)
	r.collect(0, 0)
	same(t, r.View(nil).Departed, "[]")
}

func TestAnAwardRevealsAllButTheBeaten(t *testing.T) {
	for name, c := range map[string]struct {
		bets         []int64
		cards, shown string
	}{
		"the first is best":           {[]int64{9, 9, 9}, "1 3 2", "1:? 2:3 3:?"},
		"each beats the one before":   {[]int64{9, 9, 9}, "3 1 2", "1:3 2:1 3:2"},
		"a tie":                       {[]int64{9, 9, 9}, "3 3 2", "1:3 2:3 3:?"},
		"a side pot's winner shows":   {[]int64{9, 4, 9}, "1 3 2", "1:? 2:3 3:2"},
		"the first has folded":        {[]int64{9, folds, 9}, "1 3 2", "1:? 2:? 3:2"},
		"nobody is left to show them": {[]int64{9, folds, folds}, "1 3 2", "1:? 2:? 3:?"},
	} {
		t.Run(name, func(t *testing.T) {
			r := seat(t, ante, 50, 50, 50).deal(strings.Fields(c.cards)...)
			r.bets(c.bets...)
			same(t, holes(r.View(nil).Seats), `"`+c.shown+`"`)
		})
	}
}

func TestWhoHasGoneHomeStaysInViewUntilTheNextRound(t *testing.T) {
	r := seat(t, ante, 50, 50, 50, 50).deal("6", "2", "1", "1")
	r.move(1, "bet", 9)
	r.leave(1)
	for _, who := range []table.Player{2, 3, 4} {
		r.move(who, "bet", 9)
	}
	r.leave(3)
	same(t, holes(r.View(nil).Departed), `"1:6 3:?"`)
	r.collect(27)
	r.join(5, 50, core.Accepted)
	same(t, holes(r.View(nil).Departed), `"3:?"`)
	same(t, r.deal().View(nil).Departed, "[]")
}

func TestASeatThatSitsOutIsPassedOver(t *testing.T) {
	r := seat(t, ante, 50, 50, 50).deal("1", "2", "3")
	r.order(3, table.SitOut, core.Accepted)
	r.bets(0, 0, 0)
	r.deal("1", "2")
	same(t, holes(r.View(nil).Seats), `"1:? 2:?"`)
	r.expect("players", 2)
	r.join(3, 5, core.Accepted)
	r.order(3, table.SitIn, core.Accepted)
	r.bets(0, 0)
	r.deal().expect("hole", 1, 1, 1)
	r.order(4, table.SitOut, core.NotSeated)
	seat(t, duel, 50).order(1, table.SitOut, core.NotAllowed)
}

func TestATableWaitsForOneWhoSitsOut(t *testing.T) {
	r := seat(t, ante, 50, 50)
	r.order(2, table.SitOut, core.Accepted)
	r.is("waiting")
	r.order(2, table.SitIn, core.Accepted)
	r.is("pausing")
	r.order(2, table.SitOut, core.Accepted)
	r.fire(600_000)
	r.is("closed")
	r.collect(0, 0)
}

func TestSittingOutEndsInTimeThoughItIsBegunAgain(t *testing.T) {
	r := seat(t, ante, 50, 50, 50)
	r.order(3, table.SitOut, core.Accepted)
	for _, stays := range []bool{true, true, false} { // Rounds begin after 5, 35 and 65 seconds.
		if r.deal().Sits(3) != stays {
			t.Fatalf("after %dms, want the seat kept: %v", r.now-epoch, stays)
		}
		if stays {
			r.order(3, table.SitIn, core.Accepted)
			r.order(3, table.SitOut, core.Accepted)
		}
		r.now += 25_000
		r.bets(folds, folds)
	}
}

func TestAPlayerWhoMissedTheirDeadlinesCanKeepTheSeat(t *testing.T) {
	r := seat(t, duel+"\nmisses: 1", 50, 50).deal()
	r.fire(30_000)
	if s := r.View(nil).Seats[0]; !s.Leaving || s.Missed != 1 {
		t.Fatalf("got %+v", s)
	}
	r.order(1, table.SitIn, core.Accepted)
	r.move(2, "fold")
	r.fire(2000)
	r.deal().is("playing betting 1")
}

func TestAMoveTellsItsPriceUnlessThatIsHidden(t *testing.T) {
	r := seat(t, `
		seats: 2, buyIn: 10
		variables: toll: {start: 3, seen: "nobody"}
		values: rising: "moved + 1"
		moves: {
			some: do: [{spend: "rising"}]
			all: do: [{stake: 99}]
			blind: do: [{stake: "toll"}]
			twice: do: [{stake: 1}, {stake: 1}]
			never: do: [{stake: 1, when: "pot > 0"}]
			half: {amount: max: 5, do: [{stake: "2 * amount"}]}
		}
		phases: paying: {turn: {moves: ["some", "all", "blind", "twice", "never", "half"], deadline: "1s", default: "some"}, next: "end"}`, 10, 10).deal()
	same(t, r.Own(1).Moves, `[{"move":"some","chips":"2"},{"move":"all","chips":"10","allIn":true},{"move":"blind"},{"move":"twice"},{"move":"never"},`+
		`{"move":"half","min":"0","max":"5","allIn":true}]`)
	r.move(1, "some")
	r.expect("stack", 8)
}

// The file holds random play at each table as the first release did it, and the states that it stored on the way.
func TestFormat1LoadsAndReplays(t *testing.T) {
	var stored map[string][]struct {
		Events []table.Event `json:"events"`
		State  []byte        `json:"state"`
	}
	data, err := os.ReadFile("testdata/format-1.json")
	if err = errors.Join(err, json.Unmarshal(data, &stored)); err != nil {
		t.Fatal(err)
	}
	for name, fields := range map[string]string{"duel": duel, "sale": sale} {
		replay, met := rigOf(t, gameOf(t, fields), table.Seed{9}), map[string]bool{}
		for i, stretch := range stored[name] {
			loaded, err := table.Load(replay.Rules(), stretch.State)
			if err != nil {
				t.Fatal(err)
			}
			if loaded.PlaysAs(replay.Table) {
				t.Fatalf("%s, state %d: its events made no difference", name, i)
			}
			for _, e := range stretch.Events {
				replay.now = e.At
				replay.do(e, true)
			}
			if !loaded.PlaysAs(replay.Table) {
				t.Fatalf("%s, state %d: the replay gives another table", name, i)
			}
			met[loaded.View(nil).Status] = true
			exercise(t, loaded, 30)
		}
		if !met["playing"] || !met["pausing"] {
			t.Errorf("%s was stored only while %v", name, met)
		}
	}
}
