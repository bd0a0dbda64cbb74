package game

import "list"

// An eight-tier chain that plays itself, in which no run is like the last: each summit adds to a lasting boost.
id:   "ascent"
name: "Ascent"
layers: ["climb", "ridge", "summit"]

_base: [10, 150, 2e4, 3e6, 2e9, 5e13, 1e18, 4e23]
_growth: [1e3, 1e4, 1e5, 1e6, 1e8, 1e10, 1e12, 1e15]

resources: {
	rope: start:    10
	camps: layer:   "ridge"
	ridges: layer:  "summit"
	summits: layer: "forever"
}
values: {
	pace: "(1.12 + 0.025 * ridges)^stride * (1 + summits / 200)"
	lead: "if(camps == 0, team4, if(camps == 1, team5, if(camps == 2, team6, if(camps == 3, team7, team8))))"
}
for i in list.Range(1, 9, 1) {
	values: "skill\(i)": "2^(floor(bought(team\(i)) / 10) + max(0, camps - \(i-1)))"
	generators: "team\(i)": {
		requires: "camps >= \(i-4)"
		cost: rope: {base: _base[i-1], growth: _growth[i-1], every: 10}
		if i == 1 {produces: rope: "skill1 * pace"}
		if i > 1 {produces: "team\(i-1)": "skill\(i) * pace / 10"}
	}
	automations: "recruit\(i)": {buy: "team\(i)", count: "max"}
}
upgrades: stride: {max: 1e9, cost: rope: {base: 800, growth: 10}}
actions: {
	camp: {resets: "climb", requires: "lead >= 20 + 15 * max(0, camps - 4)", gain: camps: 1}
	traverse: {resets: "ridge", requires: "team8 >= 80 + 60 * ridges", gain: ridges: 1}
	top: {resets: "summit", requires: "rope >= 1e300", gain: summits: 1}
}
automations: {
	pacer: {buy: "stride", count: "max"}
	camper: {act: "camp", on: true}
	traverser: {act: "traverse", on: true}
	topper: {act: "top", on: true}
}

tests: "a long absence": [
	{away: "30d"},
	{expect: {summits: 30, ridges: 2, camps: 2, stride: 15, rope: "125146989527990720.974923", "lifetime(rope)": "1.37637438476088135270148e+305"}, within: 1e-20},
]
