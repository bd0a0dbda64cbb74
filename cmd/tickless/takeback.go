package main

import (
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/tickless/engine/admin"
)

type takeBackCommand struct {
	format
	Key  string `arg:"" help:"The key under which it was granted."`
	Note string `env:"-" help:"The reason, for the history."`
}

// Run takes a grant back.
func (c *takeBackCommand) Run(ctx context.Context, d *desk) error {
	taken, err := d.TakeBack(ctx, d.by, admin.TakeBack{Key: c.Key, Note: c.Note})
	return c.print(taken, err, func() error {
		if taken.Replayed {
			say("That was taken back before, from player %s at revision %d.", taken.Player, taken.Revision)
		} else {
			say("Taken back from player %s, at revision %d.", taken.Player, taken.Revision)
		}
		rows := [][]any{{"entry", "granted", "taken", "spent"}}
		for _, part := range taken.Parts {
			rows = append(rows, []any{part.ID, part.Granted, part.Taken, part.Spent})
		}
		return table(rows)
	})
}

type grantsCommand struct {
	subject
	format
}

// Run lists a player's grants.
func (c *grantsCommand) Run(ctx context.Context, d *desk) error {
	receipts, err := d.Receipts(ctx, c.id)
	return c.print(receipts, err, func() error {
		rows := [][]any{{"when", "key", "by", "what", ""}}
		for _, r := range receipts {
			var parts []string
			for _, id := range slices.Sorted(maps.Keys(r.Amounts)) {
				parts = append(parts, id+"="+r.Amounts[id].String())
			}
			state := ""
			if r.TakenBack != nil {
				state = "taken back"
			} else if r.Owed {
				state = "owed"
			}
			rows = append(rows, []any{when(r.At), r.Key, r.By, strings.Join(parts, " "), state})
		}
		return table(rows)
	})
}
