package schema

// Groups of players with resources and upgrades of their own. A guild's formulas read only the guild's entries,
// and a member's formulas can read the guild's upgrades.
#Guilds: {
	// What founding one costs the player, in plain whole numbers. Default: nothing.
	cost?: [string]: #Number
	// A formula about the player, who must meet it to found or join one.
	requires?: #Condition
	// A formula of the guild: the most members that it may have, up to 500. Default: 20.
	size?: #Formula
	// The lowest role that may buy upgrades. Default: "officer".
	spend?: "member" | "officer" | "leader"
	// How long a leader may stay away before another member takes over. Default: "14d".
	succession?: #Duration
	// What the guild holds.
	resources?: [string]: #GuildResource
	// Named formulas and tables of the guild.
	values?: [string]: #Condition | #Value
	// What the guild buys. The id reads the level, in the guild's formulas and in those of each member.
	upgrades?: [string]: #GuildUpgrade
	// What the members work towards together.
	goals?: [string]: #Goal
	// Rankings of all guilds, by formulas of the guild.
	leaderboards?: [string]: #Leaderboard
}

#GuildResource: {
	#Entry

	// The resource of their own that members can donate to it, one for one.
	from?: string
	// The balance of a new guild. Default: 0.
	start?: #Formula
}

#GuildUpgrade: {
	#Entry

	// Paid from the guild's resources, and rounded up unless it says "down". `cost: {}` is free.
	cost!: #Cost
	// Buying is locked until this formula of the guild holds.
	requires?: #Condition
	// When members see it. Default: once `requires` holds.
	visible?: #Condition
	// The highest level. Default: 1.
	max?: #Formula
	// Applied to each member's own game, once for each level.
	effects?: [...#Effect]
}

#Goal: {
	// What players see. Default: the id.
	name?: string
	// A longer text for players.
	description?: string
	// It starts afresh with each period of the calendar, after each fixed length, or on a schedule.
	period!: #Period | #Duration | #Schedule
	// The resource of their own that members give to it.
	from!: string
	// A formula of the guild: how much it needs. It is read at the first gift of each period.
	target!: #Formula
	// The smallest part that earns the reward. Default: 1.
	least?: #Number
	// What each who took part finds in their inbox once it is reached, in plain numbers.
	gain!: [string]: #Number
}
