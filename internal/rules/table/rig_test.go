package table_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/rules/table"
)

const (
	epoch = 1_893_456_000_000
	// purse is what each player starts with.
	purse = 1000
)

// duel has each seat ante one chip and then bet or fold once. The highest card among those left wins.
const duel = `
	seats: {min: 2, max: 4}
	buyIn: {min: 10, max: 100}
	decks: cards: ranks: ["1", "2", "3", "4", "5", "6"]
	seatZones: hole: {}
	seatVariables: folded: name: "Folded"
	rankings: hand: {zones: ["hole"], size: 1, categories: [{name: "Card"}]}
	moves: {
		fold: do: [{set: folded: 1}]
		bet: {amount: {min: 2, max: "stack"}, do: [{stake: "amount"}]}
		pass: requires: "pot <= players"
		never: {}
	}
	phases: betting: {
		do: [{stake: 1, each: true}, {deal: 1, to: "hole", each: true}]
		turn: {moves: ["fold", "bet", "pass"], deadline: "30s", default: ["pass", "fold"]}
		next: "showdown"
	}
	phases: showdown: {do: [{show: "hole", each: "!folded"}, {award: "hand", among: "!folded"}], wait: "2s", next: "end"}`

// sale is a sealed bid for a relic, after which the seats trade cards.
const sale = `
	seats: {min: 2, max: 5}
	buyIn: {min: 10, max: 100}
	stay: 3
	decks: cards: {ranks: ["a", "b", "c"], suits: ["x", "y"], copies: 2}
	zones: {market: {}, bin: seen: "nobody"}
	seatZones: held: {}
	rankings: set: {zones: ["held"], size: 3, categories: [{name: "Pair", sets: [2]}, {name: "Junk"}]}
	variables: {buyer: {}, sold: {name: "Sold", lasts: true}, reserve: {name: "Reserve", seen: "nobody", start: 1}}
	seatVariables: bid: {name: "Bid", seen: "owner"}
	values: {
		top: {name: "Top bid", highest: "bid"}
		left: {name: "Left", formula: "stack - bid"}
		winner: next: "bid == top && bid >= reserve"
	}
	moves: {
		offer: {secret: true, amount: {min: 1, max: "stack"}, do: [{set: bid: "amount"}]}
		abstain: secret: true
		take: {amount: {min: 1, max: "market"}, do: [{stake: 1}, {deal: 1, from: "market", to: "held", at: "amount"}]}
		discard: do: [{deal: 1, from: "held", to: "bin"}]
	}
	phases: bidding: {
		do: [{deal: 2, to: "held", each: true}, {deal: 3, to: "market"}]
		turn: {together: true, moves: ["offer", "abstain"], deadline: "1m", default: "abstain"}
		wait: "1s"
		next: "trading"
	}
	phases: trading: {
		do: [
			{show: "bid", each: true},
			{gain: relic: 1, each: "seat == winner"}, {set: {sold: "sold + 1", buyer: "winner"}, when: "winner"}, {spend: "bid", each: "seat == winner"},
		]
		turn: {after: "buyer", moves: ["take", "discard"], deadline: "10s", default: ["take", "discard"]}
		next: [{when: "market == 0", to: "end"}, {to: "scoring"}]
	}
	phases: scoring: {do: [{award: "set"}], next: "end"}`

var games sync.Map

// gameOf compiles a game around the fields of one table.
func gameOf(t testing.TB, fields string) *core.Game {
	t.Helper()
	return cached(t, fields, func() *compile.Result {
		return compile.Text(fmt.Sprintf(`package game
			id: "game"
			name: "Game"
			resources: {chips: start: %d, relic: {name: "Relic", cap: 2}}
			tables: t: {
				stake: "chips"
				%s
			}`, purse, fields))
	})
}

func holdem(t testing.TB) *core.Game {
	t.Helper()
	return cached(t, "holdem", func() *compile.Result { return compile.Folder("../../../content/holdem") })
}

func cached(t testing.TB, key string, build func() *compile.Result) *core.Game {
	t.Helper()
	game, ok := games.Load(key)
	if !ok {
		result := build()
		if result.Game == nil {
			t.Fatal(result.Err())
		}
		game = core.NewGame(result.Game)
		games.Store(key, game)
	}
	return game.(*core.Game)
}

// rig is a table under test, with its players and its clock. It stores and loads the table after each change.
type rig struct {
	*table.Table
	t       testing.TB
	game    *core.Game
	players map[table.Player]*core.Player
	now     table.Millis
}

func rigOf(t testing.TB, game *core.Game, seed table.Seed) *rig {
	return &rig{table.New(&game.Registry().Tables[0], seed, false, epoch), t, game, map[table.Player]*core.Player{}, epoch}
}

// seat opens a table, and seats players 1, 2… with these buy-ins.
func seat(t testing.TB, fields string, buyIns ...int64) *rig {
	t.Helper()
	r := rigOf(t, gameOf(t, fields), table.Seed{1})
	for i, buyIn := range buyIns {
		r.join(table.Player(i+1), buyIn, core.Accepted)
	}
	return r
}

func (r *rig) player(who table.Player) *core.Player {
	if r.players[who] == nil {
		r.players[who] = r.game.NewPlayer(core.Seed{}, epoch)
	}
	return r.players[who]
}

func (r *rig) reload() {
	r.t.Helper()
	state := r.Append(nil)
	loaded, err := table.Load(r.Rules(), state)
	if err != nil || !bytes.Equal(loaded.Append(nil), state) {
		r.t.Fatalf("the state does not survive a round trip: %v", err)
	}
	r.Table = loaded
}

func (r *rig) play(who table.Player, c table.Command, want core.Refusal) {
	r.t.Helper()
	state, chips := r.Append(nil), r.holds(who, "chips")
	transfer, got := r.Play(who, r.player(who), c, r.now)
	switch {
	case got != want:
		r.t.Fatalf("%+v by %d: got %v, want %v", c, who, got, want)
	case got != core.Accepted && (!bytes.Equal(state, r.Append(nil)) || !transfer.IsZero() || chips != r.holds(who, "chips")):
		r.t.Fatalf("%+v by %d was refused, yet changed something", c, who)
	}
	r.reload()
}

func (r *rig) join(who table.Player, amount int64, want core.Refusal) {
	r.t.Helper()
	r.play(who, table.Command{Op: table.Join, Amount: amount}, want)
}

func (r *rig) leave(who table.Player) {
	r.t.Helper()
	r.play(who, table.Command{Op: table.Leave}, core.Accepted)
}

func (r *rig) try(who table.Player, move string, amount int64, want core.Refusal) {
	r.t.Helper()
	r.play(who, table.Command{Op: table.Move, Target: move, Turn: r.View(nil).Turn, Amount: amount}, want)
}

func (r *rig) move(who table.Player, move string, amount ...int64) {
	r.t.Helper()
	r.try(who, move, append(amount, table.NoAmount)[0], core.Accepted)
}

func (r *rig) do(e table.Event, want bool) {
	r.t.Helper()
	state := r.Append(nil)
	if e.At = r.now; r.Do(e) != want || !want && !bytes.Equal(state, r.Append(nil)) {
		r.t.Fatalf("%+v: want it done: %v", e, want)
	}
	r.reload()
}

// fire lets the timer run out, and checks how long that took.
func (r *rig) fire(after table.Millis) {
	r.t.Helper()
	timer, _ := r.Timer()
	if timer.Due != r.now+after {
		r.t.Fatalf("the timer is due in %dms, want %dms", timer.Due-r.now, after)
	}
	r.now = timer.Due
	r.do(table.Event{Kind: table.Fired, Timer: timer}, true)
}

// deal fixes the deck, and lets the pause run out.
func (r *rig) deal(cards ...string) *rig {
	r.t.Helper()
	if err := r.FixDeck(cards); err != nil {
		r.t.Fatal(err)
	}
	r.fire(5000)
	return r
}

func (r *rig) holds(who table.Player, id string) decimal.Decimal {
	entry, _ := r.game.Registry().Find(id)
	return r.player(who).Own(entry)
}

// collect has everyone collect, and checks how far the chips of players 1, 2… are then from where they started.
func (r *rig) collect(changes ...int64) {
	r.t.Helper()
	for _, who := range r.Owed() {
		if _, ok := r.Collect(who, r.player(who), r.now); !ok {
			r.t.Fatalf("%d cannot collect", who)
		}
		r.reload()
	}
	for i, change := range changes {
		if got := r.holds(table.Player(i+1), "chips"); got != decimal.FromInt(purse+change) {
			r.t.Errorf("player %d has %v chips, want %d", i+1, got, purse+change)
		}
	}
}

func (r *rig) read(text string, seat int) decimal.Decimal {
	r.t.Helper()
	scope := r.game.Registry().Scope()
	e := scope.TableFormula(registry.Path{"test"}, r.Rules(), seat > 0, text)
	if problems := scope.Problems(); len(problems) > 0 {
		r.t.Fatal(problems)
	}
	value, ok := r.Eval(e, seat)
	if !ok {
		r.t.Fatalf("%s faults", text)
	}
	return value
}

// expect checks a formula at seats 1, 2…
func (r *rig) expect(text string, want ...int64) {
	r.t.Helper()
	for i := range want {
		if got := r.read(text, i+1); got != decimal.FromInt(want[i]) {
			r.t.Errorf("%s at seat %d is %v, want %d", text, i+1, got, want[i])
		}
	}
}

// is checks the status and phase, and which seats are waited for, as in "playing betting 1 3".
func (r *rig) is(want string) {
	r.t.Helper()
	v := r.View(nil)
	got := strings.TrimSpace(v.Status + " " + v.Phase)
	for _, s := range v.Seats {
		if s.Moving {
			got += fmt.Sprint(" ", s.Seat)
		}
	}
	if got != want {
		r.t.Fatalf("the table is %q, want %q (%s)", got, want, r.Fault())
	}
}

func text(t testing.TB, v any) string {
	t.Helper()
	data, err := json.Marshal(v, json.Deterministic(true))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func same(t testing.TB, got any, want string) {
	t.Helper()
	if got := text(t, got); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}
