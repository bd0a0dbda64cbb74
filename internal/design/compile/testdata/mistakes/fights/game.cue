package game

id:   "fights"
name: "fights"

resources: {hp: start: 10, xp: {}}
items: {bread: use: gain: hp: 5, stone: {}}
values: aim: "foe(guard)" // error: circle
actions: {riposte: gain: foeWounds: 1, cheer: {}}
automations: frenzy: {after: "rat", act: "riposte"} // error: frenzy → frenzy
fight: {
	health:     "hp"
	attackTime: "sped" // error: fight.attackTime: unknown name
	hitChance:  "1 / foe(gaurd)" // error: fight.hitChance: no foe has gaurd among its stats; did you mean "guard"
	damage:     "migth" // error: fight.damage: unknown name
	perDamage: exp: 1 // error: fight.perDamage.exp: unknown name
	perDamage: xp:  "1 +" // error: fight.perDamage.xp
	eat: bread:     "hp < hungry" // error: fight.eat.bread: unknown name
	eat: stone:     "hp < 5" // error: has no `use`
	eat: braed:     "hp < 5" // error: did you mean "bread"
	eat: "hot tea": "hp < 5" // error: not a valid id
	defeat: sets: health: 5 // error: fight.defeat.sets.health: unknown name
	defeat: cost: xp:     5 // error: cost
	flee: true // error: flee
}
foes: {
	rat: {health: 5, attackTime: 2, damage: 1, stats: guard: "aim"}
	bat: {attackTime: 2, damage: 1} // error: "health"
	cat: {health: "2 * foe(health)", attackTime: 2, damage: 1} // error: foe(health) → foe(health)
	dog: {health: 5, attackTime: 2, damage: {min: 1}} // error: "max"
	elk: {health: 5, attackTime: 2, damage: "rage"} // error: foes.elk.damage: unknown name
	fox: {health: 5, attackTime: 2, damage: 1, stats: health: 3} // error: has this already
	gnu: {health: 5, attackTime: 2, damage: 1, loot: xp: 1} // error: "gain"
	hen: {health: 5, attackTime: 2, damage: 1, duration: 5} // error: duration
	imp: {health: 5, attackTime: 2, damage: 1, stats: "fire resist": 1} // error: not a valid id
	"cave troll": {health: 5, attackTime: 2, damage: 1} // error: not a valid id
	xp: {health: 5, attackTime: 2, damage: 1} // error: duplicate id
}
dungeons: {
	den: foes: [] // error: at least one foe
	pit: foes: ["rat", "rta"] // error: did you mean "rat"
	inn: foes: ["cheer"] // error: needs a foe
	lair: foes: ["pit"] // error: is a dungeon
	void: {} // error: "foes"
}
upgrades: haste: effects: [{on: "rat.duration", mul: 0.5}] // error: no duration
