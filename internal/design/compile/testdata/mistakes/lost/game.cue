package game

id:   "lost"
name: "lost"

resources: ["gold"] // error: expected a struct
generators: mine: produces: gold: 1
