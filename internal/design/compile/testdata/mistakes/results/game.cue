package game

id:   "results"
name: "results"

resources: {gold: {}, hp: {}}
values: luck: 1
settings: pace: max: 2
generators: mine: produces: gold: {min: 1, max: 2} // error: can be a range
buffs: fair: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-02T00:00:00Z"}
actions: {
	a: gain: gold: {min: 1} // error: "max"
	b: gain: gold: {min: 1, max: 2, step: 1} // error: step
	c: gain: gold: [1, 5] // error: {min: 1, max: 5}
	d: gain: gold: {min: "lcuk", max: 2} // error: actions.d.gain.gold.min: unknown name
	e: sets: gold: {min: 1, max: 2} // error: can be a range
	f: cost: gold: {min: 1, max: 2} // error: can be a range
	g: takes: hp: -1 // error: list it under "gain"
	h: takes: luck: 1 // error: is a value
	i: clears: ["luck"] // error: is a value
	j: clears: ["pace"] // error: is a setting
	k: clears: ["fair"] // error: has a schedule
	l: clears: ["run"] // error: resets: "run"
	m: once: "daily" // error: "day"
	n: once: true // error: expected
	o: rolls: [{weight: 1, gain: gold: 1}] // error: "chance"
	p: outcomes: [{chance: 0.5}] // error: "weight"
	q: rolls: [{}, {chance: "50%"}] // error: actions.q.rolls[1].chance
	r: rolls: {chance: 0.5} // error: expected a list
	s: rolls: [{takes: glod: 1}] // error: did you mean "gold"
	t: cancels: ["a"] // error: nothing to cancel
	u: say: "You have {glod} gold." // error: did you mean "gold"
	v: outcomes: [{say: "You have {gold gold."}] // error: actions.v.outcomes[0].say
	w: say: "" // error: say
}
achievements: rich: {when: "gold > 1", gain: hp: {min: 1, max: 2}} // error: can be a range
