package heronmere

tests: {
	"twenty cuts plant a reed bed": [
		{act: "cutReeds", count: 20},
		{buy: "reedBed"},
		{buy: "eelTrap", refused: "locked"},
		{wait: "1m"},
		{expect: reeds: 24},
	]
	"a barn makes room": [
		{set: {reedBed: 5, hut: 1}},
		{wait: "5m"},
		{expect: reeds: 150},
		{buy: "barn"},
		{wait: "5m"},
		{expect: reeds: 225},
	]
	"settlers need a bed, and think only when fed": [
		{set: {hut: 1, eels: 43}},
		{buy: "settler", count: 2}, // 15 + 18
		{buy: "settler", refused: "at_max"},
		{wait: "5m"},
		{expect: {eels: 0, lore: 5, bustle: 1.1}},
	]
	"school trades reeds for lore": [
		{set: {reedBed: 1, settler: 2}},
		{choose: "schooling", value: 4},
		{expect: {"rate(reeds)": "0.4 * 1.1 * 0.6", "rate(lore)": "2 * 0.05 * 3"}},
	]
	"the seasons come round": [
		{set: reedBed: 1},
		{act: "winterBegins", refused: "not_allowed"},
		{wait: "20m"},
		{expect: {summer: 1, "rate(reeds)": 0.6}},
		{away: "40m"},
		{expect: {summer: 0, autumn: 0, winter: 1, "rate(reeds)": 0.2}},
		{set: iceSaws: 1},
		{expect: "rate(reeds)": 0.4},
		{away: "20m"},
		{expect: {winter: 0, spring: 1, thaw: 1}},
	]
	"a great work is done once": [
		{set: {settler: 2, reeds: 1e4, eels: 1e4}},
		{act: "causeway"},
		{wait: "44s"},
		{expect: hamlet: 0},
		{wait: "1s"},
		{expect: {hamlet: 1, bustle: 2.2}},
		{act: "causeway", refused: "locked"},
	]
	"the kiln has first call on peat": [
		{set: {kiln: 1, smokehouse: 1, peatBank: 0.75, clay: 100, eels: 100}},
		{wait: "100s"}, // 7.5 peat: 5 for the kiln, and half of the smokehouse's 5
		{expect: {bricks: 4, clay: 85, coin: 2.5, eels: 80, peat: 0}},
	]
	"the punt runs one errand at a time": [
		{set: punt: 1},
		{act: "driftwood"},
		{wait: "70s"},
		{act: "visitHermit"},
		{wait: "2m"},
		{expect: {timber: 15, lore: 20, driftwood: 0}},
	]
	"a month away from the finished city": [
		{set: {for good, _ in resources {(good): 1e12}}},
		{set: {for building, _ in generators {(building): 36}}},
		{set: {reedBed: 80, eelTrap: 80, coppice: 70, peatBank: 70, clayPit: 60, settler: 72}},
		{set: {for craft, _ in upgrades {(craft): 1}}},
		for work in _works for step in [{act: work.id}, {wait: work.takes}] {step},
		{set: {for good, _ in resources {(good): 0}}},
		{act: "ferry"},
		{act: "coastalTrade"},
		{away: "30d"},
		{expect: {heron: 1, "times(ferry)": "30d / 1m", "times(coastalTrade)": "30d / 15m"}},
		{expect: bricks: "150 * 1.5^36", within: 1e-20},
	]
}
