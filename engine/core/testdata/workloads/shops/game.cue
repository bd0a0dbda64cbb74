package game

import "list"

// Ten shops. One sale in twenty is a critical one, and managers both run the shops and buy more of them.
id:   "shops"
name: "Shops"

_seconds: [0.8, 2, 5, 10, 20, 45, 120, 400, 1500, 6000]
resources: {cash: start: 5, criticals: {}}
for i in list.Range(0, 10, 1) {
	generators: "shop\(i)": cost: cash: {base: "4 * 13^\(i)", growth: "\(1.15-i*0.005)"}
	upgrades: "manager\(i)": {requires: "shop\(i) >= 1", cost: cash: "if(\(i), 200 * 11^\(i), 0)"}
	values: "milestone\(i)": {of: "shop\(i)", steps: [[0, 1], [25, 2], [50, 4], [100, 8], [200, 16], [300, 32]]}
	let sale = "shop\(i) * milestone\(i) * \(_seconds[i]) * 4^\(i)"
	actions: "sell\(i)": {
		requires: "shop\(i) >= 1"
		auto:     "manager\(i)"
		duration: "\(_seconds[i]) / if(shop\(i) >= 100, 2, 1)"
		gain: cash: sale
		outcomes: [{weight: 95}, {weight: 5, gain: {cash: "4 * \(sale)", criticals: 1}}]
	}
	automations: "hire\(i)": buy: "manager\(i)"
	automations: "expand\(i)": {buy: "shop\(i)", count: "max", every: "5s"}
}

tests: "a long absence": [
	{away: "30d"},
	{expect: {cash: "151750027757.756934044948", "lifetime(cash)": "20962482006971.2", criticals: 541510, shop0: 179, shop9: 18, "times(sell0)": 6461880}, within: 1e-20},
]
