package table

import (
	"github.com/go-json-experiment/json/jsontext"

	"example.com/tickless/engine/decimal"
)

// TableView is what all who sit at a table may see of it. Seats count from 1.
type TableView struct { //nolint:revive // The SDK has this name too, among all of its types.
	// Code names the table in commands, and lets others join it.
	Code string `json:"code"`
	// Kind is the id of its rules.
	Kind    string `json:"kind"`
	Private bool   `json:"private,omitzero"`
	// Status is "waiting" for players, "pausing" before a round, "playing" or "closed".
	Status string `json:"status"`
	// Voided says that it closed in mid-round, and gave everyone back what they began that round with.
	Voided bool  `json:"voided,omitzero"`
	Round  int64 `json:"round"`
	// Phase is there while it is playing.
	Phase string `json:"phase,omitempty"`
	// Turn is what a move must name.
	Turn int64 `json:"turn"`
	// Due is when it goes on by itself, in Unix milliseconds.
	Due int64           `json:"due,omitzero"`
	Pot decimal.Decimal `json:"pot"`
	// Shown is the table's own numbers and cards.
	Shown *Shown     `json:"shown,omitzero"`
	Seats []SeatView `json:"seats"`
	// Departed played the last round, and have gone home. Each stays in view until the next begins, or their seat is taken.
	Departed []SeatView `json:"departed,omitempty"`
	// Results are those of the round, and stay until the next one begins.
	Results []TableResult `json:"results,omitempty"`
}

// SeatView is a seat that is taken.
type SeatView struct {
	Seat int `json:"seat"`
	// Name is that of the player's account, if it has one.
	Name  string          `json:"name,omitempty"`
	Stack decimal.Decimal `json:"stack"`
	// Staked is its part of the pot, with any dead chips.
	Staked decimal.Decimal `json:"staked,omitzero"`
	// Playing says that it was dealt into the round, and Moving that the table waits for it.
	Playing bool `json:"playing,omitzero"`
	Moving  bool `json:"moving,omitzero"`
	// Leaving says that its default moves are made for it, and that it goes home as the round ends.
	Leaving bool `json:"leaving,omitzero"`
	// Missed counts the deadlines that it has missed in a row.
	Missed int64 `json:"missed,omitzero"`
	// OutUntil is there while it sits out. It is when the seat is given up, in Unix milliseconds.
	OutUntil int64 `json:"outUntil,omitzero"`
	// Last is its last move in this phase.
	Last  *MoveMade `json:"last,omitzero"`
	Shown *Shown    `json:"shown,omitzero"`
}

// MoveMade is a move. Of a secret one, others learn only that it was made.
type MoveMade struct {
	Move   string           `json:"move,omitempty"`
	Amount *decimal.Decimal `json:"amount,omitempty"`
}

// Shown holds what may be seen, by id.
type Shown struct {
	// Numbers are variables and values.
	Numbers map[string]decimal.Decimal `json:"numbers,omitempty"`
	// Cards are by zone. One that is face down is an empty string.
	Cards map[string][]string `json:"cards,omitempty"`
	// Hands are the names of categories, by ranking.
	Hands map[string]string `json:"hands,omitempty"`
}

// TableResult is something that a seat got or paid.
type TableResult struct { //nolint:revive // The SDK has this name too, among all of its types.
	Seat int `json:"seat"`
	// What is "won" or "returned" from the pot, "spent" or "gained".
	What   string          `json:"what"`
	Amount decimal.Decimal `json:"amount"`
	// Pot counts from 1 for the main pot.
	Pot int `json:"pot,omitzero"`
	// Of is the id of what was gained.
	Of string `json:"of,omitempty"`
}

// OwnView is what only one player sees of a table. It goes over what all see of their seat.
type OwnView struct {
	Seat  int       `json:"seat"`
	Last  *MoveMade `json:"last,omitzero"`
	Shown *Shown    `json:"shown,omitzero"`
	// Moves are those that they may make now.
	Moves []MoveOption `json:"moves,omitempty"`
}

// MoveOption is a move that would be accepted. Min and Max are there if it takes an amount.
type MoveOption struct {
	Move string           `json:"move"`
	Min  *decimal.Decimal `json:"min,omitempty"`
	Max  *decimal.Decimal `json:"max,omitempty"`
	// Chips is what a move with no amount takes from the stack, where the player could work that out.
	Chips *decimal.Decimal `json:"chips,omitempty"`
	// AllIn says that it takes the whole stack, with its greatest amount if it has one.
	AllIn bool `json:"allIn,omitzero"`
}

// Lobby is where a player could sit.
type Lobby struct {
	// Kinds are those that the player may open, and those of the tables at which they sit.
	Kinds []TableKind `json:"kinds"`
	// Tables are public and have room. The fullest come first, and at most fifty of a kind.
	Tables []TableListing `json:"tables"`
	// Found is the table whose code was asked for, private or full too, if it is open and one of the Kinds.
	Found *TableListing `json:"found,omitzero"`
}

// TableKind describes the rules of a table.
type TableKind struct { //nolint:revive // The SDK has this name too, among all of its types.
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Meta        jsontext.Value `json:"meta,omitzero"`
	// Stake is the id of the resource that chips are made of.
	Stake    string          `json:"stake"`
	MinSeats int             `json:"minSeats"`
	MaxSeats int             `json:"maxSeats"`
	MinBuyIn decimal.Decimal `json:"minBuyIn"`
	MaxBuyIn decimal.Decimal `json:"maxBuyIn"`
	// Stay is the least stack with which a seat is dealt in.
	Stay decimal.Decimal `json:"stay"`
	// Misses is how many deadlines in a row cost a player the seat.
	Misses int64 `json:"misses"`
	// SitOut is how long a player may sit out, in milliseconds, if they may.
	SitOut int64 `json:"sitOut,omitzero"`
	// Parts name the ids that its views may hold, in the order declared.
	Parts []TablePart `json:"parts"`
	// Translations has those of its texts, as a player's view does.
	Translations map[string]map[string]string `json:"translations,omitempty"`
}

// TablePart describes a "number", a "zone", a "ranking", a "move", a "phase" or a "prize".
type TablePart struct { //nolint:revive // The SDK has this name too, among all of its types.
	Part        string         `json:"part"`
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Meta        jsontext.Value `json:"meta,omitzero"`
}

// TableListing is a table in the lobby.
type TableListing struct { //nolint:revive // The SDK has this name too, among all of its types.
	Code   string `json:"code"`
	Kind   string `json:"kind"`
	Seated int    `json:"seated"`
}
