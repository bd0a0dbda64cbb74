id:   "g"
name: "G"
resources: gold: visible: "glod > 1" // error: did you mean "gold"
resources: wood: secret:  true       // error: unknown field "secret"
buffs: rain: visible:     true       // error: unknown field "visible"
values: luck: {formula: 1, visible: "luck > 1"}
losses: {
	gone:         "Fine."
	"gone.max":   "Fine: it may have been removed since."
	gold:         "Oops." // error: is still an id
	"gold.layre": "Oops." // error: did you mean "layer"
	"1st":        "Oops." // error: not a valid id
}
