// Things that one press could waste.
package boatyard

id:   "boatyard"
name: "Boatyard"
layers: ["run"]

resources: {
	tar: {name: "Tar", cap: 500}
	coins: {name: "Coins", start: 900}
	fame: {name: "Fame", layer: "forever"}
}

actions: {
	row: {name: "Row", perSecond: 1, gain: coins: 1}
	barge: {name: "Barge", group: "slip", duration: "1h", cost: coins: 100, gain: fame: 1}
	skiff: {name: "Skiff", group: "slip", duration: "1h", cost: coins: 10, gain: fame: 1}
	retire: {name: "Retire", resets: "run", gain: fame: 2}
}

generators: kiln: {name: "Kiln", cost: coins: 50, produces: tar: 1}

upgrades: {
	adze: {name: "Adze", cost: coins: 1}
	auger: {name: "Auger", cost: coins: 2}
	mallet: {name: "Mallet", cost: coins: 4}
}

automations: bailiff: {name: "Bailiff", every: "1h", buy: "kiln"}
