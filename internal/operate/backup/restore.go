// Package backup makes backups, restores them, and moves a game to PostgreSQL.
//
// A restore builds the new database beside the old one, carries forward what going back must not undo,
// verifies the result, and only then swaps the two. So the database holds all of that at every
// moment, and the next restore, of any backup, needs no other source.
package backup

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/history/relational"
)

// The reasons for which a restore is refused. Nothing has changed then.
var (
	ErrDamaged   = errors.New("the backup is damaged")
	ErrOtherGame = errors.New("the backup is another game's")
	// ErrUnrelated means that nothing can be carried forward, since the two databases give their numbers to different players.
	ErrUnrelated = errors.New("the backup was made of another database")
)

// Restore is an order to restore a backup. Only Backup has no default.
type Restore struct {
	// Backup is the file, which is left as it is.
	Backup string
	// CarryFrom names more files to carry forward from, oldest first. The database that is replaced comes last.
	CarryFrom []string
	// AsItWas carries nothing forward.
	AsItWas bool
	// Salvage restores what is sound of a damaged backup.
	Salvage bool
	// DryRun does all but the swap, and works beside a server.
	DryRun bool
	// By is who is acting.
	By    string
	Clock func() time.Time
	// Seeds gives each player a new secret.
	Seeds io.Reader
	// Progress hears of each step before it is taken, and may hear of one many times.
	Progress func(step string)
}

// Report is what a restore did, or would do. One that is refused tells only of Damage.
type Report struct {
	// Damage is what is wrong with the backup.
	Damage []string `json:"damage"`
	admin.Given
	// Accounts counts those that changed since the backup.
	Accounts int `json:"accounts"`
	// Newcomers counts the players who came back although they are newer than the backup.
	Newcomers    int `json:"newcomers"`
	KeyChanges   int `json:"keyChanges"`
	Erasures     int `json:"erasures"`
	ClosedTables int `json:"closedTables"`
	// Mailings counts the letters to many players that were sent again.
	Mailings int `json:"mailings"`
	// Notes names all else that the operator should know, above all what could not be kept.
	Notes []string `json:"notes"`
	// Replaced is the file that keeps the database that was there.
	Replaced string `json:"replaced,omitempty"`
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r Restore) withDefaults() Restore {
	if r.Clock == nil {
		r.Clock = time.Now
	}
	if r.Progress == nil {
		r.Progress = func(string) {}
	}
	r.Seeds = cmp.Or(r.Seeds, rand.Reader)
	return r
}

// elsewhere is where a workshop goes whose files will not be renamed.
func elsewhere() string { return filepath.Join(os.TempDir(), "tickless") }

// ToFile makes the backup the SQLite database at path, where no server may be running.
func (r Restore) ToFile(ctx context.Context, path string) (report Report, err error) {
	r = r.withDefaults()
	if r.DryRun {
		return report, r.withDraft(ctx, elsewhere(), &report, func(d *draft) error { return d.build(ctx, path, path) })
	}
	place, err := sqlite.Reserve(ctx, path)
	if err != nil {
		return report, err
	}
	defer place.Close()
	err = r.withDraft(ctx, place.Path, &report, func(d *draft) (err error) {
		if err := d.build(ctx, place.Path, path); err != nil {
			return err
		}
		if err := d.step(ctx, "keeping the old database"); err != nil {
			return err
		}
		report.Replaced, err = place.Keep(ctx, d.workshop)
		if err != nil {
			return err
		}
		r.Progress("swapping")
		return place.Install(context.WithoutCancel(ctx), d.Copy)
	})
	return report, err
}

// ToPostgres makes the backup the game of a database, in one transaction. No server may be running.
// For a dry run, to may be nil if it has no tables yet.
func (r Restore) ToPostgres(ctx context.Context, to *postgres.Store) (report Report, err error) {
	r = r.withDefaults()
	err = r.withDraft(ctx, elsewhere(), &report, func(d *draft) error {
		present := filepath.Join(string(d.workshop), "present")
		switch {
		case r.DryRun && to == nil:
			return d.build(ctx, present, "")
		case r.DryRun:
			if err := Make(ctx, to, present); err != nil {
				return err
			}
			return d.build(ctx, present, to.Name())
		}
		return to.Replace(ctx, func(replacing *postgres.Replacement) error {
			if replacing.HoldsAGame {
				if err := d.step(ctx, "keeping the old database"); err != nil {
					return err
				}
				present = sqlite.KeptName(r.Backup)
				if err := sqlite.Create(ctx, present, replacing.Present); err != nil {
					return fmt.Errorf("keep what is there as %s: %w", present, err)
				}
			}
			if err := d.build(ctx, present, to.Name()); err != nil {
				_ = os.Remove(present) // Nothing has been replaced, so it is one copy too many, and no more.
				return err
			}
			if replacing.HoldsAGame {
				report.Replaced = present
			}
			return d.Read(ctx, func(from relational.Snapshot) error {
				return replacing.Fill(ctx, from, func() { r.Progress("copying rows") })
			})
		})
	})
	return report, err
}

// withDraft calls use with a copy of the backup that has been checked.
func (r Restore) withDraft(ctx context.Context, beside string, report *Report, use func(*draft) error) error {
	workshop, err := sqlite.NewWorkshop(beside)
	if err != nil {
		return err
	}
	defer workshop.Close()
	r.Progress("checking the backup")
	d := &draft{order: r, report: report, workshop: workshop}
	d.Copy, err = sqlite.NewDraft(ctx, r.Backup, workshop)
	if errors.Is(err, sqlite.ErrEmpty) {
		return fmt.Errorf("%s: the backup is empty", r.Backup)
	} else if err != nil {
		return err
	}
	defer d.Close()
	if err := d.check(ctx); err != nil {
		return fmt.Errorf("%s: %w", r.Backup, err)
	}
	return use(d)
}

// source is a database that a restore may carry forward from.
type source struct {
	*sqlite.Copy
	name string
}

// openPresent returns nil if nothing can be carried forward from the database that is replaced, and nothing speaks against replacing it.
func (d *draft) openPresent(ctx context.Context, path, name string) (*source, error) {
	present, err := sqlite.Examine(ctx, path, d.workshop)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, relational.ErrTooNew) && d.order.AsItWas:
		return nil, nil
	case errors.Is(err, sqlite.ErrEmpty), errors.Is(err, sqlite.ErrUnreadable):
		d.report.note("%s is empty or cannot be read, so nothing is carried forward from it", name)
		return nil, nil
	case err != nil:
		return nil, err
	}
	s := &source{present, name}
	carries, err := d.mayReplace(ctx, s)
	if err == nil {
		err = d.Succeed(ctx, present)
	}
	if err != nil || !carries {
		return nil, errors.Join(err, present.Close())
	}
	return s, nil
}

func (d *draft) mayReplace(ctx context.Context, present *source) (carries bool, err error) {
	related, err := d.relate(ctx, present)
	switch {
	case err != nil || d.order.AsItWas:
		return false, err
	case related:
		return true, d.checkNotForking(ctx, present)
	}
	if lasting, err := holdsWhatLasts(ctx, present.Copy); err != nil {
		return false, err
	} else if lasting {
		return false, fmt.Errorf("%w than %s, whose accounts, grants and keys would be lost", ErrUnrelated, present.name)
	}
	d.report.note("%s is not the database that the backup was made of, so nothing is carried forward from it", present.name)
	return false, nil
}

// checkNotForking keeps a file that the game has moved from out of service, unless the backup brings the game back from there.
func (d *draft) checkNotForking(ctx context.Context, present *source) error {
	movedTo, err := present.MovedTo(ctx)
	if err != nil || movedTo == "" {
		return err
	}
	left, err := present.Identity(ctx)
	if err == nil && d.generation <= left.Generation {
		return fmt.Errorf("%s: %w to %s, and the backup is from before that; restore it there", present.name, sqlite.ErrMoved, movedTo)
	}
	return err
}

func (d *draft) openNamed(ctx context.Context, path string) (*source, error) {
	named, err := sqlite.Examine(ctx, path, d.workshop)
	if err != nil {
		return nil, err
	}
	s := &source{named, path}
	related, err := d.relate(ctx, s)
	if err == nil && !related {
		err = fmt.Errorf("nothing can be carried forward from %s, which is not a copy of the database that the backup was made of", path)
	}
	if err == nil {
		err = d.Succeed(ctx, named)
	}
	if err != nil {
		return nil, errors.Join(err, named.Close())
	}
	return s, nil
}
