// A game to time contentc on. Whoever uses it adds _orchards, for its size.
package orchards

import "list"

id:   "orchards"
name: "Orchards"

_orchards: int

resources: fruit: {}
values: bees: 1
actions: pick: gain: fruit: "1 + rate(fruit) / 200"

for o in list.Range(0, _orchards, 1) {
	generators: "orchard\(o)": {
		cost: fruit: {base: "12 * 14^\(o)", growth: 1.13, round: "up"}
		produces: fruit: "7^\(o) / 5 * bees"
	}
	for g in list.Range(0, 32, 1) {
		upgrades: "graft\(o)x\(g)": {
			requires: "orchard\(o) >= \(5+g*20)"
			cost: fruit: "200 * 14^\(o) * 30^\(g)"
			effects: [{on: "orchard\(o)", mul: 1.5}]
		}
		achievements: "hive\(o)x\(g)": {when: "orchard\(o) >= \(10+g*15)", effects: [{on: "bees", add: 0.01}]}
	}
	tests: "orchard \(o) bears": [
		{set: "orchard\(o)": 5},
		{wait: "1h"},
		{within: 1e-30, expect: fruit: "7^\(o) * 3600"},
	]
}
