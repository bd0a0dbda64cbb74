package record

import "errors"

// ErrTaken means that a handle is another player's, and nothing was written.
var ErrTaken = errors.New("taken by another player")

// Handle leads to one account. It is the digest of a token, a name or an outside identity.
type Handle = Digest

// LookPrefix starts each handle that stands for how a name looks, so that a store can tell who has none.
const LookPrefix = "\xfflooks 1"

// LookOf makes such a handle of a digest.
func LookOf(d Digest) Handle {
	copy(d[:], LookPrefix)
	return d
}

// NoPlayerAbove starts a list that runs down from the newest player.
const NoPlayerAbove PlayerID = 1<<63 - 1

// Account is who a player is. Every player has one.
type Account struct {
	Player PlayerID
	// Version starts at 0, and rises by one with each change.
	Version int64
	// Name is what other players may see, or empty.
	Name   string
	Banned bool
	// Body is never empty.
	Body []byte
	// Handles are all that lead here, each once. They follow from Body, so a store does not return them.
	Handles []Handle
	// Look, if it is set, leads here too unless it leads to another player. A store does not return it either.
	Look Handle
	// Searchable is the text in which a search by name looks, or empty. A store does not return that either.
	Searchable string
}

// AccountChange replaces an account that is still at its Version.
type AccountChange struct {
	Account
	// Notify leaves a notice about the player, dated At.
	Notify bool
	At     Millis
	// Audit and Ruling are stored with the change, if they are set.
	Audit  *AuditLine
	Ruling *Ruling
}
