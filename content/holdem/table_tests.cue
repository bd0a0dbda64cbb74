package holdem

// Ann, Bob, Cat and Dan sit down in that order, so Ann has the first button. A fixed deck
// gives two cards to each of them in turn, and then five to the board.

import "list"

// Seats the players with these stacks, and begins the first hand.
_sit: {
	stacks: [...int]
	cards: *[] | [...string]
	steps: [
		for i, chips in stacks {as: ["ann", "bob", "cat", "dan"][i], join: "holdem", value: chips},
		{deck: cards},
		_nextHand,
	]
}
_nextHand: wait: "5s"

_headsUp: (_sit & {stacks: [100, 100]}).steps
_threeHanded: (_sit & {stacks: [100, 100, 100]}).steps
_foldToBigBlind: [{as: "ann", move: "fold"}, {as: "bob", move: "fold"}]
_blankBoard: ["2♣", "7♦", "9♥", "J♠", "3♦"]

tests: {
	"a buy-in leaves the balance, and comes home": [
		{as: "ann", join: "holdem", value: 39, refused: "out_of_range"},
		{as: "ann", join: "holdem", value: 201, refused: "out_of_range"},
		{as: "ann", join: "holdem", value: 200},
		{as: "ann", expect: chips: 300},
		{phase: "waiting"},
		{as: "ann", leave: "holdem"},
		{as: "ann", expect: {chips: 500, "earned(chips)": 0}},
		{as: "bob", set: chips: 39},
		{as: "bob", join: "holdem", value: 40, refused: "cannot_afford"},
	]
	"nine fit": [
		for i in list.Range(1, 10, 1) {as: "guest\(i)", join: "holdem"},
		{as: "late", join: "holdem", refused: "table_full"},
	]
	"the blinds are posted, and the big blind has its option": list.Concat([_threeHanded, [
		{sees: {button: 1, "ann.bet": 0, "bob.bet": 1, "cat.bet": 2, pot: 3}},
		{as: "bob", move: "call", refused: "not_your_turn"},
		{as: "ann", offers: ["fold", "call", "raise 4..100"]},
		{as: "ann", move: "call"},
		{as: "bob", move: "call"},
		{as: "cat", offers: ["fold", "check", "raise 4..100"]},
		{as: "cat", move: "check"},
		{phase: "flop"},
		{as: "bob", offers: ["fold", "check", "raise 2..98"]},
	]])
	"the button moves after a pause": list.Concat([_threeHanded, _foldToBigBlind, [
		{sees: {"ann.stack": 100, "bob.stack": 99, "cat.stack": 101}},
		{wait: "4999ms"},
		{phase: "pausing"},
		{wait: "1ms"},
		{sees: {button: 2, "cat.bet": 1, "ann.bet": 2}},
		{moving: ["bob"]},
	]])
	"heads-up, the button is first before the flop and last after it": list.Concat([_headsUp, [
		{sees: {button: 1, "ann.bet": 1, "bob.bet": 2}},
		{as: "ann", move: "call"},
		{as: "bob", move: "check"},
		{phase: "flop"},
		{moving: ["bob"]},
	]])
	"nobody pays the big blind twice when the table becomes heads-up": list.Concat([_threeHanded, _foldToBigBlind, [
		{as: "ann", leave: "holdem"},
		_nextHand,
		{sees: {button: 3, "cat.bet": 1, "bob.bet": 2}},
	]])
	"a raise is at least the last one": list.Concat([_threeHanded, [
		{as: "ann", move: "raise", value: 3, refused: "out_of_range"},
		{as: "ann", move: "raise", value: 10}, // by 8
		{as: "bob", move: "check", refused: "locked"},
		{as: "bob", offers: ["fold", "call", "raise 18..100"]},
		{as: "bob", move: "raise", value: 30}, // by 20
		{as: "cat", offers: ["fold", "call", "raise 50..100"]},
		{as: "cat", move: "fold"},
		{as: "ann", offers: ["fold", "call", "raise 50..100"]},
	]])
	"a short all-in does not reopen the betting": list.Concat([(_sit & {stacks: [200, 40, 200]}).steps, [
		{as: "ann", move: "raise", value: 30}, // by 28
		{as: "bob", offers: ["fold", "call", "raise 40..40"]},
		{as: "bob", move: "raise", value: 40},
		{as: "cat", offers: ["fold", "call", "raise 68..200"]}, // has not acted yet
		{as: "cat", move: "call"},
		{as: "ann", offers: ["fold", "call"]},
		{as: "ann", move: "raise", value: 100, refused: "locked"},
	]])
	"two short all-ins that make a full raise do": list.Concat([(_sit & {stacks: [45, 58, 200, 200]}).steps, [
		{as: "dan", move: "raise", value: 30}, // by 28
		{as: "ann", move: "raise", value: 45},
		{as: "bob", move: "raise", value: 58},
		{as: "cat", move: "call"},
		{as: "dan", offers: ["fold", "call", "raise 86..200"]},
	]])
	"an uncalled bet comes back, and its winner shows nothing": list.Concat([(_sit & {stacks: [100, 100, 100], cards: ["7♣", "2♦"]}).steps, [
		{as: "ann", move: "raise", value: 50},
		{as: "bob", move: "fold"},
		{as: "cat", move: "fold"},
		{as: "bob", sees: {"ann.stack": 103, "ann.hole": "? ?", "ann.hand": "?", board: ""}},
		{as: "ann", sees: hole: "7♣ 2♦"},
	]])
	"what a shorter stack cannot call comes back": list.Concat([(_sit & {stacks: [200, 60], cards: list.Concat([["K♠", "K♥", "A♠", "A♥"], _blankBoard])}).steps, [
		{as: "ann", move: "raise", value: 200},
		{as: "bob", offers: ["fold", "call"]},
		{as: "bob", sees: toCall: 58},
		{as: "bob", move: "call"},
		{sees: {"ann.stack": 140, "bob.stack": 120, "ann.hole": "K♠ K♥", "bob.hand": "Pair", board: "2♣ 7♦ 9♥ J♠ 3♦"}},
	]])
	"each side pot goes to the best hand that paid into it": list.Concat([(_sit & {
		stacks: [40, 70, 120, 200]
		cards: list.Concat([["A♠", "A♥", "K♠", "K♥", "Q♠", "Q♥", "4♠", "4♥"], _blankBoard])
	}).steps, [
		{as: "dan", move: "raise", value: 200},
		for who in ["ann", "bob", "cat"] {as: who, move: "call"},
		// 4 * 40, 3 * 30 and 2 * 50. Nobody matched Dan's last 80.
		{sees: {"ann.stack": 160, "bob.stack": 90, "cat.stack": 100, "dan.stack": 80}},
	]])
	"the odd chip goes to the first winner after the button": list.Concat([(_sit & {
		stacks: [100, 100, 100]
		cards: ["A♠", "K♥", "4♠", "5♥", "A♦", "K♣", "A♣", "7♦", "9♥", "J♠", "3♦"]
	}).steps, [
		{as: "ann", move: "call"},
		{as: "bob", move: "fold"},
		{as: "cat", move: "check"},
		for _ in [1, 2, 3] for who in ["cat", "ann"] {as: who, move: "check"},
		// The pot is 5.
		{sees: {"ann.stack": 100, "bob.stack": 99, "cat.stack": 101, "bob.hole": "? ?"}},
	]])
	"an ace may be low, in the lowest straight": list.Concat([(_sit & {
		stacks: [50, 50]
		cards: ["A♠", "K♥", "6♠", "K♦", "2♣", "3♦", "4♥", "5♠", "J♦"]
	}).steps, [
		{as: "ann", move: "raise", value: 50},
		{as: "bob", move: "call"},
		{sees: {"ann.hand": "Straight", "bob.hand": "Straight", "ann.stack": 0, "bob.stack": 100}},
		_nextHand,
		{phase: "waiting"},
		{as: "ann", move: "fold", refused: "not_seated"},
		{as: "ann", expect: chips: 450},
	]])
	"a big blind that is all-in for less need only be matched": list.Concat([(_sit & {
		stacks: [40, 100]
		cards: list.Concat([["K♠", "K♥", "A♠", "A♥"], _blankBoard])
	}).steps, [
		{as: "ann", move: "raise", value: 39},
		{as: "bob", move: "call"},
		for _ in [1, 2, 3] for who in ["bob", "ann"] {as: who, move: "check"},
		{deck: list.Concat([["A♠", "A♥", "K♠", "K♥"], _blankBoard])},
		_nextHand, // Ann posts her last chip, which Bob's small blind matches.
		{phase: "pausing"},
		{sees: {"ann.stack": 2, "bob.stack": 138}},
	]])
	"a missed deadline checks if it can, and else folds": list.Concat([_headsUp, [
		{as: "ann", move: "call"},
		{wait: "30s"},
		{phase: "flop"},
		{as: "bob", move: "check"},
		{as: "ann", move: "raise", value: 10},
		{wait: "30s"},
		{sees: {"ann.stack": 102, "bob.stack": 98}},
	]])
	"who leaves in a hand loses what they put in": list.Concat([_headsUp, [
		{as: "ann", move: "raise", value: 10},
		{as: "bob", move: "raise", value: 30},
		{as: "ann", leave: "holdem"},
		{as: "ann", expect: chips: 490},
		{as: "bob", at: "holdem", expect: stack: 110},
	]])
	"everyone vanishes, and every chip goes home": list.Concat([_headsUp, [
		{wait: "1h"},
		{phase: "closed"},
		// Ann, Bob and Ann fold the small blind in turn.
		{as: "ann", expect: chips: 499},
		{as: "bob", expect: chips: 501},
	]])
}
