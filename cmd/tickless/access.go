package main

import (
	"context"
	"math"
	"slices"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
)

type addKeyCommand struct {
	Name  string      `arg:"" help:"Who will hold it. What they do is logged under this name."`
	Scope admin.Scope `default:"admin" enum:"admin,support,read,grants,metrics" help:"What it allows: ${enum}."`
}

// Run prints only the secret, so that it can go straight into a file.
func (c *addKeyCommand) Run(ctx context.Context, d *desk) error {
	secret, err := d.AddKey(ctx, d.by, c.Name, c.Scope)
	return sayUnless(err, "%s", secret)
}

type removeKeyCommand struct {
	Name string `arg:""`
}

// Run revokes a key.
func (c *removeKeyCommand) Run(ctx context.Context, d *desk) error {
	return d.RemoveKey(ctx, d.by, c.Name)
}

type listKeysCommand struct{ format }

// Run lists the keys.
func (c *listKeysCommand) Run(ctx context.Context, d *desk) error {
	keys, err := d.Keys(ctx)
	return c.print(keys, err, func() error {
		rows := [][]any{{"name", "scope", "made"}}
		for _, key := range keys {
			rows = append(rows, []any{key.Name, key.Scope, when(key.Created)})
		}
		return table(rows)
	})
}

type deedsCommand struct {
	format
	Player string `arg:"" optional:"" help:"Only those about this player."`
	Last   uint32 `default:"50" help:"How many to show."`
}

// Run shows the audit log.
func (c *deedsCommand) Run(ctx context.Context, d *desk) (err error) {
	var player record.PlayerID
	if c.Player != "" {
		player, err = d.Find(ctx, c.Player)
		if err != nil {
			return err
		}
	}
	deeds, err := d.Deeds(ctx, player, math.MaxInt64, int(min(c.Last, 1<<30)))
	slices.Reverse(deeds)
	return c.print(deeds, err, func() error {
		rows := [][]any{{"when", "who", "what", "player", "detail"}}
		for _, deed := range deeds {
			about := "-"
			if deed.Player != 0 {
				about = deed.Player.String()
			}
			rows = append(rows, []any{when(deed.At), deed.By, deed.Action, about, deed.Detail})
		}
		return table(rows)
	})
}
