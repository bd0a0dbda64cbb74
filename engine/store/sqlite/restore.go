package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrUnreadable means that a file is damaged past telling what it held.
var ErrUnreadable = errors.New("the file cannot be read as a database")

// Copy is a database as a restore sees it: in the newest format, with all that could be read.
type Copy struct {
	*Store
	// Damage says what is wrong with the file that it came from.
	Damage []string
}

// Examine opens a file for reading alone, and leaves it as it is. One that is old or damaged is read through a copy in the workshop.
func Examine(ctx context.Context, path string, w Workshop) (*Copy, error) {
	return copyOf(ctx, path, w, false)
}

// NewDraft returns a copy of a backup in the workshop, to be changed and then put in a database's place.
func NewDraft(ctx context.Context, backup string, w Workshop) (*Copy, error) {
	return copyOf(ctx, backup, w, true)
}

func copyOf(ctx context.Context, path string, w Workshop, writable bool) (*Copy, error) {
	c := &Copy{Store: &Store{}}
	err := c.open(ctx, path, w, writable)
	if isDamage(err) {
		err = fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), c.Close())
	}
	return c, nil
}

func (c *Copy) open(ctx context.Context, path string, w Workshop, writable bool) error {
	source, err := resolve(path)
	if err != nil {
		return err
	}
	newest := newestFormat(migrationFiles())
	found, err := inspect(ctx, source, newest)
	if err != nil {
		return err
	}
	flaw, err := findFlaw(ctx, source)
	if err != nil {
		return err
	}
	if !writable && flaw == "" && found.format == newest {
		c.path = source
		return c.connect(ctx, readOptions)
	}
	c.path, err = w.NewFile()
	if err != nil {
		return err
	}
	if flaw == "" {
		err = vacuumInto(ctx, source, c.path)
	} else {
		c.Damage, err = rescueInto(ctx, source, c.path, found.format)
		if len(c.Damage) == 0 {
			c.Damage = []string{"no row is lost, but " + flaw}
		}
	}
	if err == nil {
		err = convert(ctx, c.path, draftOptions, migrationFiles(), newest)
	}
	if err == nil {
		err = withDatabase(c.path, draftOptions, func(db *sql.DB) error { return skipNumbers(ctx, db) })
	}
	if err != nil {
		return err
	}
	return c.connect(ctx, draftOptions)
}

// Lost says that the Damage has cost rows of a table.
func (c *Copy) Lost(table string) bool {
	return slices.ContainsFunc(c.Damage, func(damage string) bool { return strings.Contains(damage, `"`+table+`"`) })
}

// Succeed gives a draft a generation, and players' numbers, above those of another database.
func (c *Copy) Succeed(ctx context.Context, other *Copy) error {
	var generation, number int64
	err := other.reader.One(ctx, `SELECT coalesce((SELECT max(generation) FROM identity), 0),
		coalesce((SELECT max(seq) FROM sqlite_sequence WHERE name = 'players'), 0)`, nil, &generation, &number)
	if err != nil {
		return err
	}
	return c.writer.transact(ctx, func(ctx context.Context) error {
		return errors.Join(c.writer.exec(ctx, `UPDATE identity SET generation = max(generation, $1 + 1), moved_to = ''`, generation),
			c.writer.exec(ctx, `UPDATE sqlite_sequence SET seq = max(seq, $1) WHERE name = 'players'`, number))
	})
}

// Place is where a database is, or will be, while nobody else can open it.
type Place struct {
	// Path is its real name.
	Path  string
	claim claim
}

// Reserve waits for operators' commands to end. It fails with ErrInUse while a server runs.
func Reserve(ctx context.Context, path string) (*Place, error) {
	var p Place
	var err error
	p.Path, err = resolve(path)
	if err == nil {
		p.claim, err = newClaim(ctx, p.Path, alone)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := ClearWorkshops(filepath.Dir(p.Path), filepath.Base(p.Path)+workshopMark); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return &p, nil
}

// Close lets others open the database again.
func (p *Place) Close() error { return p.claim.release() }

// Keep copies what is there, byte for byte, and returns the name of the copy, or none if there is nothing.
// The database is then whole without its log, so that Install replaces one file.
func (p *Place) Keep(ctx context.Context, w Workshop) (kept string, err error) {
	name := KeptName(p.Path)
	if info, err := os.Stat(p.Path); err == nil && info.Size() > 0 {
		// The last connection to close folds the log in. If it cannot, the file is past serving, and its log is kept below.
		err = withDatabase(p.Path, "_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=writable_schema(on)", func(db *sql.DB) error {
			return checkpoint(ctx, db)
		})
		if err != nil && !isDamage(err) {
			return "", err
		}
	}
	for _, ending := range []string{"-wal", ""} {
		if info, err := os.Stat(p.Path + ending); err != nil || info.Size() == 0 {
			continue
		}
		kept = name
		if err := keepCopy(p.Path+ending, name+ending, w); err != nil {
			return "", fmt.Errorf("keep what is there as %s: %w", name, err)
		}
	}
	return kept, nil
}

func checkpoint(ctx context.Context, db *sql.DB) error {
	var busy bool
	var pages, folded int64
	err := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(truncate)`).Scan(&busy, &pages, &folded)
	if err == nil && busy {
		return ErrAttached
	}
	return err
}

// KeptName is a name for what a restore replaces, which no file has yet.
func KeptName(beside string) string {
	for {
		if name := beside + ".replaced-" + stamp(); !exists(name) {
			return name
		}
	}
}

func keepCopy(from, to string, w Workshop) error {
	draft, err := w.NewFile()
	if err != nil {
		return err
	}
	err = copyFile(draft, from, func(to, from *os.File) error {
		_, err := io.Copy(to, from)
		return errors.Join(err, to.Sync())
	})
	if err != nil {
		return err
	}
	return os.Rename(draft, to)
}

// Install closes a draft, and makes it the database in one step.
func (p *Place) Install(ctx context.Context, draft *Copy) error {
	if err := draft.Close(); err != nil {
		return err
	}
	// Closing tells of no failure to fold the log in, as on a full disk.
	if err := withDatabase(draft.path, draftOptions, func(db *sql.DB) error { return checkpoint(ctx, db) }); err != nil {
		return err
	}
	return install(draft.path, p.Path)
}
