package holdem

look: {
	colors: {background: "#0b1626", card: "#172a44", text: "#f4ecd8", button: "#e2b04f", highlight: "#8fd0f0"}
	icon:     "art/ferry.svg"
	banner:   "art/banner.svg"
	backdrop: "art/backdrop.svg"
	style:    "look.css"
	sounds: turn: "sounds/turn.wav"

	tabs: {
		deck: {
			name:    "On deck"
			picture: "art/bench.svg"
			sections: {
				boat: {name: "The boat", description: "Each berth opens the next. **Ten** of one open its refit.", holds: ["generators", "upgrades"], layout: "tree"}
			}
		}
		chores: {name: "Odd jobs", picture: "art/broom.svg", holds: ["sweep", "exchange", "broom"]}
	}
}

resources: [id=string]: picture: "art/\(id).svg"
