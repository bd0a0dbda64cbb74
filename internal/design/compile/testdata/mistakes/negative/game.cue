package game

id:   "negative"
name: "negative"

resources: {gold: {}, wood: {}}
generators: {
	tax: produces: gold: -1 // error: list it under "consumes"
	mill: consumes: wood: "-0.5" // error: list it under "produces"
	tide: produces: gold: "5 - wood"
	idle: produces: gold: 0
}
actions: {
	pay: gain: gold: " -1e3" // error: list it under "cost"
	bet: outcomes: [{}, {gain: gold: -4}] // error: cannot be negative
	sure: showOdds: true // error: no odds to show
}
