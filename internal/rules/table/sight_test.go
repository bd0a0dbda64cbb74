package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/tickless/engine/core"
	"example.com/tickless/internal/rules/table"
)

func TestWhatEachSeesOfASealedBid(t *testing.T) {
	r := seat(t, sale, 50, 40).deal("ax", "ay", "bx", "cy", "ax", "by", "cx")
	r.move(1, "offer", 30)
	same(t, r.View(func(who table.Player) string { return fmt.Sprint("p", who) }),
		`{"code":"","kind":"t","status":"playing","round":1,"phase":"bidding","turn":1,"due":1893456065000,"pot":"0",`+
			`"shown":{"numbers":{"sold":"0"},"cards":{"market":["ax","by","cx"]}},"seats":[`+
			`{"seat":1,"name":"p1","stack":"50","playing":true,"last":{},"shown":{"cards":{"held":["",""]}}},`+
			`{"seat":2,"name":"p2","stack":"40","playing":true,"moving":true,"shown":{"cards":{"held":["",""]}}}]}`)
	same(t, r.Own(1), `{"seat":1,"last":{"move":"offer","amount":"30"},`+
		`"shown":{"numbers":{"bid":"30","left":"20"},"cards":{"held":["ax","ay"]},"hands":{"set":"Pair"}}}`)
	same(t, r.Own(3), `null`)

	r.move(2, "offer", 7)
	r.fire(1000)
	r.move(2, "discard")
	v := r.View(nil)
	same(t, v.Shown, `{"numbers":{"sold":"1","top":"30"},"cards":{"bin":[""],"market":["ax","by","cx"]}}`)
	same(t, v.Seats[1], `{"seat":2,"stack":"40","playing":true,"last":{"move":"discard"},"shown":{"numbers":{"bid":"7","left":"33"},"cards":{"held":[""]}}}`)
	same(t, r.Own(2), `{"seat":2,"shown":{"cards":{"held":["cy"]},"hands":{"set":"Junk"}}}`)
}

func TestShownCardsStayUntilTheNextRound(t *testing.T) {
	r := seat(t, duel, 10, 10).deal("3", "4")
	r.move(1, "pass")
	r.move(2, "fold")
	r.fire(2000)
	same(t, r.View(nil).Seats[0].Shown, `{"numbers":{"folded":"0"},"cards":{"hole":["3"]},"hands":{"hand":"Card"}}`)
	same(t, r.View(nil).Seats[1].Shown, `{"numbers":{"folded":"1"},"cards":{"hole":[""]}}`)
	same(t, r.deal().View(nil).Seats[0].Shown, `{"numbers":{"folded":"0"},"cards":{"hole":[""]}}`)
}

func TestAValueThatFaultsIsLeftOutOfViews(t *testing.T) {
	r := seat(t, once(`values: odds: {name: "Odds", formula: "1 / pot"}`, ""), 1).deal()
	same(t, r.View(nil).Shown, `null`)
	r.fire(1000)
	r.is("pausing")
}

// sees is all that player 1 can learn: their views, and the answer to each move that they could try.
func sees(r *rig) string {
	seen := text(r.t, r.View(nil)) + text(r.t, r.Own(1))
	for _, m := range r.Rules().Moves {
		for _, amount := range []int64{table.NoAmount, 3, 1000} {
			twin, _ := table.Load(r.Rules(), r.Append(nil))
			_, refusal := twin.Play(1, nil, table.Command{Op: table.Move, Target: m.ID, Turn: r.View(nil).Turn, Amount: amount}, r.now)
			seen += refusal.String()
		}
	}
	return seen
}

func TestOthersCardsChangeNothingThatAPlayerSees(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(4, 4)), 0
	var names []string
	for deck := holdem(t).Registry().Tables[0].Decks[0]; len(names) < 52; {
		names = append(names, deck.Ranks[len(names)%13]+deck.Suits[len(names)/13])
	}
	for range 40 {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		twins := []*rig{rigOf(t, holdem(t), table.Seed{1}), rigOf(t, holdem(t), table.Seed{2})}
		for i, r := range twins {
			for who := range table.Player(3) {
				r.join(who+1, 100, core.Accepted)
			}
			r.deal(slices.Concat(names[:2], names[10+4*i:14+4*i], names[2:7])...)
		}
		for a, b := twins[0], twins[1]; ; compared++ {
			// Only a showdown reveals.
			if over := a.View(nil).Status != "playing"; over && a.read("contenders > 1", 0).Sign() > 0 {
				break
			} else if sees(a) != sees(b) || text(t, a.Own(2)) == text(t, b.Own(2)) {
				t.Fatalf("\n%s\n%s", sees(a), sees(b))
			} else if over {
				break
			}
			who, c := randomMove(random, a.Table)
			a.play(who, c, core.Accepted)
			b.play(who, c, core.Accepted)
		}
	}
	if compared < 150 {
		t.Errorf("only %d states were compared", compared)
	}
}

func TestOthersBidsChangeNothingThatAPlayerSees(t *testing.T) {
	a, b := seat(t, sale, 50, 50, 50), seat(t, sale, 50, 50, 50)
	for _, step := range []func(){
		func() {
			a.deal("ax", "bx", "cx", "cx", "ay", "by", "ax", "bx", "cy")
			b.deal("ax", "bx", "ay", "cx", "by", "by", "ax", "bx", "cy")
		},
		func() { a.move(2, "offer", 50); b.move(2, "abstain") },
		func() { a.move(1, "offer", 20); b.move(1, "offer", 20) },
		func() { a.move(3, "offer", 1); b.move(3, "offer", 21) },
		func() { a.do(table.Event{Kind: table.Closed}, true); b.do(table.Event{Kind: table.Closed}, true) },
	} {
		if step(); sees(a) != sees(b) {
			t.Fatalf("\n%s\n%s", sees(a), sees(b))
		}
	}
}

func TestDescribe(t *testing.T) {
	game := gameOf(t, sale+"\nname: \"Sale\", meta: icon: 1").Registry()
	kind := table.Describe(game, &game.Tables[0])
	var parts []string
	for _, part := range kind.Parts {
		parts = append(parts, part.Part+" "+part.ID)
	}
	same(t, parts, `["number sold","number reserve","number bid","number top","number left","zone market","zone bin","zone held","ranking set",`+
		`"move offer","move abstain","move take","move discard","phase bidding","phase trading","phase scoring","prize relic"]`)
	kind.Parts = kind.Parts[len(parts)-1:]
	same(t, kind, `{"id":"t","name":"Sale","meta":{"icon":1},"stake":"chips","minSeats":2,"maxSeats":5,"minBuyIn":"10","maxBuyIn":"100","stay":"3","misses":2,`+
		`"parts":[{"part":"prize","id":"relic","name":"Relic"}]}`)
}

func TestWhatWasShownIsHiddenAgainWhenItIsUsedAgain(t *testing.T) {
	r := seat(t, `seats: 2, buyIn: 5, decks: d: ranks: ["a", "b", "c", "d"]
		zones: bin: seen: "nobody", seatZones: held: {}
		seatVariables: {up: {name: "Up", seen: "owner"}, down: {name: "Down", seen: "owner"}}
		values: height: {name: "Height", sum: "rank", over: "held"}
		moves: {rise: {secret: true, do: [{set: up: "up + 7"}]}, fall: {secret: true, do: [{set: down: 9}]}}
		phases: choose: {
			do: [{deal: 1, from: "held", to: "bin", each: true}, {deal: 1, to: "held", each: true}]
			turn: {together: true, moves: ["rise", "fall"], deadline: "1s", default: "rise"}
			next: "reveal"
		}
		phases: reveal: {
			do: [for id in ["up", "down", "held"] {show: id, each: true}], wait: "1s"
			next: [{when: "bin == 0", to: "choose"}, {to: "end"}]
		}`, 5, 5).deal("c", "a")
	same(t, r.View(nil).Seats[0].Shown, `{"cards":{"held":[""]}}`)
	r.move(1, "rise")
	r.move(2, "rise")
	if shown := r.View(nil).Seats[0].Shown; len(shown.Numbers) != 3 || shown.Numbers["height"].String() != "3" {
		t.Fatalf("all is shown, but got %v", shown)
	}
	r.fire(1000)
	r.move(1, "rise")
	same(t, r.View(nil).Seats[0].Shown, `{"cards":{"held":[""]}}`)
}
