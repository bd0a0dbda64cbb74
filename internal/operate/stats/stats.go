// Package stats keeps the sums that say how a game is doing, and reads them for an operator.
//
// Players' commits leave reports (see the package activity). AddUp moves those into the sums in one fenced
// transaction, so any number of servers may call it, and each report counts once. Nothing here reads the journal.
package stats

import (
	"context"
	"log/slog"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
)

// Store is what the statistics need of a store.
type Store interface {
	// Reports lists about as many as a limit, and all those of each player in it, by player and then by number.
	Reports(ctx context.Context, limit int) ([]record.Report, error)
	CountReports(ctx context.Context) (int64, error)
	// Profile returns a player's, or record.ErrNotFound.
	Profile(ctx context.Context, player record.PlayerID) ([]byte, error)
	// Profiles lists some of those after a player, in order.
	Profiles(ctx context.Context, after record.PlayerID, limit int) ([]record.Profile, error)
	// Sums lists the rows of one section and part, from a number through another, in order.
	Sums(ctx context.Context, from record.SumKey, through int64) ([]record.Sum, error)
	// AddUp stores it all or nothing. It returns record.ErrConflict if the fence has moved.
	AddUp(ctx context.Context, summing record.Summing) error
	// PutSums writes rows that need no fence.
	PutSums(ctx context.Context, sums []record.Sum) error
	// Size is how many bytes the database takes.
	Size(ctx context.Context) (int64, error)
	// Servers lists those that may be running.
	Servers(ctx context.Context) ([]record.ServerInfo, error)
}

// Statistics is safe for concurrent use, also beside servers.
type Statistics struct {
	Store    Store
	Contents *journal.Contents
	Clock    func() time.Time
	// Log hears of damaged rows, which are left out.
	Log *slog.Logger
}

// BadRequest is the error of a question that cannot be answered as it is asked.
type BadRequest struct{ error }
