package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/tickless/engine/record"
	"example.com/tickless/internal/history/audit"
)

type verifyCommand struct {
	format
	Player string `arg:"" optional:"" help:"The player's number, name:NAME or import:ID. Without one, all are verified."`
}

// Run verifies one player or all.
func (c *verifyCommand) Run(ctx context.Context, d *desk) error {
	v, err := c.verify(ctx, d)
	err = c.print(v, err, func() error {
		tables := ""
		if v.Tables > 0 {
			tables = " and " + count(v.Tables, "table")
		}
		if v.Guilds > 0 {
			tables += " and " + count(v.Guilds, "guild")
		}
		say("Replayed %s of %s%s: %d failed.", count(v.Events, "event"), count(v.Players, "player"), tables, v.Failed)
		showEstimates(&v)
		if v.Skipped > 0 {
			say("%d could not be replayed by this version, and only their checksums were checked.", v.Skipped)
		}
		return nil
	})
	if err == nil && v.Failed > 0 {
		return errors.New("the verification failed")
	}
	return err
}

func showEstimates(v *audit.Verdict) {
	players := v.Agreed + v.Drawn + v.Differed
	if players == 0 {
		return
	}
	say("The play of %s is in part from before the engine's arithmetic changed. Its checksums are right and no event is missing.", count(players, "player"))
	say("Replayed under today's rules, it ends at the stored state for %d of them, and differs for %d, which is no failure. "+
		"For %d it drew random outcomes, which cannot be drawn again.", v.Agreed, v.Differed, v.Drawn)
}

func (c *verifyCommand) verify(ctx context.Context, d *desk) (v audit.Verdict, err error) {
	if c.Player != "" {
		player, err := d.Find(ctx, c.Player)
		if err != nil {
			return v, err
		}
		return d.Verify(ctx, player)
	}
	players, err := d.store.CountPlayers(ctx)
	if err != nil {
		return v, err
	}
	bar := progress(players, "verifying")
	defer func() { _ = bar.Finish() }()
	return d.Verifier().VerifyAll(ctx, func(key record.Key, finding error) {
		if finding != nil {
			_ = bar.Clear()
			fmt.Fprintf(os.Stderr, "%s: %s\n", key.Describe(), plain(finding.Error()))
		}
		_ = bar.Add(1) // fails only past its total, when players have been added meanwhile
	})
}
