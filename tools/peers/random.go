package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"example.com/tickless/engine/core"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/registry"
	"example.com/tickless/internal/design/compile"
)

// randomRow times games that nobody has tuned for: random mixes of all mechanics.
func (b *bench) randomRow() error {
	folders, _ := filepath.Glob(filepath.Join(b.Shared, "generated", "*"))
	if b.Shared == "" || len(folders) == 0 {
		return noConformanceGames
	}
	var tests, absences []time.Duration
	for _, folder := range folders {
		run, err := b.contentc("test", folder)
		if err != nil {
			return err
		}
		away, err := b.monthAway(compile.Folder(folder).Game)
		if err != nil {
			return err
		}
		tests, absences = append(tests, run.Took), append(absences, away)
	}
	for _, timed := range []struct {
		work  string
		times []time.Duration
	}{{"contentc test", tests}, {"30 days away", absences}} {
		slices.Sort(timed.times)
		b.add(line{work: fmt.Sprintf("%d games: %s", len(folders), timed.work),
			result: "median " + durationText(timed.times[len(folders)/2]), beside: "the slowest " + durationText(slices.Max(timed.times))})
	}
	return nil
}

// monthAway times a month's absence, after trying everything that a new player can buy or do.
func (b *bench) monthAway(game *registry.Game) (time.Duration, error) {
	p := core.NewGame(game).NewPlayer(core.Seed{}, 0)
	for i := range game.Entries {
		for _, op := range []core.Op{core.Buy, core.Act} {
			if e := &game.Entries[i]; e.Resets.IsZero() && e.Warp == nil {
				p.Apply(core.Command{Op: op, Target: e.ID})
			}
		}
	}
	p.Leave()
	start := time.Now()
	err := journal.Advance(b.ctx, p, month.Milliseconds())
	return time.Since(start), err
}
