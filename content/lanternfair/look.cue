package lanternfair

look: {
	colors: {background: "#150f2b", card: "#261c45", button: "#ffb24a", highlight: "#ff9fc0"}
	icon:     "art/lantern.svg"
	banner:   "art/banner-night.svg"
	backdrop: "art/backdrop.svg"
	style:    "look.css"
	sounds: {act: "sounds/light.wav", buy: "sounds/buy.wav", win: "sounds/win.wav"}

	tabs: {
		fair: {
			name:    "Fair"
			picture: "art/carousel.svg"
			sections: {
				tonight: {name: "Tonight", holds: ["wish", "openGates"]}
				stalls: {name: "Stalls", holds: "generators"}
			}
		}
		finery: {name: "Finery", picture: "art/fireworks.svg", holds: "upgrades"}
		prizes: {name: "Prizes", picture: "art/ticket.svg", holds: "prize", layout: "grid"}
		ribbons: {name: "Ribbons", picture: "art/ribbon.svg", holds: "achievements", layout: "grid"}
	}

	themes: {
		festival: {when: "festival", banner: "art/banner-festival.svg", colors: {background: "#111838", card: "#212a55"}}
		dawn: {when: "dawn", banner: "art/banner-dawn.svg", colors: {background: "#2e1636", card: "#43234a"}}
	}
}
