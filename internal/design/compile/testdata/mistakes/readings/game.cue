package game

id:   "readings"
name: "readings"

resources: {
	gold: {}
	wood: cap: "2 * cap(wood)" // error: cap(wood) → cap(wood)
	clay: cap: "room" // error: circle
	salt: cap: 5
}
generators: {
	hut: cost: {gold: 1, wood: 1}
	mill: cost: gold: "price(mill) + 1" // error: price(mill) → price(mill)
	kiln: cost: gold: 5
	well: {}
}
upgrades: {
	sale: {cost: {}, effects: [{on: "kiln.cost", mul: "1 / price(kiln, gold)"}]} // error: circle
	shelf: {cost: {}, effects: [{on: "salt.cap", pow: "cap(salt)"}]} // error: circle
	empty: effects: [{on: "kiln"}] // error: "pow"
}
values: {
	room:  "cap(clay)"
	which: "price(hut)" // error: say which
	other: "price(hut, clay)" // error: "clay" is not in the cost of hut
	typo:  "price(hut, glod)" // error: did you mean "gold"
	free:  "price(well)" // error: has no cost
	coin:  "price(gold)" // error: is a resource
	sum:   "price(hut, 1 + 1)" // error: price
	three: "price(hut, gold, wood)" // error: price
	none:  "cap(gold)" // error: has no cap
	most:  "cap(hut)" // error: is a generator
	today: "day" // error: day()
	dated: "week(gold)" // error: week
	foe:   "foe(health)" // error: no `fight`
	held:  "worn(gold)" // error: needs an item
}
