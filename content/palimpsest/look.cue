package palimpsest

look: {
	colors: {background: "#efe2c0", card: "#f9f0d9", text: "#2e2014", button: "#9c2d1b", accent: "#8a2716", good: "#2f5d3c", highlight: "#2c4a86"}
	icon:     "art/quill.svg"
	banner:   "art/banner-page.svg"
	backdrop: "art/backdrop.svg"
	style:    "look.css"

	tabs: {
		page: {
			name:    "Page"
			picture: "art/quill.svg"
			sections: {
				chain: {name: "The chain", holds: "generators"}
				aids: {name: "Aids", description: "Bought again on *every* page.", holds: "upgrades"}
			}
		}
		margin: {
			name:    "Margin"
			picture: "art/glosses.svg"
			sections: {
				scraping: {name: "Scraping", holds: "scrape"}
				glosses: {name: "Glosses", holds: "gloss", layout: "grid"}
			}
		}
		babel: {
			name:    "Babel"
			picture: "art/tongues.svg"
			sections: {
				tower: {name: "The tower", holds: "babel"}
				voices: {name: "Voices", holds: [for voice in _voices {voice.id}]}
				gifts: {name: "Gifts of tongues", holds: "gift", layout: "grid"}
			}
		}
		shelves: {name: "Shelves", picture: "art/shelf.svg", holds: "achievements", layout: "grid"}
	}

	// After the first language has been exhausted, the book is written in gold on dyed vellum.
	themes: afterBabel: {
		when:   "lifetime(tongues) > 0"
		banner: "art/banner-babel.svg"
		colors: {background: "#171932", card: "#24274a", text: "#f3e9cf", button: "#e2c36a", accent: "#f0d58a", good: "#8fdcae", highlight: "#bcb0ff"}
	}
}

resources: [id=string]: picture:         "art/\(id).svg"
achievements: [string]: picture: "art/shelf.svg"
