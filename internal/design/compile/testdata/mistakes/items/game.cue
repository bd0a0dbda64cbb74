package game

id:   "items"
name: "items"

resources: gold: {}
bag: size: "10 + pockets" // error: bag.size: unknown name
queue: size: 50 // error: at most 20
slots: {hand: {}, head: {size: 2}} // error: size
loadouts: ["Work", "War"]
values: loadout: 1 // error: `loadouts`
generators: mine: produces: ore: 1 // error: is an item
items: {
	ore: {}
	gold: {} // error: duplicate id
	"iron bar": use: {} // error: not a valid id
	coal: sells: 5 // error: expected a struct
	gem: sells: gem: 1 // error: for itself
	rock: sells: ore: -1 // error: cannot be negative
	pick: slot: "hamd" // error: did you mean "hand"
	ring: effects: [{on: "mine", mul: 2}] // error: needs a `slot`
	key: requires: "ore > 1" // error: needs a `slot`
	wand: charges: 3 // error: only an item with a `use`
	tonic: {charges: 2.5, use: {}} // error: whole number
	vial: {charges: 0, use: {}} // error: whole number
	flask: {charges: 3, use: cost: flask: 1} // error: pays for its own use
	bread: use: gain: hp: 5 // error: items.bread.use.gain.hp: unknown name
	stew: use: duration: 5 // error: duration
	cake: {layer: "rnu", use: {}} // error: did you mean "run"
	pie: {keep: "lucky", use: {}} // error: items.pie.keep: unknown name
	sword: cost: ore: 5 // error: an action
	soup: use: true // error: expected a struct
}
upgrades: spoon: effects: [{on: "ore", mul: 2}] // error: has no `use`
achievements: dressed: when: "worn(ore)" // error: has no slot
tests: t: [
	{equip: "mine"}, // error: needs an item
	{said: 5}, // error: expected a string
]
