// A ten-pull, a reward track, skills that can be chosen again, and two events.
package festival

id:   "festival"
name: "Festival"

resources: {
	gems: {name: "Gems", start: 100}
	points: {name: "Points", start: 3}
	badges: {name: "Badges", visible: "badges > 0"}
	goal: {start: 5, visible: false}
}
items: koi: name: "Koi"
upgrades: vigour: {name: "Vigour", cost: points: 2}
buffs: {
	fair: {name: "Fair", schedule: {from: "2020-01-01T00:00:00Z", until: "2190-01-01T00:00:00Z"}}
	parade: {name: "Parade", schedule: {from: "2190-01-01T00:00:00Z", until: "2190-01-02T00:00:00Z"}}
}
actions: {
	wave: name: "Wave"
	ten: {name: "Ten pulls", cost: gems: 90, showOdds: true}
	pull: {manual: false, visible: false, outcomes: [{name: "A koi", gain: koi: 1}]}
	prize: {name: "Prize", visible: true, requires: "!times(prize)", gain: {gems: 1, badges: 1}}
	errand: {name: "Errand", visible: true, requires: "times(wave) + times(ten) >= goal"}
	encore: {name: "Encore", visible: true, requires: "times(prize)"}
	unlearn: {name: "Unlearn", cost: gems: 7, clears: ["vigour"], sets: points: 3}
}
automations: pulls: {after: "ten", act: "pull", count: 10, manual: false, visible: false}

look: tabs: all: {name: "All", holds: ["fair", "parade", "vigour", "ten", "prize", "errand", "encore", "unlearn"]}
