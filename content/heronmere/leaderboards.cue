package heronmere

leaderboards: {
	busiest: {
		name: "Busiest settlement", meta: icon: "🐝"
		description: "Bustle, as it stands."
		score:       "bustle"
		when:        "settler >= 1"
		counts:      "current"
	}
	firstMarket: {
		name: "First to market", meta: icon: "⚖️"
		description: "The time from a camp to a market town."
		score:       "time"
		when:        "marketTown"
		order:       "lowest"
		format:      "duration"
	}
}
