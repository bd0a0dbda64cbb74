package game

id:   "stepping"
name: "stepping"

resources: gold: {}
values: {
	inner: "sqrt(gold)" // error: offline.limit
	outer: "ln(1 + inner)"
}
generators: mine: produces: gold: "outer"
