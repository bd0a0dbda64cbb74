package game

import (
	"math"
	"example.com/tickless/content/schema"
)

id:   "cue"
name: "cue"

resources: gold: {start: 1}
resources: gold: {start: 2} // error: conflicting values
resources: {
	vague: start: number // error: incomplete
	huge: start: 1e100001 // error: in quotes
	small: start: 1e-100001 // error: in quotes
	fine: start: math.Floor(1.5e33)
	floor1: start: math.Floor(1e35) // error: floor(…)
	ceil1: start: math.Ceil(_big * 10) // error: floor(…)
}
_big: 1e40
_unused: 1 & 2 // error: conflicting values
generators: {
	a: requires: gold >= 5 // error: in quotes
	b: produces: golf: 1 // error: "gold"
	c: schema.#Generator & {produce: gold: 1} // error: produce
	d: schema.#Generator & {whenFull: "stop"} // error: stop
	e: schema.#Generator & {max: "golf"} // error: "gold"
	for tier in [1, 2, 3] {
		"tier\(tier)": requires: "teir\(tier) > 0" // error: "tier1"
	}
}
_rows: [
	{id: "x", needs: "golf"}, // error: upgrades.x.requires
	{id: "y", needs: "gild"}, // error: upgrades.y.requires
]
for row in _rows {upgrades: (row.id): requires: row.needs}
