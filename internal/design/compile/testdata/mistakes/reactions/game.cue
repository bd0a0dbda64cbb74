package game

id:   "reactions"
name: "reactions"

resources: gold: {}
items: {bread: use: gain: gold: 1, stone: {}}
buffs: {rush: duration: 5, calm: {}}
actions: {ping: {}, pong: {}, echo: {}, rally: starts: ["calm"], scatter: stops: ["calm"], work: duration: 1}
automations: {
	first: {after: "ping", act: "pong"} // error: first → second → first
	second: {after: "pong", act: "ping"}
	again: {after: ["work", "echo"], act: "echo"} // error: again → again
	off: {after: "calm.start", act: "scatter"} // error: off → on → off
	on: {after: "calm.end", act: "rally"}
	greedy: {after: "bread", act: "bread"} // error: greedy → greedy
	slow: {after: "work", act: "work"}
	typo: {after: "wrok", act: "ping"} // error: did you mean "work"
	bare: {after: "rush", act: "ping"} // error: "rush.start"
	ends: {after: "rush.ends", act: "ping"} // error: did you mean "rush.end"
	done: {after: "work.end", act: "ping"} // error: write just "work"
	used: {after: "bread.use", act: "ping"} // error: write just "bread"
	rich: {after: "gold", act: "ping"} // error: is a resource
	daily: {after: "day", act: "ping"} // error: "calendar.day"
	yearly: {after: "calendar.year", act: "ping"} // error: "calendar.month"
	twice: {after: ["work", "work"], act: "ping"} // error: listed twice
	both: {after: "work", every: "1s", act: "ping"} // error: not both
	never: {after: [], act: "ping"} // error: at least one cause
	number: {after: 5, act: "ping"} // error: expected
	rock: {after: "work", act: "stone"} // error: has no `use`
}
