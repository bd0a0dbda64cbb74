// A skilling RPG: the sea has gone out and not come back, so follow it down.
package longebb

import (
	"list"
	"math"
	"strings"
)

id:   "longebb"
name: "The Long Ebb"

// Each region has its own materials, gear and foes. Their ids end in its number, as in ore3.
_regions: [...] @data("regions.yaml")

_skills: {
	combing: {name: "Combing", picture: "art/timber.svg"}
	netting: {name: "Netting", picture: "art/net.svg"}
	prying: {name: "Prying", picture: "art/pick.svg"}
	gleaning: {name: "Gleaning", picture: "art/sickle.svg"}
	cooking: {name: "Cooking", picture: "art/meal.svg"}
	smithing: {name: "Smithing", picture: "art/bar.svg"}
	joinery: {name: "Joinery", picture: "art/plank.svg"}
	stitching: {name: "Stitching", picture: "art/boots.svg"}
	brewing: {name: "Brewing", picture: "art/tonic.svg"}
	arms: {name: "Arms", picture: "art/cutlass.svg"}
	vigour: {name: "Vigour", picture: "art/heart.svg"}
}

// Every seven levels take three times the experience, and open the next region's work.
_levels: [for level in list.Range(1, 61, 1) {[math.Floor(250 * (math.Pow(1.17, level-1) - 1)), level]}]
_levelFor: [0, for i, _ in _regions {1 + 7*i}]

for skill, about in _skills {
	resources: "\(skill)Xp": {name: "\(about.name) experience", picture: about.picture, visible: false}
	values: (skill): about & {description: "{floor(\(skill)Xp)} experience.", of: "\(skill)Xp", steps: _levels, visible: true, tags: "skill"}
	achievements: "\(skill)Master": {
		name:        "Master of \(strings.ToLower(about.name))"
		description: "Reach level 60. All work goes 2% faster."
		picture:     about.picture
		when:        "\(skill) >= 60"
		visible:     "\(skill) >= 30"
		say:         "There is nothing left that anyone can teach you of \(strings.ToLower(about.name))."
		effects: [{on: "pace", add: 0.02}]
	}
}

resources: {
	coins: {name: "Coins", description: "The carter buys anything, and asks no questions.", picture: "art/coin.svg"}
	tokens: {name: "Harbour tokens", description: "Paid for errands.", picture: "art/token.svg"}
}

values: {
	totalLevel: {name: "Total level", formula: strings.Join([for skill, _ in _skills {skill}], " + "), visible: true, tags: "skill"}
	pace: {name: "Pace", description: "Speeds up all gathering and crafting.", formula: 1, visible: true, tags: "stat"}
	luck: {name: "Luck", description: "Multiplies the chance of gems, curios and charts.", formula: 1, visible: true, tags: "stat"}
}

bag: size:   "20 + 2 * pocket"
queue: size: "3 + slate"

upgrades: {
	pocket: {name: "Another pocket", description: "Room for two more kinds of thing.", picture: "art/bag.svg", max: 94, cost: coins: {base: 25, growth: 1.11, round: "up"}}
	handcart: {name: "Handcart", description: "Each new wheel, axle or handle adds 3% to your pace.", picture: "art/plank.svg", max: 12, cost: coins: {base: 200, growth: 2.2, round: "up"}, effects: [{on: "pace", add: 0.03}]}
	hammock: {name: "Hammock", description: "Sleep better: 10 more health.", picture: "art/heart.svg", max: 8, cost: coins: {base: 150, growth: 3}, effects: [{on: "health.cap", add: 10}]}
	slate: {name: "Bigger slate", description: "Chalk up one more job in your queue.", picture: "art/chart.svg", max: 5, cost: tokens: {base: 3, growth: 2}}
	hagstone: {name: "Hagstone", description: "Look through the hole: 10% more luck.", picture: "art/gem.svg", max: 10, cost: tokens: {base: 2, growth: 1.4, round: "up"}, effects: [{on: "luck", add: 0.1}]}
}

achievements: setOut: {
	name:        "Low water"
	description: "Walk out past the harbour wall."
	picture:     "art/boots.svg"
	when:        true
	say:         "The tide went out on a Tuesday, a year ago, and it is still going. Somebody should find out where. Gather what it left, make a blade and a meal, and see what lives **under the pier**."
}

leaderboards: {
	thisWeek: {
		name:        "Busiest this week"
		description: "The experience gained since Monday, in all skills."
		score: strings.Join([for skill, _ in _skills {"\(skill)Xp"}], " + ")
		counts: "gain"
		period: "week"
	}
	highest: {name: "Total level", score: "totalLevel"}
}
