package holdem

_smallBlind: 1
_bigBlind:   2
_seats:      9

tables: holdem: {
	name:        "No-limit hold'em"
	description: "Blinds of \(_smallBlind) and \(_bigBlind). If you join a game that is under way, or sit out past your blind, you post one to be dealt in. A beaten caller does not show. The odd chip of a split pot goes to the first winner after the button."
	meta: icon: "🃏"
	stake: "chips"
	seats: {min: 2, max: _seats}
	buyIn: {min: 20 * _bigBlind, max: 100 * _bigBlind}
	pause: "5s"

	sitOut: "10m"

	decks: cards: {
		ranks: ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
		suits: ["♣", "♦", "♥", "♠"]
	}
	zones: board: name:    "Board"
	seatZones: hole: name: "Hole cards"
	rankings: hand: {
		name: "Hand"
		zones: ["hole", "board"]
		size:  5
		wraps: true
		categories: [
			{name: "Straight flush", run: true, suited: true},
			{name: "Four of a kind", sets: [4]},
			{name: "Full house", sets: [3, 2]},
			{name: "Flush", suited: true},
			{name: "Straight", run: true},
			{name: "Three of a kind", sets: [3]},
			{name: "Two pair", sets: [2, 2]},
			{name: "Pair", sets: [2]},
			{name: "High card"},
		]
	}

	variables: {
		button: {name: "Button", description: "The seat that acts last.", meta: show: "seat", lasts: true}
		// The seats of the blinds. That of the small one may be empty.
		smallBlind: {}
		bigBlind: lasts: true
		// How many seats the big blind has moved in all, empty ones too.
		travelled: lasts: true
		// Who made the last bet or raise of this street.
		aggressor: {}
		// The bet of this street, and the size of its last full raise.
		toMatch: {}
		minRaise: {}
	}
	seatVariables: {
		folded: {name: "Folded", meta: show: "out"}
		// What the seat put in on earlier streets.
		earlier: {}
		// How far the big blind will have travelled when it next reaches the seat, and the round of a small blind that is due.
		bigDue: lasts:   true
		smallDue: lasts: true
	}
	values: {
		afterButton: {next: true, after: "button"}
		afterBigBlind: {next: true, after: "bigBlind"}
		belowSmallBlind: {highest: "seat", among: "seat < smallBlind"}
		lastSeat: highest: "seat"
		// How many seats the big blind must move to reach this one.
		distance: "seat - bigBlind + if(seat > bigBlind, 0, \(_seats))"
		nearest: lowest: "distance"
		// A newcomer has missed the big blind too. Heads-up, both post a blind anyway.
		missedBig:   "rounds > 1 && players > 2 && bigDue < travelled"
		missedSmall: "players > 2 && smallDue > 0 && smallDue < rounds && !missedBig && seat != bigBlind && seat != smallBlind"

		bet: {name: "Bet", description: "What the seat has put in on this street.", formula: "max(staked - earlier, 0)"}
		canAct: "!folded && stack > 0"
		actors: count:     "canAct"
		contenders: count: "!folded"
		topBet: highest:   "bet"
		// A short big blind must still be called in full, unless nobody else is left to bet against.
		owed: "if(actors > 1, toMatch, topBet) - bet"
		toCall: {name: "To call", meta: show: "own", formula: "if(folded, 0, min(owed, stack))"}
	}

	moves: {
		fold: {name: "Fold", do: [{set: folded: true}]}
		check: {name: "Check", requires: "owed == 0"}
		call: {name: "Call", requires: "owed > 0", do: [{stake: "toCall"}]}
		raise: {
			name:        "Raise to"
			description: "Bet or raise, to this total for the street."
			// A seat that has acted may raise again only when it faces a full raise, so a short all-in reopens nothing.
			requires: "actors > 1 && stack > owed && (!moved || owed >= minRaise)"
			amount: {min: "min(toMatch + minRaise, bet + stack)", max: "bet + stack"}
			do: [{stake: "amount - bet"}, {set: {toMatch: "amount", minRaise: "max(minRaise, amount - toMatch)", aggressor: "seat"}}]
		}
	}

	phases: blinds: {
		name: "Blinds"
		do: [
			// The first button is the lowest seat's.
			{set: bigBlind: "afterBigBlind", when: "rounds == 1"},
			{set: bigBlind: "afterBigBlind", when: "rounds == 1 && players > 2"},
			// The big blind moves on by one player, whoever has come or gone, and the small blind takes the seat that it left.
			{set: {smallBlind: "bigBlind", bigBlind: "afterBigBlind", travelled: "travelled + nearest"}},
			{set: button: "if(belowSmallBlind, belowSmallBlind, lastSeat)"},
			// Heads-up, the button posts the small blind, and so acts first before the flop and last after it.
			{set: {smallBlind: "afterBigBlind", button: "afterBigBlind"}, when: "players == 2"},
			{stake: _bigBlind, each: "seat == bigBlind || missedBig"},
			{stake: _smallBlind, each: "seat == smallBlind && !missedBig"},
			{stake: _smallBlind, dead: true, each: "missedSmall"},
			{set: {bigDue: "travelled + distance", smallDue: "if(seat == bigBlind, rounds + 1, 0)"}, each: true},
			{set: {toMatch: _bigBlind, minRaise: _bigBlind}},
		]
		next: "preflop"
	}

	for street in _streets {
		phases: (street.id): {
			name: street.name
			do:   street.do
			turn: {
				who:   "canAct && contenders > 1 && (owed > 0 || !moved && actors > 1)"
				after: street.after
				moves: ["fold", "check", "call", "raise"]
				deadline: "30s"
				default: ["check", "fold"]
			}
			next: [{when: "contenders == 1", to: "showdown"}, {to: street.next}]
		}
	}

	phases: showdown: {
		name: "Showdown"
		do: [
			for step in _clearBets {step},
			{award: "hand", among: "!folded", after: "button", reveal: "hole", first: "if(aggressor, aggressor, afterButton)"},
		]
		next: "end"
	}
}

_clearBets: [{set: {toMatch: 0, minRaise: _bigBlind}}, {set: earlier: "staked", each: true}]

_streets: [
	{id: "preflop", name: "Before the flop", after: "bigBlind", next: "flop", do: [{deal: 2, to: "hole", each: true}]},
	for s in [["flop", "Flop", 3, "turn"], ["turn", "Turn", 1, "river"], ["river", "River", 1, "showdown"]] {
		id: s[0], name: s[1], after: "button", next: s[3], do: [
			// Once no more can be bet, whoever bet last still shows first.
			{set: aggressor: 0, when: "actors > 1"},
			for step in _clearBets {step},
			{deal: s[2], to: "board"},
		]
	},
]
