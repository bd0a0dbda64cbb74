package contest

id:   "contest"
name: "Contest"

resources: points: {}
actions: {score: {name: "Score", gain: points: 1}, waste: {name: "Waste", sets: points: 0}}
leaderboards: {
	huge: {name: "<i>Huge</i>", description: "Past any float.", score: "1e400 * points", when: "points > 0"}
	debt: {name: "Debt", score: "-points", order: "lowest", counts: "current", period: "10000d"}
	race: {name: "Race", score: "3723.4", when: "lifetime(points) >= 2", order: "lowest", format: "duration"}
}
