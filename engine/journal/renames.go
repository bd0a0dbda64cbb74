package journal

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

// genealogy remembers every rename that has been served. It follows from the stored
// registries alone, so all servers and every replay come to the same.
type genealogy struct {
	mu sync.Mutex
	// eras holds the lineage of each era so far, and first that of each registry when it first served.
	eras  []*lineage
	first map[record.Digest]*lineage
	// newest is the game of the last of eras.
	newest *registry.Outline
}

// next works out the lineage that a registry would have as the next era.
func (g *genealogy) next(hash record.Digest, game *registry.Outline) *lineage {
	if len(g.eras) == 0 {
		return new(lineage).with(new(lineage).descend(new(registry.Outline), game, 1))
	}
	last := g.eras[len(g.eras)-1]
	if first := g.first[hash]; first != nil {
		return last.with(first.recall(game))
	}
	return last.with(last.descend(g.newest, game, len(g.eras)+1))
}

// trace extends the genealogy to an era. It needs its mu.
func (c *Contents) trace(ctx context.Context, through int) error {
	g := &c.genealogy
	for len(g.eras) < through {
		era, err := c.era(ctx, len(g.eras)+1)
		if err != nil {
			return err
		}
		game, err := c.outline(ctx, era.Hash)
		if err != nil {
			return err
		}
		next := g.next(era.Hash, game)
		if g.first[era.Hash] == nil {
			g.first[era.Hash] = next
		}
		g.eras, g.newest = append(g.eras, next), game
	}
	return nil
}

// outline takes a damaged registry for an empty one, so that it locks out only the players who need it.
func (c *Contents) outline(ctx context.Context, hash registry.Hash) (*registry.Outline, error) {
	encoded, err := c.store.Registry(ctx, hash)
	if err != nil && !errors.Is(err, record.ErrNotFound) {
		return nil, fmt.Errorf("read registry %s: %w", hash, err)
	}
	if outline, damage := registry.DecodeOutline(encoded); damage == nil {
		return outline, nil
	}
	return new(registry.Outline), nil
}

// Renamed returns the ids of one era that a later one knows by another.
func (c *Contents) Renamed(ctx context.Context, from, to int) (core.Renamed, error) {
	if min(from, to) < 1 {
		return nil, fmt.Errorf("%w: there is no content number %d", ErrDamaged, min(from, to))
	}
	g := &c.genealogy
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := c.trace(ctx, max(from, to)); err != nil {
		return nil, err
	}
	return g.eras[from-1].renamedIn(g.eras[to-1]), nil
}

// WouldRename is Renamed towards a registry that has yet to take over.
func (c *Contents) WouldRename(ctx context.Context, from int, next *registry.Game) (core.Renamed, error) {
	g := &c.genealogy
	g.mu.Lock()
	defer g.mu.Unlock()
	if err := c.trace(ctx, len(*c.eras.Load())); err != nil {
		return nil, err
	}
	return g.eras[from-1].renamedIn(g.next(next.Hash, next.Outline())), nil
}

// Fault is the error of a migration that cannot be applied to a player.
type Fault struct{ error }

// Migrate takes a state from the content of one era to that of a later one. The error is a Fault if a migration fails.
func (c *Contents) Migrate(ctx context.Context, state *core.Player, from, to int) (*core.Player, error) {
	game, err := c.Game(ctx, to)
	if err != nil || game == state.Game() {
		return state, err
	}
	renamed, err := c.Renamed(ctx, from, to)
	if err != nil {
		return nil, err
	}
	migrated, err := state.MigrateRenaming(game, renamed)
	if err != nil {
		return nil, Fault{err}
	}
	return migrated, nil
}

// Projection returns what shows a stranded player as they would stand in a later era. See core.Player.Project.
func (c *Contents) Projection(ctx context.Context, from, to int) (func(*core.Player) *core.Player, error) {
	game, err := c.Game(ctx, to)
	if err != nil {
		return nil, err
	}
	renamed, err := c.Renamed(ctx, from, to)
	return func(p *core.Player) *core.Player { return p.Project(game, renamed) }, err
}
