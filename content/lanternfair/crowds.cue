package lanternfair

// Better clicks.
_tapers: [
	{name: "Dry matches", price: 50}, {name: "Long taper", price: 600},
	{name: "Flint and flourish", price: 1e4}, {name: "Both hands", price: 1e6}, {name: "Trained moths", price: 1e8},
	{name: "A knowing wink", price: 1e11}, {name: "Pocket comet", price: 1e14},
]

for i, taper in _tapers {
	upgrades: "taper\(i+1)": {
		name: taper.name
		meta: icon: "🔥"
		requires: "lifetime(glow) >= \(taper.price) / 2"
		cost: glow: taper.price
		if i < 2 {
			description: "Doubles the glow from lighting a lantern."
			effects: [{on: "light", mul: 2}]
		}
		if i >= 2 {
			description: "Lighting a lantern also gives 1% of a second's glow."
			effects: [{on: "flair", add: 0.01}]
		}
	}
}

// A treat for each tenfold of glow, from a thousand up.
_treats: [
	"Toffee apples", "Hot cider", "Spun sugar", "Ginger biscuits", "Steamed buns", "Candied haws", "Plum dumplings",
	"Spiced almonds", "Mooncakes", "Saffron ice", "Crackling sherbet", "Phoenix eggs", "Cloud noodles",
	"Comet tails in batter", "Bottled midnight", "Second helpings",
]

for i, treat in _treats {
	upgrades: "treat\(i+1)": {
		name:        treat
		description: "The crowd stays longer: 10% more cheer."
		meta: icon: "🍡"
		requires: "lifetime(glow) >= 1e\(i+3) / 2"
		cost: glow: "1e\(i+3)"
		effects: [{on: "cheer", mul: 1.1}]
	}
}

_sights: [
	[2, "the gate"], [4, "the next field"], [6, "the town"], [8, "the hills"], [10, "the sea"],
	[12, "abroad"], [14, "the clouds"], [16, "the moon"], [18, "tomorrow"],
]

for sight in _sights {
	achievements: "seen\(sight[0])": {
		name:        "Seen from \(sight[1])"
		description: "Make 1e\(sight[0]) glow in all."
		meta: icon: "🔭"
		when:    "lifetime(glow) >= 1e\(sight[0])"
		visible: "lifetime(glow) >= 1e\(sight[0]-2)"
		gain: ribbons: 1
	}
}

upgrades: dawn: {
	name:        "Outshine the dawn"
	description: "The sun comes up and nobody notices. Doubles cheer."
	meta: icon: "🌅"
	requires: "moon >= 25"
	visible:  "moon >= 1"
	cost: glow: 3e17
	effects: [{on: "cheer", mul: 2}]
}

achievements: {
	singed: {name: "Singed fingers", description: "Light a thousand lanterns.", meta: icon: "🩹", when: "times(light) >= 1000"}
	wishful: {name: "Wishful thinking", description: "Send up fifty sky lanterns.", meta: icon: "🌠", when: "times(wish) >= 50"}
	regular: {name: "A regular", description: "Open the gates seven days running.", meta: icon: "📅", when: "streak >= 7"}
	perfectNight: {name: "A perfect night", description: "Draw a crowd under the festival moon.", meta: icon: "💫", when: "crowd && festival"}
	for key in ["singed", "wishful", "regular", "perfectNight"] {
		(key): {secret: true, gain: ribbons: 1}
	}
}
