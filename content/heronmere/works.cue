package heronmere

// Each great work is a job done once. It leaves a lasting buff, which is the settlement's rank.
_works: [
	{id: "causeway", name: "Lay the causeway", icon: "🛤️", takes: "45s", rank: "hamlet", title: "Hamlet", text: "Dry feet, all the way to the alder woods.", cost: {reeds: 200, eels: 80}},
	{id: "mootHall", name: "Raise the moot hall", icon: "🏠", takes: "2m", rank: "village", title: "Village", text: "Somewhere to argue about where to dig.", cost: {reeds: 1500, timber: 600}},
	{id: "marketCross", name: "Build the market cross", icon: "⚖️", takes: "4m", rank: "marketTown", title: "Market town", text: "Strangers come, and bring their purses.", cost: {timber: 4000, bricks: 1500}},
	{id: "guildhall", name: "Found the guildhall", icon: "🏛️", takes: "10m", rank: "borough", title: "Borough", text: "The smiths will not come without one.", cost: {bricks: 20000, coin: 50000}},
	{id: "seaLock", name: "Cut the sea lock", icon: "⚓", takes: "30m", rank: "port", title: "Port", text: "The mere meets the tide, by appointment.", cost: {bricks: 150000, iron: 40000, coin: 1e6}},
	{id: "college", name: "Endow the college", icon: "🎓", takes: "1h", rank: "seatOfLearning", title: "Seat of learning", text: "Tall windows, and opinions to match.", cost: {lore: 1e6, glass: 1e5, coin: 2e7}},
	{id: "greatDyke", name: "Close the great dyke", icon: "🌊", takes: "2h", rank: "freeCity", title: "Free city", text: "Land that no king ever owned, because it was sea.", cost: {clay: 2e7, iron: 3e6, coin: 3e8}},
	{id: "glassMinster", name: "Glaze the minster", icon: "⛪", takes: "4h", rank: "capital", title: "Capital of the fens", text: "At sunset the whole marsh turns green and gold.", cost: {bricks: 5e7, glass: 1e7, coin: 3e9}},
	{id: "heronLight", name: "Kindle the Heron Light", icon: "🗼", takes: "8h", rank: "wonder", title: "Wonder of the coast", text: "It stands on one leg, and can be seen from three countries.", cost: {iron: 1e8, glass: 6e7, coin: 2e10}},
]

for i, work in _works {
	actions: (work.id): {
		name:        work.name
		description: "\(work.text) Doubles your standing."
		meta: icon: work.icon
		if i == 0 {requires: "settler >= 2 && !\(work.rank)"}
		if i > 0 {requires: "\(_works[i-1].rank) && !\(work.rank)"}
		cost:     work.cost
		duration: work.takes
		group:    "builders"
		tags:     "work"
		starts: [work.rank]
	}
	buffs: (work.rank): {
		name:        work.title
		secret:      true
		description: "Standing is doubled, for good."
		meta: icon: work.icon
		effects: [{on: "standing", mul: 2}]
	}
}

// There is one punt and one ship. Short errands repeat until another is given. Long voyages do not.
actions: {
	driftwood: {
		name: "Punt for driftwood", meta: icon: "🛶"
		description: "The river delivers, if you go and fetch."
		requires:    "punt", group: "punt", duration: "20s", repeat: true
		gain: timber: "5 * bustle"
	}
	visitHermit: {
		name: "Punt to the hermit", meta: icon: "🧙"
		description: "He came here for the quiet, and will not stop talking."
		requires:    "punt", group: "punt", duration: "1m", repeat: true
		gain: lore: "10 * bustle"
	}
	ferry: {
		name: "Run the ferry", meta: icon: "🚣"
		description: "A penny across. Twopence back."
		requires:    "punt && marketTown", group: "punt", duration: "1m", repeat: true
		gain: coin: "15 * bustle"
	}
	coastalTrade: {
		name: "Trade along the coast", meta: icon: "⛵"
		description: "Short hops, sure money."
		requires:    "port", group: "ship", duration: "15m", repeat: true
		gain: coin: "2000 * bustle"
	}
	northernIron: {
		name: "Sail north for iron", meta: icon: "🧭"
		description: "They have mountains of it, and no eels at all."
		requires:    "port", group: "ship", duration: "1h"
		gain: iron: "400 * bustle"
	}
	southernGlass: {
		name: "Sail south for glass", meta: icon: "🗺️"
		description: "Most of it arrives in one piece."
		requires:    "seatOfLearning", group: "ship", duration: "4h"
		gain: glass: "800 * bustle"
	}
}
