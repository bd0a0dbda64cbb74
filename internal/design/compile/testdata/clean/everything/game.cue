// Every field, in each form that it may take.
package game

import "example.com/tickless/content/schema"

id:   "every-thing"
name: "Everything"
tick: "0.25s"
offline: {limit: "1d12h", credit: "away * patience"}
layers: ["day", "year"]
renames: {first: "second", second: "grain"}
losses: {scythe: "Nobody bought it.", "hoe.max": "Three was too strong."}

resources: {
	grain: schema.#Resource & {name: "Grain", description: "Gold, but edible.", meta: {b: [1e400, null], a: "é"}, start: 5, cap: "1e400", keep: false}
	seed: {layer: "year", granted: true}
}
values: {
	patience: 0.5
	sunny:    true
	named: {name: "Named", formula: "sunny", visible: true}
	held: {formula: "sqrt(grain)", refresh: 60}
	rank: {of: "earned(grain)", steps: [[-1, 1], ["1e400", "2"]], refresh: "1m"}
}
settings: ration: {min: -1, max: "1h", manual: false}
generators: {
	plot: {cost: {}, start: 1, max: "rank * 5", refund: 0.5, requires: 1, produces: grain: "held"}
	hen: {cost: plot: {base: 1, growth: "1.1", every: 2, round: "down"}, consumes: grain: 1, whenFull: "pause", effects: [{on: [], add: 1}]}
}
upgrades: hoe: {visible: "grain > 1", cost: grain: base: 3, max: 2, effects: [{on: ["plot", "hen.cost", "hen.consumes", "grain.cap", "sow.duration", "rain.duration"], add: 1, mul: 2}]}
actions: {
	sow: {duration: 3, repeat: true, auto: "hoe", group: "field work", showOdds: true, outcomes: [{weight: 3, gain: grain: 1}, {starts: ["rain"]}]}
	pick: {repeat: false, auto: false, starts: ["rain"], stops: ["rain", "fair"], cost: {}}
	rest: {warp: "1h", perSecond: 0.2, clock: "real", cooldown: "1d", sets: seed: 0}
	sleep: {resets: "day", gain: seed: 1}
	winter: resets: "year"
}
buffs: {
	rain: {duration: "1m", stack: "extend", clock: "game", visible: "hoe"}
	fair: schedule: {from: "2030-01-01T02:00:00+02:00", until: "2030-01-01t00:00:01.5z", every: "7d"}
}
automations: {
	buyer: {buy: "hen", count: "max"}
	sleeper: {act: "sleep", when: "grain > 100", every: "1m", count: 2}
}
achievements: born: {when: true, secret: true, gain: grain: 1}

tests: "every step": [
	{act: "pick", count: "2"},
	{buy: "plot", count: "max"},
	{sell: "plot"},
	{toggle: "buyer", on: false},
	{choose: "ration", value: "1m", refused: "not_allowed"},
	{wait: 1},
	{away: "0s"},
	{set: {hoe: 1, grain: "2 * 3"}},
	{expect: {born: true, grain: 6}, within: "1e-20"},
]
