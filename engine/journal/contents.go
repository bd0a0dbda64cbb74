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

// Store is what it takes to read a stored thing.
type Store interface {
	// Load returns record.ErrNotFound for a thing that was never added, or has been removed.
	Load(ctx context.Context, key record.Key) (record.Stored, error)
	// Leases returns those of the servers as they are now, in order of their numbers.
	Leases(ctx context.Context, servers []record.ServerID) ([]record.Lease, error)
	// Eras lists the eras after the one with that number, oldest first.
	Eras(ctx context.Context, after int) ([]record.Era, error)
	// Registry returns the bytes that an era was added with.
	Registry(ctx context.Context, hash record.Digest) ([]byte, error)
	// SideRows returns a thing's rows on a topic within a range of numbers, in their order.
	SideRows(ctx context.Context, key record.Key, topic record.Topic, from, through int64) ([]record.SideRow, error)
	// Revisions leaves out the things that do not exist.
	Revisions(ctx context.Context, keys []record.Key) (map[record.Key]int64, error)
	// News includes the notices after the one with that number. Numbers rise in the order of their commits.
	News(ctx context.Context, after int64) (record.News, error)
}

// Contents knows the eras, and the games and bulletins that players have needed. It is safe for concurrent use.
type Contents struct {
	store     Store
	eras      atomic.Pointer[[]record.Era]
	games     games
	genealogy genealogy
	bulletins bulletins
	// pairings holds a *change.Pairing for each pairingKey that was needed of late.
	pairings sync.Map
	trims    atomic.Int64
	// reading has an old registry decoded once, however many of its players return together.
	reading, refreshing sync.Mutex
	// missing lets one request for an unknown file refresh at a time, so that a flood of them holds up no player.
	missing sync.Mutex
}

// NewContents reads nothing yet.
func NewContents(store Store) *Contents {
	c := &Contents{store: store}
	c.bulletins.notice = record.NoNotices
	c.eras.Store(new([]record.Era))
	c.games.byHash, c.genealogy.first = map[registry.Hash]*decoded{}, map[record.Digest]*lineage{}
	return c
}

// Refresh takes note of new bulletins, and returns all eras. One that began on a wrong clock counts from when that was set right.
func (c *Contents) Refresh(ctx context.Context) ([]record.Era, error) {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	if err := c.followNotices(ctx); err != nil {
		return nil, err
	}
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

// Keep takes the newest registry from a caller who has decoded it already.
func (c *Contents) Keep(game *core.Game) { c.games.add(game, len(*c.eras.Load())) }

// Trim lets old content that nobody has needed for a while leave memory. Call it about once a second.
func (c *Contents) Trim() {
	if c.trims.Add(1)%keptTrims == 0 {
		c.bulletins.byKey.Clear()
		c.pairings.Clear()
	}
	if eras := *c.eras.Load(); len(eras) > 0 {
		c.games.trim(eras[len(eras)-1].Hash)
	}
}

func (c *Contents) era(ctx context.Context, number int) (era record.Era, err error) {
	eras := *c.eras.Load()
	if number > len(eras) {
		eras, err = c.Refresh(ctx)
		if err != nil {
			return era, err
		}
	}
	if number < 1 || number > len(eras) {
		return era, fmt.Errorf("%w: there is no content number %d", ErrDamaged, number)
	}
	return eras[number-1], nil
}

// Game returns the content of the era with that number.
func (c *Contents) Game(ctx context.Context, number int) (*core.Game, error) {
	era, err := c.era(ctx, number)
	if err != nil {
		return nil, err
	}
	if game := c.games.find(era.Hash, number); game != nil {
		return game, nil
	}
	c.reading.Lock()
	defer c.reading.Unlock()
	if game := c.games.find(era.Hash, number); game != nil {
		return game, nil
	}
	game, err := c.decode(ctx, era.Hash)
	if err != nil {
		return nil, err
	}
	return c.games.add(core.NewGame(game), number), nil
}

func (c *Contents) decode(ctx context.Context, hash registry.Hash) (*registry.Game, error) {
	encoded, err := c.store.Registry(ctx, hash)
	if errors.Is(err, record.ErrNotFound) {
		return nil, fmt.Errorf("%w: registry %s is missing", ErrDamaged, hash)
	} else if err != nil {
		return nil, fmt.Errorf("read registry %s: %w", hash, err)
	}
	linked, err := registry.Decode(encoded)
	if err != nil {
		return nil, fmt.Errorf("%w: registry %s: %w", ErrDamaged, hash, err)
	}
	return linked, nil
}
