package heronmere

// A building lists its first prices in _price. They rise together, in whole units.
generators: [string]: {
	_price: [string]: number
	_growth: *1.2 | number
	cost: {
		for good, amount in _price {
			(good): {base: amount, growth: _growth, round: "up"}
		}
	}
}

_gathering: "bustle * (1 - schooling / 10)"

// Gatherers.
generators: {
	reedBed: {
		name: "Reed bed", meta: icon: "🌱"
		description: "Grows back faster than anyone can cut it."
		_price: reeds:   10
		produces: reeds: "0.4 * \(_gathering)"
	}
	eelTrap: {
		name: "Eel trap", meta: icon: "🧺"
		description: "Easy to swim into. That is the whole idea."
		requires:    "reedBed >= 2"
		_price: reeds:  25
		produces: eels: "0.3 * \(_gathering)"
	}
	coppice: {
		name: "Coppice", meta: icon: "🌳"
		description: "Cut one alder and get six."
		requires:    "hamlet"
		_price: {reeds: 80, eels: 20}
		produces: timber: "0.1 * \(_gathering)"
	}
	peatBank: {
		name: "Peat bank", meta: icon: "⛏️"
		description: "A thousand years of moss, by the spadeful."
		requires:    "village"
		_price: timber: 60
		produces: peat: "0.1 * \(_gathering)"
	}
	clayPit: {
		name: "Clay pit", meta: icon: "🕳️"
		description: "Keeps one boot from every visitor."
		requires:    "village"
		_price: {reeds: 400, timber: 50}
		produces: clay: "0.1 * \(_gathering)"
	}
}

// People and workshops. When an input runs short, the one listed first is served first.
generators: {
	settler: {
		name: "Settler", meta: icon: "🧑‍🌾"
		description: "Adds 5% to bustle, and turns eels into lore. Each hut sleeps two."
		requires:    "hut >= 1"
		max:         "2 * hut"
		_price: eels:   15
		consumes: eels: "0.1 * standing"
		produces: lore: "0.05 * standing * (1 + schooling / 2)"
	}
	kiln: {
		name: "Kiln", meta: icon: "🔥"
		description: "Fires clay into bricks over a peat fire."
		requires:    "clayPit >= 1 && peatBank >= 1"
		_price: {timber: 150, clay: 60}
		consumes: {clay: "0.15 * bustle", peat: "0.05 * bustle"}
		produces: bricks: "0.04 * bustle"
	}
	bloomery: {
		name: "Bloomery", meta: icon: "⚒️"
		description: "Eats a wood and a bog, and gives back a nail."
		requires:    "borough"
		_price: {bricks: 3000, coin: 5000}
		consumes: {timber: "0.3 * bustle", peat: "0.15 * bustle"}
		produces: iron: "0.005 * bustle"
	}
	glasshouse: {
		name: "Glasshouse", meta: icon: "🫧"
		description: "Reed ash and river sand, very hot."
		requires:    "port"
		_price: {bricks: 30000, iron: 2000}
		consumes: {reeds: "2 * bustle", peat: "0.2 * bustle"}
		produces: glass: "0.002 * bustle"
	}
	smokehouse: {
		name: "Smokehouse", meta: icon: "♨️"
		description: "Inland, they pay good coin for a smoked eel."
		requires:    "marketTown"
		_price: {timber: 800, bricks: 200}
		consumes: {eels: "0.4 * bustle", peat: "0.05 * bustle"}
		produces: coin: "0.05 * bustle"
	}
	for workshop in ["kiln", "bloomery", "glasshouse", "smokehouse"] {
		(workshop): {whenFull: "pause", refund: 0.5}
	}
}

// Room. A store's price grows exactly as the caps do, so the next one always fits.
generators: {
	hut: {
		name: "Hut", meta: icon: "🛖"
		description: "Sleeps two settlers, and is dry on most days. There [is|are] **{2 * hut - settler}** [bed|beds] free."
		requires:    "eelTrap >= 1"
		_price: reeds: 40
		_growth: 1.4
	}
	barn: {
		name: "Stilt barn", meta: icon: "🏚️"
		description: "Half again as much room for reeds, eels and timber."
		requires:    "hut >= 1"
		_price: reeds: 100
		_growth: 1.5
		effects: [{on: ["reeds.cap", "eels.cap", "timber.cap"], mul: 1.5}]
	}
	archive: {
		name: "Archive", meta: icon: "📚"
		description: "Half again as much room for lore."
		requires:    "hamlet"
		_price: lore: 40
		_growth: 1.5
		effects: [{on: "lore.cap", mul: 1.5}]
	}
	yard: {
		name: "Walled yard", meta: icon: "🏗️"
		description: "Half again as much room for peat, clay, bricks, iron and glass."
		requires:    "kiln >= 1"
		_price: bricks: 80
		_growth: 1.5
		effects: [{on: ["peat.cap", "clay.cap", "bricks.cap", "iron.cap", "glass.cap"], mul: 1.5}]
	}
}
