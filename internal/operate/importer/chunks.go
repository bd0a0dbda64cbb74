package importer

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/tickless/engine/record"
)

// Ids and tokens are indexed by their digests, so new players land all over two indexes. A transaction
// that is small beside those has SQLite rewrite a page of each for every player. So transactions grow with the import.
const (
	// chunk is how many players share a transaction at first, and whenever players would have to wait for it.
	chunk = 200
	// growth is how many players have been added for each one in the next transaction.
	growth = 5
	// largestChunk and mostEntries, which counts each player's, bound the memory of those who wait.
	largestChunk, mostEntries = 10_000, 500_000
)

// flushIfFull stores the waiting players if there are enough for a transaction.
func (im *Import) flushIfFull(ctx context.Context) error {
	if len(im.waiting) == 0 || len(im.waiting)%chunk != 0 {
		return nil
	}
	wanted := min(im.result.Added/growth, largestChunk, int64(mostEntries/max(len(im.game.Registry().Entries), 1)))
	// A shared database logs rows in place of pages, and gives a commit only a few seconds.
	if int64(len(im.waiting)) < wanted && !im.Store.Shared() {
		if served, err := im.isServed(ctx); err != nil || !served {
			return errors.Join(err, ctx.Err())
		}
	}
	return errors.Join(im.flush(ctx), ctx.Err())
}

// isServed says whether a server holds a lease, as each does while it has players.
func (im *Import) isServed(ctx context.Context) (bool, error) {
	servers, err := im.Store.Servers(ctx)
	now := im.Now.At + time.Since(im.began).Milliseconds()
	return slices.ContainsFunc(servers, func(s record.ServerInfo) bool { return s.Until > now }), err
}
