package game

id:   "tablesteps"
name: "Tests of tables"
resources: chips: start: 10

for key in ["duel", "other"] {
	tables: (key): {stake: "chips", seats: 2, buyIn: 5, variables: score: {}, moves: pass: {}, phases: only: next: "end"}
}

tests: wrong: [
	{move: "pass"}, // error: join one first
	{as: "ann", join: "dule"}, // error: did you mean "duel"
	{move: "pass"},
	{as: "ann", join: "duel", value: 1.5}, // error: a whole number
	{as: "ann", move: "pas"}, // error: did you mean "pass"
	{as: "ann", move: "anything", refused: "unknown_target"},
	{as: "ann", move: "pass", refused: "not_yuor_turn"}, // error: did you mean "not_your_turn"
	{as: "ann", move: "pass", count: 2}, // error: does not go with
	{phase: "onyl"}, // error: did you mean "only"
	{moving: ["anne"]}, // error: did you mean "ann"
	{sees: scor: "?"}, // error: did you mean "score"
	{sees: score: 1}, // error: has no name
	{expect: score: 1}, // error: a test can, with at: "duel"
	{sees: "bob.stack": 1}, // error: unknown player
	{sees: "ann.score": 1}, // error: belongs to the table
	{at: "duel", expect: stack: 1}, // error: belongs to a seat
	{at: "duel", as: "ann", expect: chips: 1}, // error: nothing of a player
	{at: "dual", expect: pot: 1}, // error: did you mean "duel"
]
