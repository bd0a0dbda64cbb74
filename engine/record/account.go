package record

import "errors"

// ErrTaken means that a handle is another player's, and nothing was written.
var ErrTaken = errors.New("taken by another player")

// Handle leads to one account. It is the digest of a token, a name or an outside identity.
type Handle = Digest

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
}

// AccountChange replaces an account that is still at its Version.
type AccountChange struct {
	Account
	// Notify leaves a notice about the player, dated At.
	Notify bool
	At     Millis
	// Deed is stored with the change, if it is set.
	Deed *Deed
}
