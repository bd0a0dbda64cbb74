package heronmere

upgrades: {
	sickles: {name: "Bone sickles", meta: icon: "🦴", description: "Twice the reeds, from beds and by hand.", requires: "settler >= 1", cost: lore: 10, effects: [{on: ["reedBed", "cutReeds"], mul: 2}]}
	weirs: {name: "Wicker weirs", meta: icon: "🪤", description: "Twice the eels.", requires: "sickles", cost: {lore: 30, reeds: 120}, effects: [{on: "eelTrap", mul: 2}]}
	punt: {name: "Punt", meta: icon: "🛶", description: "One flat boat, for one errand at a time.", requires: "hamlet", cost: {lore: 50, timber: 40}}
	billhooks: {name: "Billhooks", meta: icon: "🪓", description: "Twice the timber from coppices.", requires: "coppice >= 3", cost: {lore: 150, timber: 100}, effects: [{on: "coppice", mul: 2}]}
	winterTales: {name: "Fireside tales", meta: icon: "🕯️", description: "Twice the lore from settlers.", requires: "village", cost: {lore: 400, peat: 100}, effects: [{on: "settler", mul: 2}]}
	iceSaws: {name: "Ice saws", meta: icon: "🪚", description: "Winter no longer slows reeds or eels.", requires: "village", cost: {lore: 1500, timber: 1000}}
	moulds: {name: "Brick moulds", meta: icon: "🧱", description: "Twice the bricks from the same clay.", requires: "kiln >= 3", cost: {lore: 1200, bricks: 150}, effects: [{on: "kiln", mul: 2}]}
	windpumps: {name: "Windpumps", meta: icon: "🌬️", description: "Drier diggings: twice the peat and clay.", requires: "marketTown", cost: {lore: 5000, coin: 2000}, effects: [{on: ["peatBank", "clayPit"], mul: 2}]}
	juniper: {name: "Juniper smoke", meta: icon: "🌿", description: "The same eel at twice the price.", requires: "smokehouse >= 5", cost: {lore: 10000, coin: 8000}, effects: [{on: "smokehouse", mul: 2}]}
	flues: {name: "Tall flues", meta: icon: "🏭", description: "Workshops use a quarter less of everything.", requires: "borough", cost: {lore: 40000, iron: 500}, effects: [{on: ["kiln.consumes", "smokehouse.consumes", "bloomery.consumes", "glasshouse.consumes"], mul: 0.75}]}
	bellows: {name: "Tide bellows", meta: icon: "💨", description: "Twice the iron from the same fire.", requires: "bloomery >= 10", cost: {lore: 100000, iron: 5000}, effects: [{on: "bloomery", mul: 2}]}
	cranes: {name: "Treadwheel cranes", meta: icon: "🏗️", description: "Great works take half as long.", requires: "port", cost: {lore: 300000, iron: 50000}, effects: [{on: [for work in _works {"\(work.id).duration"}], mul: 0.5}]}
	charts: {name: "Sea charts", meta: icon: "🗺️", description: "The ship brings home twice as much.", requires: "seatOfLearning", cost: {lore: 3e6, coin: 5e7}, effects: [{on: ["coastalTrade", "northernIron", "southernGlass"], mul: 2}]}
	crownGlass: {name: "Crown glass", meta: icon: "👑", description: "Twice the glass from the same ash.", requires: "freeCity", cost: {lore: 2e7, glass: 1e6}, effects: [{on: "glasshouse", mul: 2}]}

	ironTools: {
		name: "Iron tools", meta: icon: "🔧"
		description: "Each level gathers a quarter more of everything."
		requires:    "bloomery >= 1"
		max:         20
		cost: iron: {base: 200, growth: 2.5, round: "up"}
		effects: [{on: ["reedBed", "eelTrap", "coppice", "peatBank", "clayPit"], mul: 1.25}]
	}
	charters: {
		name: "Trade charters", meta: icon: "🖋️"
		description: "Each level brings a fifth more coin."
		requires:    "borough"
		max:         20
		cost: coin: {base: 30000, growth: 2.5, round: "up"}
		effects: [{on: ["smokehouse", "ferry", "coastalTrade"], mul: 1.2}]
	}
	lenses: {
		name: "Reading lenses", meta: icon: "👓"
		description: "Each level gives a quarter more lore, and 5% more bustle."
		requires:    "glasshouse >= 1"
		max:         20
		cost: glass: {base: 2000, growth: 2.5, round: "up"}
		effects: [{on: "settler", mul: 1.25}, {on: "bustle", mul: 1.05}]
	}
}

achievements: {
	fullHouse: {name: "Full house", meta: icon: "🏘️", description: "Have ten settlers.", when: "settler >= 10", visible: "settler >= 1"}
	thaw: {name: "The thaw", meta: icon: "🌷", description: "See out your first winter.", when: "spring", secret: true}
	eelPie: {name: "Eel pie for all", meta: icon: "🥧", description: "Land a million eels.", when: "lifetime(eels) >= 1e6", visible: "village"}
	ferryman: {name: "Both banks", meta: icon: "🚣", description: "Run the ferry a hundred times.", when: "times(ferry) >= 100", visible: "marketTown"}
	oldSalt: {name: "Old salt", meta: icon: "🧂", description: "Finish fifty voyages.", when: "times(coastalTrade) + times(northernIron) + times(southernGlass) >= 50", visible: "port"}
	crowd: {name: "Nobody knows everybody", meta: icon: "👥", description: "Have eighty settlers.", when: "settler >= 80", visible: "borough"}
	rich: {name: "Muck and brass", meta: icon: "💰", description: "Earn a billion coin.", when: "lifetime(coin) >= 1e9", visible: "port"}
	heron: {name: "The heron returns", meta: icon: "🪶", description: "Kindle the Heron Light.", when: "wonder", secret: true}
}
