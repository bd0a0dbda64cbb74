// The next version of ../game: crates cost more, the shed is gone, and there is a bell.
id:   "workshop"
name: "Workshop II"

resources: {
	chips: {}
	coins: {}
}
actions: {
	tap: {gain: chips: 2, perSecond: 100000}
	bell: {
		name: "2030-01-01T00:00:00Z"
		gain: coins: 1
		meta: {rung: "2030-01-01T00:00:00+02:00", sizes: [1, 0.5, null, "1e400"], heavy: 1e400}
	}
}
generators: crate: cost: chips: 50
