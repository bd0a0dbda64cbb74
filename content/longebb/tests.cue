package longebb

// Strong enough to clear the first dungeon without a meal.
_veteran: set: {armsXp: 1e6, vigourXp: 1e6, health: 200, chart1: 1}

tests: {
	"from the shore to a cutlass": [
		{queue: "prying1", count: 6}, {queue: "combing1", count: 2}, {queue: "makeBar1", count: 3},
		{away: "42s"}, // eight hauls of four seconds, and three bars of three
		{expect: {bar1: 3, pryingXp: 30, smithingXp: 24}},
		{queue: "makePlank1", count: 1}, {queue: "makeCutlass1", count: 1},
		{wait: "7s"},
		{equip: "cutlass1"},
		{expect: {might: "4 + 6", aim: "17 + 12", bar1: 0}},
	]
	"a dungeon takes a chart, and opens the next region": [
		{set: pryingXp: 500},
		{act: "prying2", refused: "locked"},
		{act: "dungeon1", refused: "locked"},
		_veteran,
		{act: "dungeon1"}, {away: "1h"},
		{expect: {depth: 2, chart1: 0, relic1: 1, "times(pest1)": 3, "times(boss1)": 1, tokens: 1}},
		{act: "prying2"},
		{act: "netting2", refused: "locked"},
	]
	"gear needs its level, and each loadout keeps its own": [
		{set: {pick1: 1, net1: 1, pick2: 1}},
		{equip: "pick2", refused: "locked"},
		{equip: "pick1"}, {choose: "loadout", value: 1}, {equip: "net1"},
		{expect: {pryingPace: 1, nettingPace: 1.1}},
		{choose: "loadout", value: 0},
		{expect: {pryingPace: 1.1, nettingPace: 1}},
	]
	"a full bag stops new work until it grows": [
		{set: {coins: 25, for kind in ["bar", "plank", "gem", "hide"] for n in [1, 2, 3, 4, 5] {"\(kind)\(n)": 1}}},
		{act: "netting1", refused: "bag_full"},
		{buy: "pocket"},
		{act: "netting1"},
	]
	"two bottles last four hours": [
		{set: tonic1: 2}, {toggle: "keepSipping1"}, {act: "tonic1"},
		{away: "239m"},
		{expect: {pace: 1.15, tonic1: 0}},
		{away: "1m"},
		{expect: {pace: 1, "times(tonic1)": 8}},
	]
	"a fighter eats every meal, and then pays the carter": [
		{set: meal1: 3}, {act: "brute1"}, {away: "1d"},
		{expect: {meal1: 0, "times(meal1)": 3, "times(defeat)": 1, brute1: 0, "health <= ceil(cap(health) / 4)": 1}},
	]
	"a hunt ends, and can be started again": [
		_veteran, {set: meal1: 1e6}, {act: "pest1"}, {away: "30d"},
		{expect: {"times(pest1)": 2000, pest1: 0, "times(defeat)": 0}},
		{act: "pest1"},
	]
	// The tests' seed posts the errands that these steps name.
	"an errand counts from its posting, pays once, and is replaced": [
		{wait: "1s"},
		{expect: shoreErrand: 2},
		{act: "netting1"}, {wait: "596s"},
		{act: "shore2Claim", refused: "locked"},
		{wait: "4s"},
		{act: "shore2Claim"},
		{act: "shore2Claim", refused: "locked"},
		{expect: tokens: 1},
		{away: "1d"},
		{expect: {"times(shoreDraw)": 2, "shoreErrand > 0": 1}},
	]
	"a month of combing": [
		{act: "combing1"}, {away: "30d"},
		{expect: {combing: 60, combingXp: "5 * times(combing1)", "times(combing1) >= 30d / 4": 1, "curio1 > 0": 1}},
	]
}
