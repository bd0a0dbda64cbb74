package heronmere

look: {
	button: "cutReeds"
	leads:  "reeds"
	colors: {background: "#e9efe2", card: "#fbfcf5", text: "#1f2b22", button: "#2f6f68", accent: "#7a4a12"}
	icon:     "art/heron.svg"
	banner:   "art/banner-mild.svg"
	backdrop: "art/backdrop.svg"
	style:    "look.css"

	tabs: {
		marsh: {
			name:    "Marsh"
			picture: "art/reedBed.svg"
			sections: {
				gathering: {name: "Gathering", holds: ["reedBed", "eelTrap", "coppice", "peatBank", "clayPit"]}
				works: {name: "Great works", description: "The builders take on **one at a time**.", holds: "work"}
			}
		}
		town: {
			name:    "Town"
			picture: "art/hut.svg"
			sections: {
				people: {name: "People", holds: ["hut", "settler", "schooling"]}
				workshops: {name: "Workshops", description: "When an input runs short, the *first* is served first.", holds: "generators"}
				stores: {name: "Stores", holds: ["barn", "archive", "yard"]}
			}
		}
		crafts: {name: "Crafts", picture: "art/lore.svg", holds: "upgrades"}
		boats: {name: "Boats", picture: "art/punt.svg", holds: "actions"}
		annals: {name: "Annals", picture: "art/bell.svg", holds: "achievements"}
	}

	// The marsh follows its seasons.
	themes: {
		for season, ground in {spring: "#edf3e4", summer: "#f1f2d8", autumn: "#f3e6d2", winter: "#e4ebf3"} {
			(season): {when: season, banner: "art/banner-\(season).svg", colors: background: ground}
		}
	}
}

resources: [id=string]: picture:  "art/\(id).svg"
generators: [id=string]: picture: "art/\(id).svg"
