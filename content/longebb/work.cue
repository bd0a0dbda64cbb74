package longebb

import "strings"

// What each gathering skill brings.
_gathering: {
	combing: {verb: "Comb for", finds: "timber", rarely: "curio"}
	netting: {verb: "Net", finds: "fish", rarely: "oddity"}
	prying: {verb: "Pry out", finds: "ore", rarely: "curio"}
	gleaning: {verb: "Glean", finds: "weed", rarely: "oddity"}
}

// The coins for one from the first region. The price rises with the square of the region's number.
_worth: {timber: 1, ore: 1, weed: 1, fish: 1, meal: 2, hide: 3, plank: 3, bar: 4, tonic: 6, gem: 20, curio: 150, oddity: 150}

values: {
	for skill, _ in _gathering {"\(skill)Pace": "pace"}
	craftingPace: "pace"
}

for i, region in _regions let n = i + 1 {
	let materials = {
		timber: {name: region.wood, category: "Materials"}
		ore: {name: "\(region.metal) ore", category: "Materials"}
		weed: {name: region.weed, category: "Materials"}
		hide: {name: "\(region.hide) scrap", category: "Materials"}
		plank: {name: "\(region.wood) plank", category: "Materials"}
		bar: {name: "\(region.metal) bar", category: "Materials"}
		fish: {name: region.fish, category: "Food"}
		meal: {name: region.meal, category: "Food"}
		tonic: {name: region.tonic.name, category: "Tonics"}
		gem: {name: region.gem, category: "Finds"}
		curio: {name: region.curios[0], category: "Finds"}
		oddity: {name: region.curios[1], category: "Finds"}
	}
	for kind, m in materials {
		items: "\(kind)\(n)": {name: m.name, category: m.category, picture: "art/\(kind).svg", sells: coins: _worth[kind] * n * n}
	}

	// Gathering. Nothing that it reads changes between levels, so a month of it costs next to nothing.
	for skill, g in _gathering {
		actions: "\(skill)\(n)": {
			name:     "\(g.verb) \(strings.ToLower(materials[g.finds].name))"
			picture:  "art/\(g.finds).svg"
			tags:     "\(skill)Work"
			requires: "\(skill) >= \(_levelFor[n]) && depth >= \(n)"
			visible:  "depth >= \(n)"
			duration: "4 / \(skill)Pace"
			repeat:   true
			group:    "work"
			showOdds: true
			gain: {"\(g.finds)\(n)": 1, "\(skill)Xp": 5 * n}
			rolls: [
				{name: "A good haul", chance: 0.1, gain: "\(g.finds)\(n)": {min: 1, max: 3}},
				if skill == "prying" {name: region.gem, chance: "0.02 * luck", gain: "gem\(n)": 1},
				if skill == "combing" {name: "Loose change", chance: 0.05, gain: coins: 5 * n * n},
				{name: "Something odd", chance: "0.001 * luck", gain: "\(g.rarely)\(n)": 1},
			]
		}
	}

	let recipes = {
		meal: {skill: "cooking", from: fish: 1, xp: 5}
		bar: {skill: "smithing", from: ore: 2, xp: 8}
		plank: {skill: "joinery", from: timber: 2, xp: 8}
		tonic: {skill: "brewing", from: weed: 3, xp: 12}
		for kind, g in _gear {(kind): {skill: g.skill, from: g.from, xp: 25}}
	}
	for kind, recipe in recipes {
		actions: "make\(strings.ToTitle(kind))\(n)": {
			name:     items["\(kind)\(n)"].name
			picture:  "art/\(kind).svg"
			tags:     "\(recipe.skill)Work"
			requires: "\(recipe.skill) >= \(_levelFor[n]) && depth >= \(n)"
			visible:  "depth >= \(n)"
			duration: "3 / craftingPace"
			repeat:   true
			group:    "work"
			cost: {for material, count in recipe.from {"\(material)\(n)": count}}
			gain: {"\(kind)\(n)": 1, "\(recipe.skill)Xp": recipe.xp * n}
		}
	}

	// A bottle holds four sips, and a switch takes the next as one wears off.
	items: "tonic\(n)": {
		description: "Four sips. Each gives \(region.tonic.does) for half an hour."
		charges:     4
		use: {requires: "!sipped\(n)", starts: ["sipped\(n)"]}
	}
	buffs: "sipped\(n)": {name: region.tonic.name, picture: "art/tonic.svg", secret: true, duration: "30m", effects: [region.tonic.effect]}
	automations: "keepSipping\(n)": {
		name:    "Keep sipping \(strings.ToLower(region.tonic.name))"
		picture: "art/tonic.svg"
		visible: "lifetime(tonic\(n)) > 0"
		on:      false
		act:     "tonic\(n)"
		after:   "sipped\(n).end"
	}

	// The line is said here and not by the roll, where each find would interrupt the sums of an absence.
	for kind in ["curio", "oddity"] {
		achievements: "\(kind)Found\(n)": {
			name:    materials[kind].name
			picture: "art/\(kind).svg"
			secret:  true
			when:    "lifetime(\(kind)\(n)) > 0"
			say:     "Something odd turns up in \(region.name): *\(name)*."
		}
	}
	achievements: "collector\(n)": {
		name:        "Curios of \(region.name)"
		description: "Find both. You gain 5% more luck, and may sell them."
		picture:     "art/curio.svg"
		when:        "lifetime(curio\(n)) > 0 && lifetime(oddity\(n)) > 0"
		visible:     "depth >= \(n)"
		effects: [{on: "luck", add: 0.05}]
	}
}
