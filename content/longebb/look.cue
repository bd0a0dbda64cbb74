package longebb

look: {
	colors: {background: "#12262b", card: "#1c373d", accent: "#f0c674", button: "#58c4b0", highlight: "#ff9d7a"}
	icon:   "art/curio.svg"
	banner: "art/banner.svg"
	style:  "look.css"
	button: false
	leads:  "coins"

	tabs: {
		gather: {
			name:    "Gather"
			picture: "art/net.svg"
			sections: {for skill, _ in _gathering {(skill): {name: _skills[skill].name, holds: "\(skill)Work"}}}
		}
		craft: {
			name:    "Craft"
			picture: "art/bar.svg"
			sections: {
				for skill in ["cooking", "smithing", "joinery", "stitching", "brewing"] {
					(skill): {name: _skills[skill].name, holds: "\(skill)Work", layout: "grid"}
				}
			}
		}
		venture: {
			name:    "Fight"
			picture: "art/cutlass.svg"
			sections: {
				foes: {name: "Foes", description: "After \(_hunt) in a row, the rest hide until you start again.", holds: "foes"}
				dungeons: {name: "Dungeons", description: "Each opens the next region. Foes drop the charts.", holds: "dungeons"}
				tactics: {name: "Tactics", holds: ["rest", "stance", "eatAt", "automations"]}
			}
		}
		pack: {name: "Bag", picture: "art/bag.svg", holds: "items", layout: "grid"}
		harbour: {
			name:    "Harbour"
			picture: "art/token.svg"
			sections: {
				errands: {name: "Today's errands", description: "New ones are posted at midnight UTC.", holds: "errand"}
				chandler: {name: "The chandler", holds: "upgrades"}
			}
		}
		you: {
			name:    "You"
			picture: "art/heart.svg"
			sections: {
				skills: {name: "Skills", holds: "skill", layout: "grid"}
				stats: {name: "Figures", holds: "stat", layout: "grid"}
				deeds: {name: "Deeds", holds: "achievements", layout: "grid"}
			}
		}
	}

	// The light fails on the way down.
	themes: {
		deep: {when: "depth >= 4", colors: {background: "#101d33", card: "#1a2c49"}}
		abyss: {when: "depth >= 7", colors: {background: "#0b0b18", card: "#1a1830", button: "#9f8cff"}}
	}
}
