package game

id:   "steps"
name: "steps"

resources: gold: {}
values: luck: 1
settings: dial: max: 1
actions: dig: {}
tests: wrong: [
	{act: "dug"}, // error: "dig"
	{act: "dug", refused: "unknown_target"},
	{act: "dig", refused: "cant_afford"}, // error: cannot_afford
	{act: "dig", wait: "1s"}, // error: exactly one
	{wait: "1s", count: 2}, // error: does not go with
	{wiat: "1s"}, // error: "wait"
	{wait: "-1s"}, // error: at least
	{wait: "2030-03-31"}, // error: RFC 3339
	{away: "2029-12-31T12:00:00Z"}, // error: lies in the past
	{choose: "dial"}, // error: "value" is missing
	{set: luck: 1}, // error: is a value
	{set: gold: "golf"}, // error: "gold"
	{expect: "earned(golf)": 1}, // error: "gold"
	{expect: gold: "1 +"}, // error: ends too soon
	{expect: gold: 1, within: -1}, // error: negative
]
