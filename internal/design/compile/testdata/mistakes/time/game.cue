package game

id:   "time"
name: "time"

layers: ["run", "forever"] // error: always there
resources: {gold: {}, star: {}} // error: must name its layer
values: {
	gone: "away" // error: only offline.credit
	fast: {formula: "gold", refresh: "150ms"} // error: multiple of the tick
	tiny: {formula: "gold", refresh: "0.5ms"} // error: whole number of milliseconds
	long: {formula: "gold", refresh: "1e30d"} // error: 1000 years
	peek: "since(daily)" // error: real clock
}
generators: statue: {}
actions: {
	daily: {clock: "real", cooldown: "1d", gain: gold: "since(daily)"}
	trip: {clock: "real", duration: "since(trip)"} // error: game time
	tour: {clock: "real", duration: 1, auto: true} // error: only the player
	skip: warp: "1h"
	nap: {warp: "1h", duration: 1} // error: instant
	tap: repeat: true // error: duration
	drip: perSecond: 0.1 // error: 0.2
	never: perSecond: 0 // error: manual
	walk: {duration: 1, starts: ["gold"]} // error: buff
	gamble: {resets: "run", outcomes: [{gain: star: 1}]}
}
buffs: {
	back: schedule: {from: "2030-01-02T00:00:00Z", until: "2030-01-01T00:00:00Z"} // error: after
	vague: schedule: {from: "2030-01-02", until: "2030-01-03T00:00:00Z"} // error: RFC 3339
	often: schedule: {from: "2030-01-01T00:00:00Z", until: "2030-01-03T00:00:00Z", every: "1d"} // error: never end
	slow: effects: [{on: "skip.duration", mul: 2}] // error: no duration
}
automations: {
	a: act: "skip" // error: warp
	b: act: "daily" // error: real clock
	c: {act: "walk", count: 2} // error: must be 1
	d: {} // error: exactly one
	e: buy: "statue" // error: not for sale
	f: {act: "walk", every: "soon"} // error: duration
	g: {act: "tap", count: 0} // error: from 1
}
