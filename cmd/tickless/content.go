package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/journal"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/registry"
)

func readRegistry(path string) (*registry.Game, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; make a registry of it with: contentc build DIR -o FILE", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("read the registry: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, registry.MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("read the registry: %w", err)
	}
	game, err := registry.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return game, nil
}

type listContentCommand struct{ format }

// Run lists the versions.
func (c *listContentCommand) Run(ctx context.Context, d *desk) error {
	versions, err := d.Versions(ctx)
	return c.print(versions, err, func() error {
		rows := [][]any{{"version", "since", "registry", "by"}}
		for _, v := range versions {
			by := cmp.Or(v.By, "the server's file")
			if v.ClockRepair {
				by += " (clock repair)"
			}
			rows = append(rows, []any{v.Number, when(v.Since), v.Hash[:12], by})
		}
		return table(rows)
	})
}

// lossFlag has no variable, since it is meant for one change.
type lossFlag struct {
	AcceptLosses bool `env:"-" help:"Go ahead even though players lose something. tickless content try says who would."`
}

type pushCommand struct {
	lossFlag
	File string    `arg:"" help:"The registry, as built by contentc."`
	At   time.Time `env:"-" placeholder:"TIME" help:"Have a server push it then, as in 2030-01-31T12:00:00Z."`
}

// Run changes the content.
func (c *pushCommand) Run(ctx context.Context, d *desk) error {
	game, err := readRegistry(c.File)
	if err != nil {
		return err
	}
	if !c.At.IsZero() {
		plan, err := d.PlanPush(ctx, d.by, game, c.At, c.AcceptLosses)
		return sayUnless(err, "The push of %.12s is planned for %s.", plan.Hash, when(plan.At))
	}
	if c.AcceptLosses {
		return d.announcer(ctx)(d.Change(ctx, d.by, game, journal.AnyLoss))
	}
	return d.announcer(ctx)(d.Push(ctx, d.by, game))
}

// announcer returns what tells of a new version. With no server running, nobody else would give the owed grants that fit it.
func (d *desk) announcer(ctx context.Context) func(admin.Version, error) error {
	return func(version admin.Version, err error) error {
		if err != nil {
			return err
		}
		say("Version %d (%.12s) serves since %s.", version.Number, version.Hash, when(version.Since))
		given, _, err := d.GiveOwed(ctx)
		if given != (admin.Given{}) {
			say("Made up what was owed since a backup was restored: %s.", listGiven(given))
		}
		return err
	}
}

type revertCommand struct {
	lossFlag
	Version int `arg:"" help:"Its number in the list."`
}

// Run changes the content back.
func (c *revertCommand) Run(ctx context.Context, d *desk) error {
	return d.announcer(ctx)(d.Revert(ctx, d.by, c.Version, c.AcceptLosses))
}

type strandedCommand struct{ format }

// Run lists the stranded players.
func (c *strandedCommand) Run(ctx context.Context, d *desk) error {
	stranded, err := d.Stranded(ctx)
	return c.print(stranded, err, func() error {
		if len(stranded) == 0 {
			say("No player is stranded.")
			return nil
		}
		rows := [][]any{{"player", "version", "why"}}
		for _, s := range stranded {
			rows = append(rows, []any{s.Player, s.Content, s.Why})
		}
		return table(rows)
	})
}

type tryCommand struct {
	format
	candidate
	Each bool `help:"Also print a line for each loss of each player."`
}

// Run is the dry run.
func (c *tryCommand) Run(ctx context.Context, d *desk) error {
	if c.Each && c.JSON {
		return errors.New("give --each or --json, not both")
	}
	game, err := c.read(ctx, d)
	if err != nil {
		return err
	}
	players, err := d.store.CountPlayers(ctx)
	if err != nil {
		return err
	}
	bar := progress(players, "trying")
	trial, err := d.Try(ctx, game, func(player record.PlayerID, lost []admin.Lost) {
		for i := 0; i < len(lost) && c.Each; i++ {
			_ = bar.Clear()
			say("player %s: %s %v: %s", player, lost[i].ID, lost[i].Amount, lost[i].What)
		}
		_ = bar.Add(1) // fails only past its total, when players have been added meanwhile
	})
	_ = bar.Finish()
	if err := c.print(trial, err, func() error { return showTrial(&trial) }); err != nil || trial.Harmless() {
		return err
	}
	return errors.New("players would lose something that the game does not declare in `losses`")
}

func showTrial(trial *admin.Trial) error {
	for _, loss := range trial.Undeclared {
		say("A push would be refused: %s.", loss)
	}
	if len(trial.Tolls) == 0 {
		say("None of %s would lose anything that they have now.", count(trial.Players, "player"))
		return nil
	}
	say("Of %s:", count(trial.Players, "player"))
	rows := [][]any{{"players", "such as", "entry", "in all", "what"}}
	for _, toll := range trial.Tolls {
		if toll.Intended {
			toll.What += " (intended)"
		}
		rows = append(rows, []any{toll.Players, strings.Join(toll.Examples, ","), toll.ID, toll.Total, toll.What})
	}
	return table(rows)
}
