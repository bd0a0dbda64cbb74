package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"

	"example.com/tickless/engine/store/relational"
)

//go:embed migrations/*.sql
var migrations embed.FS

func migrationFiles() fs.FS {
	files, _ := fs.Sub(migrations, "migrations") // fails only for a malformed name
	return files
}

// migrate brings the file to the newest format, after a backup. Each step is
// one transaction. Unless the caller holds the server's lock, it takes that for the work.
func migrate(ctx context.Context, path string, files fs.FS, locked bool) (err error) {
	db, err := sql.Open("sqlite", address(path, writeOptions))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	newest := newestFormat(files)
	version, err := inspect(ctx, path, newest)
	if err != nil {
		return err
	}
	if err := checkDurable(ctx, db); err != nil || version == newest {
		return err
	}
	if !locked {
		lock, err := lock(path)
		if err != nil {
			return fmt.Errorf("its format must be brought from %d to %d: %w", version, newest, err)
		}
		defer lock.Close()
	}
	if version > 0 {
		if err := backUp(ctx, path, fmt.Sprintf("%s.format-%d-%s", path, version, stamp())); err != nil {
			return fmt.Errorf("back up before changing the format: %w", err)
		}
	}
	if _, err := provider.Up(ctx); err != nil {
		return fmt.Errorf("change the format: %w", err)
	}
	return nil
}

// newestFormat relies on the migrations being numbered from 1 without a gap.
func newestFormat(files fs.FS) int64 {
	names, _ := fs.Glob(files, "*.sql") // fails only for a malformed pattern
	return int64(len(names))
}

// TimeInName is the layout of the time in the name of a file that is set aside.
const TimeInName = "20060102T150405.000Z"

func stamp() string { return time.Now().UTC().Format(TimeInName) }

// inspect returns the file's format, or 0 if it is empty, through a connection that cannot change it.
func inspect(ctx context.Context, path string, known int64) (version int64, err error) {
	db, err := sql.Open("sqlite", address(path, readOptions))
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var application, objects int64
	err = db.QueryRowContext(ctx, `SELECT application_id,
		(SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence'))
		FROM pragma_application_id`).Scan(&application, &objects)
	if err != nil || objects == 0 {
		return 0, err
	}
	if application != applicationID {
		return 0, ErrForeign
	}
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version); err != nil {
		return 0, err
	}
	if version > known {
		return 0, relational.TooNew(version, known)
	}
	return version, nil
}
