// Tables whose results are certain, and at which nothing but the doze depends on how fast a test is.
id:   "cardroom"
name: "Card room"

resources: {
	chips: {name: "Chips", start: 100}
	medals: name: "Medals"
}

tables: [_]: {
	stake: "chips"
	seats: {min: 2, max: 3}
	buyIn: {min: 10, max: 50}
	pause: "100ms"
}

// The lowest seat always wins.
tables: shove: {
	name:        "The very long and late game of shove"
	description: "The lowest seat wins."
	sitOut:      "1h"
	decks: cards: {ranks: ["A"], suits: ["♠"], copies: 3}
	seatZones: card: name: "Card"
	rankings: hand: {name: "Hand", zones: "card", size: 1, categories: [{name: "Ace high"}]}
	values: top: highest: "staked"
	moves: {
		bet: {name: "Bet", amount: {min: 1, max: "stack"}, do: [{stake: "amount"}]}
		call: {name: "Call", do: [{stake: "top - staked"}]}
	}
	phases: betting: {
		do: [{deal: 1, to: "card", each: true}]
		turn: {moves: ["bet", "call"], deadline: "1h", default: "call"}
		next: "showdown"
	}
	phases: showdown: {do: [{award: "0 - seat", reveal: "card"}], next: "end"}
}

// Seat 2 has no time for its first two turns.
tables: doze: {
	name: "Doze"
	moves: nod: name: "Nod"
	phases: {
		dozing: {turn: {who: "seat == 2 && moved < 2", moves: "nod", deadline: "1ms", default: "nod"}, next: "awake"}
		awake: {turn: {moves: "nod", deadline: "1h", default: "nod"}, next: "end"}
	}
}

// It closes after its one lot.
tables: lot: {
	name:   "Lot"
	rounds: 1
	moves: buy: {name: "Buy", do: [{spend: 12}, {gain: medals: 1}]}
	moves: pass: name: "Pass"
	phases: sale: {turn: {who: "seat == 2 && !moved", moves: ["buy", "pass"], deadline: "1h", default: "pass"}, next: "end"}
}
