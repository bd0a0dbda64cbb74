// What the SDK's tests play.
id:   "workshop"
name: "Workshop"

resources: {
	chips: {}
	coins: {}
	water: cap: 30
	seeds: {}
	broth: {start: 0.3, visible: false}
}
settings: dial: {start: 0, min: 0, max: 1000}
actions: {
	tap: {gain: chips: 1, perSecond: 100000}
	// The allowance holds 100.
	dig: gain: coins: 1
	// No two stirs are alike.
	stir: {sets: broth: "3.9 * broth * (1 - broth)", perSecond: 1e7, requires: "dial == 777"}
	bake: {duration: "2s", gain: coins: 1}
}
generators: {
	crate: {cost: chips: 10, refund: 1}
	pump: {cost: {}, produces: water: 20}
	planter: {cost: {}, produces: seeds: 10}
	nursery: {cost: {}, produces: planter: 5}
}
upgrades: {
	shed: cost: seeds: 8
	medal: {cost: chips: 1, requires: "crate >= 1"}
}
