package host

import (
	"context"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/live/turns"
)

// Store is where a host keeps everything. A write has reached the disk when it
// returns nil. After an error it may or may not have, but never in part.
// The package storetest checks an implementation.
type Store interface {
	turns.Store
	// Commit stores a batch in one transaction. It leaves out, and lists by
	// their place, the commits in which a thing is not at the Base revision
	// or has one of the ids already.
	Commit(ctx context.Context, batch []record.Commit) (conflicts []int, err error)
	// Receipt finds an entry, or returns record.ErrNotFound. Below the
	// mark it returns record.ErrExpired, since the entry may have been pruned.
	Receipt(ctx context.Context, key record.Key, id record.ID) (record.Entry, error)
	// Shared says that several servers may run on it at once.
	Shared() bool
	// AddServer returns an id that no server has had. Its lease ends now.
	AddServer(ctx context.Context, now record.Millis, admin string) (record.ServerID, error)
	// Renew replaces a server's lease.
	Renew(ctx context.Context, lease record.Lease) error

	// AddEra returns record.ErrConflict if the era's number is taken. It puts
	// Since off to the end of the lease of any server that may be running, other
	// than the caller, since that one may show the old content until then. So it
	// does for any lease renewed after Since, by a clock that has since gone back.
	// An era that Rewinds is not put off: it cuts all leases and the mark back to its Since.
	AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error
}
