// Package record names what a store keeps, and the ways in which it says no.
// States and journal bodies are opaque here: the host encodes and checks them,
// once for all stores.
package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"strconv"
)

// Millis is a moment in Unix time, in milliseconds.
type Millis = int64

// The answers of a store that are not failures.
var (
	ErrNotFound = errors.New("not found")
	// ErrConflict means that the writer's picture was stale, and nothing was written.
	ErrConflict = errors.New("conflicts with what is stored")
	ErrExpired  = errors.New("below the pruning mark")
)

// ErrSuperseded is how every write fails once the database is no longer the one that was opened.
var ErrSuperseded = errors.New("the database has been restored or replaced since this program opened it; start the program again")

// PlayerID names a player. It starts at 1 and is never used twice. One below 0 is the Key of a table.
type PlayerID int64

func (p PlayerID) String() string { return strconv.FormatInt(int64(p), 10) }

// ServerID names one run of a server, by its lease. It starts at 1.
type ServerID int64

// Digest is a SHA-256.
type Digest = [32]byte

// TokenHash is the SHA-256 of a token.
type TokenHash Digest

// ID is a UUID that starts with its time. With the player, it is an entry's key.
type ID [16]byte

// MaxLead is how far ahead of the clock the id of a command may be.
const MaxLead Millis = 5 * 60 * 1000

// Time is the moment that the id carries.
func (id ID) Time() Millis { return Millis(binary.BigEndian.Uint64(id[:]) >> 16) }

// FirstID is the lowest id that carries a moment.
func FirstID(at Millis) (id ID) {
	binary.BigEndian.PutUint64(id[:], uint64(max(at, 0))<<16)
	return id
}

// After orders ids by time, and then by their other bits.
func (id ID) After(other ID) bool { return bytes.Compare(id[:], other[:]) > 0 }

// Entry is one revision of a player. For a command, it is also the receipt.
type Entry struct {
	ID       ID
	Revision int64
	// Previous is the id of the revision before. The chain stands in for an index by player.
	Previous ID
	Body     []byte
}

// Player is a player as last committed. At revision 0 the rest is empty.
type Player struct {
	Revision int64
	// Last is the id of the newest entry.
	Last ID
	// Save is the last whole save, and State what has happened to it since.
	Save, State []byte
	// Scores is their row for the leaderboards, if they have one.
	Scores []byte
	// Lease is that of the server on which the player is in play, or zero during an absence.
	Lease Lease
}

// Change takes one player or table from revision Base to that of the last of its Entries.
// A table is added by its first change, which must have a Listing.
type Change struct {
	Player PlayerID
	Base   int64
	// Entries holds at least one entry, in order.
	Entries []Entry
	// Save is nil to keep the stored one.
	Save, State []byte
	// Scores is nil to keep the stored row.
	Scores []byte
	// Listing is a table's row in the lobby: nil to keep it, and empty to remove it.
	Listing []byte
	// Server is where the player is now in play, or 0 for an absence. A table has one for as long as it is listed.
	Server ServerID
	// Notify leaves a notice, for the other servers that have the player loaded.
	Notify bool
}

// Newest is the entry that the change ends on.
func (c *Change) Newest() *Entry { return &c.Entries[len(c.Entries)-1] }

// AddsTable says that it is a table's first.
func (c *Change) AddsTable() bool { return c.Player.Table() != 0 && c.Base == 0 }

// Commit is a set of changes, each to another player, that are stored all or none.
type Commit []Change

// Lease is a server's promise, made at Renewed, to show no time past Until.
type Lease struct {
	Server         ServerID
	Renewed, Until Millis
}

// Era is a stretch of time under one registry. A registry that comes back starts a new one.
type Era struct {
	// Number counts from 1.
	Number int
	Hash   Digest
	Since  Millis
	// By is the operator who started it, or empty if a server did, from its own file.
	By string
	// Rewinds says that the clock was declared right at Since: any later time that is stored was false.
	Rewinds bool
}

// News is what servers must learn of each other's and the operator's doings.
type News struct {
	// Mark is the time below which ids have expired.
	Mark Millis
	// Seen is the latest time at which a server is known to have run, or 0.
	Seen Millis
	// Players were changed from outside, by the notices up to the one numbered Notice.
	Players []PlayerID
	Notice  int64
}

// NoNotices asks for News without its Players.
const NoNotices = math.MaxInt64
