package game

id:   "century"
name: "century"

tick: "1ms"
offline: limit: "36500d" // error: set a `tick` of 10ms or more

resources: gold: {}
generators: mine: produces: gold: "glod" // error: unknown name
