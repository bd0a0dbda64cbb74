package game

guilds: {
	cost: grain: 5
	requires: "hoe", size: "5 + mill", spend: "member", succession: "3d"
	resources: granary: {from: "grain", start: 1}
	values: stocked: "granary > 9"
	upgrades: mill: {cost: granary: 2, requires: "stocked", visible: true, max: 3, effects: [{on: "plot", mul: 2}]}
	goals: feast: {name: "Feast", description: "For all.", period: "week", from: "grain", target: "9 * (1 + mill)", least: 2, gain: seed: 1}
	leaderboards: fullest: score: "granary"
}
