// Every field that a game may have, and what it means.
//
// A game does not need this file: contentc checks all of it, and more. To have
// an editor complete fields, import it and write `oven: schema.#Generator & {…}`.
package schema

// A number, or a formula in a string: 15, "1e400", "5m", "2 * gold".
#Formula: number | string

// A formula that is true when it is not 0, or plain true or false.
#Condition: bool | number | string

// A number, or a formula that reads nothing: 15, "1e400".
#Number: number | string

// A fixed length of time in whole milliseconds: "250ms", "30s", "5m", "8h", "7d".
// A bare number counts seconds.
#Duration: number | string

// Amounts by the id of a quantity: a resource, or a generator's count.
#Amounts: [string]: #Formula

// Amounts that may be drawn from a range.
#DrawnAmounts: [string]: #Formula | #AmountRange

// A whole number, drawn evenly from one end to the other.
#AmountRange: {
	// The least, rounded up.
	min!: #Formula
	// The most, rounded down. It counts if it is less than min.
	max!: #Formula
}

// A period of the game's calendar.
#Period: "day" | "week" | "month"

// What one unit costs, by the id of each quantity that pays for it.
#Cost: [string]: #Formula | #Price

// The top level of a game. All its sections share one set of ids, and entries
// act in the order in which they are declared.
#Game: {
	// Tells this game from others.
	id!: string
	// The title that players see.
	name!: string
	// The smallest step of game time. Default: "100ms".
	tick?: #Duration
	// What time away is worth.
	offline?: #Offline
	// When days, weeks and months turn. Default: at midnight UTC.
	calendar?: #Calendar
	// The reset layers, innermost first; "forever" is always outside them. Default: ["run"].
	layers?: [...string]
	// New ids by old id, so that saves survive a change of id.
	renames?: [string]: string
	// Why players are meant to lose something, so that `contentc diff` lets it pass.
	// A key is an id that was removed, or what `contentc diff` names, such as "pick.max" or "bag.size".
	losses?: [string]: string
	// One-time changes to the saves of those who played before, in order. Add to the end, and never remove one.
	migrations?: [...#Migration]

	// Things to hold. The id reads the balance.
	resources?: [string]: #Resource
	// Whole things for the bag. The id reads how many are held.
	items?: [string]: #Item
	// Named formulas and tables. The id reads the result.
	values?: [string]: #Condition | #Value
	// Numbers that the player picks. The id reads the choice.
	settings?: [string]: #Setting
	// Things that work every tick. The id reads how many are owned.
	generators?: [string]: #Generator
	// Things bought for their effects. The id reads the level.
	upgrades?: [string]: #Upgrade
	// Things to do. The id reads 1 while one runs.
	actions?: [string]: #Action
	// Choices that the game puts to the player. The id reads 1 while one waits for an answer.
	questions?: [string]: #Question
	// Those to fight. The id reads 1 while the player has chosen to fight one.
	foes?: [string]: #Foe
	// Rows of foes. The id reads 1 while the player is in one.
	dungeons?: [string]: #Dungeon
	// Effects that come and go. The id reads 1 while one is active.
	buffs?: [string]: #Buff
	// Rules that buy or act for the player. The id reads 1 while one is on.
	automations?: [string]: #Automation
	// Things won once. The id reads 1 from then on.
	achievements?: [string]: #Achievement
	// Rankings of all players, which the server works out. No formula can read one.
	leaderboards?: [string]: #Leaderboard
	// Games that several players sit down to, and stake a resource on. No formula of the game can read one.
	tables?: [string]: #Table
	// Lets players form guilds. Default: none.
	guilds?: #Guilds

	// Limits the kinds of item that a player can hold. Default: no limit.
	bag?: #Bag
	// The places in which items are worn, one in each.
	slots?: [string]: #Slot
	// The names of the sets of equipment that a player can keep. They become the setting `loadout`. Default: one set.
	loadouts?: [...string]
	// How the player fights. A game with foes needs it.
	fight?: #Fight
	// Lets players line up timed actions. Default: no queue.
	queue?: #Queue

	// How the page shows the game. Play does not depend on it.
	look?: #Look
	// The language of the game's own texts, such as "de" or "pt-BR". Default: "en".
	language?: string

	// Play-throughs by name. Each starts with a new player at 2030-01-01T00:00:00Z.
	tests?: [string]: [...#Step]
	// Claims by name about how fast bots get on. `contentc test` checks them after the tests.
	pacing?: [string]: #Pace
}

#Offline: {
	// The most game time that one absence can earn. Default: "30d".
	limit?: #Duration
	// The game seconds earned by `away` seconds of absence. It must not fall as `away` grows. Default: "away".
	credit?: #Formula
}

#Calendar: {
	// The time zone, named by a city: "America/New_York". Default: "UTC".
	zone?: string
	// How long after midnight a day begins, under 24 hours. Default: "0s".
	dayStarts?: #Duration
}

// A change to a save. Its formulas are all read first, and may read ids that `losses` lists as removed.
#Adjustment: {
	// Multiplies each quantity, and all that it has earned.
	scales?: #Amounts
	// Then puts each quantity, or upgrade's level, at a number.
	sets?: #Amounts
}

#Migration: {
	#Adjustment

	// Tells it from the others, so it never changes.
	name!: string
	// Undoes it. Without one, the server refuses to go back to content from before it.
	inverse?: #Adjustment
}

// What every entry may have.
#Entry: {
	// What players see. Default: the id.
	name?: string
	// A longer text for players. It may have *emphasis* and **strong words**, and an entry's may have live numbers: "You have {gold} gold".
	description?: string
	// Any data for your own client. The engine passes it on unread.
	meta?: _
}

// What says when an entry is in view.
#Shown: {
	#EntryLook

	// When players see it. What has a `requires` is shown once that holds or it is owned, and this shows it
	// earlier, as not yet available. Anything else is hidden until this holds. A value is shown only with this,
	// and a buff also while it is active.
	visible?: #Condition
}

// What every entry that a reset can touch may have.
#Layered: {
	// The innermost layer whose reset clears this entry. Default: the first layer;
	// "forever" for achievements, on the real clock and with `once`; the next layer out for an action that resets.
	layer?: string
	// If this holds just before a reset, the entry is spared.
	keep?: #Condition
}

// What every entry that takes commands may have.
#Commanded: {
	// With false, the player's commands on it are refused. Automations still work. Default: true.
	manual?: bool
}

// What a server can grant.
#Grantable: {
	// Says that a server's grants bring it, as with a bought currency, so that `contentc check`
	// takes it to be within reach. Play does not change. Default: false.
	granted?: bool
}

#Resource: {
	#Entry
	#Shown
	#Layered
	#Grantable

	// The balance of a new player, and after a reset. Default: 0.
	start?: #Formula
	// Production, gains and refunds stop at this balance. Default: no cap.
	cap?: #Formula
}

// A value has either a formula, or a table made of `of` and `steps`.
#Value: {
	#Entry
	#Shown

	// What the value is, before effects.
	formula?: #Condition
	// Holds the result, and reads it anew on this beat, after commands and after resets. A multiple of the tick.
	refresh?: #Duration
	// The number to look up in `steps`.
	of?: #Formula
	// Pairs of threshold and result, with rising thresholds. Below the first, the value is 0.
	steps?: [...[#Number, #Number]]
}

#Setting: {
	#Entry
	#Shown
	#Commanded

	// The least that the player may choose. Default: 0.
	min?: #Number
	// The most that the player may choose. It is required, unless there are options.
	max?: #Number
	// The player may choose only min plus a whole number of these. Default: any number.
	step?: #Number
	// Names to choose from, in place of min, max and step. The id reads the place of the choice, from 0.
	options?: [...string]
	// The choice of a new player. Default: min.
	start?: #Number
}

#Generator: {
	#Entry
	#Shown
	#Layered
	#Grantable
	#Commanded

	// Without a cost it cannot be bought. `cost: {}` is free.
	cost?: #Cost
	// What each unit makes per second.
	produces?: #Amounts
	// The resources that each unit uses per second. When one is short, it slows down to match.
	consumes?: #Amounts
	// Whether a consuming generator wastes its output at a cap, or waits for room. Default: "waste".
	whenFull?: "waste" | "pause"
	// Buying is locked until this holds.
	requires?: #Condition
	// The most units that can be bought. Default: no limit.
	max?: #Formula
	// The share of the price that selling pays back. Without it, it cannot be sold.
	refund?: #Formula
	// The count of a new player, and after a reset. Default: 0.
	start?: #Formula
	// Applied once for each unit, while it is switched on.
	effects?: [...#Effect]
}

#Upgrade: {
	#Entry
	#Shown
	#Layered
	#Grantable
	#Commanded

	// Without a cost it cannot be bought. `cost: {}` is free.
	cost?: #Cost
	// Buying is locked until this holds.
	requires?: #Condition
	// The highest level. Default: 1.
	max?: #Formula
	// Applied once for each level.
	effects?: [...#Effect]
}

// What an action does as it completes. All its amounts are read first, and the rest goes in this order.
#Result: {
	// The layer that it resets, with all inside it. Each quantity that it gains must name its layer.
	resets?: string
	// Entries to which it does what a reset does, whatever their layer and `keep`.
	clears?: [...string]
	// Quantities that it puts at a number, ignoring caps and earning nothing.
	sets?: #Amounts
	// Quantities that it lowers, as far as 0. Unlike a cost, this never refuses.
	takes?: #DrawnAmounts
	// Received as it completes.
	gain?: #DrawnAmounts
	// The buffs that it ends.
	stops?: [...string]
	// The buffs that it activates.
	starts?: [...string]
	// The timed actions that it cancels.
	cancels?: [...string]
	// Written into the log. It may have numbers in it: "You now have {gold} gold."
	say?: string
	// One of these is drawn at each completion, on top of the rest.
	outcomes?: [...#Outcome]
	// Each of these happens with its own chance, whatever the others do.
	rolls?: [...#Roll]
}

// What every action may have.
#Completing: {
	#Layered
	#Commanded
	#Result

	// Paid as it starts.
	cost?: #Cost
	// It is locked until this holds.
	requires?: #Condition
	// Seconds from one completion until it can be used again.
	cooldown?: #Formula
	// After a completion it cannot be used until this period of the calendar has turned.
	once?: #Period
	// Lets players see the chance of each outcome and roll. Default: false.
	showOdds?: bool
}

// What an action may have that is no fight.
#Instant: {
	// Seconds of play that pass at once. Only for an instant action that no automation uses.
	warp?: #Formula
	// With "real", its cooldown and `since` count real time, and only the player can use it. Default: "game".
	clock?: "game" | "real"
	// Commands allowed per second, saved up for five seconds; at least 0.2.
	// Default: 20 if it is instant, with no cost and no cooldown; otherwise no limit.
	perSecond?: #Number
}

#Action: {
	#Entry
	#Shown
	#Completing
	#Instant

	// Seconds from start to completion. Without it, the action is instant.
	duration?: #Formula
	// A timed action starts again as it completes. Default: false.
	repeat?: bool
	// A timed action starts by itself while this holds.
	auto?: #Condition
	// Only one timed action of a group runs at a time.
	group?: string
}

// What an outcome or a roll does, after the action's own of each.
#Drawn: {
	// What players see in the odds.
	name?: string
	// Quantities that it puts at a number.
	sets?: #Amounts
	// Quantities that it lowers, as far as 0.
	takes?: #DrawnAmounts
	// Received when it is drawn.
	gain?: #DrawnAmounts
	// The buffs that it activates.
	starts?: [...string]
	// Written into the log.
	say?: string
}

#Outcome: {
	#Drawn

	// Its chance, relative to the others. Default: 1.
	weight?: #Formula
}

#Roll: {
	#Drawn

	// How likely it is, from 0 to 1. Default: 1.
	chance?: #Formula
}

#Buff: {
	#Entry
	#Shown
	#Layered

	// Seconds that it lasts, read as it starts. Without it, it lasts until an action stops it.
	duration?: #Formula
	// With "real", its duration counts real time. Default: "game".
	clock?: "game" | "real"
	// Makes it a live event, active for everyone at the same real moments.
	schedule?: #Schedule
	// Whether starting it while active runs it from now, or adds to its end. Default: "refresh".
	stack?: "refresh" | "extend"
	// With true, players do not see it until it is active. Default: false.
	secret?: bool
	// Applied while it is active.
	effects?: [...#Effect]
}

#Schedule: {
	// When it first begins, in RFC 3339: "2030-01-05T12:00:00Z".
	from!: string
	// When it first ends.
	until!: string
	// How often it comes round: a fixed length, or a period that keeps to the calendar's clocks. Default: never again.
	every?: #Duration | #Period
}

// An automation has either `buy` or `act`.
#Automation: {
	#Entry
	#Shown
	#Commanded

	// It tries only while this holds. Default: true.
	when?: #Condition
	// Its beat, a multiple of the tick. Default: "1s".
	every?: #Duration
	// In place of a beat, what it reacts to: an action's id, "b.start" or "b.end" of a buff, or "calendar.day", ".week" or ".month".
	after?: string | [...string]
	// The generator or upgrade that it buys.
	buy?: string
	// The action that it uses.
	act?: string
	// How many at each try, or "max". Default: 1.
	count?: #Number
	// Whether it starts switched on. Default: true, unless its action resets.
	on?: bool
}

#Achievement: {
	#Entry
	#Shown
	#Layered

	// It is won as soon as this holds.
	when!: #Condition
	// With true, players do not see it until it is won. Default: false.
	secret?: bool
	// Received as it is won.
	gain?: #Amounts
	// Written into the log as it is won.
	say?: string
	// Applied once it is won.
	effects?: [...#Effect]
}

#Leaderboard: {
	#Entry

	// What players are ranked by.
	score!: #Formula
	// The score counts only while this holds. Default: true.
	when?: #Condition
	// Which end is first. Default: "highest".
	order?: "highest" | "lowest"
	// A player's best score, their present one, or how far it has moved since the period began. Default: "best".
	counts?: "best" | "current" | "gain"
	// Starts the board afresh with each period of the calendar, after each fixed length, or on a schedule. Default: never.
	period?: #Period | #Duration | #Schedule
	// With "duration", the score is shown as that many seconds. Default: "number".
	format?: "number" | "duration"
	// Raise it to start the board empty. Default: 1.
	edition?: #Number
	// What goes to the inbox as a period ends. A player gets the first that their rank reaches.
	prizes?: [...#Prize]
}

// A prize has either `rank` or `share`.
#Prize: {
	// The last rank that wins it. Equal scores share the better rank.
	rank?: #Number
	// The part of the board that wins it, rounded up: 0.1 is the best tenth.
	share?: #Number
	// What it gives, in plain numbers.
	gain!: [string]: #Number
}

// A price that rises: base * growth^floor(n / every), after n purchases or completions.
#Price: {
	// The price of the first.
	base!: #Formula
	// The factor of each rise. Default: no rise.
	growth?: #Formula
	// How many units share a price. Default: 1.
	every?: #Number
	// Makes the price whole, after effects. Default: "none".
	round?: "none" | "up" | "down"
}

// An effect has any of `add`, `mul` and `pow`. All additions to a number come first, then its multiplications, then its powers.
#Effect: {
	// What it changes: a generator's output, an action's gains or a value, by id;
	// or "x.cost", "g.consumes", "r.cap" or "x.duration".
	on!: string | [...string]
	// Added to the number.
	add?: #Formula
	// Multiplies the number.
	mul?: #Formula
	// Raises the number to this power.
	pow?: #Formula
}

// A game for several players. Its parts share one set of ids, apart from the game's. Its formulas read those,
// and `pot`, `players` and `rounds`; at a seat also `seat`, `stack`, `staked` and `moved`; in a move's steps also `amount`.
#Table: {
	#Entry

	// The resource that chips are made of. It must always be whole, have no cap, and be safe from resets.
	stake!: string
	// A formula about the player, who must meet it to sit down.
	requires?: #Condition
	// How many players a round needs, and how many fit. One number is both. Default min: 2.
	seats!: #Number | #Range
	// How many chips a player brings. One number is both ends. Default min: 1.
	buyIn!: #Number | #Range
	// The least stack with which a seat is dealt in. Default: 1.
	stay?: #Number
	// How many rounds are played before it closes. Default: 0, for no end.
	rounds?: #Number
	// After this many deadlines missed in a row, a player is taken to have left. Default: 2.
	misses?: #Number
	// The time before each round. Default: "5s".
	pause?: #Duration
	// How long it waits for enough players before it closes. Default: "10m".
	idle?: #Duration
	// After a longer outage of the server it closes, and the round is void. Default: "2m".
	outage?: #Duration
	// How long a player may keep a seat without being dealt in. Default: nobody can sit out.
	sitOut?: #Duration

	// Numbers of the table, which steps set.
	variables?: [string]: #Variable
	// Numbers that each seat has, which steps set.
	seatVariables?: [string]: #Variable
	// Named formulas, and numbers gathered from the seats that are playing.
	values?: [string]: #Condition | #TableValue
	// Sets of cards.
	decks?: [string]: #Deck
	// Places for the table's cards. The id reads how many it holds.
	zones?: [string]: #Zone
	// Places for each seat's cards. The id reads how many it holds.
	seatZones?: [string]: #Zone
	// Ways to score a hand. The id reads the score, and higher is better.
	rankings?: [string]: #Ranking
	// What a seat may do on its turn.
	moves?: [string]: #Move
	// The stages of a round.
	phases!: [string]: #Phase
	// The phase with which a round begins. Default: the one written first.
	first?: string
}

// Whole numbers from one end to the other.
#Range: {
	// The least.
	min?: #Number
	// The most.
	max!: #Number
}

// Players are shown a variable only if it has a name.
#Variable: {
	#Entry

	// What it is as each round begins. Default: 0.
	start?: #Number
	// With true, it keeps its number from round to round. Default: false.
	lasts?: bool
	// Who may see it. Only a seat's has an owner. Default: "all".
	seen?: "all" | "owner" | "nobody"
}

// A table's value has exactly one of formula, count, sum, highest, lowest and next. All but the first read
// their formula at each seat that is playing, or at each card of the zone `over`, and give 0 if none counts.
// Players are shown it only if it has a name.
#TableValue: {
	#Entry

	// What the value is.
	formula?: #Condition
	// The number of seats at which this holds.
	count?: #Condition
	// The total of this.
	sum?: #Formula
	// The highest of this.
	highest?: #Formula
	// The lowest of this.
	lowest?: #Formula
	// With sum, highest or lowest: the seats that count. Default: all.
	among?: #Condition
	// The number of the first seat after `after`, going round, at which this holds.
	next?: #Condition
	// With next: the number of a seat. Default: 0, to start from the lowest.
	after?: #Formula
	// A zone whose cards take the place of the seats. The formulas can then read a card's rank, suit and place, each from 1.
	over?: string
}

// A card's name is its rank's and then its suit's.
#Deck: {
	#Entry

	// The names of the ranks, from the lowest.
	ranks!: [...string | int]
	// The names of the suits. Default: no suits.
	suits?: [...string]
	// How many there are of each card. Default: 1.
	copies?: #Number
}

// A zone is emptied as each round begins.
#Zone: {
	#Entry

	// The deck that its cards come from. Default: the only one.
	deck?: string
	// Who may see its cards. Default: "all" for the table's, and "owner" for a seat's.
	seen?: "all" | "owner" | "nobody"
}

#Ranking: {
	#Entry

	// The zones from which the best hand is picked.
	zones!: string | [...string]
	// How many cards make a hand.
	size!: #Number
	// With true, the highest rank may also be the lowest card of a run. Default: false.
	wraps?: bool
	// The kinds of hand, from the best. The last asks for nothing.
	categories!: [...#Category]
}

// Within a category, hands compare by the ranks of their sets, and then of their other cards.
#Category: {
	// What players see.
	name!: string
	// The sizes of the groups of one rank that it needs, from the largest.
	sets?: [...#Number]
	// With true, it needs a whole hand of consecutive ranks. Default: false.
	run?: bool
	// With true, it needs a whole hand of one suit. Default: false.
	suited?: bool
}

#Move: {
	#Entry

	// It is locked unless this holds at the mover's seat.
	requires?: #Condition
	// Has the mover choose a whole number, which its steps read as `amount`.
	amount?: #Bounds
	// With true, others learn only that a move was made. Default: false.
	secret?: bool
	// What it does, at the mover's seat.
	do?: [...#TableStep]
}

#Bounds: {
	// The least amount. Default: 0.
	min?: #Formula
	// The greatest amount.
	max!: #Formula
}

// A phase does its steps, gives its turns, waits, and goes on to the next.
#Phase: {
	#Entry

	// What happens as it begins.
	do?: [...#TableStep]
	// Who moves in it.
	turn?: #Turn
	// How long it lingers after its turns. Default: not at all.
	wait?: #Duration
	// Its way out: the phase that follows, or "end" to end the round; or exits, of which the first that holds is taken.
	next?: string | [...#Exit]
}

#Turn: {
	// The seats that are to move. The turns are over when it holds at none. Default: "!moved".
	who?: #Condition
	// The seat after which the first mover is looked for. Default: 0, to start from the lowest.
	after?: #Formula
	// With true, they all move at the same time, once each. Default: false.
	together?: bool
	// The moves to choose from.
	moves!: string | [...string]
	// How long a turn lasts.
	deadline!: #Duration
	// For a seat that misses the deadline or has left: the first of these that is allowed, with its least amount.
	default!: string | [...string]
}

#Exit: {
	// It is taken only if this holds. The last exit has none.
	when?: #Condition
	// A phase, or "end".
	to!: string
}

// A step of a phase or a move has exactly one of set, stake, spend, gain, deal, show and award.
// Chips are whole: an amount is rounded down, and limited to what is there.
#TableStep: {
	// It happens only if this holds.
	when?: #Condition
	// It happens at every seat that is playing and at which this holds.
	each?: #Condition
	// Puts variables at numbers, all of which are read first.
	set?: [string]: #Condition
	// Moves this many chips from the seat's stack to the pot.
	stake?: #Formula
	// With stake: the chips go to the main pot, and do not count as `staked`, so nobody has to match them. Default: false.
	dead?: bool
	// Has the seat pay this many chips for good, if the round reaches its end.
	spend?: #Formula
	// Gives the seat's player these quantities of the game, if the round reaches its end.
	gain?: #Amounts
	// Moves this many cards to the zone `to`.
	deal?: #Formula
	// With deal: the zone that gets them. With no `from`, they are drawn at random from its deck.
	to?: string
	// With deal: the zone that they are taken from.
	from?: string
	// With from: the place of the first card taken. Default: 1.
	at?: #Formula
	// Lets all see a zone until it is emptied, or a variable until the seat's next secret move that could set it.
	show?: string
	// Gives each layer of the pot to the seats with the highest of this, among those that put in that much.
	award?: #Formula
	// With award: the seats that may win. Default: all.
	among?: #Condition
	// With award: odd chips go one each to the first winners after this seat. Default: 0, for the lowest.
	after?: #Formula
	// With award: a seat's zone or variable, which each seat that could win a pot shows unless it is beaten already.
	reveal?: string
	// With reveal: the seat that shows first. Default: the lowest.
	first?: #Formula
}

// A step of a test has exactly one of act, buy, sell, toggle, equip, unequip, choose, queue, unqueue, wait, away, set, migrate, claim, guild, expect and said,
// or of join, leave, sitOut, sitIn, move, deck, phase, moving, offers and sees, which are about a table.
#Step: {
	// Who takes it: any name. All of a test's players begin together. Default: "player".
	as?: string
	// Uses an action or an item, gives an answer, or starts a fight.
	act?: string
	// Buys a generator or an upgrade.
	buy?: string
	// Sells a generator or an item.
	sell?: string
	// Flips a generator or an automation, or cancels a running action.
	toggle?: string
	// Puts an item on.
	equip?: string
	// Takes an item off.
	unequip?: string
	// Lines up `count` completions of a timed action. With "max" it goes on until it is stopped.
	queue?: string
	// Takes the first job of an action out of the queue, or the one whose place, from 1, is in `value`.
	unqueue?: string
	// Gives a setting the number in `value`.
	choose?: string
	// With a command: how many, or "max". Default: 1.
	count?: #Number
	// With toggle: switches on or off instead of flipping.
	on?: bool
	// With choose: the number. With join or move: the buy-in or the amount, by default the least.
	value?: #Number
	// With a command: the refusal code to expect. Without it, the command must be accepted.
	refused?: string
	// Passes real time in play: so much, or up to a time such as "2030-03-31T12:00:00+01:00".
	wait?: #Duration
	// The same, absent.
	away?: #Duration
	// Puts balances, levels or counts at a number.
	set?: #Amounts
	// Applies the migration of this name, as to a player from before it.
	migrate?: string
	// With migrate: what that player had of ids that `losses` lists as removed.
	had?: [string]: #Number
	// A command to a guild: found, join, leave, donate, buy, accept, remove, promote, handOver, demote, open or close.
	guild?: string
	// With guild: what is donated to or bought, the player whose guild is joined, or the player who is meant. `value` is a donation's amount.
	target?: string
	// Claims all letters in the inbox that fit, and expects this many.
	claim?: #Number
	// Each key is a formula, which must equal its value.
	expect?: [string]: #Condition
	// With expect: the relative error to allow. Default: 0.
	within?: #Number
	// Expects the log to end with this line, its numbers written out. With "" it must be empty.
	said?: string

	// Sits down at the table of this kind, which is opened if need be.
	join?: string
	// Leaves the table of this kind.
	leave?: string
	// Sits out at the table of this kind, from its next round.
	sitOut?: string
	// Comes back to the table of this kind, from sitting out or from leaving in mid-round.
	sitIn?: string
	// Makes a move.
	move?: string
	// Fixes the next cards that are drawn, by name.
	deck?: [...string | int]
	// Expects the table to be in this phase, or "waiting", "pausing" or "closed".
	phase?: string
	// Expects the table to wait for just these players.
	moving?: [...string]
	// Expects the player to be offered just these moves, as in ["pass", "bid 5..40"].
	offers?: [...string]
	// Expects what the player is shown of parts of the table, such as "board" or "bob.hand". What is hidden is "?".
	sees?: [string]: number | string
	// The table that the step is about. Default: the last one joined, or the game's only one.
	// With expect, it makes the formulas the table's, read at the seat of `as` if that is given. With "guild", they are those of the player's guild.
	at?: string
}

// A pacing claim has either `reach` and `between`, or `over` and one of `longestWait` and `longestCatchUp`.
// Its times are real time since the bot began, absences included.
#Pace: {
	// How the bot chooses what to buy. Default: "payback".
	bot?: "payback" | "cheapest" | "random"
	// Always on, three visits a day, or always on without clicking. Default: "always".
	habit?: "always" | "visits" | "idle"
	// Picks the random outcomes. Default: 1.
	seed?: #Number
	// What the bot works towards, through all that it requires. Default: it plays as it likes.
	goal?: #Condition
	// What the bot is to reach.
	reach?: #Condition
	// The earliest and the latest time at which `reach` may first hold.
	between?: [#Duration, #Duration]
	// How long the bot plays.
	over?: #Duration
	// The longest stretch that may pass with nothing to buy.
	longestWait?: #Duration
	// The most time that the server may need to work out the longest absence, such as "200ms",
	// for a player who leaves early in the run, halfway or at its end. It is counted, not timed.
	longestCatchUp?: #Duration
}
