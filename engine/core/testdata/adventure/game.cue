package game

// Each number below is worked out by hand from the rules in the manual. No blow is left to chance.
id:   "adventure"
name: "Items, fights, a queue and a story"

resources: {gold: {}, xp: {}, hp: {start: 20, cap: 20}, falls: {}, trust: layer: "forever"}
values: {might: 2, level: {of: "xp", steps: [[0, 1], [100, 2]]}}
bag: size: 4
slots: {hand: {}, head: {}}
loadouts: ["Work", "War"]
queue: size: 3
items: {
	log: {sells: gold: 2, category: "wood"}
	plank: sells: gold: 5
	pelt: {}
	bread: use: gain: hp: 6
	tonic: {charges: 3, use: starts: ["strong"]}
	knife: {slot: "hand", sells: gold: 1, effects: [{on: "might", add: 1}]}
	axe: {slot: "hand", requires: "level >= 2", effects: [{on: "might", add: 3}, {on: "chop", mul: 2.5}]}
	cap: {slot: "head", effects: [{on: "hp.cap", add: 10}]}
}
buffs: strong: {duration: "1m", effects: [{on: "might", mul: 2}]}
actions: {
	chop: {duration: 2, repeat: true, group: "work", gain: log: 1}
	saw: {duration: 3, group: "work", cost: log: 2, gain: plank: 1}
	pray: {duration: 1, cooldown: 4, group: "work", gain: gold: 1}
	forage: rolls: [{gain: pelt: 1}]
	hex: gain: foeWounds: 100
	rebirth: resets:      "run"
}
fight: {
	health: "hp", attackTime: 1, damage: "might", group: "work"
	perDamage: xp: 0.5
	eat: bread:    "hp <= 8"
	defeat: {sets: hp: 5, gain: falls: 1}
}
foes: {
	rat: {health: 6, attackTime: 2, damage: 1, gain: gold: 1}
	wolf: {health: 10, attackTime: 2, damage: 4, stats: rank: 7, gain: pelt: 1}
	bear: {health: 1000, attackTime: 1, damage: 7, repeat: false}
}
dungeons: den: {foes: ["rat", "rat", "wolf"], gain: gold: 100, repeat: false}
questions: stranger: {when: "gold >= 1", answers: {welcome: {cost: gold: 1, gain: trust: 1}, refuse: {}}}

tests: "an item sells, and stays whole": [
	{set: {log: 5.9, xp: 100, axe: 1}},
	{sell: "log", count: 2},
	{sell: "log", count: 4, refused: "not_owned"},
	{sell: "pelt", refused: "not_allowed"},
	{expect: {log: 3, gold: 4}},
	{equip: "axe"}, {act: "chop"}, {wait: "4s"},
	{expect: log: 7},
	{sell: "log", count: "max"},
	{expect: {log: 0, gold: 18}},
]
tests: "a full bag refuses work, and loses a drop": [
	{set: {plank: 1, bread: 1, knife: 1, cap: 1}},
	{act: "chop", refused: "bag_full"},
	{act: "forage"},
	{expect: pelt: 0},
	{sell: "plank"}, {act: "chop"}, {wait: "1s"},
	{act: "forage"}, {away: "1h"},
	{expect: {pelt: 1, log: 0, chop: 0, "times(chop)": 1}},
]
tests: "one item in a slot, for each loadout": [
	{equip: "knife", refused: "not_owned"},
	{set: {knife: 2, axe: 1, cap: 1}},
	{equip: "axe", refused: "locked"},
	{equip: "knife"}, {equip: "cap"},
	{expect: {might: 3, "cap(hp)": 30, "worn(knife)": 1}},
	{set: xp: 100}, {choose: "loadout", value: 1},
	{expect: {might: 2, "cap(hp)": 20}},
	{equip: "knife"}, {equip: "axe"},
	{expect: {might: 5, "worn(knife)": 0}},
	{sell: "knife", count: "max"},
	{choose: "loadout", value: 0},
	{expect: {might: 3, knife: 1, "worn(axe)": 0}},
	{unequip: "knife"}, {sell: "knife"}, {act: "rebirth"}, {set: cap: 1},
	{expect: {might: 2, "worn(cap)": 0}},
]
tests: "a potion is paid for with its first charge": [
	{act: "tonic", refused: "cannot_afford"},
	{set: tonic: 2},
	{act: "tonic"},
	{expect: {tonic: 1, might: 4}},
	{act: "tonic", count: 4},
	{expect: tonic: 0},
	{act: "tonic", count: 2, refused: "cannot_afford"},
	{act: "tonic"},
	{expect: "times(tonic)": 6},
]
tests: "three blows beat a rat, which strikes once": [
	{act: "rat"}, {wait: "2900ms"},
	{expect: {foeWounds: 4, hp: 19, "foe(health)": 6, "foe(rank)": 0}},
	{wait: "100ms"},
	{expect: {"times(rat)": 1, foeWounds: 0, gold: 1, xp: 3, rat: 1}},
	{away: "30s"},
	{expect: {"times(rat)": 11, hp: 9, "times(foeStrike)": 11}},
]
tests: "another task ends the fight, and heals the foe": [
	{act: "wolf"}, {wait: "1500ms"}, {act: "chop"}, {wait: "10s"},
	{expect: {wolf: 0, "foe()": 0, foeWounds: 0, hp: 20, "times(strike)": 1}},
]
tests: "the player eats, and then falls": [
	{set: bread: 2}, {act: "bear"}, {away: "1d"},
	// Health goes 13, 6 and 12, 5 and 11, 4, and 0.
	{expect: {"times(foeStrike)": 5, bread: 0, falls: 1, hp: 5, bear: 0, foeWounds: 0}},
]
tests: "a dungeon goes room by room": [
	{act: "den"}, {wait: "6s"},
	{expect: {"times(rat)": 2, rat: 0, "foe(rank)": 7, foesBeaten: 2}},
	{away: "1h"},
	{expect: {"times(wolf)": 1, "times(den)": 1, gold: 102, pelt: 1, den: 0, hp: 10}},
]
tests: "any action that wounds can win": [
	{act: "den"}, {act: "hex", count: 3},
	{expect: {"times(den)": 1, gold: 102, den: 0}},
]
tests: "jobs go in turn, each for its count": [
	{queue: "chop", count: 5}, {queue: "saw", count: 10}, {queue: "chop", count: "max"},
	{queue: "saw", refused: "too_many_jobs"},
	{away: "10s"},
	{expect: {log: 3, saw: 1, chop: 0}},
	{away: "1h"},
	{expect: {plank: 2, log: 1798, chop: 1}},
	{toggle: "chop"}, {wait: "10s"},
	{expect: {chop: 0, log: 1798}},
]
tests: "a job waits for its cooldown, and for other work": [
	{queue: "saw", refused: "cannot_afford"},
	{queue: "pray", count: 3}, {queue: "rat", count: 2}, {queue: "chop", count: 1},
	{unqueue: "saw", refused: "not_queued"},
	{unqueue: "chop", value: 3},
	{wait: "2s"}, {act: "chop"}, {away: "1m"},
	{expect: gold: 1},
	{toggle: "chop"}, {away: "1h"},
	{expect: {"times(pray)": 3, "times(rat)": 2, rat: 0, log: 30}},
]
tests: "a question is asked once in a run": [
	{act: "refuse", refused: "locked"},
	{set: gold: 3},
	{expect: stranger: 1},
	{act: "welcome"},
	{act: "refuse", refused: "locked"},
	{expect: {stranger: 0, trust: 1}},
	{act: "rebirth"}, {set: gold: 1},
	{expect: stranger: 1},
]
