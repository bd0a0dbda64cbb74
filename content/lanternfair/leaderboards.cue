package lanternfair

leaderboards: {
	brightest: {
		name: "Brightest fair", meta: icon: "🏮"
		description: "All the glow that you have ever made."
		score:       "lifetime(glow)"
		when:        "lifetime(glow) > 0"
	}
	thisWeek: {
		name: "Talk of the week", meta: icon: "📅"
		description: "The glow made since Monday."
		score:       "lifetime(glow)"
		counts:      "gain"
		period:      "7d"
	}
}
