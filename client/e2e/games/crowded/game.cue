// 1,300 entries, all in view at once.
package crowded

import "list"

id:   "crowded"
name: "Crowded"

resources: dust: {name: "Dust"}
actions: sweep: {name: "Sweep", gain: dust: 1}

for i in list.Range(0, 48, 1) {
	generators: "broom\(i)": {name: "Broom \(i)", cost: dust: {base: "2^\(i)", growth: 2}, produces: dust: 1}
}
for i in list.Range(0, 650, 1) {
	upgrades: "trick\(i)": {name: "Trick \(i)", cost: dust: "1e\(i+3)"}
}
for i in list.Range(0, 600, 1) {
	achievements: "heap\(i)": {name: "Heap \(i)", when: "lifetime(dust) >= 1e\(i+3)"}
}
