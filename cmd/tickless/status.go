package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

type repairClockCommand struct{}

// Run declares the clock right.
func (*repairClockCommand) Run(ctx context.Context, d *desk) error {
	version, err := d.RepairClock(ctx, d.by)
	return sayUnless(err, "The game's time is now %s.", when(version.Since))
}

type statusCommand struct{ format }

// Run shows the status.
func (c *statusCommand) Run(ctx context.Context, d *desk) error {
	s, err := d.Status(ctx)
	return c.print(s, err, func() error {
		rows := [][]any{
			{"game", s.Game},
			{"content", fmt.Sprintf("version %d (%.12s), since %s", s.Content.Number, s.Content.Hash, when(s.Content.Since))},
			{"players", s.Players},
		}
		if !s.Mark.IsZero() {
			rows = append(rows, []any{"pruned up to", when(s.Mark)})
		}
		// The latest to start is the likeliest to be running still.
		for _, server := range slices.Backward(s.Servers) {
			rows = append(rows, []any{"last served", when(server.Seen)}, []any{"admin page", cmp.Or(server.Admin, "none")})
		}
		return table(rows)
	})
}
