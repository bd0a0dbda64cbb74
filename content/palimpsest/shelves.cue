package palimpsest

_shelves: [
	[3, "A letter home"], [6, "A long novel"], [10, "A town library"], [15, "Everything in print"],
	[30, "Every possible limerick"], [60, "Every possible excuse"], [100, "A word for every atom, and spares"],
	[200, "Footnotes to the footnotes"], [308, "Lost for words"], [500, "Speaking in tongues"],
	[750, "The catalogue of catalogues"], [900, "The unabridged edition"], [1000, "The last word"],
]

for i, shelf in _shelves {
	achievements: "shelf\(shelf[0])": {
		name:        shelf[1]
		description: "Write 1e\(shelf[0]) words. Adds 5% to fluency."
		meta: icon: "📚"
		when: "lifetime(words) >= 1e\(shelf[0])"
		if i > 0 {visible: "shelf\(_shelves[i-1][0])"}
		effects: [{on: "fluency", mul: 1.05}]
	}
}
