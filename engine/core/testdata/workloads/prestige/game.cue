package game

// A prestige tree whose five currencies boost each other. With the steward, it also buys its own upgrades and levels.
id:   "prestige"
name: "Prestige tree"

resources: {motes: start: 1, embers: {}, tides: {}, echoes: {}, stars: {}}
values: {
	emberBoost: "(1 + embers)^0.4"
	tideBoost:  "(1 + log10(1 + tides))^2"
	echoBoost:  "1 + sqrt(echoes) / 100"
	starBoost:  "(1 + stars)^0.25"
	moteGain:   "emberBoost * tideBoost * starBoost"
}
generators: {
	well: {start: 1, produces: motes: "if(moteGain > 1e9, 1e9 * (moteGain / 1e9)^0.6, moteGain)"}
	hearth: {start: 1, produces: embers: "(motes / 10)^0.5 * echoBoost / 100"}
	moon: {start: 1, produces: tides: "if(embers >= 1000, (embers / 1000)^0.33 * starBoost / 10, 0)"}
	canyon: {start: 1, produces: echoes: "if(tides >= 100, ln(1 + motes) * tides^0.2 / 50, 0)"}
	sky: {start: 1, produces: stars: "if(echoes >= 5000, (echoes * tides)^0.15 / 100, 0)"}
}
upgrades: steward: cost: stars: 1e4
_branches: {well: "motes", hearth: "embers", moon: "tides", canyon: "echoes", sky: "stars"}
for source, currency in _branches {
	for n in [1, 2, 3, 4, 5, 6] {
		upgrades: "\(source)\(n)": {cost: (currency): "5 * 40^\(n)", effects: [{on: source, mul: 1.5}]}
		automations: "buy_\(source)\(n)": {buy: "\(source)\(n)", when: "steward"}
	}
	upgrades: "\(source)Level": {max: 1000, cost: (currency): {base: 100, growth: 5}, effects: [{on: source, mul: 1.1}]}
	automations: "raise_\(source)": {buy: "\(source)Level", count: "max", when: "steward"}
}
achievements: {
	bright: {when: "lifetime(embers) >= 1e8", effects: [{on: "well", mul: 2}]}
	deep: {when: "tides > echoes * 10", effects: [{on: "canyon", mul: 2}]}
}

tests: "a long absence": [
	{away: "30d"},
	{expect: {motes: "2533315539635105.00667672", embers: "20512994399768.4610166669", tides: "14783815358.5848071046528", echoes: "250623542.419793836094437", stars: "9788315.94982970069446558", bright: 1, deep: 1}, within: 1e-20},
]

// Each purchase leaves a small remainder that the rates then follow, so this month magnifies any difference 1e12 times.
tests: "with a steward": [
	{set: steward: 1},
	{away: "30d"},
	{expect: {motes: "4033752653002791907.60968", embers: "204859243558545777.163657", tides: "10842589261122.4764156906", echoes: "18138633189.8169670648239", stars: "272906992.034402522606678", "lifetime(motes)": "5523868793392685706.60968", wellLevel: 24, skyLevel: 10}, within: 1e-11},
]
