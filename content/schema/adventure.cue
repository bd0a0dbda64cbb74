package schema

// Something whole that lies in the bag. It is hidden until held.
#Item: {
	#Entry
	#Shown
	#Layered
	#Grantable

	// The word under which the bag lists it.
	category?: string
	// How many a new player has, and how many there are after a reset. Default: 0.
	start?: #Formula
	// The most that can be gained. Default: no limit.
	cap?: #Formula
	// What the player gets for selling one. Without it, it cannot be sold.
	sells?: #Amounts
	// What using one does. Without it, it cannot be used.
	use?: #Use
	// How many uses one of it holds. Default: 1.
	charges?: #Number
	// The slot in which it can be worn.
	slot?: string
	// It cannot be put on until this holds.
	requires?: #Condition
	// Applied while it is worn.
	effects?: [...#Effect]
}

// An instant action that costs one of its item, unless its `cost` names the item itself.
#Use: {
	#Completing
	#Instant

	// What players see of it in a summary. Default: the item's name.
	name?: string
	// Says what it does.
	description?: string
}

#Bag: {
	// How many kinds of item it holds. An action is refused if there is no room for an item in its own `gain`,
	// and any other new kind is lost.
	size!: #Formula
}

#Slot: {
	// What players see. Default: the id.
	name?: string
}

#Queue: {
	// How many jobs a player can line up, and at most 20.
	size!: #Formula
}

// A choice that the game puts to the player. Its name is the question itself.
#Question: {
	#Entry
	#EntryLook

	// It is asked while this holds. Default: true.
	when?: #Condition
	// With true, it is asked again after each answer. Default: false.
	repeat?: bool
	// The layer whose reset has it asked again. Default: the first layer.
	layer?: string
	// What the player can answer. Each is an instant action with an id of its own.
	answers!: [string]: #Answer
}

#Answer: {
	#Entry
	#Shown
	#Completing
	#Instant
}

// How the player fights. Its formulas can read the present foe, as in foe(health).
#Fight: {
	// The resource that holds the player's health.
	health!: string
	// Seconds between the player's blows.
	attackTime!: #Formula
	// How likely each is to land, from 0 to 1. Default: 1.
	hitChance?: #Formula
	// The damage of one that lands, in whole points.
	damage!: #Formula | #AmountRange
	// Gained for each point of that damage, such as experience.
	perDamage?: #Amounts
	// By the id of an item or an action: when the player uses it after a blow of the foe.
	eat?: [string]: #Condition
	// What happens when a blow leaves the player without health, besides that the fight ends.
	defeat?: #Defeat
	// The group of all foes and dungeons. Default: "fight".
	group?: string
}

#Defeat: {
	#Result

	// What players see. Default: "Defeat".
	name?: string
}

// What foes and dungeons share. To act on one starts the fight, and it completes when the fight is won.
#Fought: {
	#Entry
	#Shown
	#Completing

	// With false, the player stops after one win. Default: true.
	repeat?: bool
	// Only one timed action of a group runs at a time. Default: the fight's group.
	group?: string
}

// Its `gain`, `rolls` and `outcomes` are its loot.
#Foe: {
	#Fought

	// The damage that beats it.
	health!: #Formula
	// Seconds between its blows.
	attackTime!: #Formula
	// How likely each is to land, from 0 to 1. Default: 1.
	hitChance?: #Formula
	// The damage of one that lands, in whole points.
	damage!: #Formula | #AmountRange
	// Further numbers of your own, which formulas read as foe(name). One that a foe lacks is 0.
	stats?: [string]: #Formula
}

#Dungeon: {
	#Fought

	// The foes to beat, in order. Each gives its own loot.
	foes!: [...string]
}
