package palimpsest

import "list"

// The second prestige.
actions: babel: {
	name:        "Exhaust the language"
	description: "Everything has been said. Lose your words, glosses and what they bought, and gain tongues."
	meta: icon: "🗼"
	requires: "earned(words) >= 1e308"
	visible:  "lifetime(words) >= 1e100"
	resets:   "language"
	gain: tongues: "floor(5 * (log10(max(earned(words), 1)) / 308)^4)"
}

// A second, slow chain, which no reset touches.
_voices: [
	{id: "whisper", name: "Whisper", icon: "🤫", price: 1, makes: "echoes", rate: 0.01, text: "Leaves echoes."},
	{id: "chorus", name: "Chorus", icon: "🎶", price: 20, makes: "whisper", rate: 0.0005, text: "Breaks up into whispers."},
	{id: "oracle", name: "Oracle", icon: "🔮", price: 200, makes: "chorus", rate: 0.0002, text: "Gathers a chorus to explain her."},
]

for voice in _voices {
	generators: (voice.id): {
		name:        voice.name
		description: voice.text
		meta: icon: voice.icon
		layer:    "forever"
		requires: "lifetime(tongues) > 0"
		cost: tongues: {base: voice.price, growth: 2}
		produces: (voice.makes): voice.rate
	}
}

// It is read anew each minute, so a tenfold of echoes may take that long to count.
values: resonance: {
	name:        "Resonance"
	description: "Multiplies fluency. It rises by one at every tenfold of echoes."
	meta: icon: "🔔"
	visible: "whisper > 0"
	refresh: "1m"
	of:      "echoes"
	steps: [[0, 1], for n in list.Range(1, 21, 1) {["1e\(n)", n + 1]}]
}

_tongueUpgrades: {
	memory: {name: "Long memory", meta: icon: "🐘", description: "The steward, the chancellor and the pumice outlast their language.", cost: tongues: 1}
	inkwell: {name: "Bottomless inkwell", meta: icon: "🫙", description: "Buys blacker ink for you.", cost: tongues: 2}
	grammar: {
		name: "Universal grammar", meta: icon: "🧩"
		description: "Each level adds half again to fluency."
		max:         20
		cost: tongues: {base: 3, growth: 3}
		effects: [{on: "fluency", mul: 1.5}]
	}
	loanwords: {name: "Loanwords", meta: icon: "🤝", description: "Scraping leaves three times the glosses.", cost: tongues: 50, effects: [{on: "faintText", mul: 3}]}
	keystone: {name: "The trilingual stone", meta: icon: "🪧", description: "Twice the tongues from every language.", cost: tongues: 150, effects: [{on: "babel", mul: 2}]}
	firstWord: {name: "The first word", meta: icon: "🌅", description: "It was probably a warning. Triples fluency.", cost: tongues: 600, effects: [{on: "fluency", mul: 3}]}
}

upgrades: {
	for key, upgrade in _tongueUpgrades {
		(key): upgrade & {layer: "forever", tags: "gift", requires: "lifetime(tongues) > 0"}
	}
}
