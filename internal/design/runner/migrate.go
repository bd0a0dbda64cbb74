package runner

import (
	"cmp"
	"slices"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
)

// migrate takes the player back to a game that lacks one migration, and then forward as a server would.
func (p *playing) migrate(step compile.Step) {
	earlier, err := before(p.compiled.Game, step)
	if err != nil {
		p.fail(step.Path, "%v", err)
		return
	}
	var holdings []core.Assignment
	for _, holding := range step.Had {
		entry, _ := earlier.Find(holding.ID)
		holdings = append(holdings, core.Assignment{Entry: entry, To: holding.Amount})
	}
	old := p.player.Switch(core.NewGame(earlier))
	old.Set(holdings)
	migrated, err := old.Migrate(p.player.Game())
	if err != nil {
		p.fail(step.Path, "%v: %s", err, FaultMeaning)
		return
	}
	p.player = migrated
}

// before is a game without a step's migration. Each removed id that the step
// names is back as a generator, so that both the id and its `bought` can be read.
func before(game *registry.Game, step compile.Step) (*registry.Game, error) {
	earlier, err := registry.Decode(game.Encode())
	if err != nil {
		return nil, err
	}
	earlier.Migrations, earlier.Losses, earlier.Renames = nil, nil, nil
	for _, migration := range game.Migrations {
		if migration.Name != step.Migration {
			earlier.Migrations = append(earlier.Migrations, registry.Migration{Name: migration.Name})
		}
	}
	for _, holding := range step.Had {
		earlier.Entries = append(earlier.Entries, registry.Entry{Kind: registry.Generator, ID: holding.ID, Name: holding.ID, Layer: registry.Ref{ID: registry.Forever}})
	}
	slices.SortStableFunc(earlier.Entries, func(a, b registry.Entry) int { return cmp.Compare(a.Kind, b.Kind) })
	if problems := earlier.Link(); len(problems) > 0 {
		return nil, problems[0]
	}
	return earlier, nil
}
