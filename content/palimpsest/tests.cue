package palimpsest

tests: {
	"the first quill is paid for": [
		{buy: "scribe", refused: "locked"},
		{buy: "quill"},
		{wait: "10s"},
		{buy: "quill"},
		{expect: {words: 0, quill: 2}},
	]
	"every fifth purchase speeds up the link": [
		{set: quill: 9},
		{expect: "rate(words)": "9 * 1.5"},
		{set: quill: 10},
		{expect: "rate(words)": "10 * 2.25"},
	]
	"a scribe cuts quills": [
		{set: {words: 0, scribe: 1}},
		{wait: "100s"}, // 0.005 quills a tick, each writing 0.1 words a tick from the next
		{expect: {quill: 5, "bought(quill)": 0, words: "0.0005 * 1000 * 999 / 2"}},
	]
	"scraping trades the page for glosses": [
		{act: "scrape", refused: "locked"},
		{set: {quill: 425, candles: 1}},
		{wait: "1s"}, // 425 * 1.5^85 * 3 is 1.2e18, and the shelves add under a quarter
		{act: "scrape"},
		{expect: {glosses: 5, words: 10, quill: 0, candles: 0}},
		{buy: "ink"},
		{expect: fluency: "3.5 * 1.5 * 1.05^4"},
	]
	"the steward buys the dearest link first": [
		{set: {steward: 1, words: 160, quill: 1}},
		{wait: "15s"},
		{expect: {scribe: 1, quill: 3, words: 5}},
	]
	"the page scrapes itself only when asked": [
		{set: {quill: 425, candles: 1, pumice: 1}},
		{wait: "1m"},
		{expect: "times(scrape)": 0},
		{toggle: "scraper"},
		{wait: "1m"},
		{expect: {"times(scrape)": 1, quill: 0}},
	]
	"a new language keeps only what tongues bought": [
		{set: {quill: 8750, glosses: 50, ink: 1, steward: 1, memory: 1, whisper: 1}},
		{wait: "1s"}, // 8750 * 1.5^1750 is 1.3e312
		{act: "babel"},
		{expect: {tongues: 5, glosses: 0, ink: 0, words: 10, steward: 1, whisper: 1, shelf308: 1}},
	]
	"echoes resonate at each tenfold": [
		{set: whisper: 1},
		{away: "166m"},
		{expect: resonance: 2},
		{wait: "1m"},
		{expect: resonance: 3},
	]
	"a month away with everything automated": [
		{set: {for key, _ in _tongueUpgrades {(key): 1}}},
		{set: {grammar: 12, whisper: 12, chorus: 8, oracle: 4, echoes: 1e8, steward: 1, chancellor: 1, pumice: 1}},
		{toggle: "scraper"},
		{away: "30d"},
		{expect: {"lifetime(words) > 1e500": true, "times(scrape) > 10": true}},
	]
}
