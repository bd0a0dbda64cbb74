package game

import "list"

// A game of 2,000 items, with a recipe for every tenth. A new player can do a few of them.
id:   "hoard"
name: "Hoard"

resources: {gold: {}, xp: {}}
values: {level: {of: "xp", steps: [for n in list.Range(0, 200, 1) {[100 * n * n, n]}]}, might: 1}
bag: size:   500
queue: size: 5
slots: {for n in list.Range(0, 8, 1) {"slot\(n)": {}}}
actions: dig: gain: thing0: 1
for n in list.Range(0, 2000, 1) {
	items: "thing\(n)": {
		sells: gold: 1 + n
		if mod(n, 5) == 1 {slot: "slot\(mod(n, 8))", requires: "level >= \(div(n, 10))", effects: [{on: "might", add: n}]}
		if mod(n, 50) == 2 {use: gain: xp: n}
	}
	if mod(n, 10) == 0 {
		actions: "make\(n)": {
			requires: "level >= \(div(n, 50))", duration: 30, repeat: true, group: "work"
			if n > 0 {cost: "thing\(n-10)": 2}
			gain: {"thing\(n)": 1, xp: 1}
			rolls: [{chance: 0.01, gain: "thing\(n+1)": 1}]
		}
	}
}
