package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/tickless/engine/registry"
)

// candidate is the registry that a command looks at.
type candidate struct {
	File string    `arg:"" optional:"" help:"The registry, as built by contentc."`
	To   int       `env:"-" xor:"stored" placeholder:"VERSION" help:"In place of a file, take the registry of this version."`
	Plan time.Time `env:"-" xor:"stored" placeholder:"TIME" help:"In place of a file, take that of the push which is planned for then."`
}

func (c *candidate) read(ctx context.Context, d *desk) (*registry.Game, error) {
	switch {
	case (c.File == "") == (c.To == 0 && c.Plan.IsZero()):
		return nil, errors.New("give one of a registry's file, --to and --plan")
	case c.File != "":
		return readRegistry(c.File)
	case c.To != 0:
		return d.Registry(ctx, c.To)
	}
	return d.PlannedRegistry(ctx, c.Plan)
}

type diffCommand struct {
	format
	candidate
	From int `env:"-" placeholder:"VERSION" help:"Compare with this version, and not with the newest."`
}

// Run shows a diff.
func (c *diffCommand) Run(ctx context.Context, d *desk) error {
	game, err := c.read(ctx, d)
	if err != nil {
		return err
	}
	diff, err := d.Diff(ctx, c.From, game)
	return c.print(diff, err, func() error {
		rows := [][]any{{fmt.Sprintf("From version %d to %.12s:", diff.From, diff.Hash)}}
		if len(diff.Sections) == 0 {
			rows = append(rows, []any{"Nothing changes for players."})
		}
		for _, section := range diff.Sections {
			rows = append(rows, []any{section.Title + ":"})
			for _, line := range section.Lines {
				rows = append(rows, []any{"  " + line})
			}
			for _, r := range section.Rows {
				rows = append(rows, []any{"  " + r.Subject, r.What, cmp.Or(r.Before, "(none)") + " → " + cmp.Or(r.After, "(none)"), r.Remark})
			}
		}
		return table(rows)
	})
}
