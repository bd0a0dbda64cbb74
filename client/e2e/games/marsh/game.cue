// Flows that run short, prices that leap, draws, and things that are hidden.
package marsh

id:   "marsh"
name: "Marsh"

resources: {
	eels: {name: "Eels", start: 50}
	lore: {name: "Lore", cap: 200}
	coins: {name: "Coins", start: 111}
	pearls: {name: "Pearls"}
	karma: {name: "Karma", visible: false}
}

values: bustle: {name: "Bustle", formula: "1 + 0.05 * hut", visible: true}

generators: {
	hut: {name: "Hut", start: 4}
	trap: {name: "Trap", start: 1, produces: eels: "0.3 * bustle"}
	settler: {name: "Settler", cost: pearls: 1, consumes: eels: 0.6, produces: lore: 0.3}
	quill: {name: "Quill", cost: coins: {base: 1, growth: 10, every: 10}}
	stool: {name: "Stool", cost: coins: 15}
	ferry: {name: "Ferry", cost: coins: "1 + time / 1000"}
	tower: {name: "Tower", cost: coins: 1, visible: true, requires: "hut >= 2 && stool >= 3 && karma >= 50"}
}

actions: {
	pray: {name: "Pray", gain: {pearls: 1, karma: 1}}
	causeway: {name: "Causeway", requires: "!hamlet", duration: "30m", starts: ["hamlet"]}
	wish: {name: "Wish", cooldown: "1h", showOdds: true, outcomes: [{weight: "3 * (pearls == 0)", gain: karma: 1}, {gain: coins: 9}]}
	dive: {name: "Dive", duration: "1s", outcomes: [{gain: {pearls: 2, karma: 1}}]}
}

buffs: hamlet: {name: "Hamlet", secret: true}
