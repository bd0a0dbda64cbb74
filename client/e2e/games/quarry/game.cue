// A click that no test can press too fast.
package quarry

id:   "quarry"
name: "Quarry"

resources: ore: {name: "Ore"}
actions: mine: {name: "Mine", perSecond: 1000, gain: ore: 1}
