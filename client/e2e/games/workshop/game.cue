// One of everything that the page can show, with numbers that are easy to follow.
package workshop

id:   "workshop"
name: "Workshop"
layers: ["run"]

resources: {
	wood: {name: "Wood", start: 5000}
	planks: {name: "Planks", cap: 50}
	medals: {name: "Medals", layer: "forever"}
}

values: grain: {name: "Grain", formula: 3, visible: true}
settings: pace: {name: "Pace", max: 10}

actions: {
	chop: {name: "Chop", gain: wood: 1}
	carve: {name: "Carve", duration: "1s", gain: planks: 7}
	voyage: {name: "Voyage", duration: "1h", gain: planks: 1}
	pray: {name: "Pray", cooldown: "1h", gain: wood: 1}
	creak: {name: "Creak", manual: false}
	retire: {name: "Retire", resets: "run", gain: medals: 2}
}

generators: {
	shed: {name: "Shed", cost: wood: 10, max: 150, refund: 0.5}
	saw: {name: "Saw", cost: wood: 100, consumes: wood: 1, produces: planks: 2}
	mill: {name: "Mill", cost: wood: 1e6, requires: "shed >= 100", visible: "true"}
}

upgrades: {
	oil: {name: "Oil", cost: wood: 200, effects: [{on: "saw", mul: 3}]}
	roof: {name: "Roof", cost: wood: 300, requires: "shed >= 1"}
}

automations: builder: {name: "Builder", when: "roof", every: "1h", buy: "shed"}
achievements: landlord: {name: "Landlord", when: "shed >= 10", secret: true}
