package record

// Position is where an entry stands in the journal of all things.
type Position struct {
	ID  ID
	Key Key
}

// Row is an entry as a scan of the whole journal finds it.
type Row struct {
	Key Key
	Entry
}

// Position returns where the row stands.
func (r *Row) Position() Position { return Position{ID: r.ID, Key: r.Key} }

// Checkpoint stands in for a thing's entries up to Revision, which may then be pruned.
type Checkpoint struct {
	Key      Key
	Revision int64
	Body     []byte
}

// Kept is a stored thing with its checkpoint, which is at revision 0 if it has none.
type Kept struct {
	Stored
	Checkpoint Checkpoint
}

// AuditLine is a line of the audit log, which says what operators did.
type AuditLine struct {
	// Number is given by the store, and rises.
	Number     int64
	At         Millis
	By, Action string
	// Player is 0 if the action was not about one.
	Player PlayerID
	Detail string
}

// Grant is the receipt of a grant. It is never pruned.
type Grant struct {
	// Key is the digest of the caller's idempotency key.
	Key      Digest
	Player   PlayerID
	Revision int64
	// Body is that of the grant's first entry. An operator's erasure takes its note away, and the player's own all of it.
	Body []byte
	// Once a restore has carried it forward, the era in Body may be gone. Then Worth holds its gifts under the registry with the hash Content.
	Content Digest
	Worth   []byte
	// Owed says that a restore has taken it from the player, and that it has yet to be given again.
	Owed bool
}

// Erasure is what stays of an erased player, so that a restore brings back nothing that must stay gone.
type Erasure struct {
	Player PlayerID
	// Own says that they asked for it themselves. Then nothing more is kept.
	Own bool
	// Version and Banned are those of their last Account.
	Version int64
	Banned  bool
	// Credentials tells which of the ways in that a backup holds were still good, or is nil if that is not known.
	Credentials []byte
}

// Erasing removes a player who is still at Revision, and whose account is still at AccountVersion.
type Erasing struct {
	Revision, AccountVersion int64
	Erasure
	// Grants are the receipts that keep a Body, and with which one.
	Grants []Grant
	Audit  AuditLine
	// Report is their LastReport, or nil. It stays with their other Reports until the statistics have taken them.
	Report []byte
}

// Identity tells one database from another.
type Identity struct {
	// ID is 20 hexadecimal digits, and no secret. Backups, restores and moves keep it.
	ID string
	// Generation rises with each restore and move.
	Generation int64
}

// Amendment is a change that is made by someone other than the player's server.
type Amendment struct {
	Change Change
	// Grant and Audit are stored with the change, if they are set. A Grant that is Owed is stored already, and is now owed no more.
	Grant *Grant
	Audit *AuditLine
}

// AdminKey lets its holder use the admin interface.
type AdminKey struct {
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
