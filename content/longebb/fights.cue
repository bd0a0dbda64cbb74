package longebb

import (
	"list"
	"strings"
)

resources: health: {name: "Health", picture: "art/heart.svg", start: 44, cap: "40 + 4 * vigour"}

settings: {
	stance: {name: "Stance", description: "Press for a fifth more damage, or hold for a fifth more guard. Each costs a fifth of the other.", options: ["Hold", "Even", "Press"], start: 1}
	eatAt: {name: "Eat at (% of health)", description: "In a fight you eat whenever a blow leaves you this low, the plainest meal first.", max: 90, step: 5, start: 50}
}

values: {
	depth: {name: "Regions open", formula: "1 + " + strings.Join([for i, _ in _regions if i > 0 {"cleared\(i)"}], " + ")}
	might: {name: "Damage", description: "The most that one blow does, before your stance.", formula: "4 + floor(arms / 2)"}
	aim: {name: "Aim", description: "Against a foe's guard, it decides how often you hit.", formula: "15 + 2 * arms"}
	guard: {name: "Guard", description: "Against a foe's aim, it decides how often you are hit.", formula: "10 + vigour"}
	swing: {name: "Seconds a blow", formula: 3}
	for stat in ["depth", "might", "aim", "guard", "swing"] {(stat): {visible: true, tags: "stat"}}
}

fight: {
	health:     "health"
	group:      "work"
	attackTime: "swing"
	hitChance:  "aim / (aim + foe(guard))"
	damage: {min: 1, max: "might * (0.8 + 0.2 * stance)"}
	perDamage: {armsXp: "foe(lesson)", vigourXp: "0.8 * foe(lesson)"}
	defeat: {
		sets: health: "ceil(cap(health) / 4)"
		takes: coins: "floor(coins / 20)"
		say: "You wake on the carter's wagon. He has helped himself to the fare."
	}
}

actions: rest: {
	name:        "Sit on a rock"
	description: "Slower than a meal, and free."
	picture:     "art/heart.svg"
	requires:    "health < cap(health)"
	visible:     true
	duration:    5
	repeat:      true
	group:       "work"
	gain: health: "ceil(cap(health) / 20)"
}

// The most foes in a row, which is about half a day of fighting.
_hunt: 2000

// A region's three foes, as multiples of its usual one.
_ranks: [
	{id: "pest", health: 0.6, damage: 0.6, attackTime: 3, hides: 0.3, charts: 0.01},
	{id: "brute", health: 1.2, damage: 1, attackTime: 3.5, hides: 0.7, charts: 0.04},
	{id: "boss", health: 5, damage: 2, attackTime: 4, hides: 1, charts: 0},
]

for i, region in _regions let n = i + 1 {
	let heals = 8 + 12*n
	items: "meal\(n)": {description: "Restores \(heals) health.", use: {requires: "health < cap(health)", gain: health: heals}}
	fight: eat: "meal\(n)": "health <= cap(health) * eatAt / 100"

	items: "chart\(n)": {
		name:        "Chart of \(region.name)"
		description: "Shows the way into \(region.dungeon), once."
		picture:     "art/chart.svg"
		category:    "Finds"
		sells: coins: 25 * n * n
	}

	for place, rank in _ranks {
		foes: "\(rank.id)\(n)": {
			name:       region.foes[place]
			picture:    "art/\(rank.id).svg"
			health:     "round(\(rank.health) * \(20*n+6*n*n))"
			attackTime: rank.attackTime
			hitChance:  "foe(aim) / (foe(aim) + guard * (1.2 - 0.2 * stance))"
			damage: {min: 1, max: rank.damage * (5*n + n*n/2)}
			stats: {aim: 22 * n, guard: 9 * n, lesson: 0.25 * (n + 1)}
			showOdds: true
			gain: coins: {min: n * n, max: rank.health * 8 * n * n}
			rolls: [
				{name: "Scraps", chance: rank.hides, gain: "hide\(n)": {min: 1, max: 2}},
				if rank.charts > 0 {name: "A chart", chance: "\(rank.charts) * luck", gain: "chart\(n)": 1},
			]
			// Blows are worked out one by one, so an end to each hunt keeps a month away cheap.
			if rank.id != "boss" {requires: "depth >= \(n) && foesBeaten < \(_hunt)", visible: "depth >= \(n)"}
			if rank.id == "boss" {manual: false, visible: "dungeon\(n)"}
		}
	}

	dungeons: "dungeon\(n)": {
		name:        region.dungeon
		description: "Six fights without a rest, and then \(region.foes[2]). Bring meals."
		picture:     "art/dungeon.svg"
		requires:    "depth >= \(n) && arms >= \(_levelFor[n]+5)"
		visible:     "depth >= \(n)"
		repeat:      false
		cost: "chart\(n)": 1
		foes: list.Concat([list.Repeat(["pest\(n)", "brute\(n)"], 3), ["boss\(n)"]])
		gain: {"relic\(n)": 1, "gem\(n)": {min: 1, max: 3}}
	}

	achievements: "cleared\(n)": {
		name:        region.dungeon
		description: "Find out what is at the bottom of \(region.name)."
		picture:     "art/dungeon.svg"
		when:        "times(dungeon\(n)) >= 1"
		visible:     "depth >= \(n)"
		say:         region.cleared
		gain: tokens: n
	}
}
