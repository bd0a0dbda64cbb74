package main

import (
	"fmt"
	"path/filepath"
	"time"

	"example.com/tickless/internal/design/compile"
	"example.com/tickless/internal/proof/crowd"
	"example.com/tickless/internal/proof/rig"
)

// holdem has no pause between hands, so that its tables are always busy.
func (b *bench) holdem() (*rig.Game, error) {
	compiled := compile.Folder(filepath.Join(b.root, "content", "holdem"))
	if err := compiled.Err(); err != nil {
		return nil, err
	}
	game, err := b.rig.Game(compiled.Game.Encode(), "")
	if err != nil {
		return nil, err
	}
	game.Tables[0].Pause = 0
	return game, game.Rename(game.Name)
}

func (b *bench) tablesRow() error {
	game, err := b.holdem()
	if err != nil {
		return err
	}
	tables := b.connections / 5
	for _, size := range []struct {
		seats  int
		target float64
	}{{2, 0.5}, {6, 0.33}} {
		seats := size.seats
		t := b.usual(fmt.Sprint("tables", seats), tables*seats)
		t.site, t.load = b.rig.Site(game), crowd.Moves()
		t.prepare = func(c *crowd.Crowd) error { return c.Sit("holdem", seats, 200, "check", "call") }
		if err := b.compareWithUsual(fmt.Sprintf("%d hold'em tables of %d", tables, seats), t, size.target); err != nil {
			return err
		}
	}
	return b.ranking()
}

// ranking sets seven cards beside the quickest round trip that there is: that of one player alone.
func (b *bench) ranking() error {
	alone, err := b.measureAlone(b.setUp(b.usual("", 1)))
	if err != nil {
		return err
	}
	f, err := b.goBench("internal/rules/table", "RankSeven")
	if err != nil {
		return err
	}
	rank := time.Duration(f.nanos("RankSeven"))
	b.add(line{work: "ranking seven cards", result: durationText(rank), beside: "a round trip " + durationText(alone.p50), score: atMost(rank.Seconds()/alone.p50.Seconds(), 0.05)})
	return f.err
}
