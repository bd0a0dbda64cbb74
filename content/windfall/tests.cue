package windfall

import "list"

// Steps that bring a life to its last question, with an answer to each before it.
_life: {
	#answers: [string, string, string, string]
	steps: [
		{set: {chapter: 1, water: 80, rootlet: 10}}, {act: #answers[0]}, {act: #answers[1]},
		{set: {chapter: 2, ring: 2, leaf: 10}}, {act: #answers[2]},
		{set: {chapter: 3, seedling: 30, bough: 2}}, {act: #answers[3]},
		{act: "dry"}, {wait: "45s"},
		for _ in [1, 2, 3, 4] for step in [{act: "stand"}, {wait: "8s"}] {step},
		{expect: {last: 1, water: 100}},
	]
}

tests: {
	"the seed splits, and only then has roots": [
		{act: "drink", count: 15},
		{buy: "rootlet", refused: "locked"},
		{act: "split"}, {act: "drink", count: 8}, {buy: "rootlet"}, {wait: "10s"},
		{expect: {chapter: 1, water: 4}},
	]
	"the threads bring water, and take sugar": [
		{set: {chapter: 2, rootlet: 10, leaf: 4}},
		{act: "share", refused: "locked"}, // the stone comes first
		{act: "around"}, {act: "share"},
		{expect: {"rate(water)": "10 * 0.4 * 1.5 * 1.25", "rate(sugar)": "4 * 0.5 * 0.8"}},
	]
	"the story waits for an answer": [
		{set: {chapter: 1, rootlet: 10}}, {away: "30d"},
		{expect: {stone: 1, threads: 0}},
		{act: "rise", refused: "locked"},
	]
	"a tree that kept everything has one ending": list.Concat([(_life & {#answers: ["around", "refuse", "bitter", "keepWhole"]}).steps, [
		for answer in ["endure", "give", "trust"] {act: answer, refused: "locked"},
		{act: "fall"},
		{expect: {fallEnding: 1, seedling: 0, chapter: 5}},
	]])
	for answer, left in {endure: 0, give: 30, trust: 15} {
		"a generous tree can \(answer)": list.Concat([(_life & {#answers: ["through", "share", "sweet", "graft"]}).steps, [
			{act: answer},
			{expect: {"\(answer)Ending": 1, seedling: left}},
			{act: "again"}, {set: rootlet: 5},
			{expect: {chapter: 0, stone: 1, "\(answer)Ending": 1, "rate(water)": "5 * 0.4 * 1.5"}},
		]])
	}
}
