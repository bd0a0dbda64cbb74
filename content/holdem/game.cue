// A night ferry with a card table in its saloon. The boat earns fares, fares buy
// chips, and chips are staked against other players or spent on the boat.
//
// Fares come in fractions, so they cannot be a stake. Chips only ever come and go whole.
package holdem

id:   "holdem"
name: "Night Ferry Hold'em"

resources: {
	chips: {name: "Chips", description: "Good at the card table and the chandler's, and worthless ashore.", meta: {icon: "🎲", one: "Chip"}, start: 500}
	fares: {name: "Fares", description: "What passengers pay for not having to swim.", meta: icon: "🪙"}
}

actions: {
	punch: {
		name: "Punch a ticket", meta: icon: "🎫"
		description: "Mind the gap."
		picture:     "art/punch.svg"
		sound:       "sounds/punch.wav"
		perSecond:   5
		gain: fares: "1 + rate(fares) / 20"
	}
	// It is free, so nobody is ever left without a way back to the table.
	sweep: {
		name: "Sweep the saloon", meta: icon: "🧹"
		description: "There are always a few chips under the table."
		picture:     "art/broom.svg"
		cooldown:    "30s"
		gain: chips: "5 + broom"
	}
	exchange: {
		name: "See the purser", meta: icon: "💰"
		description: "Twenty chips for your fares, at a rate that he keeps revising."
		picture:     "art/purser.svg"
		cost: fares: {base: 100, growth: 1.25}
		gain: chips: 20
	}
}

upgrades: broom: {
	name: "A wider broom", meta: icon: "🧹"
	description: "Each one finds one more chip. You have {broom} [broom|brooms]."
	picture:     "art/broom.svg"
	max:         10
	cost: fares: {base: 200, growth: 3}
}

_berths: [
	{id: "bench", name: "Deck bench", icon: "🪑", price: 15, makes: 0.3, text: "Bracing, says the poster.", refit: "Cushions"},
	{id: "urn", name: "Tea urn", icon: "🫖", price: 150, makes: 2, text: "It has not been empty since the launch.", refit: "Fresh leaves"},
	{id: "cabin", name: "Cabin", icon: "🛏️", price: 2000, makes: 14, text: "Sleeps two, if they take turns.", refit: "Portholes that shut"},
	{id: "band", name: "Saloon band", icon: "🎷", price: 30000, makes: 110, text: "Nearly drowns out the engine.", refit: "A second tune"},
	{id: "carDeck", name: "Car deck", icon: "🚚", price: 500000, makes: 900, text: "Handbrakes on, please.", refit: "Painted lanes"},
]

for i, berth in _berths {
	generators: (berth.id): {
		name: berth.name, meta: icon: berth.icon
		description: berth.text
		picture:     "art/\(berth.id).svg"
		if i > 0 {requires: "\(_berths[i-1].id) >= 1"}
		if i > 1 {visible: "\(_berths[i-2].id) >= 1"}
		if i == 1 {visible: true}
		cost: fares: {base: berth.price, growth: 1.15}
		produces: fares: berth.makes
	}
	upgrades: "\(berth.id)Refit": {
		name: berth.refit, meta: icon: berth.icon
		description: "\(berth.name): twice the fares. The chandler takes only chips."
		picture:     "art/\(berth.id).svg"
		requires:    "\(berth.id) >= 10"
		visible:     "\(berth.id) >= 1"
		max:         5
		cost: chips: {base: 100 * (i + 1), growth: 2, round: "up"}
		effects: [{on: berth.id, mul: 2}]
	}
}

pacing: {
	"the first cabin comes within minutes": {reach: "cabin >= 1", between: ["1m", "10m"]}
	"the boat alone earns a full buy-in": {reach: "earned(chips) >= 200", between: ["2m", "25m"]}
	"the first hour is busy": {over: "1h", longestWait: "4m"}
	"a player who returns is not kept waiting": {over: "1d", longestCatchUp: "20ms"}
}
