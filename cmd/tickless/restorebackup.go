package main

import (
	"context"
	"errors"
	"fmt"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/operate/backup"
)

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
		say("Kept from since the backup: %s, %s, %s, %s of keys and %s.", listGiven(r.Given),
			count(r.Accounts, "changed account"), count(r.Newcomers, "newer player"), count(r.KeyChanges, "change"), count(r.Erasures, "erasure"))
	}
	if r.Mailings > 0 {
		say("Sent again %s to many players.", count(r.Mailings, "letter"))
	}
	if r.ClosedTables > 0 {
		say("Closed %s, whose chips go home once a server runs.", count(r.ClosedTables, "table"))
	}
	return errors.Join(sayEach("Damaged", r.Damage), sayEach("Note", r.Notes))
}

func listGiven(g admin.Given) string {
	return fmt.Sprintf("%s, %s, %s to one player", count(g.Grants, "grant"), count(g.TakeBacks, "take-back"), count(g.Letters, "letter"))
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
