package record

// Topic says what a side row is for. The numbers are stored.
type Topic uint8

// The topics.
const (
	// Scores holds a player's scores on all leaderboards.
	Scores Topic = iota + 1
	// Lobby lists a table that has seats taken or chips in escrow.
	Lobby
	// Inbox holds a player's letters, each under the revision that brought it.
	Inbox
	// Bulletins holds what a shared thing has announced to its players, each under the revision that did.
	Bulletins
	// Receipts holds the keys that the post office has used, each under its first bytes.
	Receipts
	// Directory lists a guild, with its scores.
	Directory
	// Reports holds what a player has done that is not in the statistics yet, each under the revision that wrote it.
	Reports
)

// SideRow is a fact about a stored thing that others can read without loading the thing.
type SideRow struct {
	Topic Topic
	// Number tells apart the rows that one thing has on a topic. It is 0 where there is only one.
	Number int64
	// Body is empty in a Change that removes the row.
	Body []byte
}

// Listing is a side row, with the revision and the lease that its thing has now.
type Listing struct {
	Key      Key
	Number   int64
	Body     []byte
	Revision int64
	Lease    Lease
}

// Cursor is a place in the feed of a topic, which is ordered by these fields.
type Cursor struct {
	// Stamp is the store's own, and above 0.
	Stamp  int64
	Key    Key
	Number int64
}

// FeedRow is a side row as the feed gives it.
type FeedRow struct {
	Cursor
	// Body is nil while the row's player is banned, and once they are erased.
	Body []byte
	// Name is the name of that player's Account.
	Name string
}

// Posting is a side row that was worked out from a revision, without making a new one.
type Posting struct {
	Key      Key
	Revision int64
	SideRow
}
