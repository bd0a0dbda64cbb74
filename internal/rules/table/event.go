package table

import (
	"slices"

	"example.com/tickless/engine/registry"
)

// Millis is a length of time, or a moment in Unix time, in milliseconds.
type Millis = registry.Millis

// Player names whoever sits at a seat. It is above 0.
type Player = int64

// Seed is the secret from which a table's cards are drawn.
type Seed [32]byte

// Op is what a command does.
type Op uint8

// The operations.
const (
	Open Op = iota
	Join
	Leave
	Move
	// SitOut keeps the seat, but has it passed over from the next round on.
	SitOut
	// SitIn undoes SitOut, and also a leaving that waits for the round's end.
	SitIn
)

var opNames = []string{Open: "open", Join: "join", Leave: "leave", Move: "move", SitOut: "sitOut", SitIn: "sitIn"}

// String returns the name that the wire uses.
func (op Op) String() string { return opNames[op] }

// ParseOp is the inverse of Op.String.
func ParseOp(name string) (Op, bool) {
	i := slices.Index(opNames, name)
	return Op(max(i, 0)), i >= 0
}

// NoAmount is the Amount of a command that gives none. It stands for the least that is allowed.
const NoAmount int64 = -1

// Command is what a player asks of a table.
type Command struct {
	Op Op
	// Target is the id of the table's rules for Open, and of the move for Move.
	Target string
	// Turn is the one that a Move answers.
	Turn int64
	// Amount is the buy-in of Open and Join, or the amount of a Move.
	Amount int64
	// Private keeps a table that is opened out of the lobby's list.
	Private bool
}

// Timer is what a table waits for. It is stale once the table has another.
type Timer struct {
	Round int64
	// Revision counts the timers that the table has set.
	Revision int64
	Due      Millis
}

// Kind is what happens to a table. The numbers are stored.
type Kind uint8

// The kinds of event.
const (
	// Commanded is an accepted Command of Player.
	Commanded Kind = iota + 1
	// Fired is Timer falling due.
	Fired
	// Resumed follows an Outage. After a short one the timer starts again, and after a long one the table closes.
	Resumed
	// Closed voids the round, if one is on, and unseats everyone.
	Closed
	// Collected takes out of the escrow all that Player is owed.
	Collected
)

// Event is all that it takes to change a table, so the same events always give the same bytes.
type Event struct {
	Kind    Kind
	At      Millis
	Player  Player
	Command Command
	Timer   Timer
	Outage  Millis
}
