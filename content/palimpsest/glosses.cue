package palimpsest

// The first prestige.
values: faintText: {
	name:        "Faint text"
	description: "The glosses that scraping would leave."
	meta: icon: "🔍"
	formula: "floor(3 + 2 * (earned(words) / 1e18)^(1 / 30))"
}

actions: scrape: {
	name:        "Scrape the page"
	description: "Lose your words and the chain. Keep what shows through."
	meta: icon: "🔪"
	requires: "earned(words) >= 1e18"
	visible:  "lifetime(words) >= 1e10"
	resets:   "page"
	gain: glosses: "faintText"
}

_glossUpgrades: {
	ink: {
		name: "Blacker ink", meta: icon: "🖋️"
		description: "Each level adds half again to fluency."
		max:         1000
		cost: glosses: {base: 2, growth: 2.5, round: "down"}
		effects: [{on: "fluency", mul: 1.5}]
	}
	exemplar: {name: "Exemplar", meta: icon: "📖", description: "Begin each page with a million words to copy.", cost: glosses: 2}
	habit: {name: "Force of habit", meta: icon: "🔁", description: "Upgrades bought with words survive a reset.", cost: glosses: 6}
	steward: {name: "Steward", meta: icon: "🗝️", description: "Buys quills, scribes, tutors and schools for you.", cost: glosses: 1, keep: "memory"}
	chancellor: {name: "Chancellor", meta: icon: "📿", description: "Buys abbeys, patrons, legends and muses for you.", cost: glosses: 15, keep: "memory"}
	pumice: {name: "Pumice", meta: icon: "🪨", description: "Lets the page scrape itself. Switch it on under automations.", cost: glosses: 40, keep: "memory"}
	rubrics: {name: "Rubrics", meta: icon: "🟥", description: "Red letters double your fluency.", cost: glosses: 2000, effects: [{on: "fluency", mul: 2}]}
	concordance: {name: "Concordance", meta: icon: "🗂️", description: "Every word, and where to find it. Doubles fluency.", cost: glosses: 2e4, effects: [{on: "fluency", mul: 2}]}
	goldLeaf: {name: "Gold leaf", meta: icon: "🌟", description: "Muses work a thousand times as hard.", cost: glosses: 3e5, effects: [{on: "muse", mul: 1000}]}
	movableType: {name: "Movable type", meta: icon: "🔠", description: "Quills write a thousand times as fast, and resent it.", cost: glosses: 1e7, effects: [{on: "quill", mul: 1000}]}
}

upgrades: {
	for key, upgrade in _glossUpgrades {
		(key): upgrade & {layer: "language", tags: "gloss", requires: "lifetime(glosses) > 0"}
	}
}

settings: ambition: {
	name:        "Ambition"
	description: "The page scrapes itself once that would bring this many times the glosses earned so far."
	meta: icon: "🎚️"
	min:     2
	max:     1e6
	start:   10
	visible: "pumice"
}

automations: {
	// The dearest link goes first, so that cheap ones do not spend its price.
	for back, _ in _chain let i = len(_chain) - 1 - back let link = _chain[i] {
		"\(link.id)Buyer": {
			name: "\(link.name) buyer"
			meta: icon: link.icon
			when: [if i < 4 {"steward"}, "chancellor"][0]
			visible: when
			every:   "15s"
			buy:     link.id
			count:   "max"
		}
	}
	inkBuyer: {name: "Ink buyer", meta: icon: "🖋️", when: "inkwell", visible: when, every: "15s", buy: "ink", count: "max"}
	scraper: {
		name: "Scrape when ready", meta: icon: "🪨"
		when:    "pumice && faintText >= ambition * earned(glosses)"
		visible: "pumice"
		every:   "1m"
		act:     "scrape"
	}
}
