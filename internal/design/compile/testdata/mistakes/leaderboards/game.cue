id:   "g"
name: "G"
resources: gold: {}
actions: visit: {clock: "real", cooldown: "1d"}
leaderboards: {
	fine: {score: "gold", counts: "gain", period: "7d"}
	event: {score: "gold", period: {from: "2030-01-01T00:00:00Z", until: "2030-01-03T00:00:00Z"}}
	gold: score: 1 // error: duplicate id
	time: score: 1 // error: reserved word
	empty: {} // error: "score" is missing
	typo: score:    "glod"         // error: did you mean "gold"
	real: score:    "since(visit)" // error: on the real clock
	other: score:   "fine"         // error: unknown name "fine"
	upside: {score: 1, order: "lowes"} // error: did you mean "lowest"
	endless: {score: 1, counts: "gain"} // error: from the start of a period
	brief: {score: 1, period: "10s"} // error: a minute at least
	weekly: {score: 1, period: "weekly"} // error: expected a duration
	first: {score: 1, edition: 0} // error: a whole number from 1
	overlap: {score: 1, period: {from: "2030-01-01T00:00:00Z", until: "2030-01-03T00:00:00Z", every: "1d"}} // error: periods would overlap
}
losses: fine: "Oops." // error: add .scores
