// A game with a table, for the tests of the SDK and the page.
id:   "parlour"
name: "Parlour"

resources: {
	chips: {name: "Chips", start: 100}
	coins: {}
}
// The allowance holds 5.
actions: dig: {name: "Dig", gain: coins: 1, perSecond: 1}

// Each gets a card, and they take turns to pay in until one stops.
tables: duel: {
	name:     "<i>Duel</i>"
	stake:    "chips"
	requires: "coins >= 1"
	seats:    2
	buyIn: {min: 10, max: 50}
	pause: "1s"
	decks: cards: {ranks: ["Knave", "Queen", "King"], suits: ["☾"]}
	seatZones: card: name: "Card"
	rankings: best: {zones: ["card"], size: 1, categories: [{name: "One card"}]}
	variables: {
		stopped: {}
		opener: {name: "Opener", start: 1, meta: show: "seat"}
	}
	seatVariables: quit: {name: "Has quit", meta: show: "out"}
	moves: {
		pay: {name: "Pay", amount: {min: 1, max: "stack"}, do: [{stake: "amount"}]}
		stop: {name: "Stop", do: [{set: {stopped: 1, quit: 1}}]}
	}
	phases: paying: {
		do: [{deal: 1, to: "card", each: true}]
		turn: {who: "!stopped", moves: ["pay", "stop"], deadline: "60s", default: "stop"}
		next: "payout"
	}
	phases: payout: {do: [{award: "best", among: "!quit"}], next: "end"}
}
