package host

import (
	"context"

	"example.com/tickless/engine/record"
)

// Store is where a host keeps everything. A write has reached the disk when it
// returns nil. After an error it may or may not have, but never in part.
// The package storetest checks an implementation.
type Store interface {
	// Load returns record.ErrNotFound for a player who was never added.
	Load(ctx context.Context, player record.PlayerID) (record.Player, error)
	// Commit stores a batch in one transaction. It leaves out, and lists by
	// their place, the commits in which a player is not at the Base revision
	// or has one of the ids already.
	Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error)
	// Receipt finds a player's entry, or returns record.ErrNotFound. Below the
	// mark it returns record.ErrExpired, since the entry may have been pruned.
	Receipt(ctx context.Context, player record.PlayerID, id record.ID) (record.Entry, error)
	// History visits a player's entries in the order of their revisions.
	History(ctx context.Context, player record.PlayerID, visit func(record.Entry) error) error

	// Mark is the time below which ids have expired.
	Mark(ctx context.Context) (record.Millis, error)
	// RaiseMark moves the mark up, never down.
	RaiseMark(ctx context.Context, mark record.Millis) error

	// AddServer returns an id that no server has had.
	AddServer(ctx context.Context) (record.ServerID, error)
	// Renew replaces a server's lease.
	Renew(ctx context.Context, lease record.Lease) error

	// AddEra returns record.ErrConflict if the era's number is taken.
	AddEra(ctx context.Context, era record.Era, registry []byte) error
	// Eras lists all eras, oldest first.
	Eras(ctx context.Context) ([]record.Era, error)
	// Registry returns the bytes that an era was added with.
	Registry(ctx context.Context, hash [32]byte) ([]byte, error)
}
