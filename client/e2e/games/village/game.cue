package village

id:   "village"
name: "Village"

resources: {gold: {name: "Gold", start: 100}, gems: name: "Gems"}
actions: dig: {name: "Dig", gain: gold: 1}
guilds: {
	cost: gold: 10
	resources: chest: {name: "Chest", from: "gold"}
	upgrades: spade: {name: "Spade", description: "Digs *ten times* as much.", cost: chest: 20, effects: [{on: "dig", mul: 10}]}
	goals: boar: {name: "Boar", period: "10000d", from: "gold", target: 5, gain: gems: 3}
	leaderboards: richest: {name: "Richest", score: "lifetime(chest)"}
}
