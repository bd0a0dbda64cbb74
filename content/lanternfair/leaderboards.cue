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
		prizes: [
			{rank: 1, gain: ribbons: 5},
			{rank: 10, gain: ribbons: 3},
			{share: 0.25, gain: ribbons: 1},
		]
	}
}

tests: "the talk of the week wins ribbons": [
	{as: "ann", act: "light", count: 3},
	{as: "bob", act: "light"},
	{wait: "7d"},
	{as: "ann", claim: 1},
	{as: "bob", claim: 1},
	{claim: 0},
]
