package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/pressly/goose/v3"

	"example.com/tickless/internal/history/relational"
)

//go:embed migrations/*.sql
var migrations embed.FS

func migrationFiles() fs.FS {
	files, _ := fs.Sub(migrations, "migrations") // fails only for a malformed name
	return files
}

// migrate brings the file to the newest format, after a backup. Unless the caller holds the server's lock, it takes that for the work.
func migrate(ctx context.Context, path string, files fs.FS, locked bool) error {
	newest := newestFormat(files)
	if err := guardCompanions(path); err != nil {
		return err
	}
	found, err := inspect(ctx, path, newest)
	if err != nil {
		return err
	}
	if !found.served {
		// A backup has been put in the database's place by hand.
		err = withDatabase(path, "_pragma=busy_timeout(15000)", func(db *sql.DB) error { return skipNumbers(ctx, db) })
	}
	if err := cmp.Or(err, guardCompanions(path)); err != nil {
		return err
	}
	err = withDatabase(path, writeOptions, func(db *sql.DB) error { return checkDurable(ctx, db) })
	if err != nil || found.format == newest {
		return err
	}
	if !locked {
		lock, err := lockServer(path)
		if err != nil {
			return fmt.Errorf("its format must be brought from %d to %d: %w", found.format, newest, err)
		}
		defer lock.Close()
	}
	err = publish(fmt.Sprintf("%s.format-%d-%s", path, found.format, stamp()), func(draft string, _ Workshop) error { return vacuumInto(ctx, path, draft) })
	if err != nil {
		return fmt.Errorf("back up before changing the format: %w", err)
	}
	if err := guardCompanions(path); err != nil {
		return err
	}
	return convert(ctx, path, writeOptions, files, newest)
}

// convert takes a file to a format. Each step is one transaction.
func convert(ctx context.Context, path, options string, files fs.FS, format int64) error {
	return withDatabase(path, options, func(db *sql.DB) error {
		db.SetMaxOpenConns(0)
		provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
		if err == nil {
			_, err = db.ExecContext(ctx, breakSeal)
		}
		if err == nil {
			_, err = provider.UpTo(ctx, format)
		}
		if err != nil {
			return fmt.Errorf("change the format: %w", err)
		}
		return nil
	})
}

// skipNumbers keeps the numbers given out since a backup was made from going to other players, who would get their grants.
func skipNumbers(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, `INSERT INTO sqlite_sequence SELECT 'players', 0 WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'players');
		UPDATE sqlite_sequence SET seq = max(seq, $1) WHERE name = 'players'`, time.Now().UnixMilli()*relational.NumbersPerMillisecond)
	return err
}

// newestFormat relies on the migrations being numbered from 1 without a gap.
func newestFormat(files fs.FS) int64 {
	names, _ := fs.Glob(files, "*.sql") // fails only for a malformed pattern
	return int64(len(names))
}

// TimeInName is the layout of the time in the name of a file that is set aside.
const TimeInName = "20060102T150405.000Z"

func stamp() string { return time.Now().UTC().Format(TimeInName) }

// header is what a file says of itself.
type header struct {
	format int64
	// served says that it has a write-ahead log, which a backup has not until it is first opened.
	served bool
}

// inspect reads through a connection that cannot change the file.
func inspect(ctx context.Context, path string, known int64) (h header, err error) {
	// SQLite would remove the log of an empty file, which is all that is left.
	if info, err := os.Stat(path); err != nil {
		return h, errors.Unwrap(err)
	} else if info.Size() == 0 {
		return h, ErrEmpty
	}
	err = withDatabase(path, lenientOptions, func(db *sql.DB) error {
		var application, objects int64
		err := db.QueryRowContext(ctx, `SELECT application_id, max(user_version, 1), journal_mode = 'wal',
			(SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence'))
			FROM pragma_application_id, pragma_user_version, pragma_journal_mode`).Scan(&application, &h.format, &h.served, &objects)
		switch {
		case err != nil:
			return err
		case objects == 0:
			return ErrEmpty
		case application != applicationID:
			return ErrForeign
		}
		if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&h.format); err != nil && !isDamage(err) {
			return err
		}
		if h.format > known {
			return relational.TooNew(h.format, known)
		}
		return nil
	})
	return h, err
}
