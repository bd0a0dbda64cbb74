package admin

import (
	"context"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
	"example.com/tickless/internal/live/ranking"
	"example.com/tickless/internal/operate/stats"
)

// Store is what an operator needs of a store.
type Store interface {
	audit.Store
	account.Store
	ranking.Store
	stats.Store
	// CutOff lists the players who are in play on a server whose lease ended before a moment. It lists none unless some lease ended from since to then.
	CutOff(ctx context.Context, since, before record.Millis) ([]record.PlayerID, error)
	// AddEra is described at host.Store.
	AddEra(ctx context.Context, era record.Era, registry []byte, caller record.ServerID) error
	// Listings is described at host.Store.
	Listings(ctx context.Context, topic record.Topic, from, through record.Key) ([]record.Listing, error)
	// Identity never changes while the store is open.
	Identity(ctx context.Context) (record.Identity, error)

	// Amend stores it all with a notice about the thing, or nothing. It returns
	// record.ErrConflict where Commit would find one, or if the grant's key is taken.
	Amend(ctx context.Context, amendment record.Amendment) error
	// Grant finds a receipt, or returns record.ErrNotFound.
	Grant(ctx context.Context, key record.Digest) (record.Grant, error)
	// Grants lists a player's, oldest first.
	Grants(ctx context.Context, player record.PlayerID) ([]record.Grant, error)
	// OwedGrants lists those that a restore has yet to give again, by player and then oldest first.
	OwedGrants(ctx context.Context) ([]record.Grant, error)
	// Origin finds an imported record, or returns record.ErrNotFound.
	Origin(ctx context.Context, key record.Digest) (record.Origin, error)

	// Erase removes a player but for their entries, blanks their grants and audit lines,
	// and leaves a notice. It returns record.ErrConflict if they or their account have changed.
	Erase(ctx context.Context, erasing record.Erasing) error
	// EraseEntries removes entries, if their player does not exist.
	EraseEntries(ctx context.Context, player record.PlayerID, entries []record.Entry) error

	AddAuditLine(ctx context.Context, line record.AuditLine) error
	// AuditLog lists the lines numbered below before, newest first: about one player, or for 0 all.
	AuditLog(ctx context.Context, player record.PlayerID, before int64, limit int) ([]record.AuditLine, error)

	// DueRulings lists those that are due by a moment, the earliest first. It leaves out those of erased players.
	DueRulings(ctx context.Context, now record.Millis) ([]record.Ruling, error)
	// ChangeRuling stores it all or nothing. It returns record.ErrConflict if the ruling is not as it Was.
	ChangeRuling(ctx context.Context, change record.RulingChange) error
	// AddPlannedEra is AddEra and ChangeRuling, both or neither.
	AddPlannedEra(ctx context.Context, era record.Era, registry []byte, plan record.RulingChange) error

	// AddKey returns record.ErrConflict if the name is taken.
	AddKey(ctx context.Context, key record.AdminKey) error
	// RemoveKey returns record.ErrNotFound if it is not.
	RemoveKey(ctx context.Context, name string) error
	// Keys are in order of their names.
	Keys(ctx context.Context) ([]record.AdminKey, error)
}
