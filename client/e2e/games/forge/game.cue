// A game that uses every part of a look.
package forge

id:   "forge"
name: "Forge"

resources: {
	slag: {name: "Slag", tags: "stock", start: 3}
	iron: {name: "Iron", start: 1234.5}
	heat: name: "Heat"
}
actions: {
	answer: {name: "Answer him", gain: slag: 1}
	stoke: {
		name:        "Stoke"
		description: "**{heat}** [degree|degrees] of *heat*, <b>2*3*4</b>"
		sound:       "ring.wav"
		cost: iron: 1
		gain: heat: 1
	}
}
upgrades: {
	anvil: {name: "Anvil", picture: "art/anvil.svg", cost: iron: 1}
	hammer: {name: "Hammer", cost: iron: 1, requires: "anvil", visible: true}
	tongs: {name: "Tongs", cost: iron: 1, requires: "anvil", visible: true}
	sword: {name: "Sword", cost: iron: 1, requires: "hammer && tongs", visible: true}
	secretRune: {name: "secret rune", picture: "art/rune.svg", cost: iron: 1, requires: "sword"}
}
achievements: warm: {name: "Warm", tags: "stock", when: "heat >= 2"}

look: {
	button: "stoke"
	leads:  "iron"
	colors: background: "#ffffff"
	style: "look.css"
	tabs: {
		smithy: {name: "Smithy", sections: tools: {name: "Tools", holds: "upgrades", layout: "tree"}}
		store: {name: "Store", holds: "stock", layout: "grid", visible: "heat >= 1"}
		cellar: {name: "secret cellar", holds: "secretRune"}
	}
	themes: hot: {when: "heat >= 2", music: "ring.wav", colors: background: "#200000"}
}
