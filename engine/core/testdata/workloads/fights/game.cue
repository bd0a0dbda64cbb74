package game

import (
	"list"
	"math"
)

id:   "fights"
name: "Fights"

_skills: ["woodcutting", "fishing", "mining", "firemaking", "cooking", "smithing", "fletching", "thieving", "attack", "strength", "defence", "hitpoints"]
_xp: [for l in list.Range(1, 100, 1) {[math.Floor(720 * (math.Pow(2, (l-1)/7) - 1)), l]}]
_slots: {weapon: [{on: "maxHit", add: 8}, {on: "aim", add: 12}], for s in ["helm", "body", "legs", "boots", "shield"] {(s): [{on: "guard", add: 4}]}}

resources: {gp: {}, hp: {start: 100, cap: "90 + 10 * hitpointsLvl"}, for s in _skills {"\(s)Xp": {}}}
values: {for s in _skills {"\(s)Lvl": {of: "\(s)Xp", steps: _xp, visible: true}}}
upgrades: bankSlot: {max: 200, cost: gp: {base: 30, growth: 1.08, round: "up"}}
bag: size: "20 + bankSlot"
slots: {for s, _ in _slots {(s): {}}}

for t in list.Range(0, 10, 1) {
	items: {
		for k in ["log", "raw", "fish", "burnt", "ore", "bar", "bow", "gem", "seed", "bone", "hide", "ash", "trinket", "rune"] {"\(k)\(t)": sells: gp: 1 + t*t*3}
		for s, worn in _slots {"\(s)\(t)": {sells: gp: 10 + t*t*20, slot: s, effects: [for e in worn {on: e.on, add: e.add * (t + 1)}]}}
		"fish\(t)": use: gain: hp: 30 + t*25
	}
	fight: eat: "fish\(t)": "food == \(t) && hp <= cap(hp) * eatAt / 100"
	let jobs = {
		chop: {skill: "woodcutting", do: {gain: "log\(t)": 1, rolls: [{chance: 0.005, gain: "seed\(t)": 1}, {chance: 0.0001, gain: "trinket\(t)": 1}, {chance: "chop\(t)Mastery * 0.005", gain: "log\(t)": 1}]}}
		net: {skill: "fishing", do: {gain: "raw\(t)": 1, rolls: [{chance: 0.01, gain: "rune\(t)": 1}]}}
		mine: {skill: "mining", do: {gain: "ore\(t)": 1, rolls: [{chance: 0.01, gain: "gem\(t)": 1}]}}
		burn: {skill: "firemaking", do: {cost: "log\(t)": 1, rolls: [{chance: 0.4, gain: "ash\(t)": 1}]}}
		cook: {skill: "cooking", do: {cost: "raw\(t)": 1, gain: "fish\(t)": 1, rolls: [{chance: 0.1, gain: "burnt\(t)": 1}]}}
		smelt: {skill: "smithing", do: {cost: "ore\(t)": 2, gain: "bar\(t)": 1}}
		fletch: {skill: "fletching", do: {cost: "log\(t)": 1, gain: "bow\(t)": 1}}
		steal: {skill: "thieving", do: {gain: gp: 5 + t*20, rolls: [{chance: 0.002, gain: "trinket\(t)": 1}]}}
		for s, _ in _slots {"forge_\(s)": {skill: "smithing", do: {cost: "bar\(t)": 3, gain: "\(s)\(t)": 1}}}
	}
	for name, job in jobs let J = "\(name)\(t)" {
		resources: "\(J)Mxp": visible: false
		values: "\(J)Mastery": {of: "\(J)Mxp", steps: _xp}
		actions: (J): job.do & {
			requires: "\(job.skill)Lvl >= \(1+t*10)", duration: "\(3+t/2) - 0.2 * (\(J)Mastery >= 99)", repeat: true, group: "activity"
			gain: {"\(job.skill)Xp": 10 + t*15, "\(J)Mxp": "1 + \(J)Mastery / 10"}
		}
	}
}

settings: {food: {max: 9, step: 1}, eatAt: {max: 100, start: 40}}
values: {maxHit: "10 + 2 * strengthLvl", aim: 64, guard: 64, acc: "(attackLvl + 9) * aim", eva: "(defenceLvl + 9) * guard"}
fight: {
	health: "hp", attackTime: 2.4, damage: {min: 1, max: "maxHit"}, group: "activity"
	hitChance: "if(acc < foe(eva), acc / foe(eva) / 2, 1 - foe(eva) / acc / 2)"
	perDamage: {attackXp: 0.14, strengthXp: 0.14, defenceXp: 0.14, hitpointsXp: 0.13}
	defeat: sets: hp: "cap(hp) / 5"
}
foes: {for m in list.Range(0, 20, 1) let t = div(m, 2) {"foe\(m)": {
	health: 20 + m*m*8, attackTime: 2.4 + mod(m, 4)*0.2, damage: {min: 1, max: 4 + m*6}, stats: {eva: 300 + m*500, acc: 400 + m*400}
	hitChance: "if(foe(acc) < eva, foe(acc) / eva / 2, 1 - eva / foe(acc) / 2)"
	gain: "bone\(t)": 1
	outcomes: [{weight: 70, gain: gp: 3 + m*10}, {weight: 29, gain: "hide\(t)": 1}, {gain: "weapon\(t)": 1}]
}}}
dungeons: dungeon: foes: [for m in list.Range(0, 8, 1) {"foe\(m)"}]

// The number of dungeons is that of the hand-written loop in tools/peers/fight.cjs, which varies by about a hundred.
tests: "a month of fighting": [
	{set: {fish9: 1e7, weapon9: 1, hitpointsXp: 1e6, attackXp: 1e6, strengthXp: 1e6}},
	{equip: "weapon9"}, {choose: "food", value: 9}, {act: "dungeon"}, {away: "30d"},
	{expect: {"times(strike)": 1080000, "times(defeat)": 0, "abs(times(dungeon) - 66400) < 600": 1, "times(foe7)": "times(dungeon)", "fish9 + times(fish9)": 1e7}},
]
// The drops are held to six standard deviations.
tests: "a month of gathering": [
	{act: "chop0"}, {away: "30d"},
	{expect: {"woodcuttingXp / times(chop0)": 10, "abs(seed0 - times(chop0) * 0.005) < 400": 1, "trinket0 > 30": 1, "log0 > 1.3 * times(chop0)": 1}},
]
