package game

id:   "noexit"
name: "Phases with no way out"
resources: chips: start: 10

tables: [string]: {stake: "chips", seats: 2, buyIn: 5, variables: n: {}, moves: {pass: {}, pay: requires: "stack > 1"}}
tables: {
	none: phases: a: {} // error: no way out
	empty: phases: a: next: [] // error: no way out
	itself: phases: a: next: "a" // error: no way out
	maybe: phases: a: next: [{when: "n > 1", to: "end"}] // error: no way out
	circle: phases: {
		a: next: "b" // error: no way out
		b: next: [{when: false, to: "end"}, {to: "a"}]
	}
	still: phases: a: next: [{when: "n > 1", to: "end"}, {to: "a"}] // error: no way out
	turns: phases: a: {
		turn: {who: "stack > 0", moves: "pass", deadline: 5, default: "pass"} // error: no way out
		next: "end"
	}
	silent: phases: a: {
		turn: {moves: "pay", deadline: 5, default: "pay"} // error: no way out
		next: "end"
	}
	sound: phases: a: {do: [{set: n: "n + 1"}], next: [{when: "n > 1", to: "end"}, {to: "a"}]}
}
