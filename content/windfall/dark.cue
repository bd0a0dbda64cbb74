package windfall

// The seed, and the root.
actions: {
	drink: {name: "Drink", picture: "art/water.svg", requires: "chapter <= 1", perSecond: 5, gain: water: 1}
	split: {
		name:        "Split"
		description: "The coat that kept you safe has become tight."
		picture:     "art/pip.svg"
		requires:    "\(_seed) && earned(water) >= 6"
		cost: water:   15
		sets: chapter: 1
		say: "It does not hurt. A white thread leaves you and, without being told, goes *down*."
	}
	rise: {
		name:        "Go the other way"
		description: "There is a direction that you have not tried."
		picture:     "art/leaf.svg"
		requires:    "\(_root) && times(share) + times(refuse) > 0"
		duration:    "20s"
		cost: water:   500
		sets: chapter: 2
		say: "The soil thins, and stops. Something enormous and warm is looking at you. You put out both hands."
	}
}

generators: rootlet: {
	name:        "Rootlet"
	description: "It asks the same question of every crumb of soil."
	picture:     "art/root.svg"
	requires:    "chapter >= 1 && chapter <= 3"
	cost: water: {base: 8, growth: 1.2, round: "up"}
	produces: water: "0.4 * (1 + 0.5 * times(around)) * (1 + 0.25 * times(share)) * 1.25^ring * (chapter <= 3)"
}

questions: {
	stone: {
		name:        "There is a stone in the way."
		description: "It has been here since the ice, and has no plans."
		picture:     "art/stone.svg"
		when:        "rootlet >= 5"
		answers: {
			around: {name: "Go round it", description: "Half again the water, for life.", say: "On its far side the soil is soft and sweet. You spread out, shallow and wide."}
			through: {name: "Go through it", description: "Slow, and you cannot see what for.", cost: water: 80, say: "It takes all winter. Beneath the stone, very far down, something cold is moving. You leave one root in it and forget."}
		}
	}
	threads: {
		name:        "Something fine and pale touches your root."
		description: "*We are everywhere,* it says, *and we cannot make sugar. One day you will.*"
		picture:     "art/threads.svg"
		when:        "rootlet >= 10 && !stone"
		answers: {
			share: {name: "Let it in", description: "A quarter more water, for a fifth of all your sugar.", say: "Now you can hear the whole hillside. It is mostly gossip about nitrogen."}
			refuse: {name: "Thicken your skin", description: "What you make, you keep.", say: "*As you like,* it says. It is very quiet afterwards."}
		}
	}
}
