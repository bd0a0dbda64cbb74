id:   "g"
name: "G"
resources: gold: visible: "glod > 1" // error: did you mean "gold"
resources: wood: secret:  true       // error: unknown field "secret"
buffs: rain: granted:     true       // error: unknown field "granted"
values: luck: {formula: 1, visible: "luck > 1"}
losses: {
	gone:         "Fine."
	"gone.max":   "Fine: it may have been removed since."
	gold:         "Oops." // error: is still an id
	"gold.layre": "Oops." // error: did you mean "layer"
	"1st":        "Oops." // error: not a valid id
}
renames: wood: "timber" // error: as in timber: "wood"
migrations: [{name: "refund", sets: gold: "axe"}] // error: once `losses` lists it
tests: migrating: [
	{migrate: "refnd"}, // error: did you mean "refund"
	{migrate: "refund", had: wood: 1}, // error: does not list "wood"
	{migrate: "refund", had: gone: 1},
]
