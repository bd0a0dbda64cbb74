package heronmere

// The settlers land in mild weather. After that a season lasts twenty minutes, starting with summer.
_seasonLength: "20m"
_seasons: [
	{id: "spring", name: "Spring", icon: "🌸", text: "The elvers run: twice the eels.", effects: [{on: "eelTrap", mul: 2}]},
	{id: "summer", name: "Summer", icon: "☀️", text: "Long dry days: half again the reeds and peat.", effects: [{on: ["reedBed", "peatBank"], mul: 1.5}]},
	{id: "autumn", name: "Autumn", icon: "🍂", text: "The sap is down and the fairs are on: half again the timber and smokehouse coin.", effects: [{on: ["coppice", "smokehouse"], mul: 1.5}]},
	{id: "winter", name: "Winter", icon: "❄️", text: "Ice halves the reeds and eels. Long nights double the lore.", effects: [{on: ["reedBed", "eelTrap"], mul: "if(iceSaws, 1, 0.5)"}, {on: "settler", mul: 2}]},
]

for i, season in _seasons {
	buffs: (season.id): {
		name:        season.name
		description: season.text
		meta: icon: season.icon
		secret:   true
		duration: _seasonLength
		effects:  season.effects
	}
	actions: "\(season.id)Begins": {manual: false, visible: false, starts: [season.id]}
	automations: "\(season.id)Clock": {
		manual:  false
		visible: false
		every:   _seasonLength
		when:    "mod(floor(time / \(_seasonLength)), 4) == \(i)"
		act:     "\(season.id)Begins"
	}
}
