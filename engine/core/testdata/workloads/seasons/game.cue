package game

// A village of converters and full stores. The season turns every quarter of an hour, and every
// five minutes something may happen: a windfall, a storm or a visit.
id:   "seasons"
name: "Seasons"

resources: {
	grain: cap: "4000 + 1000 * barn"
	timber: cap: "1500 + 500 * barn"
	ore: cap:   1200
	flour: cap: 300
	bread: cap: 600
	iron: cap:  400
	tools: {}
	lore: {}
}
values: {
	harvest: {of: "mod(time, 1h)", steps: [[0, 1.5], [900, 1], [1800, 1], [2700, 0.25]]}
	felling: {of: "mod(time, 1h)", steps: [[0, 1], [1800, 1.25], [2700, 0.5]]}
}
generators: {
	field: {start: 40, produces: grain: "0.125 * harvest"}
	woodcutter: {start: 6, produces: timber: "0.18 * felling"}
	miner: {start: 5, produces: ore: 0.25}
	mill: {start: 3, consumes: grain: 1.5, produces: flour: 0.5, whenFull: "pause"}
	bakery: {start: 2, consumes: {flour: 0.6, timber: 0.1}, produces: bread: 0.7}
	villager: {start: 12, consumes: bread: 0.1, produces: lore: 0.02}
	smelter: {start: 3, consumes: {ore: 0.5, timber: 0.25}, produces: iron: 0.1}
	smithy: {start: 1, consumes: iron: 0.25, produces: tools: 0.05}
}
upgrades: barn: {max: 100, cost: tools: {base: 50, growth: 1.4}}
buffs: {
	storm: {duration: "90s", effects: [{on: ["field", "woodcutter"], mul: 0.5}]}
	fair: {duration: "2m", effects: [{on: "villager", mul: 3}]}
}
actions: omen: {
	manual: false
	outcomes: [
		{weight: 40},
		{weight: 15, gain: grain: 600},
		{weight: 10, gain: ore: 150},
		{weight: 15, gain: lore: "25 + barn"},
		{weight: 12, starts: ["storm"]},
		{weight: 8, starts: ["fair"]},
	]
}
automations: {
	fate: {act: "omen", every: "5m", manual: false}
	builder: {buy: "barn", every: "10s"}
}

tests: "a long absence": [
	{away: "30d"},
	{expect: {tools: "25139.68071839399804928", lore: 718135, barn: 20, "lifetime(grain)": "9353984.64", "lifetime(bread)": 3111000, "times(omen)": 8640}, within: 1e-20},
]
