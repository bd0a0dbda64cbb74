package main

import (
	"fmt"
	"os"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/decimal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/proof/client"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

const (
	day   = 24 * time.Hour
	month = 30 * day

	noLargeGame = missing("give a large game's folder with --large, or the conformance games with --shared")
)

func (b *bench) largeRow() error {
	if b.Large == "" {
		return noLargeGame
	}
	encoded, err := b.compile(b.Large)
	if err != nil {
		return err
	}
	game, err := b.rig.Game(encoded, "")
	if err != nil {
		return err
	}
	late, site := lateInPlay(game), b.rig.Site(game)
	if _, err := b.populate(site, b.connections, late); err != nil {
		return err
	}
	hellos := func(*client.Process) ([]string, error) { return rig.Imported(b.connections, b.connections), nil }
	work := fmt.Sprintf("%s entries, %s of them held", count(len(game.Entries)), count(len(late.Amounts)))
	return b.compareWithUsual(work, trial{name: "large", site: site, hellos: hellos, load: crowd.Act(game.Act)}, 0.7)
}

func (b *bench) compile(folder string) ([]byte, error) {
	path := b.rig.Path("built.json")
	if _, err := b.contentc("build", folder, "--output", path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// lateBalance is what a player late in play has of each resource.
var lateBalance = decimal.New(1, 60)

// lateInPlay holds as much of each thing as lateBalance buys, and the upgrades that cannot be bought.
func lateInPlay(game *rig.Game) rig.Record {
	var gifts []core.Assignment
	for i := range game.Entries {
		if e := &game.Entries[i]; e.Kind == registry.Resource {
			gifts = append(gifts, core.Assignment{Entry: i, To: lateBalance})
		} else if e.Kind == registry.Upgrade && !e.ForSale {
			gifts = append(gifts, core.Assignment{Entry: i, To: decimal.One})
		}
	}
	p := core.NewGame(game.Game).NewPlayer(core.Seed{}, 0)
	for range 3 { // since one purchase unlocks another
		for i := range game.Entries {
			if e := &game.Entries[i]; e.ForSale {
				p.Set(gifts)
				p.Apply(core.Command{Op: core.Buy, Target: e.ID, Max: true})
			}
		}
	}
	late := rig.Record{Amounts: map[string]string{}}
	for id, amount := range p.Amounts() {
		if !amount.IsZero() {
			late.Amounts[id] = amount.String()
		}
	}
	return late
}
