package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"strconv"
	"strings"

	modernc "modernc.org/sqlite"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/store"
	"example.com/tickless/engine/store/sqlite"
)

// database is the flag that all commands share, and the store that one of them has opened.
type database struct {
	DB string `name:"db" default:"tickless.db" help:"The SQLite file. Serving makes it if it is missing."`

	opened backend
}

// backend is a store as a program holds it.
type backend interface {
	store.Store
	Backup(ctx context.Context, to string) error
	Close() error
}

func (d *database) check() error {
	if strings.Contains(d.DB, "://") {
		// The URL is not repeated, because it may hold a password.
		return errors.New("--db: give the path of a SQLite file; database URLs are not supported")
	}
	// As durable as fsync, and faster. Where there is no such call it fails, and fsync stays.
	_, _ = modernc.Fdatasync(true)
	return nil
}

func (d *database) open(open func() (*sqlite.Store, error)) (backend, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	opened, err := open()
	if err != nil {
		return nil, err
	}
	d.opened = opened
	return opened, nil
}

// serve opens the database for a server.
func (d *database) serve(ctx context.Context) (backend, error) {
	return d.open(func() (*sqlite.Store, error) { return sqlite.Open(ctx, d.DB) })
}

// desk is where an operator's command works.
type desk struct {
	*admin.Operator
	store backend
	// by is the user of this machine.
	by string
}

// attach opens the database beside whatever server may have it.
func (d *database) attach(ctx context.Context) (*desk, error) {
	opened, err := d.open(func() (*sqlite.Store, error) { return sqlite.Attach(ctx, d.DB) })
	if err != nil {
		return nil, err
	}
	name := strconv.Itoa(os.Getuid())
	if account, err := user.Current(); err == nil {
		name = account.Username
	}
	return &desk{Operator: admin.New(admin.Config{Store: opened}), store: opened, by: "shell:" + cmp.Or(os.Getenv("SUDO_USER"), name)}, nil
}

func (d *database) close() error {
	if d.opened == nil {
		return nil
	}
	return d.opened.Close()
}

type backupCommand struct {
	File string `arg:"" help:"The file to make."`
}

// Run copies the database.
func (c *backupCommand) Run(ctx context.Context, d *desk) error {
	if err := d.store.Backup(ctx, c.File); err != nil {
		return err
	}
	say("Backed up to %s.", c.File)
	return d.Record(ctx, d.by, "backup", 0, strings.ToValidUTF8(c.File, "?"))
}

type restoreBackupCommand struct {
	File string `arg:"" help:"The backup, which is left as it is."`
}

// Run replaces the database.
func (c *restoreBackupCommand) Run(ctx context.Context, db *database) error {
	if err := db.check(); err != nil {
		return err
	}
	kept, err := sqlite.Restore(ctx, c.File, db.DB)
	if kept != "" {
		say("The database that was there is now %s.", kept)
	}
	if errors.Is(err, sqlite.ErrInUse) {
		return fmt.Errorf("%w; stop it first", err)
	} else if err != nil {
		return err
	}
	say("Restored %s from %s.", db.DB, c.File)
	d, err := db.attach(ctx)
	if err != nil {
		return err
	}
	return d.Record(ctx, d.by, "restore-backup", 0, strings.ToValidUTF8(c.File, "?"))
}

type repairClockCommand struct{}

// Run declares the clock right.
func (*repairClockCommand) Run(ctx context.Context, d *desk) error {
	version, err := d.RepairClock(ctx, d.by)
	if err == nil {
		say("The game's time is now %s.", when(version.Since))
	}
	return err
}
