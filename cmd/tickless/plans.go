package main

import (
	"cmp"
	"context"
	"time"
)

type plansCommand struct{ format }

// Run lists the planned pushes.
func (c *plansCommand) Run(ctx context.Context, d *desk) error {
	plans, err := d.Plans(ctx)
	return c.print(plans, err, func() error {
		rows := [][]any{{"at", "registry", "by", "state"}}
		for _, p := range plans {
			rows = append(rows, []any{when(p.At), p.Hash[:min(12, len(p.Hash))], p.By, cmp.Or(p.Failure, "waiting")})
		}
		return table(rows)
	})
}

type cancelCommand struct {
	At time.Time `arg:"" help:"The time for which it is planned, as content plans shows it."`
}

// Run cancels a planned push.
func (c *cancelCommand) Run(ctx context.Context, d *desk) error {
	return sayUnless(d.CancelPush(ctx, d.by, c.At), "The push at %s is cancelled.", when(c.At))
}
