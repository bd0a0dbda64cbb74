package holdem

tests: {
	"a player with nothing sweeps up a buy-in": [
		{set: chips: 0},
		for _ in [1, 2, 3, 4, 5, 6, 7, 8] for step in [{act: "sweep"}, {wait: "30s"}] {step},
		{expect: chips: 40},
	]
	"fares buy whole chips": [
		{set: bench: 1},
		{wait: "334s"},
		{act: "exchange"},
		{expect: {chips: 520, fares: 0.2}},
	]
}
