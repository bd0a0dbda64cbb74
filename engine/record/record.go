// Package record names what a store keeps, and the errors with which it refuses.
//
// A stored thing, such as a player or a table, is a state with a journal, under a Key.
// States and journal entries are only bytes here. The package journal encodes and checks them.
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
	// ErrConflict means that another writer was first, and nothing was written.
	ErrConflict = errors.New("conflicts with what is stored")
	ErrExpired  = errors.New("below the pruning mark")
)

// ErrSuperseded is how every write fails once the database is no longer the one that was opened.
var ErrSuperseded = errors.New("the database has been restored or replaced since this program opened it; start the program again")

// PlayerID names a player. It starts at 1 and is never used twice.
type PlayerID int64

func (p PlayerID) String() string { return strconv.FormatInt(int64(p), 10) }

// ServerID names one run of a server, by its lease. It starts at 1.
type ServerID int64

// Digest is a SHA-256.
type Digest = [32]byte

// TokenHash is the SHA-256 of a token.
type TokenHash Digest

// ID is a UUID that starts with its time. It is unique among the entries of one stored thing.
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

// Entry is one revision of a stored thing. For a command, it is also the receipt.
type Entry struct {
	ID       ID
	Revision int64
	// Previous is the id of the revision before. The journal has no index by key, so a history follows this chain.
	Previous ID
	Body     []byte
}

// Head names the newest entry of a journal, or of a stretch of it.
type Head struct {
	Key      Key
	Revision int64
	// Last is the id of that entry.
	Last ID
}

// Stored is a thing as last committed. At revision 0 it has only its key.
type Stored struct {
	Head
	// State is written at each change. Save, if there is one, is the larger base that State is a patch on.
	Save, State []byte
	// Scores is the body of its side row on that topic, if it has one.
	Scores []byte
	// Lease is that of the server which runs it: where a player is in play, or a table's timers fire. It is zero if none does.
	Lease Lease
}

// Change takes one thing from revision Base to that of the last of its Entries.
type Change struct {
	Key  Key
	Base int64
	// Entries holds at least one entry, in order.
	Entries []Entry
	// Save is nil to keep the stored one.
	Save, State []byte
	// SideRows lists those to write or remove, each once. All others stay as they are.
	SideRows []SideRow
	// Server runs the thing from now on, or is 0.
	Server ServerID
	// Notify leaves a notice, for the other servers that have the thing loaded.
	Notify bool
	// Begins, if set, is the moment of a bulletin among the SideRows. The change conflicts if a running server's lease
	// ends later, so every server either hears of it with its next renewal or has not yet shown that moment.
	Begins Millis
}

// Newest is the entry that the change ends on.
func (c *Change) Newest() *Entry { return &c.Entries[len(c.Entries)-1] }

// Adds reports whether the change adds its thing to the store. Only a player exists before their first change.
func (c *Change) Adds() bool { return c.Base == 0 && c.Key.Kind() != Players }

// Commit is a set of changes, each to a different thing, that are stored all or none.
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

// News is what a server must learn of the work of operators and other servers.
type News struct {
	// Mark is the time below which ids have expired.
	Mark Millis
	// Seen is the latest time at which a server is known to have run, or 0.
	Seen Millis
	// Changed lists the things that were changed from outside, by the notices up to the one numbered Notice.
	Changed []Key
	Notice  int64
}

// NoNotices asks for News without its Changed.
const NoNotices = math.MaxInt64
