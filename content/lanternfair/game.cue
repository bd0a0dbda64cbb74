// A clicker: light up a night fair until it outshines the dawn.
package lanternfair

id:   "lanternfair"
name: "Lantern Fair"

resources: glow: {name: "Glow", description: "Draws moths, crowds and more glow.", picture: "art/lantern.svg", meta: icon: "🏮"}

values: {
	cheer: {name: "Cheer", description: "Multiplies the glow of every stall.", meta: icon: "🎉", formula: "1 + 0.01 * ribbons + 0.03 * curios", visible: "ribbons >= 1"}
	// The share of a second's glow that each click adds.
	flair: 0
}

resources: ribbons: {name: "Ribbons", description: "One for each achievement. Together they add **{ribbons}%** to cheer.", picture: "art/ribbon.svg", meta: icon: "🎀", visible: "ribbons >= 1"}

actions: light: {
	name:        "Light a lantern"
	description: "One more, and then you will stop."
	meta: icon: "🏮"
	picture:   "art/lantern.svg"
	perSecond: 10
	gain: glow: "1 + flair * rate(glow)"
}
