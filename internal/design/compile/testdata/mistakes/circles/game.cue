package game

id:   "circles"
name: "circles"

resources: {gold: cap: "gold * 2", wood: {}}
values: {
	a: "b + 1" // error: a → b (read by values.a) → a (read by values.b)
	b: "a + a"
	user: "a"
	held: {formula: "held + 1", refresh: "1s"} // error: circle
	boosted: 1
}
generators: {
	saw: produces: wood: 1
	mint: produces: gold: "rate(wood)" // error: rate(gold)
}
upgrades: {
	echo: effects: [{on: "boosted", mul: "boosted"}] // error: circle
	loop: effects: [{on: "saw", add: "rate(gold)"}]
	fine: effects: [{on: "saw.cost", mul: "rate(wood)"}]
}
