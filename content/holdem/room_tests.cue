package holdem

// Who pays the blinds as players come and go, and whose cards are shown.

import "list"

// After this hand, Bob is due the button, Cat the small blind and Dan the big one.
_fourHanded: list.Concat([(_sit & {stacks: [100, 100, 100, 100]}).steps, [for who in ["dan", "ann", "bob"] {as: who, move: "fold"}]])

// Ann, Bob and Cat see the river, with kings, queens and aces.
_toTheRiver: list.Concat([(_sit & {stacks: [100, 100, 100], cards: list.Concat([["K♠", "K♥", "Q♠", "Q♥", "A♠", "A♥"], _blankBoard])}).steps, [
	{as: "ann", move: "call"},
	{as: "bob", move: "call"},
	{as: "cat", move: "check"},
	for _ in [1, 2] for who in ["bob", "cat", "ann"] {as: who, move: "check"},
]])

tests: {
	"the small blind is not posted when its player has left": list.Concat([_fourHanded, [
		{as: "cat", leave: "holdem"},
		_nextHand,
		{sees: {button: 2, "dan.bet": 2, pot: 2}},
		{moving: ["ann"]},
	]])
	"the blinds do not jump when the button's player has left": list.Concat([_fourHanded, [
		{as: "bob", leave: "holdem"},
		_nextHand,
		{sees: {button: 1, "cat.bet": 1, "dan.bet": 2, pot: 3}},
	]])
	"a newcomer posts a big blind once, and it counts as a bet": list.Concat([_fourHanded, [
		{as: "eve", join: "holdem", value: 100},
		_nextHand,
		{sees: {"eve.bet": 2, pot: 5}},
		{as: "eve", offers: ["fold", "check", "raise 4..100"]},
		for who in ["eve", "ann", "bob", "cat"] {as: who, move: "fold"},
		_nextHand,
		{sees: {"dan.bet": 1, "eve.bet": 2, pot: 3}},
	]])
	"standing up and sitting down again dodges no blind": list.Concat([_fourHanded, [
		{as: "ann", leave: "holdem"},
		{as: "ann", join: "holdem", value: 100},
		_nextHand,
		{sees: {"ann.bet": 2, pot: 5}},
	]])
	"sitting out between the blinds is free": list.Concat([_fourHanded, [
		{as: "bob", sitOut: "holdem"},
		_nextHand,
		{as: "bob", sees: {hole: "", stack: 99}},
		{as: "bob", sitIn: "holdem"},
		for who in ["ann", "cat"] {as: who, move: "fold"},
		_nextHand,
		{sees: {"bob.hole": "? ?", "bob.staked": 0, pot: 3}},
	]])
	"who sat out past the big blind posts it": list.Concat([_fourHanded, [
		{as: "dan", sitOut: "holdem"},
		_nextHand,
		{sees: {"cat.bet": 1, "ann.bet": 2}},
		{as: "dan", sitIn: "holdem"},
		for who in ["bob", "cat"] {as: who, move: "fold"},
		_nextHand,
		{sees: {"dan.bet": 2, "ann.bet": 1, "bob.bet": 2, pot: 5}},
	]])
	"who sat out the small blind pays it, and it is no bet": list.Concat([_fourHanded, [
		{as: "cat", sitOut: "holdem"},
		_nextHand,
		{as: "cat", sitIn: "holdem"},
		for who in ["ann", "bob"] {as: who, move: "fold"},
		_nextHand,
		{as: "cat", sees: {stack: 100, bet: 0, toCall: 2, pot: 4}},
	]])
	"after a checked river, hands are shown from the button's left until one is beaten": list.Concat([_toTheRiver, [
		for who in ["bob", "cat", "ann"] {as: who, move: "check"},
		{sees: {"bob.hole": "Q♠ Q♥", "cat.hole": "A♠ A♥", "ann.hole": "? ?", "ann.hand": "?"}},
	]])
	"who bet the river shows first": list.Concat([_toTheRiver, [
		for who in ["bob", "cat"] {as: who, move: "check"},
		{as: "ann", move: "raise", value: 10},
		for who in ["bob", "cat"] {as: who, move: "call"},
		{sees: {"ann.hole": "K♠ K♥", "bob.hole": "? ?", "cat.hole": "A♠ A♥"}},
	]])
	"a winner who is leaving shows too": list.Concat([_toTheRiver, [
		{as: "bob", move: "check"},
		{as: "cat", move: "raise", value: 98},
		{as: "cat", leave: "holdem"},
		{as: "ann", move: "call"},
		{as: "bob", move: "fold"},
		{as: "cat", expect: chips: 602},
		{as: "ann", sees: {"cat.hole": "A♠ A♥", "cat.hand": "Pair"}},
	]])
}
