package tabledef_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/registry"
)

// parlour has a table with a part of each kind.
const parlour = `{"id":"g","name":"G","tick":100,"offlineLimit":1000,"offlineCredit":"away","layers":["run"],
"entries":[{"kind":0,"id":"chips","name":"","layer":"forever"},{"kind":0,"id":"gem","name":"","layer":"forever"},{"kind":1,"id":"luck","name":"","formula":"1"}],
"tables":[{"id":"t","name":"T","stake":"chips","requires":"gem > 0","seats":{"min":2,"max":4},"buyIn":{"min":10,"max":20},
"stay":1,"misses":2,"pause":100,"idle":6,"outage":7,
"variables":[{"id":"button","name":"B","seen":2},{"id":"trap","seen":0},{"id":"bet","perSeat":true,"seen":2},{"id":"bid","perSeat":true,"seen":1}],
"values":[{"id":"owed","formula":"top - bet"},{"id":"top","gathers":3,"formula":"bet","among":"stack"},
	{"id":"left","gathers":5,"formula":"true","after":"button"},{"id":"best","gathers":3,"formula":"hand"},{"id":"mine","formula":"bid + hole"}],
"decks":[{"id":"cards","ranks":["1","2","3"],"suits":["a","b"],"copies":1},{"id":"tiles","ranks":["x"],"suits":[""],"copies":9}],
"zones":[{"id":"board","deck":"cards","seen":2},{"id":"rack","deck":"tiles","seen":0},{"id":"hole","deck":"cards","perSeat":true,"seen":1}],
"rankings":[{"id":"hand","zones":["hole","board"],"size":3,"categories":[{"name":"Run","run":true},{"name":"Pair","sets":[2]},{"name":"High"}]}],
"moves":[{"id":"pass"},{"id":"check","requires":"owed == 0"},
	{"id":"raise","min":"1","max":"stack","do":[{"verb":1,"amount":"amount"},{"verb":0,"sets":[{"of":"bet","formula":"bet + amount"}]}]},
	{"id":"offer","min":"0","max":"mine","secret":true,"do":[{"verb":0,"sets":[{"of":"bid","formula":"amount"}]}]}],
"phases":[{"id":"play","do":[{"verb":4,"each":"true","amount":"2","of":"hole"},{"verb":4,"amount":"1","of":"board"}],
	"turn":{"who":"!moved","after":"left","moves":["pass","check","raise","offer"],"deadline":9,"default":["check","pass"]},
	"next":[{"when":"board < 3","to":"play"},{"to":"pay"}]},
	{"id":"pay","do":[{"verb":5,"each":"1","of":"hole"},{"verb":6,"amount":"hand","among":"bet","after":"top"},
	{"verb":3,"each":"hand == best","when":"trap","sets":[{"of":"gem","formula":"2"}]}],"next":[{"to":"end"}]}]}]}`

// edited links the parlour after pairs of replacements.
func edited(t *testing.T, edits ...string) (*registry.Game, []registry.Problem) {
	t.Helper()
	text := parlour
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(text, edits[i]) {
			t.Fatalf("there is no %s", edits[i])
		}
		text = strings.Replace(text, edits[i], edits[i+1], 1)
	}
	game := new(registry.Game)
	if err := json.Unmarshal([]byte(text), game, json.RejectUnknownMembers(true)); err != nil {
		t.Fatalf("%.200q: %v", edits, err)
	}
	return game, game.Link()
}

func linked(t *testing.T, edits ...string) *registry.Game {
	t.Helper()
	game, problems := edited(t, edits...)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return game
}

func TestLinkingWorksOutWhoseAValueIsAndWhoSeesIt(t *testing.T) {
	game, err := registry.Decode(linked(t).Encode())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	sights := []string{"nobody", "owner", "all"}
	for _, v := range game.Tables[0].Values {
		got = append(got, fmt.Sprint(v.ID, " ", v.PerSeat, " ", sights[v.Seen]))
	}
	if got := strings.Join(got, ", "); got != "owed true all, top false all, left false all, best false nobody, mine true owner" {
		t.Error(got)
	}
}

func TestOnlyWhatAffectsPlayChangesTheRules(t *testing.T) {
	rules := linked(t).Tables[0].Rules
	cosmetic := linked(t, `"name":"T"`, `"name":"U","meta":"1"`, `"gem > 0"`, `"1"`, `"name":"B"`, `"name":"C","displayed":true`,
		`"Pair"`, `"Twins"`, `{"id":"pass"`, `{"id":"pass","description":"No."`, `"entries":[`, `"entries":[{"kind":0,"id":"a","layer":"run"},`)
	if cosmetic.Tables[0].Rules != rules || cosmetic.Tables[0].Rankings[0].Categories[1].Name != "Twins" {
		t.Error("names are part of the rules, or were lost")
	}
	for _, edit := range [][]string{{`"deadline":9`, `"deadline":8`}, {`"top - bet"`, `"top"`}, {`["1","2","3"]`, `["2","1","3"]`}, {`"max":4`, `"max":5`}} {
		if linked(t, edit...).Tables[0].Rules == rules {
			t.Errorf("%s keeps the rules", edit[1])
		}
	}
}

func TestAdHocTableFormulas(t *testing.T) {
	game := linked(t)
	for text, says := range map[string]string{"pot + top": "", "owed": "name a seat", "amount": "only the steps", "bord": `did you mean "board"`} {
		scope := game.Scope()
		scope.TableFormula(nil, &game.Tables[0], false, text)
		if got := fmt.Sprint(scope.Problems()); says == "" && got != "[]" || !strings.Contains(got, says) {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestRoundsThatCanEnd(t *testing.T) {
	linked(t, `"!moved"`, `"owed > 0"`)
	linked(t, `"!moved"`, `"false"`)
	linked(t, `"board < 3"`, `"best < 3"`)
	linked(t, `"board < 3"`, `"pot < 3"`)
	linked(t, `{"id":"pass"}`, `{"id":"pass","requires":"true"}`)
}

// Each case is pairs of replacements, and then how the one problem begins.
func TestEachMistakeInATableIsReportedOnce(t *testing.T) {
	many := func(item string, n int) string { return strings.Repeat(item+",", n) }
	const firstStep, lastExit = `{"verb":4,"amount":"1","of":"board"}`, `"next":[{"to":"end"}]`
	long := strings.Repeat("1+", 3000) + "1"
	for _, c := range [][]string{
		{`"tables":[`, `"tables":[` + many(`{}`, 100), `tables: the game has 101 tables`},
		{`"id":"t"`, `"id":"t","sitOut":-1`, `.sitOut:`},
		{`"after":"top"`, `"dead":true`, ".phases.pay.do[1].dead: a step with `award` cannot have `dead`"},
		{`"after":"top"`, `"first":"top"`, `.phases.pay.do[1].first: says who shows first`},
		{`"after":"top"`, `"reveal":"board"`, `.phases.pay.do[1].reveal: "board" belongs to the table`},
		{`"after":"top"`, `"reveal":"hand"`, `.phases.pay.do[1].reveal: "hand" is a ranking`},
		{`"after":"top"`, `"reveal":"hole","first":"seat"`, `.phases.pay.do[1].first: "seat" belongs to a seat`},
		{`"id":"t"`, `"id":"gem"`, `tables.gem: duplicate id`},
		{`"id":"t"`, `"id":"a b"`, `tables."a b": "a b" is not a valid id`},
		{`"name":"T"`, `"meta":"{"`, `.meta: is not valid JSON`},
		{`"stake":"chips",`, ``, `: the field "stake" is missing`},
		{`"stake":"chips"`, `"stake":"chip"`, `.stake: unknown name "chip"; did you mean "chips"?`},
		{`"stake":"chips"`, `"stake":"luck"`, `.stake: "luck" is a value, but this needs a resource`},
		{`"gem > 0"`, `"pot"`, `.requires: unknown name "pot"; it belongs to the table t`},
		{`"gem > 0"`, `"away"`, `.requires: only offline.credit`},
		{`"min":2`, `"min":0`, `.seats.min: must be a whole number from 1 to 32`},
		{`"max":4`, `"max":1`, `.seats.max: must be a whole number from 2 to 32`},
		{`"min":2,"max":4`, `"min":33,"max":33`, `.seats: must be`},
		{`"max":20`, `"max":1000000000000001`, `.buyIn.max: must be`},
		{`"stay":1`, `"stay":11`, `.stay: is more than the least buy-in`},
		{`"stay":1`, `"stay":-1`, `.stay: must be`},
		{`"stay":1`, `"rounds":-1`, `.rounds: must be`},
		{`"misses":2`, `"misses":0`, `.misses: must be`},
		{`"pause":100`, `"pause":-1`, `.pause: must be at least 0ms`},
		{`"formula":"hand"`, `"formula":"rank"`, `.values.best.highest: unknown name "rank"; only a value that goes over a zone`},
		{`"formula":"hand"`, `"formula":"suit(hole)"`, `.values.best.highest: unknown function "suit"; declare a value`},
		{`"formula":"hand"`, `"formula":"sum(bet)"`, `.values.best.highest: unknown function "sum"; declare a value`},
		{`"formula":"top - bet"`, `"formula":"1","over":"board"`, ".values.owed.over: only a value that gathers"},
		{`"formula":"hand"`, `"formula":"rank","over":"bet"`, `.values.best.over: "bet" is a variable, but this needs a zone`},
		{`"formula":"hand"`, `"formula":"rank","over":"board"`, `{"id":"pass"}`, `{"id":"pass"},{"id":"rank"}`, `.values.best.highest: "rank" could be the card's`},
		{`"formula":"hand"`, `"formula":"` + strings.Repeat("1+", 60) + `1","over":"rack"`, `"copies":9`, `"copies":1000`, `.values: take 121000 operations`},
		{`"formula":"true","after":"button"`, `"formula":"rank","over":"rack"`, `.phases.play.turn.after: "left" is hidden from some players`},
		{`"idle":6`, `"idle":0`, `.idle: must be at least 1ms`},
		{`"outage":7`, `"outage":9223372036854775807`, `.outage: must be at most`},

		{`"moves":[{`, `"moves":[` + many(`{}`, 200) + `{`, `.moves: has 204 items and the limit is 200`},
		{`{"id":"pass"}`, `{"id":"pass"},{"id":"bet"}`, `.moves.bet: duplicate id: "bet" is already declared, once in seatVariables and once in moves`},
		{`{"id":"pass"}`, `{"id":"pass"},{"id":"stack"}`, `.moves.stack: "stack" is a reserved word at a table`},
		{`{"id":"pass"}`, `{"id":"pass"},{"id":"end"}`, `.moves.end: "end" is a reserved`},
		{`{"id":"pass"}`, `{"id":"pass"},{"id":"min"}`, `.moves.min: "min" is a reserved`},
		{`"trap","seen":0`, `"trap","seen":1`, `.variables.trap.seen: only what belongs to a seat has an owner; declare this in seatVariables`},
		{`"tiles","seen":0`, `"tiles","seen":1`, `.zones.rack.seen: only what belongs`},
		{`"perSeat":true,"seen":2`, `"perSeat":true,"seen":3`, `.seatVariables.bet.seen: is of an unknown kind`},

		{`"top - bet"`, `"top -"`, `.values.owed: `},
		{`"top - bet"`, `"tap - tap"`, `.values.owed: unknown name "tap"; did you mean "trap"?`},
		{`"top - bet"`, `"stak","displayed":true`, `.values.owed.formula: unknown name "stak"; did you mean "stack"?`},
		{`"top - bet"`, `"gem"`, `.values.owed: unknown name "gem"; a table knows only its own parts`},
		{`"top - bet"`, `"earned(gem)"`, `.values.owed: a table cannot read earned(gem)`},
		{`"top - bet"`, `"time"`, `.values.owed: a table cannot read time`},
		{`"top - bet"`, `"pass"`, `.values.owed: "pass" is a move, but this needs a variable, a value, a zone or a ranking`},
		{`"top - bet"`, `"amount"`, `.values.owed: only the steps of a move`},
		{`"top - bet"`, `"owed + owed"`, `.values.owed: values depend on each other in a circle: owed → owed`},
		{`"among":"stack"`, `"among":"owed"`, `.values.top.among: values depend on each other in a circle: owed → top → owed`},
		{`"top - bet"`, `"` + long + `"`, `"bid + hole"`, `"` + long + `"`, `.values: have 12007 operations in all`},
		{`"owed == 0"`, `"` + long + `+` + long + `"`, `.moves.check.requires: has 12003 operations`},
		{`"formula":"hand"`, `"formula":null`, `.values.best: the field "highest" is missing`},
		{`"formula":"hand"`, `"formula":"hnd"`, `.values.best.highest: unknown name`},
		{`"gathers":5`, `"gathers":6`, `,"after":"button"`, ``, `.values.left: is of an unknown kind`},
		{`"after":"button"`, `"among":"1"`, `.values.left.among: only a sum`},
		{`"among":"stack"`, `"after":"1"`, ".values.top.after: only a `next`"},
		{`"after":"button"`, `"after":"owed + bet"`, `.values.left.after: "owed" belongs to a seat, and there is none here; gather it`},

		{`["1","2","3"]`, `[]`, `.decks.cards: the field "ranks" is missing`},
		{`["1","2","3"]`, `["1","2","1"]`, `.decks.cards.ranks[2]: "1" is listed twice`},
		{`["1","2","3"]`, `[` + many(`"1"`, 32) + `"1"]`, `.decks.cards.ranks: has 33 items`},
		{`["a","b"]`, `["a",""]`, `.decks.cards.suits[1]: needs a name`},
		{`["a","b"]`, `["` + strings.Repeat("a", 201) + `"]`, `.decks.cards.suits[0]: has 201 bytes`},
		{`["a","b"]`, `["a","1a"]`, `"3"]`, `"11"]`, `.decks.cards: two different cards would be called "11a"`},
		{`"copies":1`, `"copies":0`, `.decks.cards.copies: must be`},
		{`"copies":1`, `"copies":171`, `.decks.cards: has 1026 cards`},
		{`"deck":"cards",`, ``, `.zones.board: the field "deck" is missing`},
		{`"deck":"cards","perSeat"`, `"deck":"card","perSeat"`, `.seatZones.hole.deck: unknown name "card"; did you mean "cards"?`},
		{`["hole","board"]`, `[]`, `.rankings.hand: the field "zones" is missing`},
		{`["hole","board"]`, `["hole","hole"]`, `.rankings.hand.zones[1]: "hole" is listed twice`},
		{`["hole","board"]`, `["hole","rack"]`, `.rankings.hand.zones[1]: "rack" holds cards of "tiles"`},
		{`"size":3`, `"size":10`, `.rankings.hand.size: must be a whole number from 1 to 9`},
		{`"size":3`, `"size":4`, `.rankings.hand.categories[0].run: a run takes 4 ranks, and the deck has 3`},
		{`"sets":[2]`, `"sets":[0]`, `.rankings.hand.categories[1].sets[0]: must be`},
		{`"sets":[2]`, `"sets":[2,2]`, `.rankings.hand.categories[1].sets: take 4 cards`},
		{`"sets":[2]`, `"sets":[2],"run":true`, `.rankings.hand.categories[1].sets: a run has one card of each rank`},
		{`,"sets":[2]`, ``, `.rankings.hand.categories[1]: fits every hand`},
		{`"name":"Run",`, ``, `.rankings.hand.categories[0]: the field "name" is missing`},
		{`,{"name":"High"}`, ``, `.rankings.hand.categories[1]: the last category must fit every hand`},

		{`"min":"1",`, ``, `.moves.raise.amount: the field "min" is missing`},
		{`"max":"stack"`, `"max":"amount"`, `.moves.raise.amount.max: only the steps`},
		{`{"id":"pass"}`, `{"id":"pass","do":[{"verb":1,"amount":"amount"}]}`, `.moves.pass.do[0].stake: only the steps`},
		{firstStep, `{"verb":7}`, `.phases.play.do[1]: is of an unknown kind`},
		{firstStep, `{"verb":1,"amount":"bet"}`, ".phases.play.do[1].stake: only a seat can stake, and there is none here; give the step `each`"},
		{firstStep, `{"verb":2,"each":"1"}`, `.phases.play.do[1]: the field "spend" is missing`},
		{firstStep, `{"verb":0,"sets":[{"of":"bet","formula":"bet"},{"of":"bid","formula":"0"}]}`, `.phases.play.do[1].set.bet: "bet" belongs to a seat`},
		{firstStep, `{"verb":0,"sets":[{"of":"button","formula":"seat"}]}`, `.phases.play.do[1].set.button: "seat" belongs to a seat`},
		{firstStep, `{"verb":0,"sets":[{"of":"top","formula":"1"}]}`, `.phases.play.do[1].set.top: "top" is a value, but this needs a variable`},
		{firstStep, `{"verb":0,"sets":[{"of":"pot","formula":"1"}]}`, `.phases.play.do[1].set.pot: "pot" is kept by the table`},
		{firstStep, `{"verb":0,"sets":[{"of":"trap"}]}`, `.phases.play.do[1].set: the field "trap" is missing`},
		{firstStep, `{"verb":0,"sets":[{"of":"trap","formula":"1"},{"of":"trap","formula":"1"}]}`, `.phases.play.do[1].set.trap: is listed twice`},
		{`"each":"true",`, ``, `.phases.play.do[0].to: "hole" belongs to a seat`},
		{`"each":"1",`, ``, `.phases.pay.do[0].show: "hole" belongs to a seat`},
		{`"of":"board"`, `"of":"board","from":"hole"`, `.phases.play.do[1].from: "hole" belongs to a seat`},
		{`"of":"board"`, `"of":"board","from":"board"`, `.phases.play.do[1].from: is the zone that the cards go to`},
		{`"of":"board"`, `"of":"board","from":"rack"`, `.phases.play.do[1].from: "rack" holds cards of "tiles"`},
		{`"of":"board"`, `"of":"board","at":"1"`, `.phases.play.do[1].at: cards come from the deck at random`},
		{`,"of":"board"`, ``, `.phases.play.do[1]: the field "to" is missing`},
		{`"of":"board"`, `"of":"board","among":"1"`, ".phases.play.do[1].among: a step with `deal` cannot have `among`"},
		{`"verb":6`, `"verb":6,"each":"1"`, ".phases.pay.do[1].each: a step with `award` cannot"},
		{`"after":"top"`, `"after":"seat"`, `.phases.pay.do[1].after: "seat" belongs to a seat, and there is none here; gather`},
		{`"each":"1","of":"hole"`, `"each":"1","of":"hand"`, `.phases.pay.do[0].show: "hand" is a ranking, but this needs a zone or a variable`},
		{`"when":"trap"`, `"when":"bet"`, ".phases.pay.do[2].when: \"bet\" belongs to a seat, and there is none here; `when` is read once"},
		{`"of":"gem"`, `"of":"chips"`, `"when":"trap"`, `"at":"1"`, ".phases.pay.do[2].at: a step with `gain` cannot"},
		{`"of":"gem","formula":"2"`, `"of":"chips","formula":"tup"`, `.phases.pay.do[2].gain.chips: unknown name "tup"`},
		{`"of":"gem","formula":"2"`, `"of":"chips"`, `.phases.pay.do[2].gain: the field "chips" is missing`},
		{`"of":"gem"`, `"of":"luck"`, `.phases.pay.do[2].gain.luck: "luck" is a value`},

		{`"who":"!moved",`, ``, `.phases.play.turn: the field "who" is missing`},
		{`"after":"left"`, `"after":"bet"`, `.phases.play.turn.after: "bet" belongs to a seat`},
		{`"deadline":9`, `"deadline":0`, `.phases.play.turn.deadline: must be at least 1ms`},
		{`["pass","check","raise","offer"]`, `[]`, `.phases.play.turn: the field "moves" is missing`},
		{`["pass","check",`, `["pas","check",`, `.phases.play.turn.moves[0]: unknown name "pas"; did you mean "pass"?`},
		{`["pass","check",`, `["check",`, `.phases.play.turn.default[1]: "pass" is not one of this turn's moves`},
		{`["check","pass"]`, `[]`, `.phases.play.turn: the turn has no way out if a player does not move`},
		{`["check","pass"]`, `["pass","check"]`, ".phases.play.turn.default[1]: \"check\" has `requires`, so the turn has no way out"},
		{`"!moved"`, `"true"`, `.phases.play.turn.who: the turns have no way out`},
		{`"!moved"`, `"left == seat && board"`, `.phases.play.turn.who: the turns have no way out`},
		{lastExit, `"wait":-1,` + lastExit, `.phases.pay.wait: must be at least 0ms`},
		{lastExit, `"next":[]`, `.phases.pay: this phase has no way out`},
		{`"to":"end"`, `"to":"ent"`, `.phases.pay.next[0].to: unknown name "ent"; did you mean "end"?`},
		{`"to":"end"`, `"to":"end","when":"pot"`, `.phases.pay.next[0].when: the phase has no way out when this does not hold`},
		{`"when":"board < 3",`, ``, ".phases.play.next[0]: has no `when`"},
		{`"board < 3"`, `"hole < 3"`, `.phases.play.next[0].when: "hole" belongs to a seat`},
		{`"to":"end"`, `"to":"pay"`, `.phases.pay.next: this phase has no way out: no exit from pay leads on to "end"`},
		{`"to":"end"`, `"to":"play"`, `.phases.play.next: this phase has no way out: no exit from play, pay leads`},
		{lastExit, `"next":[{"when":"1 > 2","to":"end"},{"to":"pay"}]`, `.phases.pay.next: this phase has no way out: no exit`},
		{`"board < 3"`, `"true"`, `.phases.play.next: this phase has no way out: no exit from play leads`},
		{`"board < 3"`, `"left < rounds"`, `.phases.play.next: this phase has no way out once it repeats: no step or move of play changes`},
		{`"board < 3","to":"play"`, `"trap","to":"end"`, `{"to":"end"}`, `{"to":"play"}`, `.phases.play.next: this phase has no way out once it repeats: no step or move of play, pay`},
		{lastExit, `"next":[{"when":"trap","to":"pay"},{"when":"board","to":"play"},{"to":"end"}]`, `.phases.pay.next: this phase has no way out once it repeats`},

		{`"owed == 0"`, `"bid > trap"`, `.moves.check.requires: "trap" is hidden from the mover`},
		{`"min":"0"`, `"min":"best"`, `.moves.offer.amount.min: "best" is hidden from the mover`},
		{`"bid + hole"`, `"bid + trap"`, `.moves.offer.amount.max: "mine" is hidden from the mover`},
		{`"!moved"`, `"!moved && hand"`, `.phases.play.turn.who: "hand" is hidden from some players`},
		{`"formula":"true"`, `"formula":"bid"`, `.phases.play.turn.after: "left" is hidden from some players`},
		{`"of":"bid"`, `"of":"bet"`, `.moves.offer.do[0].set.bet: others can see "bet"`},
		{`"secret":true,"do":[{`, `"secret":true,"do":[{"each":"1",`, `.moves.offer.do[0].set.bid: others can see "bid"`},
		{`"secret":true,"do":[`, `"secret":true,"do":[{"verb":1,"amount":"1"},`, ".moves.offer.do[0].stake: all can see what `stake` does"},
		{`"secret":true,`, ``, `.moves.offer.do[0].set.bid: all can see the amount of this move, so "bid" would be no secret`},
	} {
		edits, want := c[:len(c)-1], c[len(c)-1]
		if !strings.HasPrefix(want, "tables") {
			want = "tables.t" + want
		}
		if _, problems := edited(t, edits...); len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), want) {
			t.Errorf("\n got %v\nwant %s", problems, want)
		}
	}
}
