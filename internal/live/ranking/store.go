package ranking

import (
	"context"

	"example.com/tickless/engine/record"
)

// Store is what ranking needs of a store. Rows of scores come with commits, as record.Change.Scores.
type Store interface {
	// Scores lists the rows after a cursor, in order, each player's latest only. A row
	// gets a new stamp when it is written, and when its player is erased or has an
	// AccountChange with Notify. One that is not listed yet will come after all that are.
	Scores(ctx context.Context, after record.ScoresCursor, limit int) ([]record.Scores, error)
	// Arrivals lists the players of the imports that have finished, by import and then by number.
	Arrivals(ctx context.Context, after record.Arrival, limit int) ([]record.Arrival, error)
	// PostScores writes rows, each of another player. It passes over those who are not at that revision.
	PostScores(ctx context.Context, postings []record.Posting) error
}
