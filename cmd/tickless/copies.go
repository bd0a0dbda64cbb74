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

	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/operate/stats"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make. It is a SQLite database, whichever kind it is a backup of."`
}

// Run copies the database.
func (c *backupCommand) Run(ctx context.Context, d *desk) error {
	if err := backup.Make(ctx, d.store, c.File); err != nil {
		return err
	}
	say("Backed up to %s.", c.File)
	return errors.Join(d.Record(ctx, d.by, "backup", 0, strings.ToValidUTF8(c.File, "?")), stats.NoteBackup(ctx, d.store, time.Now()))
}

// backupFlags are a server's.
type backupFlags struct {
	BackupDir   string        `placeholder:"DIR" help:"Make backups in this folder, on a schedule."`
	BackupEvery time.Duration `default:"24h" help:"The time between two of them."`
	BackupKeep  int           `default:"7" help:"How many of them are kept."`
}

func (f *backupFlags) validate() error {
	if f.BackupEvery < time.Second || f.BackupKeep < 1 {
		return errors.New("--backup-every must be 1s at least, and --backup-keep 1")
	}
	return nil
}

// prepare makes the folder, so that a wrong one stops the start and not the first backup.
func (f *backupFlags) prepare() error {
	if f.BackupDir == "" {
		return nil
	}
	return os.MkdirAll(f.BackupDir, 0o700)
}

// anyBackup is a path like those of the backups, or empty if none are made.
func (f *backupFlags) anyBackup() string {
	if f.BackupDir == "" {
		return ""
	}
	return filepath.Join(f.BackupDir, "tickless.db")
}

func (f *backupFlags) schedule(of backend) backup.Schedule {
	return backup.Schedule{Of: of, Folder: f.BackupDir, Every: f.BackupEvery, Keep: f.BackupKeep, Clock: time.Now}
}

type restoreBackupCommand struct {
	format
	File      string   `arg:"" help:"The backup, which is left as it is."`
	DryRun    bool     `env:"-" help:"Say what the restore would do, and change nothing. A server may be running."`
	CarryFrom []string `env:"-" xor:"later" sep:"none" placeholder:"FILE" help:"Also keep what came later in this file, such as a newer backup of a database that is lost. Give several oldest first."`
	AsItWas   bool     `env:"-" xor:"later" help:"Also undo later grants and erasures, and changes to passwords, sessions, bans and keys: for when those are the damage."`
	Salvage   bool     `env:"-" help:"Restore what is sound of a damaged backup, and name what is lost."`
}

// Run replaces the database.
func (c *restoreBackupCommand) Run(ctx context.Context, db *database) error {
	bar := spinner("restoring")
	var doing string
	report, err := restoreTo(ctx, db, backup.Restore{
		Backup: c.File, CarryFrom: c.CarryFrom, AsItWas: c.AsItWas, Salvage: c.Salvage, DryRun: c.DryRun, By: shellUser(),
		Progress: func(step string) {
			if step != doing {
				doing = step
				bar.Describe(step)
			}
			_ = bar.Add(1) // It has no total to pass.
		},
	})
	_ = bar.Finish()
	if errors.Is(err, backup.ErrDamaged) {
		err = errors.Join(err, c.print(report, nil, func() error { return sayEach("Damaged", report.Damage) }))
	}
	return c.print(report, advise(err), func() error { return c.tell(&report, db) })
}

func spinner(doing string) *progressbar.ProgressBar {
	bar := progress(1, doing, progressbar.OptionSpinnerType(9))
	bar.ChangeMax(-1)
	return bar
}

func restoreTo(ctx context.Context, db *database, order backup.Restore) (backup.Report, error) {
	if !postgres.IsURL(db.DB) {
		if err := db.checkFile(); err != nil {
			return backup.Report{}, err
		}
		return order.ToFile(ctx, db.DB)
	}
	open := postgres.Prepare
	if order.DryRun {
		open = postgres.Attach
	}
	opened, err := db.open(ctx, nil, open)
	if err != nil && !errors.Is(err, postgres.ErrMissing) {
		return backup.Report{}, err
	}
	to, _ := opened.(*postgres.Store)
	order.Clock = db.now
	return order.ToPostgres(ctx, to)
}

func sayEach(label string, lines []string) error {
	for _, line := range lines {
		say("%s: %s.", label, line)
	}
	return nil
}

func (c *restoreBackupCommand) tell(r *backup.Report, db *database) error {
	if c.DryRun {
		say("Nothing has changed. Restoring %s from %s would say:", db.name(), c.File)
	} else {
		if r.Replaced != "" {
			say("The database that was there is now %s.", r.Replaced)
		}
		say("Restored %s from %s.", db.name(), c.File)
	}
	if !c.AsItWas {
		say("Kept from since the backup: %d grants, %d changed accounts, %d newer players, %d changes of keys and %d erasures.",
			r.Grants, r.Accounts, r.Newcomers, r.KeyChanges, r.Erasures)
	}
	if r.Mailings > 0 {
		say("Sent again %d letters to many players.", r.Mailings)
	}
	if r.ClosedTables > 0 {
		say("Closed %d tables. Their chips go home once a server runs.", r.ClosedTables)
	}
	return errors.Join(sayEach("Damaged", r.Damage), sayEach("Note", r.Notes))
}

// advise adds to a refusal the way round it.
func advise(err error) error {
	switch {
	case errors.Is(err, sqlite.ErrInUse), errors.Is(err, sqlite.ErrAttached), errors.Is(err, postgres.ErrInUse):
		return fmt.Errorf("%w; stop it first", err)
	case errors.Is(err, context.Canceled):
		return errors.New("it was interrupted, and nothing is lost; run it again")
	case errors.Is(err, backup.ErrDamaged):
		return fmt.Errorf("%w, and nothing has changed; take another, or add --salvage to restore all that is sound", err)
	case errors.Is(err, backup.ErrUnrelated):
		return fmt.Errorf("%w; if that is the wrong database, add --as-it-was", err)
	}
	return err
}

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
