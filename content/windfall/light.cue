package windfall

// The sapling.
actions: {
	bask: {name: "Lean towards the sun", picture: "art/sun.svg", requires: _sapling, perSecond: 5, gain: sugar: "1 + ring"}
	flower: {
		name:        "Flower"
		description: "You have been keeping something back."
		picture:     "art/blossom.svg"
		requires:    "\(_sapling) && ring >= 7 && !goat && !frost"
		visible:     "\(_sapling) && ring >= 5"
		duration:    "30s"
		cost: sugar:   6000
		sets: chapter: 3
		say: "In your {ring}th spring you say everything at once, in white. The bees take it down."
	}
}

generators: leaf: {
	name:        "Spray of leaves"
	description: "Turns water and daylight into sugar."
	picture:     "art/leaf.svg"
	requires:    _inLeaf
	cost: sugar: {base: 10, growth: 1.2, round: "up"}
	consumes: water: "0.5 * (chapter <= 3)"
	produces: sugar: "0.5 * (1 - 0.2 * times(share)) * (1 + 0.25 * times(bitter)) * (chapter <= 3)"
}

upgrades: ring: {
	name:        "Another year"
	description: "One more ring. Roots and leaves do a quarter more."
	picture:     "art/ring.svg"
	requires:    "\(_inLeaf) && leaf >= 3"
	max:         "if(\(_sapling), 8, 20)"
	cost: sugar: {base: 60, growth: 1.9, round: "up"}
	effects: [{on: "leaf", mul: 1.25}]
}

questions: {
	goat: {
		name:        "A goat has begun to eat you."
		description: "On the other end of its rope is a girl of about six, who is not strong enough to have an opinion."
		picture:     "art/girl.svg"
		when:        "ring >= 2"
		answers: {
			bitter: {name: "Turn bitter", description: "Nothing will nibble you again: a quarter more sugar.", say: "The goat spits, and drags the girl away. You have the field to yourself."}
			sweet: {name: "Stay sweet", description: "It will eat half your leaves.", takes: leaf: "floor(leaf / 2)", say: "The girl cries over what is left of you. Next day she comes back with five sticks and some string. Her name is Odile, and it is a terrible fence."}
		}
	}
	frost: {
		name:        "It is warm, in February."
		description: "Every bud you have wants to open."
		picture:     "art/blossom.svg"
		when:        "ring >= 5"
		answers: {
			early: {name: "Open", description: "An early start, if it lasts.", outcomes: [
				{gain: sugar: "5m * rate(sugar)", say: "It lasts. You are the first green thing in the valley, and unbearable about it."},
				{takes: sugar: "sugar", say: "It does not last. You begin again in April, from nothing, a little wiser."},
			]}
			patient: {name: "Wait", gain: sugar: "1m * rate(sugar)", say: "You sleep in. It is most of what you know about wisdom."}
		}
	}
}

achievements: {
	wall: {name: "Over the wall", description: "Grow four rings.", picture: "art/stone.svg", when: "ring >= 4", secret: true, layer: "run", say: "You can see over the wall. There is a road, a mill, eleven roofs, and behind them a great many pines."}
	wren: {name: "Lodger", description: "Have twenty sprays of leaves.", picture: "art/bird.svg", when: "leaf >= 20", secret: true, layer: "run", say: "A wren moves in. She weighs the same as four leaves and is louder than the mill."}
}
