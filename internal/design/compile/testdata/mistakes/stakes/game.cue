package game

id:   "stakes"
name: "What may be a stake"

for key in ["capped", "wiped", "chips", "sound"] {
	tables: "\(key)Table": {stake: key, seats: 2, buyIn: 5, phases: only: next: "end"}
}

resources: {
	capped: {layer: "forever", cap: 100} // error: remove the cap
	wiped: {} // error: layer: "forever"
	chips: {layer: "forever", start: 0.5} // error: make it a whole number
	sound: {layer: "forever", start: "10 / 2"}
	gold: {}
	keys: cap: "3 + level"
	gifts: granted: true
}
values: {
	half:    "gold / 2"
	boosted: 1
	rank: {of: "gold", steps: [[0, 1], [2.5, 2]]}
	share: {of: "gold", steps: [[0, 1], [2, 2.5]]}
}
settings: dial: max: 5
generators: {
	mint: produces: chips: 1 // error: let a repeating action gain
	burn: consumes: chips: 1 // error: let a repeating action cost
	stall: {cost: chips: 10, refund: 0.5} // error: make it a whole number
	mill: produces: {gold: 1, mint: 1}
	shed: {cost: sound: {base: 3, growth: 2}, refund: 1}
}
upgrades: {
	dear: cost: chips: {base: 10, growth: 1.5} // error: round: "up"
	sale: {cost: chips: 10, effects: [{on: "sale.cost", mul: 0.9}]} // error: round: "up"
	luck: effects: [{on: "work", mul: 1.5}] // error: gain floor(…)
	zeal: effects: [{on: "boosted", add: 0.1}]
	level: {cost: sound: {base: 2.5, growth: 1.1, round: "down"}, effects: [{on: ["earn", "level.cost"], add: 1, mul: 2}]}
}
actions: {
	restart: resets: "run"
	empty: sets: chips: 0.5 // error: cannot be set
	work: gain: chips:  1
	a: gain: chips:     "1 + gold" // error: gold may be a fraction
	b: gain: chips:     "2 * half" // error: half may be a fraction
	c: gain: chips:     "boosted" // error: boosted may be
	d: gain: chips:     "share" // error: share may be
	e: gain: chips:     "mint" // error: mint may be
	f: gain: chips:     "dial" // error: dial may be
	g: gain: chips:     "2^(level - 1)" // error: may be a fraction
	h: gain: chips:     "gifts" // error: gifts may be
	i: outcomes: [{gain: chips: "time"}] // error: time may be
	earn: gain: {keys: 1, sound: "floor(half) + if(gold > 0.5, rank, keys) * 2^level + min(shed, times(a), mod(sound, 3))"}
}
achievements: rich: {when: "gold > 1", gain: chips: "sqrt(level)"} // error: may be a fraction
tables: chipsTable: phases: only: do: [{gain: chips: "pot / 2", each: true}] // error: may be a fraction
