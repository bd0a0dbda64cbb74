package minerloop

// The smallest look: a few colours, pictures and sounds, in the usual tabs.
look: {
	colors: {background: "#14161d", card: "#232733", button: "#f5b52e", accent: "#6fe8d8"}
	icon:     "art/ore.svg"
	banner:   "art/banner.svg"
	backdrop: "art/backdrop.svg"
	sounds: {act: "sounds/strike.wav", buy: "sounds/hire.wav"}
}

// Each entry's picture is named after its id.
_pictured: [id=string]: picture: "art/\(id).svg"
resources:  _pictured
actions:    _pictured
generators: _pictured
upgrades:   _pictured
