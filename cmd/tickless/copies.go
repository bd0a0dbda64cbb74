package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/relational"
	"example.com/tickless/engine/store/sqlite"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make. It is a SQLite database, whichever kind it is a backup of."`
}

// Run copies the database.
func (c *backupCommand) Run(ctx context.Context, d *desk) (err error) {
	if file, ok := d.store.(*sqlite.Store); ok {
		err = file.Backup(ctx, c.File)
	} else {
		err = d.store.Read(ctx, func(from relational.Snapshot) error { return sqlite.Create(ctx, c.File, from) })
	}
	if err != nil {
		return fmt.Errorf("back up to %s: %w", c.File, err)
	}
	say("Backed up to %s.", c.File)
	return d.Record(ctx, d.by, "backup", 0, strings.ToValidUTF8(c.File, "?"))
}

type restoreBackupCommand struct {
	File    string `arg:"" help:"The backup, which is left as it is."`
	AsItWas bool   `env:"-" help:"Also undo later grants, and changes to passwords, sessions, bans and keys: for when those are the damage."`
}

// Run replaces the database.
func (c *restoreBackupCommand) Run(ctx context.Context, db *database) error {
	restore := c.toFile
	if postgres.IsURL(db.DB) {
		restore = c.toPostgres
	}
	kept, err := restore(ctx, db)
	if kept != "" {
		say("The database that was there is now %s.", kept)
	}
	if err != nil {
		return adviseStopping(err)
	}
	say("Restored %s from %s.", db.name(), c.File)
	d, err := db.attach(ctx)
	if err != nil {
		return err
	}
	if kept != "" && !c.AsItWas {
		err = d.salvage(ctx, kept)
	}
	closed, failure := d.CloseTables(ctx, d.by)
	if closed > 0 {
		say("Closed %d tables. Their chips go home once a server runs.", closed)
	}
	return errors.Join(err, failure, d.Record(ctx, d.by, "restore-backup", 0, strings.ToValidUTF8(c.File, "?")))
}

func (d *desk) salvage(ctx context.Context, replaced string) error {
	later, err := sqlite.Attach(ctx, replaced)
	if err == nil {
		var s admin.Salvaged
		s, err = d.Salvage(ctx, d.by, admin.New(admin.Config{Store: later}))
		say("Kept from since the backup: %d grants, %d changed accounts, %d changes of keys and %d erasures.", s.Grants, s.Accounts, s.KeyChanges, s.Erasures)
		for _, left := range s.Left {
			say("Not kept: %s.", left)
		}
		err = errors.Join(err, later.Close())
	}
	if err != nil {
		return fmt.Errorf("the backup is restored, but later grants, erasures, bans, sign-outs and changes of keys may have to be repeated: %w", err)
	}
	return nil
}

func adviseStopping(err error) error {
	if errors.Is(err, sqlite.ErrInUse) || errors.Is(err, postgres.ErrInUse) {
		return fmt.Errorf("%w; stop it first", err)
	}
	return err
}

func (c *restoreBackupCommand) toFile(ctx context.Context, db *database) (kept string, err error) {
	if err := db.checkFile(); err != nil {
		return "", err
	}
	return sqlite.Restore(ctx, c.File, db.DB)
}

// toPostgres goes by way of a restored file, which has been checked and is of the newest format.
func (c *restoreBackupCommand) toPostgres(ctx context.Context, db *database) (kept string, err error) {
	folder, err := os.MkdirTemp("", "tickless")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "restored.db")
	if _, err := sqlite.Restore(ctx, c.File, path); err != nil {
		return "", err
	}
	from, err := sqlite.Open(ctx, path)
	if err != nil {
		return "", err
	}
	defer from.Close()
	err = replace(ctx, from, db.DB, func(present relational.Snapshot) error {
		name := c.File + ".replaced-" + time.Now().UTC().Format(sqlite.TimeInName)
		if err := sqlite.Create(ctx, name, present); err != nil {
			return fmt.Errorf("keep what is there as %s: %w", name, err)
		}
		kept = name
		return nil
	})
	return kept, err
}

func replace(ctx context.Context, from backend, url string, keep func(relational.Snapshot) error) error {
	to, err := postgres.Prepare(ctx, url)
	if err != nil {
		return err
	}
	defer to.Close()
	bar := progress(1, "copying rows", progressbar.OptionSpinnerType(9))
	bar.ChangeMax(-1)
	defer func() { _ = bar.Finish() }()
	return from.Read(ctx, func(snapshot relational.Snapshot) error {
		return to.Replace(ctx, snapshot, keep, func() { _ = bar.Add(1) })
	})
}

type moveCommand struct {
	To string `required:"" placeholder:"URL" help:"The postgres:// URL of a database that holds no game."`
}

// Run holds the file's lock throughout, so that no server adds what would be left behind.
func (c *moveCommand) Run(ctx context.Context, db *database) error {
	if postgres.IsURL(db.DB) || !postgres.IsURL(c.To) {
		return errors.New("a game moves from a SQLite file (--db) to a postgres:// URL (--to); the way back is: tickless backup FILE")
	}
	from, err := db.open(ctx, sqlite.Hold, nil)
	if err != nil {
		return adviseStopping(err)
	}
	err = replace(ctx, from, c.To, func(relational.Snapshot) error {
		return errors.New("this database holds a game already; give an empty one")
	})
	if err != nil {
		return adviseStopping(err)
	}
	target := &database{DB: c.To}
	say("Copied %s to %s, where every row reads back the same.", db.DB, target.name())
	d, err := target.attach(ctx)
	if err != nil {
		return err
	}
	err = errors.Join(d.Record(ctx, d.by, "move", 0, strings.ToValidUTF8(db.DB, "?")), new(verifyCommand).Run(ctx, d), target.close())
	if err == nil {
		say("Start the servers with the URL as their --db. %s is as it was, and must not be served again.", db.DB)
	}
	return err
}
