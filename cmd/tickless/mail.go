package main

import (
	"context"
	"fmt"
	"time"

	"example.com/tickless/engine/admin"
)

type mailCommand struct {
	format
	To         string    `arg:"" help:"A player's number, name:NAME or import:ID, or everyone."`
	Amounts    []string  `arg:"" optional:"" placeholder:"ID=AMOUNT" help:"A gift to claim, as in gems=100."`
	Key        string    `required:"" env:"-" help:"Your own name for this letter. It is sent once for each."`
	Text       string    `required:"" env:"-" help:"What it says."`
	When       string    `env:"-" placeholder:"FORMULA" help:"With everyone: only those who meet this as it arrives."`
	Expires    time.Time `env:"-" placeholder:"TIME" help:"When it is gone, claimed or not, as in 2030-01-31T12:00:00Z."`
	Perishable bool      `env:"-" help:"Send the gift even though a reset can wipe it."`
}

// Run sends a letter.
func (c *mailCommand) Run(ctx context.Context, d *desk) (err error) {
	letter := admin.Letter{Key: c.Key, Text: c.Text, When: c.When, Expires: c.Expires, Perishable: c.Perishable}
	letter.Amounts, err = parseAmounts(c.Amounts)
	if err != nil {
		return err
	}
	if c.To == "everyone" {
		mailed, err := d.MailAll(ctx, d.by, letter)
		return c.print(mailed, err, func() error { return sayMailed(mailed.Replayed, "at "+when(mailed.At)) })
	}
	player, err := d.Find(ctx, c.To)
	if err != nil {
		return err
	}
	mailed, err := d.Mail(ctx, d.by, player, letter)
	return c.print(mailed, err, func() error { return sayMailed(mailed.Replayed, fmt.Sprint("at revision ", mailed.Revision)) })
}

func sayMailed(replayed bool, at string) error {
	if replayed {
		say("That was sent before, and arrived %s.", at)
	} else {
		say("Sent. It arrives %s.", at)
	}
	return nil
}
