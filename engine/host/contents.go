package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// SetContent makes a linked registry take over from now on. Each player
// changes to it, as of this moment, when they are next heard from. After an
// error the old content goes on.
func (h *Host) SetContent(ctx context.Context, game *registry.Game) error {
	// Another server may add an era first, most likely with the same registry.
	err := record.ErrConflict
	for try := 0; try < maxConflicts && errors.Is(err, record.ErrConflict); try++ {
		if err = h.timeline.learn(); err == nil {
			err = h.startEra(ctx, game)
		}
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

func (h *Host) startEra(ctx context.Context, game *registry.Game) error {
	next, encoded := core.NewGame(game), game.Encode()
	// Time is held up for this write, so that nobody is shown the old content past the change.
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	now := max(t.wall(), t.latest)
	era := record.Era{Number: len(t.eras) + 1, Hash: game.Hash, Since: now}
	if len(t.eras) > 0 {
		last := t.eras[len(t.eras)-1]
		if last.Hash == game.Hash {
			h.contents.Keep(next)
			return nil
		}
		served, err := h.contents.Game(ctx, last.Number)
		if err != nil {
			return err
		}
		if err := journal.CanFollow(served.Registry(), game); err != nil {
			return err
		}
		era.Since = max(era.Since, last.Since)
	}
	if err := h.config.Store.AddEra(ctx, era, encoded, t.server); err != nil {
		t.until = t.latest // It may be stored all the same, which the next renewal finds out.
		return fmt.Errorf("store the registry: %w", err)
	}
	h.contents.Keep(next)
	eras, err := h.contents.Refresh(ctx)
	if err != nil {
		t.until = t.latest // Time waits for the next renewal, which reads the eras.
		return err
	}
	t.eras, t.latest = eras, now
	return nil
}

// startContent is SetContent for a server that is starting. A registry that has served before is taken
// to be left over if an operator has replaced it since, or if each of several servers has its own copy.
func (h *Host) startContent(ctx context.Context, game *registry.Game) error {
	changes := slices.DeleteFunc(slices.Clone(h.timeline.eras), func(e record.Era) bool { return e.Rewinds })
	if !slices.ContainsFunc(changes, func(e record.Era) bool { return e.Hash == game.Hash }) {
		return h.SetContent(ctx, game)
	}
	if last := changes[len(changes)-1]; last.Hash == game.Hash || last.By == "" && !h.config.Store.Shared() {
		return h.SetContent(ctx, game)
	}
	h.config.Log.Warn("the registry given has since been replaced, so the newer one goes on; to go back, run: tickless content revert", "given", game.Hash)
	return nil
}

// Contents lets others share the games that the host has decoded.
func (h *Host) Contents() *journal.Contents { return h.contents }

// Content returns the hash of the registry that is serving.
func (h *Host) Content() registry.Hash {
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	eras := journal.Begun(t.eras, max(t.wall(), t.latest))
	return eras[len(eras)-1].Hash
}

// Changeover is how long the newest content has yet to wait for other servers' leases, if no longer than one lasts.
func (h *Host) Changeover() time.Duration {
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Duration(max(0, min(t.eras[len(t.eras)-1].Since-t.wall(), leaseAhead))) * time.Millisecond
}
