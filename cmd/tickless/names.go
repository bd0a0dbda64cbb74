package main

import (
	"context"
	"errors"
	"strings"

	"example.com/tickless/engine/record"
)

type findCommand struct {
	format
	Part   string `arg:"" optional:"" help:"Any part of a name, in any case. Without it, the newest names are listed."`
	Last   uint16 `default:"50" help:"How many to show, the newest first."`
	Before int64  `env:"-" placeholder:"PLAYER" help:"Start below this player's number."`
}

// Run searches the names.
func (c *findCommand) Run(ctx context.Context, d *desk) error {
	found, err := d.Search(ctx, c.Part, record.PlayerID(c.Before), int(c.Last))
	return c.print(found, err, func() error {
		rows := [][]any{{"player", "name", ""}}
		for _, p := range found {
			var remarks []string
			if p.Hidden {
				remarks = append(remarks, shownAs(p.Alias))
			}
			if p.Banned {
				remarks = append(remarks, "banned")
			}
			rows = append(rows, []any{p.Player, p.Name, strings.Join(remarks, ", ")})
		}
		return table(rows)
	})
}

func shownAs(alias string) string {
	if alias == "" {
		return "hidden"
	}
	return "shown as " + alias
}

type hideNameCommand struct {
	subject
	As string `env:"-" placeholder:"ALIAS" help:"What others see in its place. Without it, they see the player's number."`
}

// Run hides a name.
func (c *hideNameCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.HideName(ctx, d.by, c.id, c.As), "The name of player %s is %s. They sign in as before.", c.id, shownAs(c.As))
}

type showNameCommand struct{ subject }

// Run shows a name again.
func (c *showNameCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.ShowName(ctx, d.by, c.id), "The name of player %s is no longer hidden.", c.id)
}

type reserveCommand struct {
	Names    []string `arg:"" help:"The names."`
	Anywhere bool     `env:"-" help:"Also keep players from every name that has one of these inside."`
}

// Run reserves names.
func (c *reserveCommand) Run(ctx context.Context, d *desk) (err error) {
	for _, name := range c.Names {
		err = errors.Join(err, sayUnless(d.Reserve(ctx, d.by, name, c.Anywhere), "%q is reserved.", name))
	}
	return err
}

type releaseCommand struct {
	Name string `arg:""`
}

// Run frees a reserved name.
func (c *releaseCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.Release(ctx, d.by, c.Name), "%q is free.", c.Name)
}

type reservedCommand struct{ format }

// Run lists the reserved names.
func (c *reservedCommand) Run(ctx context.Context, d *desk) error {
	all, err := d.Reserved(ctx)
	return c.print(all, err, func() error {
		rows := [][]any{{"name", "anywhere", "since", "by"}}
		for _, r := range all {
			rows = append(rows, []any{r.Name, r.Anywhere, when(r.Since), r.By})
		}
		return table(rows)
	})
}
