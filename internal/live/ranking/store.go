package ranking

import (
	"context"

	"example.com/tickless/engine/record"
)

// Store is what ranking needs of a store. Rows of scores come with commits, as side rows.
type Store interface {
	// Feed lists the side rows of a topic after a cursor, in order. A row gets a new stamp when it is
	// written, and when its player is erased or has an AccountChange with Notify. A row that is not
	// listed yet will come after all that are. The feed does not tell of a row that a change removes.
	Feed(ctx context.Context, topic record.Topic, after record.Cursor, limit int) ([]record.FeedRow, error)
	// Arrivals lists the players of the imports that have finished, by import and then by number.
	Arrivals(ctx context.Context, after record.Arrival, limit int) ([]record.Arrival, error)
	// Post writes side rows, each of a different thing. It passes over things that are not at that revision.
	Post(ctx context.Context, postings []record.Posting) error
	// Amend is described at admin.Store.
	Amend(ctx context.Context, amendment record.Amendment) error
}
