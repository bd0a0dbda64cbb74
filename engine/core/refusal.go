package core

import "example.com/tickless/engine/core/internal/rules"

// Refusal is the rules saying no.
type Refusal uint8

// The refusals, in the order checked.
const (
	Accepted Refusal = iota
	UnknownTarget
	NotAllowed
	Locked
	AtMax
	NotOwned
	Busy
	CoolingDown
	TooFast
	CannotAfford
	OutOfRange
	TooMany
	TooDear
	Faulted

	// Only tables give these.
	NoTable
	TableFull
	Seated
	NotSeated
	StaleTurn
	NotYourTurn
	Inexact

	BagFull
	QueueFull
	NotQueued
	// Only the inbox gives these.
	NoLetter
	DoesNotFit
	// Only guilds give these.
	NoGuild
	InGuild
	NotMember
	Outranked
	GuildFull
	BadName
	NameTaken
)

var refusals = [...]struct{ code, message string }{
	Accepted:      {"accepted", "Done."},
	UnknownTarget: {"unknown_target", "This game has nothing of that name."},
	NotAllowed:    {"not_allowed", "That cannot be done to this."},
	Locked:        {"locked", "That is not available yet."},
	AtMax:         {"at_max", "You cannot have that many."},
	NotOwned:      {"not_owned", "You do not have that many to spare."},
	Busy:          {"busy", "That is running already."},
	CoolingDown:   {"cooling_down", "That is not ready yet."},
	TooFast:       {"too_fast", "That was too fast."},
	CannotAfford:  {"cannot_afford", "You cannot afford that."},
	OutOfRange:    {"out_of_range", "That value is out of range."},
	TooMany:       {"too_many", "That is too many for one command."},
	TooDear:       {"too_dear", "The price has gone up, so nothing was paid."},
	Faulted:       {"fault", "One of the game's formulas failed, so nothing was changed."},
	NoTable:       {"no_table", "No open table has that code."},
	TableFull:     {"table_full", "That table is full."},
	Seated:        {"seated", "You are in this round, so wait for its end."},
	NotSeated:     {"not_seated", "You do not sit at that table."},
	StaleTurn:     {"stale_turn", "That turn is over."},
	NotYourTurn:   {"not_your_turn", "It is not your turn."},
	Inexact:       {"inexact", "Your balance is too large, or not whole, so a stake from it would be rounded."},
	BagFull:       {"bag_full", "Your bag has no room for that."},
	QueueFull:     {"too_many_jobs", "Your queue is full."},
	NotQueued:     {"not_queued", "That is not in your queue."},
	NoLetter:      {"no_letter", "That letter has been claimed, or has expired."},
	DoesNotFit:    {"does_not_fit", "That gift does not fit now. It waits in your inbox."},
	NoGuild:       {"no_guild", "There is no such guild, or the invitation has been withdrawn."},
	InGuild:       {"in_guild", "You are in a guild, or have applied to one. Leave that first."},
	NotMember:     {"not_member", "That needs a member of the guild."},
	Outranked:     {"outranked", "Your role in the guild does not allow that."},
	GuildFull:     {"guild_full", "That guild has no room."},
	BadName:       {"bad_name", "A name has 2 to 64 letters, digits, spaces or marks of punctuation, in one script."},
	NameTaken:     {"name_taken", "Another guild has that name, or one that looks like it."},
}

// refusalOf gives the refusal for each kind of check.
var refusalOf = [...]Refusal{
	rules.Requires: Locked,
	rules.BelowMax: AtMax,
	rules.Idle:     Busy,
	rules.Rested:   CoolingDown,
	rules.Allowed:  TooFast,
	rules.Funds:    CannotAfford,
	rules.Room:     BagFull,
	rules.Undone:   Busy,
}

// String returns the code that tests and the wire use.
func (r Refusal) String() string { return refusals[r].code }

// Message returns a sentence for a player.
func (r Refusal) Message() string { return refusals[r].message }

// Refusals lists all but Accepted.
func Refusals() []Refusal {
	var all []Refusal
	for r := UnknownTarget; int(r) < len(refusals); r++ {
		all = append(all, r)
	}
	return all
}
