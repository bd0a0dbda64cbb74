// Package rig sets up servers to be measured, each another process on loopback,
// and reads what they cost. CPU and memory can be read on Linux only.
package rig

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/proof/client"
)

// Flags are what every measuring command asks.
type Flags struct {
	Server string `type:"existingfile" help:"The tickless binary. Without one, it is built from this module."`
	Dir    string `type:"existingdir" default:"." help:"Where the databases go for the run. A RAM disk gives false figures."`
}

// Rig is a server's binary, and a folder that lasts until Close.
type Rig struct {
	binary, dir string
	paths       atomic.Int64
}

// Open makes the folder, and builds the server if there is none.
func Open(ctx context.Context, flags Flags) (r *Rig, err error) {
	r = &Rig{binary: flags.Server}
	r.dir, err = filepath.Abs(flags.Dir)
	if err != nil {
		return nil, err
	}
	r.dir, err = os.MkdirTemp(r.dir, ".rig-")
	if err != nil {
		return nil, err
	}
	if r.binary == "" {
		r.binary, err = client.Build(ctx, r.dir)
		if err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	return r, nil
}

// Close removes the folder.
func (r *Rig) Close() error { return os.RemoveAll(r.dir) }

// Path is a new one in the folder, which ends in name.
func (r *Rig) Path(name string) string {
	return filepath.Join(r.dir, fmt.Sprint(r.paths.Add(1), "-", name))
}

// Game is a registry in a file, with an action that can be sent at any rate.
type Game struct {
	*registry.Game
	Path, Act string
}

// Game lifts the perSecond of an action, by default the first, so that no click is refused as too fast.
func (r *Rig) Game(encoded []byte, act string) (*Game, error) {
	game, err := registry.Decode(encoded)
	if err != nil {
		return nil, err
	}
	for i := range game.Entries {
		if e := &game.Entries[i]; e.Kind == registry.Action && (act == "" || act == e.ID) {
			e.PerSecond = decimal.New(1, 9)
			g := &Game{game, r.Path("registry.json"), e.ID}
			return g, g.Rename(game.Name)
		}
	}
	return nil, fmt.Errorf("%s has no action %q", game.ID, act)
}

// Rename stores the game under a name, which is enough to make it other content.
func (g *Game) Rename(name string) error {
	g.Name = name
	if problems := g.Link(); len(problems) > 0 {
		return problems[0]
	}
	return os.WriteFile(g.Path, g.Encode(), 0o600)
}
