package game

id:   "badfight"
name: "badfight"

values: hp: 10
fight: { // error: "attackTime"
	health: "hp" // error: fight.health: "hp" is a value, but this needs a resource
	damage: {min: 1, max: "might"} // error: fight.damage.max: unknown name
	eat: ["bread"] // error: expected a struct
}
foes: rat: {health: 5, attackTime: 2, damage: 1}
