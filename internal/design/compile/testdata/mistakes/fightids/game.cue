package game

id:   "fightids"
name: "fightids"

resources: hp: start: 10
resources: foeWounds: {} // error: the game's `fight` has an entry
actions: strike: {} // error: the game's `fight` has an entry
fight: {health: "hp", attackTime: 1, damage: 1, defeat: sets: hp: 1}
achievements: defeat: when: "times(strike) > 1" // error: the game's `fight` has an entry
foes: foeStrike: {health: 5, attackTime: 2, damage: 1} // error: the game's `fight` has an entry
renames: old: "foesBeaten"
