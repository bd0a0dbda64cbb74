package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/live/turns"
)

// ErrLeftOver means that a server's own registry has been replaced since it served, and must not come back by accident.
var ErrLeftOver = errors.New("the registry has since been replaced, so the newer one goes on; to go back, run: tickless content revert")

// SetContent makes a linked registry take over from now on, unless players would lose something that it does
// not declare. Each player changes to it, as of this moment, when they are next heard from. After an
// error the old content goes on.
func (h *Host) SetContent(ctx context.Context, game *registry.Game) error {
	return h.ChangeContent(ctx, game, journal.DeclaredLosses)
}

// ChangeContent is SetContent with a tolerance for losses.
func (h *Host) ChangeContent(ctx context.Context, game *registry.Game, tolerance journal.Tolerance) error {
	return h.takeOver(ctx, game, func(eras []record.Era) error { return h.contents.CanFollow(ctx, eras, game, tolerance) })
}

// ownFile is the registry that a server last read from its own file, and how many eras there were when it first did.
type ownFile struct {
	hash registry.Hash
	eras int
}

// ReloadContent is SetContent for the server's own file, on a signal that nobody may have meant to send.
// It returns ErrLeftOver if a push has replaced that file, or if it is as it was and the content has moved on.
func (h *Host) ReloadContent(ctx context.Context, game *registry.Game) error {
	return h.loadOwnFile(ctx, game, func(eras []record.Era) bool {
		file := h.ownFile.Load()
		return file.hash == game.Hash && len(eras) > file.eras
	})
}

// startContent is for a server that is starting. It serves the stored content in place of a file
// that is left over or would bring a loss. Where servers are several, each has its own copy of the file.
func (h *Host) startContent(ctx context.Context, game *registry.Game) error {
	h.ownFile.Store(new(ownFile))
	err := h.loadOwnFile(ctx, game, func(eras []record.Era) bool { return h.config.Store.Shared() && journal.HasServed(eras, game.Hash) })
	switch {
	case errors.Is(err, ErrLeftOver):
		h.config.Log.Warn(err.Error(), "given", game.Hash)
	case errors.Is(err, journal.ErrLoss):
		h.config.Log.Error("the registry given was refused, and the stored one is served; declare the loss in the game's `losses`, "+
			"or run: tickless content push --accept-losses", "given", game.Hash, "error", err)
	default:
		return err
	}
	return nil
}

// loadOwnFile takes a file for left over if a push has replaced it, or if stale says so.
func (h *Host) loadOwnFile(ctx context.Context, game *registry.Game, stale func([]record.Era) bool) error {
	return h.takeOver(ctx, game, func(eras []record.Era) error {
		serving := len(eras) > 0 && eras[len(eras)-1].Hash == game.Hash
		leftOver := !serving && (stale(eras) || journal.PushedAside(eras, game.Hash))
		if leftOver {
			h.ownFile.Store(&ownFile{hash: game.Hash}) // It stays so until it changes.
			return ErrLeftOver
		}
		if h.ownFile.Load().hash != game.Hash {
			h.ownFile.Store(&ownFile{game.Hash, len(eras)})
		}
		return h.contents.CanFollow(ctx, eras, game, journal.DeclaredLosses)
	})
}

// takeOver starts an era, if check lets the game follow the ones before it.
func (h *Host) takeOver(ctx context.Context, game *registry.Game, check func([]record.Era) error) error {
	next := core.NewGame(game)
	try := func() error {
		if err := h.timeline.learn(); err != nil {
			return err
		}
		eras := h.timeline.known()
		if err := check(eras); err != nil {
			return err
		}
		if len(eras) > 0 && eras[len(eras)-1].Hash == game.Hash {
			h.contents.Keep(next)
			return nil
		}
		return h.startEra(ctx, next, eras)
	}
	// Another server may add an era first, most likely with the same registry.
	err := try()
	for tries := 1; tries < turns.MaxConflicts && errors.Is(err, record.ErrConflict); tries++ {
		err = try()
	}
	if err != nil {
		return err
	}
	if err := h.timeline.learn(); err != nil {
		return err
	}
	h.announceContent()
	return nil
}

func (h *Host) startEra(ctx context.Context, game *core.Game, before []record.Era) error {
	encoded, number := game.Registry().Encode(), len(before)+1
	earliest, err := h.contents.NextEraFrom(ctx, before, h.timeline.Wall())
	if err != nil {
		return err
	}
	// Time is held up for this write, so that nobody is shown the old content past the change.
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	if number != len(t.eras)+1 {
		return record.ErrConflict
	}
	now := max(t.Wall(), t.latest)
	era := record.Era{Number: number, Hash: game.Registry().Hash, Since: max(now, earliest)}
	if err := h.config.Store.AddEra(ctx, era, encoded, t.server); err != nil {
		t.until = t.latest // It may be stored all the same, which the next renewal finds out.
		return fmt.Errorf("store the registry: %w", err)
	}
	eras, err := h.contents.Refresh(ctx)
	if err != nil {
		t.until = t.latest // Time waits for the next renewal, which reads the eras.
		return err
	}
	h.contents.Keep(game)
	t.eras, t.latest = eras, now
	return nil
}

// Contents lets others share the games that the host has decoded.
func (h *Host) Contents() *journal.Contents { return h.contents }

// Content returns the hash of the registry that is serving.
func (h *Host) Content() registry.Hash {
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	eras := journal.Begun(t.eras, max(t.Wall(), t.latest))
	return eras[len(eras)-1].Hash
}

// Changeover is how long the newest content has yet to wait for other servers' leases, if no longer than one lasts.
func (h *Host) Changeover() time.Duration {
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Duration(max(0, min(t.eras[len(t.eras)-1].Since-t.Wall(), leaseAhead))) * time.Millisecond
}
