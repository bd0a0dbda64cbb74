package wire

import (
	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/internal/rules/board"
	"example.com/tickless/internal/rules/table"
	"example.com/tickless/internal/rules/view"
)

// These types are the one description of the messages, from which the SDK's are
// generated. The server reads and writes by hand for speed, and tests hold it to them.

// HelloMessage is a client's first. Its type is "hello".
type HelloMessage struct {
	Type  string `json:"type"`
	Token string `json:"token"`
	// Watch asks for updates.
	Watch bool `json:"watch,omitzero"`
}

// CommandMessage asks for a change. Its type is "command".
type CommandMessage struct {
	Type string `json:"type"`
	// ID is a UUID of version 7.
	ID     string `json:"id"`
	Op     string `json:"op"`
	Target string `json:"target"`
	// Count is a whole number from 1, or "max".
	Count string `json:"count,omitempty"`
	On    *bool  `json:"on,omitzero"`
	// Value is what is chosen or, for unqueue, the job's place from 1.
	Value *decimal.Decimal `json:"value,omitempty"`
	// MaxPrice is the most that a purchase or an action may cost in all. Of a quantity that it leaves out, that is nothing.
	MaxPrice view.Amounts `json:"maxPrice,omitzero"`
}

// SyncMessage asks for the amounts. Its type is "sync".
type SyncMessage struct {
	Type string `json:"type"`
	ID   string `json:"id,omitempty"`
}

// DetailMessage asks about entries in view. Its type is "detail".
type DetailMessage struct {
	Type    string   `json:"type"`
	ID      string   `json:"id,omitempty"`
	Targets []string `json:"targets"`
	// Explain asks for breakdowns too.
	Explain bool `json:"explain,omitzero"`
}

// GuestReply answers POST /v1/guests.
type GuestReply struct {
	Player string `json:"player"`
	Token  string `json:"token"`
}

// PlainView holds the resources, and the generators and upgrades that the player owns or has unlocked.
type PlainView struct {
	Amounts view.Amounts `json:"amounts"`
}

// WelcomeMessage answers a hello. Its type is "welcome".
type WelcomeMessage struct {
	Type   string `json:"type"`
	Player string `json:"player"`
	// Now is the server's time, in Unix milliseconds.
	Now      core.Millis `json:"now"`
	Revision int64       `json:"revision"`
	View     PlainView   `json:"view"`
	// Away is there if this connection ended an absence.
	Away *Away `json:"away,omitzero"`
}

// Away is what happened during an absence, as far as it is in view.
type Away struct {
	// For is its length, and Credited the game time that it earned, in milliseconds.
	For       core.Millis  `json:"for"`
	Credited  core.Millis  `json:"credited"`
	Gained    view.Amounts `json:"gained"`
	Bought    view.Amounts `json:"bought"`
	Completed view.Amounts `json:"completed"`
	Won       []string     `json:"won"`
	// Balances has each quantity to which anything happened.
	Balances map[string]Balance `json:"balances,omitempty"`
	// Started counts the starts of buffs, and Ended lists those that were active on leaving and no longer are.
	Started view.Amounts `json:"started,omitempty"`
	Ended   []string     `json:"ended,omitempty"`
	Stopped []Stop       `json:"stopped,omitempty"`
	// Beaten counts the wins over each foe and dungeon, Defeats the fights lost, and Used the uses of each item. None of them is in Completed.
	Beaten  view.Amounts    `json:"beaten,omitempty"`
	Defeats decimal.Decimal `json:"defeats,omitzero"`
	Used    view.Amounts    `json:"used,omitempty"`
	// FirstLine is the `turn` from which the log's lines are new. It is absent if none is.
	FirstLine decimal.Decimal `json:"firstLine,omitzero"`
	// Names holds those of the entries above that are not in view, and Translations their translations, as a view's does.
	Names        map[string]string            `json:"names,omitempty"`
	Translations map[string]map[string]string `json:"translations,omitempty"`
}

// Balance is how a quantity came from one amount to another.
type Balance struct {
	From decimal.Decimal `json:"from"`
	To   decimal.Decimal `json:"to"`
	// Causes add up to the difference: made, used, bought, spent, rewarded, drawn, set, reset, granted, table, updated and restored.
	Causes view.Amounts `json:"causes"`
	// Spilled is what did not fit under the cap or into the bag. It is no part of the sum.
	Spilled decimal.Decimal `json:"spilled,omitzero"`
	// Item says that the quantity is one.
	Item bool `json:"item,omitzero"`
}

// Stop is a generator or an action that the player finds held up.
type Stop struct {
	ID string `json:"id"`
	// Why is short, full, locked, resting or interrupted. Of is the quantity that is short or full, unless it is hidden.
	Why string `json:"why"`
	Of  string `json:"of,omitempty"`
	// Pace is the share of its full work that a generator still does.
	Pace decimal.Decimal `json:"pace,omitzero"`
}

// ProgressMessage says how much real time a catch-up has covered. Its type is "progress".
type ProgressMessage struct {
	Type  string      `json:"type"`
	Done  core.Millis `json:"done"`
	Total core.Millis `json:"total"`
}

// AckMessage says that a command is accepted and on disk. Its type is "ack".
type AckMessage struct {
	Type     string `json:"type"`
	ID       string `json:"id"`
	Revision int64  `json:"revision"`
	Replayed bool   `json:"replayed"`
	// Count is how many were done.
	Count decimal.Decimal `json:"count"`
	// Unfinished says that a "max" stopped at the most that one command works out, and more could be had.
	Unfinished bool `json:"unfinished,omitzero"`
	// Drawn is what an action's outcomes, rolls and ranges brought.
	Drawn *view.Drawn `json:"drawn,omitzero"`
	// Table is the code of the table, for a command at one.
	Table string `json:"table,omitempty"`
}

// ErrorMessage is an error or, with a revision, a refusal by the rules. Its type is "error".
type ErrorMessage struct {
	Type      string `json:"type"`
	ID        string `json:"id,omitempty"`
	Code      string `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable"`
	Revision  *int64 `json:"revision,omitzero"`
	Replayed  *bool  `json:"replayed,omitzero"`
}

// StateMessage answers a sync. Its type is "state".
type StateMessage struct {
	Type     string      `json:"type"`
	ID       string      `json:"id"`
	Now      core.Millis `json:"now"`
	Revision int64       `json:"revision"`
	View     PlainView   `json:"view"`
}

// UpdateMessage tells a watcher what has changed. Its type is "update".
type UpdateMessage struct {
	Type     string      `json:"type"`
	Now      core.Millis `json:"now"`
	Revision int64       `json:"revision"`
	// Inbox changes whenever the letters do. It is left out until the first one.
	Inbox int64      `json:"inbox,omitzero"`
	View  *view.View `json:"view"`
}

// DetailsMessage answers a detail. Its type is "details".
type DetailsMessage struct {
	Type     string                  `json:"type"`
	ID       string                  `json:"id"`
	Now      core.Millis             `json:"now"`
	Revision int64                   `json:"revision"`
	Details  map[string]*view.Detail `json:"details"`
}

// RankMessage asks about a leaderboard. Its type is "rank".
type RankMessage struct {
	Type  string `json:"type"`
	ID    string `json:"id,omitempty"`
	Board string `json:"board"`
	// Top is how many of the first to list: 10 unless given, and 100 at most.
	Top *int `json:"top,omitzero"`
	// Around is how many to list on each side of the asker: 2 unless given, and 25 at most.
	Around *int `json:"around,omitzero"`
	// Previous asks for the period before the latest.
	Previous bool `json:"previous,omitzero"`
}

// RanksMessage answers a rank. Its type is "ranks".
type RanksMessage struct {
	Type     string       `json:"type"`
	ID       string       `json:"id"`
	Now      core.Millis  `json:"now"`
	Revision int64        `json:"revision"`
	Ranks    *board.Ranks `json:"ranks"`
}

// TableCommandMessage is a command at a table. Its type is "command".
type TableCommandMessage struct {
	Type string `json:"type"`
	ID   string `json:"id"`
	// Op is "open", "join", "leave", "move", "sitOut" or "sitIn".
	Op string `json:"op"`
	// Table is the code, for all but open.
	Table string `json:"table,omitempty"`
	// Target is the kind of table to open, or the move.
	Target string `json:"target,omitempty"`
	// Turn is the one that a move answers.
	Turn *int64 `json:"turn,omitzero"`
	// Value is the buy-in or the move's amount: a whole number, and the least that is allowed unless given.
	Value *decimal.Decimal `json:"value,omitempty"`
	// Private opens a table that only its code leads to.
	Private bool `json:"private,omitzero"`
}

// LobbyMessage asks where the player could sit. Its type is "lobby".
type LobbyMessage struct {
	Type string `json:"type"`
	ID   string `json:"id,omitempty"`
	// Table is a code to look for.
	Table string `json:"table,omitempty"`
}

// TablesMessage answers a lobby. Its type is "tables".
type TablesMessage struct {
	Type     string       `json:"type"`
	ID       string       `json:"id"`
	Now      core.Millis  `json:"now"`
	Revision int64        `json:"revision"`
	Lobby    *table.Lobby `json:"lobby"`
}

// TableMessage shows a whole table to one who sits at it: after their welcome, and after each change. Its type is "table".
type TableMessage struct {
	Type string      `json:"type"`
	Now  core.Millis `json:"now"`
	// Revision is the table's own. Ignore a message with a lower one than the last.
	Revision int64            `json:"revision"`
	Table    *table.TableView `json:"table"`
	// Own is left out of the last message, when the player no longer sits there.
	Own *table.OwnView `json:"own,omitzero"`
}
