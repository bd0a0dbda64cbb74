// Stallholders band together: they pool their wicks for shared lights, and raise a great lantern each week.
package lanternfair

resources: wicks: {
	name: "Wicks", meta: icon: "🕯️"
	description: "They come by themselves, and your guild can use them."
	layer:       "forever"
	visible:     "lifetime(glow) >= 50"
}

generators: chandler: {name: "Chandler", description: "Twists wicks, and asks for nothing.", visible: false, manual: false, layer: "forever", produces: wicks: 0.2}
actions: hireChandler: {manual: false, visible: false, layer: "forever", gain: chandler: 1}
automations: chandlerArrives: {manual: false, visible: false, act: "hireChandler", when: "lifetime(glow) >= 50 && !chandler"}

guilds: {
	requires: "lifetime(glow) >= 50"
	cost: wicks: 50
	size: "10 + 5 * pavilion"
	resources: fund: {name: "Lantern fund", from: "wicks"}
	upgrades: {
		garland: {
			name:        "Shared garland"
			description: "Each level adds a tenth to every member's cheer."
			cost: fund: {base: 200, growth: 3}
			max: 10
			effects: [{on: "cheer", add: 0.1}]
		}
		pavilion: {
			name:        "Larger pavilion"
			description: "Room for five more members."
			cost: fund: {base: 1000, growth: 4}
			max: 4
		}
	}
	goals: greatLantern: {
		name:   "Raise the great lantern"
		period: "week"
		from:   "wicks"
		target: "20000 * (1 + pavilion)"
		least:  500
		gain: ribbons: 2
	}
	leaderboards: generous: {
		name: "Most generous guild", meta: icon: "🛡️"
		description: "The wicks given to the fund since Monday."
		score:       "lifetime(fund)"
		counts:      "gain"
		period:      "week"
	}
}

tests: "a guild shares its garland, and rewards those who raise the lantern": [
	{guild: "found", refused: "locked"},
	{act: "light", count: 50}, {as: "bob", act: "light", count: 50},
	{set: wicks: 20250}, {as: "bob", set: wicks: 100},
	{guild: "found"},
	{as: "bob", guild: "join", target: "player"},
	{guild: "donate", target: "fund", value: 200},
	{as: "bob", guild: "buy", target: "garland", refused: "outranked"},
	{guild: "buy", target: "garland"},
	{as: "bob", expect: {garland: 1, "cheer - 0.01 * ribbons": 1.1}},
	{as: "bob", guild: "donate", target: "greatLantern", value: 100},
	{guild: "donate", target: "greatLantern", value: 20000},
	{expect: wicks: 100},
	{claim: 1}, {as: "bob", claim: 0},
	{as: "bob", guild: "leave"},
	{as: "bob", expect: garland: 0},
]
