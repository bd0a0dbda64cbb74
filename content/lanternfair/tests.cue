package lanternfair

tests: {
	"fifteen lanterns buy a jar": [
		{act: "light", count: 15},
		{buy: "jar"},
		{buy: "candleStall", refused: "locked"},
		{wait: "1m"},
		{expect: glow: 12},
	]
	"a finish needs its stalls": [
		{set: glow: 69},
		{buy: "jar1", refused: "locked"},
		{set: jar: 1},
		{buy: "jar1"}, // 4 * 15 * 1.14, rounded up
		{expect: {glow: 0, "rate(glow)": 0.3}},
	]
	"bunting counts the neighbours": [
		{set: {jar: 9, candleStall: 1, candleStallBunting: 1}},
		{expect: "rate(glow)": "9 * 0.2 + 1.2 * 1.09"},
	]
	"an achievement brings a ribbon": [
		{set: jar: 10},
		{expect: {jarRow10: 1, ribbons: 1, "rate(glow)": 2.02}},
	]
	"tapers add a share of the stalls": [
		{set: {juggler: 1, taper1: 1, taper2: 1, taper3: 1}},
		{act: "light"},
		{expect: glow: "4 * (1 + 3.2)"},
	]
	"a wish grants exactly one thing": [
		{set: candleStall: 3},
		{act: "wish"},
		{expect: "(glow == 50 + 60 * 3.6) + crowd + sparks + tickets": 1},
		{wait: "179s"},
		{act: "wish", refused: "cooling_down"},
		{wait: "1s"},
		{act: "wish"},
	]
	"the streak grows by the day, and breaks": [
		{set: chestnutCart: 1},
		{act: "openGates"},
		{expect: {glow: 2400, tickets: 3, streak: 1}},
		{away: "24h - 1s"}, // tests begin at midnight
		{act: "openGates", refused: "cooling_down"},
		{away: "1s"},
		{act: "openGates"},
		{expect: {tickets: "3 + 4", streak: 2}},
		{away: "3d"},
		{act: "openGates"},
		{expect: {tickets: "3 + 4 + 3", streak: 1}},
	]
	"a streak from before the calendar goes on": [
		{set: {chestnutCart: 1, streak: 5}},
		{migrate: "streaks follow the calendar"},
		{away: "1d"},
		{act: "openGates"},
		{expect: {tickets: "2 + 6", streak: 6}},
	]
	"a streak that had lapsed before the calendar starts again": [
		{set: {chestnutCart: 1, streak: 5}},
		{away: "3d"},
		{migrate: "streaks follow the calendar"},
		{act: "openGates"},
		{expect: {tickets: "2 + 1", streak: 1}},
	]
	"the festival moon is up all weekend": [
		{away: "4d - 1s"}, // tests begin on a Tuesday
		{expect: cheer: 1},
		{wait: "1s"},
		{expect: cheer: 2},
		{away: "2d"},
		{expect: cheer: 1},
	]
	"a month away from the finished fair": [
		{set: {for stall in _stalls {(stall.id): 150}}},
		{set: {for key, _ in upgrades {(key): 1}}},
		{wait: "1h"}, // wins the last ribbons
		{set: glow: 0},
		{away: "30d"}, // eight festival days count double
		{expect: glow: "38d * rate(glow)", within: 1e-20},
	]
}
