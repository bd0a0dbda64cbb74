package windfall

look: {
	colors: {background: "#14100d", card: "#241c16", accent: "#9cc7e8", button: "#7aa9cf"}
	icon:  "art/pear.svg"
	style: "look.css"
	button: ["drink", "bask", "drop", "stand"]
	leads: ["nearness", "pears", "sugar", "water"]

	// Each chapter has one tab of its own.
	tabs: {
		below: {name: "Below", picture: "art/root.svg", visible: "chapter <= 3", holds: ["split", "rise", "rootlet"]}
		above: {name: "Above", picture: "art/leaf.svg", visible: _inLeaf, holds: ["flower", "ring", "leaf"]}
		beyond: {name: "Beyond", picture: "art/pear.svg", visible: _bearing, holds: ["dry", "bough", "seedling"]}
		memory: {
			name:    "Memory"
			picture: "art/ring.svg"
			visible: "!(\(_fire))"
			sections: {
				endings: {name: "Endings", holds: ["ending", "again"]}
				years: {name: "This life", holds: "achievements", layout: "grid"}
			}
		}
	}

	themes: {
		sapling: {when: _sapling, banner: "art/banner-sapling.svg", colors: {background: "#eef4e0", card: "#fbfdf4", accent: "#3f6b22", button: "#8fc25a"}}
		bearing: {when: _bearing, banner: "art/banner-bearing.svg", colors: {background: "#f7ecd0", card: "#fffaec", accent: "#8a5a10", button: "#e3b341"}}
		fire: {when: _fire, banner: "art/banner-fire.svg", colors: {background: "#240a06", card: "#3b130b", accent: "#ffb066", button: "#f0622e"}}
		after: {when: _after, banner: "art/banner-after.svg", colors: {background: "#e4e4e2", card: "#f5f5f3", accent: "#47693a", button: "#9db88f"}}
	}
}
