package game

id:   "tables"
name: "Tables"
resources: chips: start: 10

_sound: {stake: "chips", seats: 2, buyIn: 5}
_over: phases: only: next: "end"

tables: {
	terms: {
		_over
		stake: "chps" // error: did you mean "chips"
		seats: {min: 2, max: 99} // error: from 2 to 32
		buyIn:  2.5 // error: a whole number
		pauze:  "1s" // error: did you mean "pause"
		misses: -1 // error: negative
		first:  "onyl" // error: did you mean "only"
	}
	bare: {seats: 2, buyIn: 5, _over} // error: "stake" is missing
	parts: {
		_sound
		_over
		variables: {
			pot: {} // error: reserved
			mine: seen:   "owner" // error: seatVariables
			secret: seen: "nobdy" // error: did you mean "nobody"
		}
		values: {
			both: {count: true, sum: "stack"} // error: exactly one of
			stray: {count: true, among: true} // error: does not go with
			rich: "chips > 5" // error: nothing of a player
			late: "time" // error: cannot read time
			typo: {highest: "stak"} // error: did you mean "stack"
			loop: "loop + 1" // error: circle
		}
		zones: pile: {} // error: needs a "deck"
	}
	cards: {
		_sound
		_over
		decks: d: ranks: ["1", "2", 3, 4.5] // error: expected a string or a whole number
		zones: pile: {}
		rankings: {
			r: {zones: "pil", size: 2, categories: [{name: "Any"}]} // error: did you mean "pile"
			s: {zones: "pile", size: "many", categories: [{name: "Pair", sets: [2]}, {name: "Any"}]} // error: a whole number
			u: {zones: "pile", size: 2, categories: [{name: "Pair", sets: [2]}]} // error: must fit every hand
		}
	}
	steps: {
		_sound
		moves: {
			go: amount: 5 // error: a struct
			stop: do: [{stake: "amount"}] // error: has an `amount`
		}
		phases: one: {
			do: [
				{stake: 1}, // error: give the step `each`
				{stake: 1, spend: 1}, // error: exactly one of
				{deal: 1}, // error: "to" is missing
				{award: 1, to: "x"}, // error: does not go with
				{gain: chip: 1, each: true}, // error: did you mean "chips"
			]
			turn: {
				moves: ["go", "stpo"] // error: did you mean "stop"
				deadline: "soon" // error: a duration
				default:  "go"
			}
			next: "edn" // error: did you mean "end"
		}
	}
	leaks: {
		_sound
		seatVariables: offer: seen: "owner"
		values: best: highest:      "offer"
		moves: {
			open: {amount: max: 5, do: [{set: offer: "amount"}]} // error: secret: true
			paid: {secret: true, do: [{stake: 1}]} // error: give this secret move away
			peek: requires: "best < 3" // error: hidden from the mover
		}
		_over
	}
}
