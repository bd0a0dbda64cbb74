package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/design/runner"
)

const duel = `id: "g", name: "G"
resources: {chips: start: 10, gold: {}}
generators: mine: {start: 1, produces: gold: 1}
offline: credit: "away / 2"
tables: duel: {
	stake: "chips", seats: 2, buyIn: {min: 2, max: 10}, rounds: 1
	decks: cards: ranks: ["1", "2", "3"]
	seatZones: held: {}
	moves: {pass: {}, bet: {amount: {min: 1, max: "stack"}, do: [{stake: "amount"}]}, crash: do: [{stake: "1 / pot"}]}
	phases: play: {
		do: [{deal: 1, to: "held", each: true}]
		turn: {moves: ["pass", "bet", "crash"], deadline: "10s", default: "pass"}
		next: "end"
	}
}
tests: t: [{as: "ann", join: "duel", value: 4}, {join: "duel"}, {deck: ["3", "1"]}, {wait: "5s"}, %s]`

func TestStepsAtATable(t *testing.T) {
	for steps, want := range map[string]string{
		`{as: "ann", sees: {held: 3, "player.held": "?", stack: 4, pot: 0}}, {sees: held: 1}`:      "",
		`{as: "ann", move: "bet"}, {sees: {"ann.moved": "bet 1", "ann.staked": 1, moved: ""}}`:     "",
		`{as: "ann", away: "30s"}, {as: "ann", expect: {gold: 20, chips: 10}}, {expect: gold: 35}`: "",
		`{wait: "1m"}, {phase: "closed"}, {join: "duel"}, {phase: "waiting"}`:                      "",
		`{phase: "playing"}, {phase: "play"}, {at: "duel", expect: players: 2}`:                    "",
		`{sees: "ann.held": 3}`:                                     `expected "3", got "?"`,
		`{as: "ann", sees: held: "?"}`:                              `expected "?", got "3"`,
		`{phase: "pausing"}`:                                        `expected "pausing", got "play"`,
		`{moving: []}`:                                              `expected [], got ["ann"]`,
		`{as: "ann", offers: ["pass"]}`:                             `got ["pass" "bet 1..4" "crash"]`,
		`{as: "bob", offers: []}`:                                   "bob does not sit at duel",
		`{as: "bob", at: "duel", expect: stack: 0}`:                 "bob does not sit at duel",
		`{as: "ann", at: "duel", expect: stack: 5}`:                 "expected 5, got 4",
		`{at: "duel", expect: "1 / pot": 0}`:                        "fault in the formula",
		`{move: "pass"}`:                                            "refused with not_your_turn; the phase play waits for ann",
		`{as: "ann", move: "pass"}, {move: "pass"}, {move: "pass"}`: "stale_turn; the table pauses for another 5s",
		`{wait: "1m"}, {offers: []}`:                                "the table has closed",
		`{wait: "1m"}, {join: "duel"}, {move: "pass"}`:              "with 1 of the 2 players",
		`{as: "ann", move: "pass", refused: "locked"}`:              "but it was accepted",
		`{as: "ann", move: "crash"}`:                                "the round is void",
		`{deck: ["4"]}`:                                             `"4"`,
	} {
		game := compile.Text(fmt.Sprintf(duel, steps))
		if game.Game == nil {
			t.Fatal(game.Err())
		}
		failures := runner.Run(game)[0].Failures
		if (len(failures) == 0) != (want == "") || want != "" && !strings.Contains(failures[0].Text, want) {
			t.Errorf("%s: got %v, want %q", steps, failures, want)
		}
	}
}

func TestATableThatPlaysOnByItselfEndsTheTest(t *testing.T) {
	game := compile.Text(`id: "g", name: "G", resources: chips: start: 1
		tables: spin: {stake: "chips", seats: 1, buyIn: 1, pause: "100ms", phases: p: next: "end"}
		tests: t: [{join: "spin"}, {wait: "2d"}]`)
	if game.Game == nil {
		t.Fatal(game.Err())
	}
	if got := fmt.Sprint(runner.Run(game)[0].Failures); !strings.Contains(got, "pauses and deadlines") {
		t.Error(got)
	}
}
