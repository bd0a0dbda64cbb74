package journal

import (
	"maps"
	"sync"
	"weak"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
)

const (
	// keptEntries bounds the games that are kept for players who may need them, at about 5 KiB an entry.
	keptEntries = 16_000
	// keptTrims is how many calls of Trim a game is kept for after its last use.
	keptTrims = 30
)

// games holds the decoded games. While anyone has one, all get that very one,
// so its address tells whether two states are under the same content.
type games struct {
	mu     sync.Mutex
	byHash map[registry.Hash]*decoded
}

type decoded struct {
	inUse weak.Pointer[core.Game]
	// kept holds it in memory while nobody else does, or is nil.
	kept *core.Game
	// era is the latest that it has been used for, and idle counts the trims since.
	era, idle int
}

// find returns nil for a game that must be decoded.
func (g *games) find(hash registry.Hash, era int) *core.Game {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.use(g.byHash[hash], era)
}

// add returns the game to use, which is another if that was first.
func (g *games) add(game *core.Game, era int) *core.Game {
	g.mu.Lock()
	defer g.mu.Unlock()
	hash := game.Registry().Hash
	if first := g.use(g.byHash[hash], era); first != nil {
		return first
	}
	g.byHash[hash] = &decoded{inUse: weak.Make(game), kept: game, era: era}
	g.fit()
	return game
}

func (g *games) use(d *decoded, era int) *core.Game {
	if d == nil {
		return nil
	}
	d.era, d.idle = max(d.era, era), 0
	if d.kept != nil {
		return d.kept
	}
	game := d.inUse.Value()
	d.kept = game
	g.fit()
	return game
}

// fit lets the oldest content go first, since each returning player crosses all that is newer than their own.
func (g *games) fit() {
	for {
		var oldest *decoded
		games, entries := 0, 0
		for _, d := range g.byHash {
			if d.kept == nil {
				continue
			}
			games, entries = games+1, entries+len(d.kept.Registry().Entries)
			if oldest == nil || d.era < oldest.era {
				oldest = d
			}
		}
		// The last two stay, however large, for the players who are on their way from one to the other.
		if games <= 2 || entries <= keptEntries {
			return
		}
		oldest.kept = nil
	}
}

func (g *games) trim(newest registry.Hash) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for hash, d := range g.byHash {
		d.idle++
		if d.idle > keptTrims && hash != newest {
			d.kept = nil
		}
	}
	maps.DeleteFunc(g.byHash, func(_ registry.Hash, d *decoded) bool { return d.kept == nil && d.inUse.Value() == nil })
}
