package longebb

import "list"

slots: {
	weapon: name: "Weapon"
	shield: name: "Shield"
	head: name:   "Head"
	body: name:   "Body"
	feet: name:   "Feet"
	tool: name:   "Tool"
	finger: name: "Finger"
	charm: name:  "Charm"
}
loadouts: ["Shore", "Bench", "Fight"]

// Each region has one of each, named after its material. What it `adds` is multiplied by the region's number.
_gear: {
	cutlass: {of: "metal", slot: "weapon", needs: "arms", skill: "smithing", from: {bar: 3, plank: 1}, adds: {might: 6, aim: 12}}
	maul: {of: "wood", slot: "weapon", needs: "arms", skill: "joinery", from: {plank: 4, bar: 1}, adds: might: 12, slows: true}
	buckler: {of: "wood", slot: "shield", needs: "vigour", skill: "joinery", from: {plank: 3, hide: 1}, adds: guard: 6}
	helm: {of: "metal", slot: "head", needs: "vigour", skill: "smithing", from: bar: 3, adds: guard: 5}
	mail: {of: "metal", slot: "body", needs: "vigour", skill: "smithing", from: {bar: 5, hide: 1}, adds: guard: 9}
	smock: {of: "hide", slot: "body", needs: "stitching", skill: "stitching", from: {hide: 2, weed: 1}, adds: craftingPace: 0.06}
	boots: {of: "hide", slot: "feet", needs: "vigour", skill: "stitching", from: {hide: 2, plank: 1}, adds: {guard: 3, pace: 0.01}}
	ring: {of: "gem", slot: "finger", needs: "smithing", skill: "smithing", from: {bar: 1, gem: 2}, adds: {luck: 0.05, aim: 4}}
	hook: {of: "metal", slot: "tool", needs: "combing", skill: "joinery", from: {plank: 2, bar: 1}, adds: combingPace: 0.1}
	net: {of: "weed", slot: "tool", needs: "netting", skill: "stitching", from: weed: 4, adds: nettingPace: 0.1}
	pick: {of: "metal", slot: "tool", needs: "prying", skill: "smithing", from: {bar: 2, plank: 1}, adds: pryingPace: 0.1}
	sickle: {of: "metal", slot: "tool", needs: "gleaning", skill: "smithing", from: {bar: 2, plank: 1}, adds: gleaningPace: 0.1}
}

for i, region in _regions let n = i + 1 {
	for kind, g in _gear {
		items: "\(kind)\(n)": {
			name:     "\(region[g.of]) \(kind)"
			picture:  "art/\(kind).svg"
			category: "Gear"
			slot:     g.slot
			requires: "\(g.needs) >= \(_levelFor[n])"
			sells: coins: n * n * list.Sum([for material, count in g.from {count * (_worth[material] + 1)}])
			effects: [
				for stat, amount in g.adds {on: stat, add: amount * n},
				if g.slows != _|_ {on: "swing", add: 1},
			]
		}
	}
	items: "relic\(n)": {
		name:        region.relic.name
		description: region.relic.does
		picture:     "art/relic.svg"
		category:    "Gear"
		slot:        "charm"
		sells: coins: 100 * n * n
		effects: [region.relic.effect]
	}
}
