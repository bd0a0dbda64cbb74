package windfall

// The bearing tree.
generators: {
	bough: {
		name:        "Bough"
		description: "Turns sugar into pears."
		picture:     "art/pear.svg"
		requires:    _bearing
		cost: sugar: {base: 1500, growth: 1.35, round: "up"}
		consumes: sugar: "4 * (\(_bearing))"
		produces: pears: "0.05 * (1 + 0.5 * times(keepWhole)) * (\(_bearing))"
	}
	seedling: {name: "Seedlings", description: "Yours, though none of them takes after you.", picture: "art/seedling.svg", visible: "seedling >= 1"}
}

actions: {
	drop: {
		name:        "Let a few fall"
		description: "You cannot go anywhere. They might."
		picture:     "art/pear.svg"
		requires:    _bearing
		cooldown:    "5s"
		showOdds:    true
		cost: pears: {base: 3, growth: 1.04, round: "down"}
		outcomes: [
			{name: "Wasps", weight: 3, say: "The wasps get drunk and fight."},
			{name: "A thrush", weight: 2, gain: seedling: 1, say: "A thrush carries a pip off along the wall."},
			{name: "A badger", weight: 1, gain: seedling: 2, say: "A badger eats the lot, and plants them in his own way."},
			{name: "Odile", weight: "2 * times(graft)", gain: seedling: 1, say: "Odile puts one in her apron, for the bottom field."},
		]
	}
	dry: {
		name:        "Wait for rain"
		description: "It has not come since April."
		picture:     "art/sun.svg"
		requires:    "\(_bearing) && seedling >= 30 && !knife"
		visible:     "\(_bearing) && seedling >= 20"
		duration:    "45s"
		sets: {chapter: 4, water: 100, sugar: 0, pears: 0}
		say: "The rain does not come. One evening in August the sun goes down behind the pines, and the pines stay lit."
	}
}

questions: knife: {
	name:        "A woman has come with a small, clean knife."
	description: "It is the girl with the goat, twenty years on. She wants cuttings, and has picked out your best bough."
	picture:     "art/girl.svg"
	when:        "seedling >= 8 && bough >= 2"
	answers: {
		graft: {name: "Bend it down to her", description: "Lose a bough. She will plant some of what you drop.", takes: bough: 1, say: "She binds the cut with wax and, when nobody is looking, pats you."}
		keepWhole: {name: "Hold it out of reach", description: "Half again the pears.", say: "She stands on tiptoe for a while, and then goes home. It is a magnificent bough."}
	}
}

achievements: grove: {name: "A place on the map", description: "Have fifteen seedlings.", picture: "art/seedling.svg", when: "seedling >= 15", secret: true, layer: "run", say: "A man with a tripod asks what this place is called. Nobody knows, so he counts your {seedling} seedlings and writes *Pear Lane*."}
