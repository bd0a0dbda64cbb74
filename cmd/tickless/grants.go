package main

import (
	"context"
	"fmt"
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

type grantCommand struct {
	subject
	format
	Amounts    []string `arg:"" placeholder:"ID=AMOUNT" help:"What to give, as in gems=100."`
	Key        string   `required:"" env:"-" help:"Your own name for this grant, such as a ticket's number. It is made once for each."`
	Note       string   `help:"The reason, for the history."`
	Message    string   `env:"-" help:"A note that the player finds in their inbox."`
	Perishable bool     `help:"Grant it even though a reset can wipe it."`
}

// Run grants.
func (c *grantCommand) Run(ctx context.Context, d *desk) (err error) {
	grant := admin.Grant{Key: c.Key, Note: c.Note, Message: c.Message, Perishable: c.Perishable}
	grant.Amounts, err = parseAmounts(c.Amounts)
	if err != nil {
		return err
	}
	granted, err := d.Grant(ctx, d.by, c.id, grant)
	return c.print(granted, err, func() error {
		if granted.Replayed {
			say("That was granted before, at revision %d.", granted.Revision)
		} else {
			say("Granted, at revision %d.", granted.Revision)
		}
		return nil
	})
}

func parseAmounts(pairs []string) (amounts map[string]admin.Amount, err error) {
	amounts = map[string]admin.Amount{}
	for _, pair := range pairs {
		id, amount, paired := strings.Cut(pair, "=")
		if _, twice := amounts[id]; twice || !paired {
			return nil, fmt.Errorf("%q: write ID=AMOUNT, once for each id", pair)
		}
		amounts[id], err = admin.ParseAmount(amount)
		if err != nil {
			return nil, err
		}
	}
	return amounts, nil
}
