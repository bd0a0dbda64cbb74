package lanternfair

import "strings"

// One row of the table makes a stall, all its upgrades and its achievements.
_stalls: [...{
	id:          string
	name:        string
	icon:        string
	price:       number & >0
	glow:        number & >0
	description: string
}] @data("stalls.csv")

_growth: 1.14

// A finish opens at a number of stalls, and costs a few times the stall that opened it.
_finishes: [
	{at: 1, name: "Swept"}, {at: 5, name: "Painted"}, {at: 15, name: "Striped"}, {at: 25, name: "Tasselled"},
	{at: 40, name: "Lacquered"}, {at: 55, name: "Mirrored"}, {at: 70, name: "Brass"}, {at: 85, name: "Silken"},
	{at: 100, name: "Silvered"}, {at: 115, name: "Gilded"}, {at: 130, name: "Jade"}, {at: 145, name: "Pearl"},
	{at: 160, name: "Opal"}, {at: 175, name: "Moonlit"}, {at: 190, name: "Starlit"}, {at: 205, name: "Fabled"},
	{at: 220, name: "Dreamt-of"}, {at: 235, name: "Everlasting"},
]

_rows: [{at: 10, name: "corner"}, {at: 50, name: "lane"}, {at: 100, name: "quarter"}, {at: 150, name: "empire"}]

for i, stall in _stalls {
	generators: (stall.id): {
		name:        stall.name
		description: stall.description
		picture: "art/\(stall.id).svg"
		meta: icon: stall.icon
		cost: glow: {base: stall.price, growth: _growth, round: "up"}
		produces: glow: "\(stall.glow) * cheer"
		if i > 0 {
			requires: "lifetime(glow) >= \(stall.price) / 2"
			visible:  "\(_stalls[i-1].id) >= 1"
		}
	}

	for finish in _finishes {
		upgrades: "\(stall.id)\(finish.at)": {
			name: "\(finish.name) \(strings.ToLower(stall.name))"
			picture: "art/\(stall.id).svg"
			meta: icon: stall.icon
			requires: "\(stall.id) >= \(finish.at)"
			cost: glow: {base: "4 * \(stall.price) * \(_growth)^\(finish.at)", round: "up"}
			// By 100 a stall is a small part of the fair, so its finishes help the rest as well.
			if finish.at < 100 {
				description: "Half again the glow from each."
				effects: [{on: stall.id, mul: 1.5}]
			}
			if finish.at >= 100 {
				description: "Half again the glow from each, and 1% more cheer."
				effects: [{on: stall.id, mul: 1.5}, {on: "cheer", mul: 1.01}]
			}
		}
	}

	if i > 0 {
		let neighbour = _stalls[i-1]
		upgrades: "\(stall.id)Bunting": {
			name:        "\(stall.name) bunting"
			description: "Strung across to the neighbours: 1% more glow for each \(strings.ToLower(neighbour.name))."
			meta: icon: "🎏"
			requires: "\(stall.id) >= 20 && \(neighbour.id) >= 30"
			cost: glow: "100 * \(stall.price)"
			effects: [{on: stall.id, mul: "1 + \(neighbour.id) / 100"}]
		}
	}

	for row in _rows {
		achievements: "\(stall.id)Row\(row.at)": {
			name:        "\(stall.name) \(row.name)"
			description: "Own \(row.at) of them."
			picture: "art/\(stall.id).svg"
			meta: icon: stall.icon
			when:    "\(stall.id) >= \(row.at)"
			visible: "\(stall.id) >= \(row.at) / 2"
			gain: ribbons: 1
		}
	}
}
