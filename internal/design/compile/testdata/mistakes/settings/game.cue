package game

id:   "settings"
name: "settings"

settings: {
	a: {max: 10, step: 0} // error: above 0
	b: {max: 10, step: -1} // error: above 0
	c: {max: 10, step: 2, start: 3} // error: not on a step
	d: {max: 10, step: "a"} // error: number
	e: {options: ["Calm", "Wild"], max: 1} // error: has no max
	f: options: [] // error: at least one
	g: {options: ["Calm", "Wild"], start: 2} // error: out of range
	h: {options: ["Calm", "Wild"], start: "Wild"} // error: write 1
	i: options: "Calm" // error: expected a list
	j: options: ["Calm", "Calm"] // error: listed twice
	k: {} // error: "max"
	l: options: ["One", 2] // error: expected
}
