// A settlement: raise a camp in the marsh to a city, one great work at a time.
//
// Stores are small and workshops compete for fuel, so the choice is always
// between more output, more room, and saving for the next work.
package heronmere

id:   "heronmere"
name: "Heronmere"

resources: {
	reeds: {name: "Reeds", description: "Roof, bed, basket and boat.", meta: icon: "🌾", cap: 150}
	eels: {name: "Eels", description: "Breakfast. Also lunch.", meta: icon: "🐟", cap: 100, visible: "reedBed >= 2"}
	lore: {name: "Lore", description: "What people work out once they have eaten.", meta: icon: "📜", cap: 60, visible: "hut >= 1"}
	timber: {name: "Timber", description: "Alder, which never rots while it stays wet.", meta: icon: "🪵", cap: 150, visible: "hamlet"}
	peat: {name: "Peat", description: "Every fire in the marsh wants it.", meta: icon: "🟫", cap: 150, visible: "village"}
	clay: {name: "Clay", description: "Blue when dug, red when fired.", meta: icon: "🏺", cap: 150, visible: "village"}
	bricks: {name: "Bricks", description: "The first thing here that stays where you put it.", meta: icon: "🧱", cap: 150, visible: "village"}
	coin: {name: "Coin", description: "There is always room for more.", meta: icon: "🪙", visible: "marketTown"}
	iron: {name: "Iron", description: "Raked from the bog in rusty lumps.", meta: icon: "⚒️", cap: 150, visible: "borough"}
	glass: {name: "Glass", description: "Green as the mere, and nearly as clear.", meta: icon: "🔮", cap: 150, visible: "port"}
}

values: {
	bustle: {name: "Bustle", description: "Multiplies all gathering, and the pace of every workshop.", meta: icon: "🐝", formula: "(1 + 0.05 * settler) * standing", visible: "settler >= 1"}
	standing: {name: "Standing", description: "Each great work doubles it.", meta: icon: "🏛️", formula: 1, visible: "hamlet"}
}

settings: schooling: {
	name:        "Hours at school"
	description: "Each hour adds half again to lore, and takes a tenth from gathering."
	meta: icon: "🔔"
	picture: "art/bell.svg"
	max:     6
	visible: "hamlet"
}

actions: cutReeds: {
	name:        "Cut reeds"
	description: "Cold feet, sharp sickle."
	meta: icon: "🌾"
	picture:   "art/reeds.svg"
	perSecond: 5
	gain: reeds: "bustle / 2"
}
