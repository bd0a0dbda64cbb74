// Each wave depends on the last, so an absence takes a while to work out.
package tides

id:   "tides"
name: "Tides"

resources: {
	level: {name: "Level", start: 1}
	waves: {name: "Waves"}
}

actions: wave: {
	name:     "Wave"
	auto:     true
	duration: "100ms"
	gain: waves: 1
	sets: level: "mod(level * 7 + waves, 1000003)"
	outcomes: [{weight: "1 + level", gain: level: 1}, {weight: 500000}]
}
