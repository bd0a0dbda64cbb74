package main

import (
	"context"
	"errors"
	"strings"

	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/operate/backup"
)

type moveCommand struct {
	To string `required:"" placeholder:"URL" help:"The postgres:// URL of a database that holds no game."`
}

// Run has the file to itself throughout, so that nobody adds what would be left behind.
func (c *moveCommand) Run(ctx context.Context, db *database) error {
	if postgres.IsURL(db.DB) || !postgres.IsURL(c.To) {
		return errors.New("a game moves from a SQLite file (--db) to a postgres:// URL (--to); the way back is: tickless backup FILE")
	}
	from, err := db.open(ctx, sqlite.Hold, nil)
	if err != nil {
		return advise(err)
	}
	target := *db
	target.DB, target.opened = c.To, nil
	to, err := target.open(ctx, nil, postgres.Prepare)
	if err != nil {
		return err
	}
	bar := spinner("copying rows")
	err = backup.Move(ctx, from.(*sqlite.Store), to.(*postgres.Store), func() { _ = bar.Add(1) })
	_ = bar.Finish()
	if err := errors.Join(advise(err), target.close()); err != nil {
		return err
	}
	say("Copied %s to %s, where every row reads back the same.", db.DB, target.name())
	say("Start the servers with the URL as their --db. %s can no longer be served.", db.DB)
	d, err := target.attach(ctx)
	if err != nil {
		return err
	}
	return errors.Join(d.Record(ctx, d.by, "move", 0, strings.ToValidUTF8(db.DB, "?")), new(verifyCommand).Run(ctx, d), target.close())
}
