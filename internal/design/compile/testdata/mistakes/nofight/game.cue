package game

id:   "nofight"
name: "nofight"

foes: rat: {health: 5, attackTime: 2, damage: 1} // error: needs a `fight`
foes: bat: {health: 5, attackTime: 2, damage: 1}
dungeons: den: foes: ["rat"]
items: cap: slot: "head" // error: declare it
loadouts: [] // error: at least one
