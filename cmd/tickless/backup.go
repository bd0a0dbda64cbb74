package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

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
