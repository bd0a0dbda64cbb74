// A story in five chapters: the life of a pear tree that nobody planted.
package windfall

id:   "windfall"
name: "Windfall"

// Each chapter shows its own things, and puts away those of the last.
_seed:    "chapter == 0"
_root:    "chapter == 1"
_sapling: "chapter == 2"
_bearing: "chapter == 3"
_fire:    "chapter == 4"
_after:   "chapter == 5"
_inLeaf:  "(\(_sapling) || \(_bearing))"

resources: {
	chapter: visible: false
	water: {name: "Water", picture: "art/water.svg", visible: "chapter < 5"}
	sugar: {name: "Sugar", description: "Light, kept for later.", picture: "art/sun.svg", visible: _inLeaf}
	pears: {name: "Pears", picture: "art/pear.svg", visible: _bearing}
}

achievements: fallen: {
	name:    "Fallen"
	layer:   "run"
	visible: false
	picture: "art/pip.svg"
	when:    true
	say:     "Somebody finishes a pear and throws the core over a wall. It is dark for a long time. Then it is dark and *wet*."
}

leaderboards: orchard: {name: "Largest orchard", description: "The most seedlings in one life.", score: "seedling", when: "seedling >= 1"}
