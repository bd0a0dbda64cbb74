package record

// Position is an entry's key. The journal is ordered by it.
type Position struct {
	ID     ID
	Player PlayerID
}

// Row is an entry as a scan of the whole journal finds it.
type Row struct {
	Player PlayerID
	Entry
}

// Position returns the row's key.
func (r *Row) Position() Position { return Position{ID: r.ID, Player: r.Player} }

// Checkpoint stands in for a player's entries up to Revision, which may then be pruned.
type Checkpoint struct {
	Player   PlayerID
	Revision int64
	Body     []byte
}

// Kept is all that is stored of a player or table, but for their entries.
type Kept struct {
	Player
	// Checkpoint names them, also if it is at revision 0.
	Checkpoint Checkpoint
}

// Deed is a line in the log of what operators did.
type Deed struct {
	// Number is given by the store, and rises.
	Number     int64
	At         Millis
	By, Action string
	// Player is 0 if the deed was not about one.
	Player PlayerID
	Detail string
}

// Grant is the receipt of a grant. It is never pruned.
type Grant struct {
	// Key is the digest of the caller's idempotency key.
	Key      Digest
	Player   PlayerID
	Revision int64
	// Body is that of the grant's entry, or empty once the player has been erased.
	Body []byte
}

// Amendment is a change that is made by someone other than the player's server.
type Amendment struct {
	Change Change
	// Grant and Deed are stored with the change, if they are set.
	Grant *Grant
	Deed  *Deed
}

// Key lets its holder use the admin interface.
type Key struct {
	Name, Scope string
	Hash        TokenHash
	Created     Millis
}

// ServerInfo is a run of a server.
type ServerInfo struct {
	Lease
	// Admin is the address of its admin interface, if it has one.
	Admin string
}

// ImportID names an import while it is under way.
type ImportID int64

// Origin ties a player to a record of another system. It outlives the player.
type Origin struct {
	// Key is the digest of the record's id, and Content that of its meaning.
	Key, Content Digest
	Player       PlayerID
	// Import is the one that brought the player.
	Import ImportID
	// New says that the call which returned it made it.
	New bool
}

// Newcomer is a player to be imported.
type Newcomer struct {
	Key, Content Digest
	Account      Account
}
