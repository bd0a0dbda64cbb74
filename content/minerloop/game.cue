// The smallest whole game: click, hire, improve.
package minerloop

id:   "minerloop"
name: "Miner Loop"

resources: ore: {name: "Ore", description: "Grey, heavy, and the only thing anyone here accepts.", meta: icon: "🪨"}

actions: mine: {
	name:        "Mine"
	description: "Swing at the rock face."
	meta: icon: "⛏️"
	gain: ore: 1
}

generators: miner: {
	name:        "Miner"
	description: "Digs all day and all night, whether you watch or not."
	meta: icon: "👷"
	cost: ore: {base: 10, growth: 1.15, round: "up"}
	produces: ore: 1
}

upgrades: pickaxe: {
	name:        "Steel pickaxe"
	description: "Every miner digs twice as fast."
	meta: icon: "⚒️"
	cost: ore: 25
	effects: [{on: "miner", mul: 2}]
}

tests: {
	"a swing gives one ore": [
		{act: "mine"},
		{expect: ore: 1},
	]
	"each miner costs more than the last": [
		{buy: "miner", refused: "cannot_afford"},
		{act: "mine", count: 36},
		{buy: "miner", count: "max"}, // 10 + 12 + 14
		{expect: {miner: 3, ore: 0}},
	]
	"ten swings lead to the pickaxe within a minute": [
		{act: "mine", count: 10},
		{buy: "miner"},
		{wait: "25s"},
		{buy: "pickaxe"},
		{buy: "pickaxe", refused: "at_max"},
		{wait: "10s"},
		{expect: ore: 20},
	]
	"miners work through the night": [
		{set: {miner: 2, pickaxe: 1}},
		{away: "8h"},
		{expect: ore: "4 * 8h"},
	]
}

pacing: {
	"the pickaxe comes in the first minute": {reach: "pickaxe", between: ["5s", "1m"]}
	"something to buy every two minutes, for the first ten": {over: "10m", longestWait: "2m"}
	"a hundred miners take days": {habit: "idle", reach: "miner >= 100", between: ["3d", "7d"]}
	"a player who returns is not kept waiting": {over: "7d", longestCatchUp: "10ms"}
}
