// Items, fights, a queue and a story. No blow is left to chance.
package barrow

id:   "barrow"
name: "Barrow"

resources: {
	gold: {name: "Gold", meta: icon: "🪙"}
	health: {name: "Health", start: 20, cap: 20, meta: icon: "❤️"}
}
values: might: {name: "Might", formula: 2, visible: true}
look: button: false
bag: size: 6
slots: {hand: name: "Hand", head: name: "Head", feet: name: "Feet"}
loadouts: ["Work", "War"]
queue: size: 2
items: {
	twig: {name: "Twig", category: "Wood", sells: gold: 2, meta: icon: "🪵"}
	stone: {name: "Stone", start: 12, sells: gold: 1, meta: icon: "🪨"}
	pelt: {name: "Pelt", meta: icon: "🧶"}
	tooth: {name: "Tooth", meta: icon: "🦷"}
	tonic: {name: "Tonic", description: "Bitter, and *green*.", category: "Food", start: 1, charges: 2, meta: icon: "🧪", use: {gain: health: 5, cooldown: 1}}
	knife: {name: "Knife", category: "Gear", start: 1, slot: "hand", sells: gold: 9, meta: icon: "🗡️", effects: [{on: "might", add: 1}]}
	axe: {name: "Axe", category: "Gear", start: 1, slot: "hand", requires: "gold >= 500", meta: icon: "🪓", effects: [{on: "might", pow: 2}]}
	hood: {name: "Hood", category: "Gear", start: 1, slot: "head", effects: [{on: "health.cap", add: 10}]}
}
settings: {
	stance: {name: "Stance", options: ["Wary", "Bold"]}
	caution: {name: "Caution", max: 1000, step: 50}
}
actions: {
	gather: {name: "Gather", duration: "1h", repeat: true, group: "work", gain: twig: 1}
	beg: {name: "Beg", once: "day", gain: gold: {min: 2, max: 6}, say: "A <b>carter</b> counts out {1000 + 234} [reason|reasons] to *move on*."}
	pry: {name: "Pry", showOdds: true, rolls: [{name: "Splinter", takes: health: 1}, {chance: 1e-9, gain: gold: {min: 1, max: 3}}]}
}
automations: reflex: {name: "Reflex", after: ["beg", "calendar.week"], act: "pry", on: false}
fight: {health: "health", attackTime: 0.5, damage: "might", group: "work", defeat: {name: "Knocked out", sets: health: 5, say: "You wake in a ditch."}}
foes: {
	rat: {name: "Rat", meta: icon: "🐀", health: 4, attackTime: 0.6, damage: 1, gain: pelt: 1}
	wight: {name: "Wight", meta: icon: "👻", visible: false, health: 4, attackTime: 9, damage: 1, gain: tooth: 1}
	oak: {name: "Old oak", meta: icon: "🌳", health: 1e6, attackTime: 60, hitChance: 0.25, damage: {min: 0, max: 1}}
	bear: {name: "Bear", meta: icon: "🐻", health: 1000, attackTime: 0.5, damage: 15}
}
dungeons: crypt: {name: "Crypt", foes: ["rat", "wight"], repeat: false, gain: gold: 100}
questions: carter: {
	name:        "The carter waits."
	description: "He has not got all day."
	when:        "times(beg) > 0"
	answers: {
		thank: {name: "Thank him", say: "He nods."}
		bribe: {name: "Buy his cart", cost: gold: 900}
		duel: {name: "Challenge him", requires: "might >= 9", visible: true}
	}
}
