// A chain with two prestige layers: write words, scrape the page for glosses,
// and at 1e308 words give up the language itself for tongues.
//
// Whatever multiplies the chain by a power of the words must stay weak. Purchases
// return about 0.53 of each order of magnitude, glosses 0.27 and ink 0.12. At a
// total of 1 the game would run away, so tongues grow only with the logarithm.
package palimpsest

id:   "palimpsest"
name: "Palimpsest"
layers: ["page", "language"]

resources: {
	words: {name: "Words", description: "One after another. That is all there is to it.", meta: icon: "✒️", start: "10 + 1e6 * exemplar"}
	glosses: {name: "Glosses", description: "What shows through from the page before. Each one earned adds 50% to fluency, spent or not.", meta: icon: "🔖", layer: "language", visible: "lifetime(glosses) > 0"}
	tongues: {name: "Tongues", description: "Whole languages, written to the last word.", meta: icon: "👅", layer: "forever", visible: "lifetime(tongues) > 0"}
	echoes: {name: "Echoes", description: "Dead languages, still muttering.", meta: icon: "🌀", layer: "forever", visible: "whisper > 0"}
}

values: fluency: {
	name:        "Fluency"
	description: "Multiplies every link of the chain."
	meta: icon: "🌊"
	formula: "(1 + earned(glosses) / 2) * (1 + earned(tongues)) * resonance"
	visible: "fluency > 1"
}

actions: write: {
	name:        "Write"
	description: "A word of your own, and a tenth of a second's work from everyone else."
	meta: icon: "✍️"
	picture:   "art/quill.svg"
	perSecond: 5
	gain: words: "1 + rate(words) / 10"
}

_chain: [
	{id: "quill", name: "Quill", icon: "🪶", price: "10", growth: 10, text: "Writes words."},
	{id: "scribe", name: "Scribe", icon: "🧑‍🏫", price: "150", growth: 50, text: "Cuts quills."},
	{id: "tutor", name: "Tutor", icon: "🎓", price: "2e4", growth: 250, text: "Trains scribes."},
	{id: "school", name: "School", icon: "🏫", price: "3e6", growth: 2000, text: "Turns out tutors."},
	{id: "abbey", name: "Abbey", icon: "⛪", price: "1e9", growth: 2e4, text: "Founds schools."},
	{id: "patron", name: "Patron", icon: "👑", price: "2e12", growth: 2.5e5, text: "Endows abbeys, to be on the safe side."},
	{id: "legend", name: "Legend", icon: "🐉", price: "5e16", growth: 3e6, text: "Gives patrons ideas."},
	{id: "muse", name: "Muse", icon: "✨", price: "1e25", growth: 1e8, text: "Starts legends, and never finishes one."},
]

for i, link in _chain {
	generators: (link.id): {
		name:        link.name
		description: "\(link.text) After **{5 - mod(bought(\(link.id)), 5)} more**, the price rises and all are half again as fast."
		picture:     "art/\(link.id).svg"
		meta: icon: link.icon
		cost: words: {base: link.price, growth: link.growth, every: 5}
		let speed = "fluency * 1.5^floor(bought(\(link.id)) / 5)"
		if i == 0 {
			produces: words: speed
		}
		if i > 0 {
			requires: "bought(\(_chain[i-1].id)) >= 1"
			produces: (_chain[i-1].id): "0.05 * \(speed)"
		}
	}
}

// Bought again on every page.
upgrades: {
	candles: {name: "Candles", meta: icon: "🕯️", description: "The night shift: quills write three times as fast.", requires: "scribe >= 1", cost: words: 2000, effects: [{on: "quill", mul: 3}]}
	geese: {name: "A flock of geese", meta: icon: "🪿", description: "Scribes cut three times as many quills.", requires: "tutor >= 1", cost: words: 5e5, effects: [{on: "scribe", mul: 3}]}
	primers: {name: "Primers", meta: icon: "📗", description: "Tutors teach three times as fast.", requires: "school >= 1", cost: words: 2e8, effects: [{on: "tutor", mul: 3}]}
	spaces: {name: "Spaces between words", meta: icon: "💡", description: "Obvious, afterwards. Half again the fluency.", requires: "abbey >= 1", cost: words: 1e11, effects: [{on: "fluency", mul: 1.5}]}
	pilgrims: {name: "Pilgrims", meta: icon: "🥾", description: "Abbeys found schools three times as fast.", requires: "patron >= 1", cost: words: 3e13, effects: [{on: "abbey", mul: 3}]}
	dedications: {name: "Flattering dedications", meta: icon: "🎀", description: "Patrons give three times as freely.", requires: "patron >= 5", cost: words: 2e15, effects: [{on: "patron", mul: 3}]}
	for key in ["candles", "geese", "primers", "spaces", "pilgrims", "dedications"] {
		(key): keep: "habit"
	}
}
