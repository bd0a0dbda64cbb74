package game

id:   "fields"
name: "fields"

tik: "1s" // error: did you mean "tick"
offline: limt: "1d" // error: limit
resurces: salt: {} // error: "resources"
resources: {
	gold: {kap: 5} // error: "cap"
	dust: 5 // error: expected a struct
	"fool's gold": {} // error: not a valid id
	time: {} // error: reserved
	twin: {}
}
values: {
	both: {formula: 1, of: "gold", steps: [[0, 1]]} // error: either
	none: {of: "gold", steps: []} // error: at least one
	down: {of: "gold", steps: [[5, 1], [2, 2]]} // error: must rise
	odd: {of: "gold", steps: [[5, 1], [7]]} // error: pair
	held: {formula: "gold", layer: "run"} // error: unknown field "layer"
	wrapped: {name: "W", formula: "1 + golf"} // error: values.wrapped.formula
}
settings: {
	open: {min: 1} // error: "max" is missing
	far: {min: 1, max: 2, start: 3} // error: from min to max
	live: {max: "gold"} // error: plain number
}
generators: {
	twin: { // error: already declared
		colour: "red" // error: unknown field
	}
	pan: {
		cost: salt: {growth: 2} // error: "base" is missing
		produces: gold: true // error: a number or a formula
		consumes: pan: 1 // error: needs a resource
		whenFull: "paus" // error: did you mean "pause"
		requires: "golds > 1 && golds < 9" // error: "gold"
	}
	sieve: cost: gold: {base: 1, every: 2.5} // error: whole number
}
upgrades: {
	a: effects: {on: "pan", mul: 2} // error: expected a list
	b: effects: [{on: "pan"}] // error: "add", "mul" or "pow"
	c: effects: [{on: "pan", multiplier: 2}] // error: "mul"
	d: effects: [{on: "pan.cots", mul: 2}] // error: "cost"
	e: effects: [{on: "pan.produces", mul: 2}] // error: bare id
	f: effects: [{on: "dust", mul: 2}] // error: is a resource
	g: effects: [{mul: 2, on: [
		"pan",
		"pen", // error: "pan"
	]}]
	h: {requires: "twin > 0", layer: "forevre"} // error: "forever"
}
actions: haul: {duraton: "3s", repeat: true} // error: "duration"
achievements: idle: {} // error: "when" is missing
renames: {
	gold: "salt" // error: still an id
	lost: "nowhere" // error: unknown name
}
