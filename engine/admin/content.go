package admin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// longestWait covers the lease by which a store puts an era off.
const longestWait = 3 * time.Second

// Version is one time that a registry took over.
type Version struct {
	Number int       `json:"number"`
	Hash   string    `json:"hash"`
	Since  time.Time `json:"since"`
	// By is empty for a server's own file.
	By string `json:"by,omitempty"`
	// ClockRepair marks one that keeps the registry before it, and was made by RepairClock.
	ClockRepair bool `json:"clockRepair,omitzero"`
}

func versionOf(e record.Era) Version {
	return Version{Number: e.Number, Hash: registry.Hash(e.Hash).String(), Since: timeOf(e.Since), By: e.By, ClockRepair: e.Rewinds}
}

// Versions lists them all, oldest first.
func (o *Operator) Versions(ctx context.Context) (versions []Version, err error) {
	eras, err := o.Contents.Refresh(ctx)
	for _, era := range eras {
		versions = append(versions, versionOf(era))
	}
	return versions, err
}

// Registry returns that of a version, or for 0 the newest.
func (o *Operator) Registry(ctx context.Context, version int) (*registry.Game, error) {
	eras, err := o.eras(ctx)
	if err != nil {
		return nil, err
	}
	if version == 0 {
		version = len(eras)
	} else if version < 1 || version > len(eras) {
		return nil, refuse(NotFound, "there is no version %d: they run from 1 to %d", version, len(eras))
	}
	game, err := o.Contents.Game(ctx, version)
	if err != nil {
		return nil, err
	}
	return game.Registry(), nil
}

func (o *Operator) checkFollows(ctx context.Context, eras []record.Era, next *registry.Game, tolerance journal.Tolerance) error {
	err := o.Contents.CanFollow(ctx, eras, next, tolerance)
	switch _, unfit := errors.AsType[journal.Unfit](err); {
	case errors.Is(err, journal.ErrLoss) && tolerance == journal.DeclaredLosses:
		return refuse(Lossy, "%v. If that is meant, declare it in the game's `losses`, or give --accept-losses", err)
	case errors.Is(err, journal.ErrLoss):
		return refuse(Lossy, "%v. To go back all the same, give --accept-losses", err)
	case unfit:
		return refuse(Refused, "%v", err)
	}
	return err
}

// Push makes a registry take over on every server, and returns once it has. It refuses a loss that the game does not declare.
func (o *Operator) Push(ctx context.Context, by string, game *registry.Game) (Version, error) {
	return o.Change(ctx, by, game, journal.DeclaredLosses)
}

// Revert is Push for an earlier version. It may leave entries dormant, but any other loss must be accepted.
func (o *Operator) Revert(ctx context.Context, by string, version int, acceptLosses bool) (Version, error) {
	game, err := o.Registry(ctx, version)
	if err != nil {
		return Version{}, err
	}
	if acceptLosses {
		return o.Change(ctx, by, game, journal.AnyLoss)
	}
	return o.Change(ctx, by, game, journal.DormantEntries)
}

// Change is Push with a tolerance for losses.
func (o *Operator) Change(ctx context.Context, by string, game *registry.Game, tolerance journal.Tolerance) (Version, error) {
	var number int
	err := retry(ctx, func() error {
		eras, err := o.Contents.Refresh(ctx)
		if err != nil {
			return err
		}
		now, err := o.checkedTime(ctx)
		if err != nil {
			return err
		}
		number = len(eras)
		if number > 0 {
			if err := o.checkFollows(ctx, eras, game, tolerance); err != nil {
				return err
			}
			if eras[number-1].Hash == game.Hash {
				// The first try may have reached no standby. Once this commit has, so has that one.
				return o.Record(ctx, by, "content, unchanged", 0, fmt.Sprintf("version %d, %s", number, game.Hash))
			}
		}
		since, err := o.Contents.NextEraFrom(ctx, eras, now)
		if err != nil {
			return err
		}
		number++
		action := "content"
		if tolerance == journal.AnyLoss {
			action = "content, losses accepted"
		}
		return o.addEra(ctx, record.Era{Number: number, Hash: game.Hash, Since: since, By: by}, game, action)
	})
	if err != nil {
		return Version{}, err
	}
	return o.await(ctx, number)
}

// RepairClock declares this machine's clock right, whatever the database has
// seen. Servers go by their clocks again, ids count from now, and each player
// who is ahead is set back to now, with all that they have.
func (o *Operator) RepairClock(ctx context.Context, by string) (Version, error) {
	var number int
	err := retry(ctx, func() error {
		eras, err := o.eras(ctx)
		if err != nil {
			return err
		}
		game, err := o.Registry(ctx, len(eras))
		if err != nil {
			return err
		}
		number = len(eras) + 1
		era := record.Era{Number: number, Hash: game.Hash, Since: o.config.Clock().UnixMilli(), By: by, Rewinds: true}
		return o.addEra(ctx, era, game, "repair-clock")
	})
	if err != nil {
		return Version{}, err
	}
	return o.await(ctx, number)
}

func (o *Operator) addEra(ctx context.Context, era record.Era, game *registry.Game, action string) error {
	if err := o.store.AddEra(ctx, era, game.Encode(), 0); err != nil {
		return fmt.Errorf("store the registry: %w", err)
	}
	return o.Record(ctx, era.By, action, 0, fmt.Sprintf("version %d, %s", era.Number, game.Hash))
}

func (o *Operator) await(ctx context.Context, number int) (Version, error) {
	eras, err := o.Contents.Refresh(ctx)
	if err != nil {
		return Version{}, err
	}
	version := versionOf(eras[number-1])
	o.config.Sleep(max(0, min(version.Since.Sub(o.config.Clock()), longestWait)))
	o.config.Changed(nil)
	return version, nil
}
