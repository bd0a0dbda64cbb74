// Every place in which one player sees another's name, and something to buy with what a shop grants.
package tavern

id:   "tavern"
name: "Tavern"

resources: {
	chips: {name: "Chips", start: 100}
	gold: name: "Gold"
	gems: {name: "Gems", granted: true}
}
actions: dig: {name: "Dig", gain: gold: 1}
upgrades: hat: {name: "Hat", cost: gems: 10}
leaderboards: richest: {name: "Richest", score: "gold", when: "gold > 0"}
guilds: resources: chest: from: "gold"

tables: duel: {
	stake: "chips"
	seats: 2
	buyIn: {min: 10, max: 50}
	moves: stop: {name: "Stop", do: []}
	phases: waiting: {turn: {moves: ["stop"], deadline: "10m", default: "stop"}, next: "end"}
}
