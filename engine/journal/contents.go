package journal

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// ErrOtherGame means that a registry is not a version of the game in the store.
var ErrOtherGame = errors.New("the registry is another game's")

// Store is what it takes to read a player.
type Store interface {
	// Load returns record.ErrNotFound for a player who was never added, or has been erased.
	Load(ctx context.Context, player record.PlayerID) (record.Player, error)
	// Leases returns those of the servers as they are now, in order of their numbers.
	Leases(ctx context.Context, servers []record.ServerID) ([]record.Lease, error)
	// Eras lists the eras after the one with that number, oldest first.
	Eras(ctx context.Context, after int) ([]record.Era, error)
	// Registry returns the bytes that an era was added with.
	Registry(ctx context.Context, hash record.Digest) ([]byte, error)
}

// Contents knows the eras, and the games that players have needed. It is safe for concurrent use.
type Contents struct {
	store Store
	eras  atomic.Pointer[[]record.Era]
	games sync.Map
	// reading makes a crowd that returns under an old registry decode it once.
	reading, refreshing sync.Mutex
}

// NewContents reads nothing yet.
func NewContents(store Store) *Contents {
	c := &Contents{store: store}
	c.eras.Store(new([]record.Era))
	return c
}

// Refresh returns all eras. One that began on a wrong clock counts from when that was set right.
func (c *Contents) Refresh(ctx context.Context) ([]record.Era, error) {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	known := *c.eras.Load()
	added, err := c.store.Eras(ctx, len(known))
	if err != nil {
		return nil, fmt.Errorf("read the content's history: %w", err)
	}
	if len(added) == 0 {
		return known, nil
	}
	eras := slices.Concat(known, added)
	for i := len(eras) - 2; i >= 0; i-- {
		eras[i].Since = min(eras[i].Since, eras[i+1].Since)
	}
	c.eras.Store(&eras)
	return eras, nil
}

// Begun returns the eras that have begun by a moment. The first always has.
func Begun(eras []record.Era, at record.Millis) []record.Era {
	for len(eras) > 1 && eras[len(eras)-1].Since > at {
		eras = eras[:len(eras)-1]
	}
	return eras
}

// repaired says that the clock may have been repaired after one era, and by another.
func (c *Contents) repaired(after, by int) bool {
	eras := *c.eras.Load()
	return by > len(eras) || slices.ContainsFunc(eras[after:by], func(e record.Era) bool { return e.Rewinds })
}

// Keep spares Game the decoding of a registry that is at hand.
func (c *Contents) Keep(game *core.Game) { c.games.LoadOrStore(game.Registry().Hash, game) }

// Game returns the content of the era with that number.
func (c *Contents) Game(ctx context.Context, number int) (game *core.Game, err error) {
	eras := *c.eras.Load()
	if number > len(eras) {
		if eras, err = c.Refresh(ctx); err != nil {
			return nil, err
		}
	}
	if number < 1 || number > len(eras) {
		return nil, fmt.Errorf("%w: there is no content number %d", ErrDamaged, number)
	}
	return c.byHash(ctx, eras[number-1].Hash)
}

func (c *Contents) kept(hash registry.Hash) *core.Game {
	found, _ := c.games.Load(hash)
	game, _ := found.(*core.Game)
	return game
}

func (c *Contents) byHash(ctx context.Context, hash registry.Hash) (*core.Game, error) {
	if game := c.kept(hash); game != nil {
		return game, nil
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if game := c.kept(hash); game != nil {
		return game, nil
	}
	encoded, err := c.store.Registry(ctx, hash)
	if errors.Is(err, record.ErrNotFound) {
		return nil, fmt.Errorf("%w: registry %s is missing", ErrDamaged, hash)
	} else if err != nil {
		return nil, fmt.Errorf("read registry %s: %w", hash, err)
	}
	decoded, err := registry.Decode(encoded)
	if err != nil {
		return nil, fmt.Errorf("%w: registry %s: %w", ErrDamaged, hash, err)
	}
	c.Keep(core.NewGame(decoded))
	return c.kept(hash), nil
}

// CanFollow says why a registry cannot take over from another, if it cannot.
func CanFollow(served, next *registry.Game) error {
	if served.ID != next.ID {
		return fmt.Errorf("%w: it is %q, and the database holds %q", ErrOtherGame, next.ID, served.ID)
	}
	return core.CanFollow(served, next)
}
