package host

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// ErrOtherGame means that a registry is not a version of the game in the store.
var ErrOtherGame = errors.New("the registry is another game's")

// SetContent makes a linked registry take over from now on. Each player
// changes to it, as of this moment, when they are next heard from. After an
// error the old content goes on.
func (h *Host) SetContent(ctx context.Context, game *registry.Game) error {
	if err := h.startEra(ctx, game); err != nil {
		return err
	}
	h.refreshWatchers()
	return nil
}

func (h *Host) startEra(ctx context.Context, game *registry.Game) error {
	next, encoded := core.NewGame(game), game.Encode()
	// Time is held up for this write, so that nobody is shown the old content past the change.
	t := h.timeline
	t.mu.Lock()
	defer t.mu.Unlock()
	eras, err := h.config.Store.Eras(ctx)
	if err != nil {
		return fmt.Errorf("read the content's history: %w", err)
	}
	era := record.Era{Number: len(eras) + 1, Hash: game.Hash, Since: max(t.wall(), t.latest)}
	if len(eras) > 0 {
		last := eras[len(eras)-1]
		if last.Hash == game.Hash {
			h.contents.keep(next)
			t.eras = eras
			return nil
		}
		if err := h.contents.checkSameGame(ctx, last, game); err != nil {
			return err
		}
		era.Since = max(era.Since, last.Since)
	}
	if err := h.config.Store.AddEra(ctx, era, encoded); err != nil {
		return fmt.Errorf("store the registry: %w", err)
	}
	h.contents.keep(next)
	eras = append(eras, era)
	t.eras = eras
	return nil
}

// contents holds the games that players have needed, by hash.
type contents struct {
	store Store
	games sync.Map
	// reading makes a crowd that returns under an old registry decode it once.
	reading sync.Mutex
}

func newContents(store Store) *contents { return &contents{store: store} }

func (c *contents) keep(game *core.Game) { c.games.LoadOrStore(game.Registry().Hash, game) }

func (c *contents) kept(era record.Era) *core.Game {
	found, _ := c.games.Load(registry.Hash(era.Hash))
	game, _ := found.(*core.Game)
	return game
}

func (c *contents) game(ctx context.Context, era record.Era) (*core.Game, error) {
	if game := c.kept(era); game != nil {
		return game, nil
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if game := c.kept(era); game != nil {
		return game, nil
	}
	encoded, err := c.store.Registry(ctx, era.Hash)
	if err != nil {
		return nil, fmt.Errorf("read registry %s: %w", registry.Hash(era.Hash), err)
	}
	decoded, err := registry.Decode(encoded)
	if err != nil {
		return nil, fmt.Errorf("%w: registry %s: %w", errDamaged, registry.Hash(era.Hash), err)
	}
	game := core.NewGame(decoded)
	c.keep(game)
	return game, nil
}

func (c *contents) checkSameGame(ctx context.Context, era record.Era, game *registry.Game) error {
	served, err := c.game(ctx, era)
	if err != nil {
		return err
	}
	if id := served.Registry().ID; id != game.ID {
		return fmt.Errorf("%w: it is %q, and the database holds %q", ErrOtherGame, game.ID, id)
	}
	return nil
}
