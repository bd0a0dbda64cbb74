// Package sqlite keeps a game in one SQLite file, with one writer and a pool
// of readers. docs/storage.md explains the layout.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

// The reasons for which Open leaves a file alone.
var (
	ErrInUse   = errors.New("another server is using this database")
	ErrTooNew  = errors.New("this database was written by a newer version of Tickless")
	ErrForeign = errors.New("this is another program's database")
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	applicationID = 0x5469636b // "Tick"
	readers       = 4

	readOptions  = "mode=ro&_pragma=busy_timeout(5000)"
	writeOptions = "_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=cache_size(-32000)" +
		"&_pragma=wal_autocheckpoint(4000)&_pragma=temp_store(memory)"
)

// Store implements host.Store and account.Store.
type Store struct {
	lock   *flock.Flock
	writer *writer
	reader *reader
}

// Open opens the database at path, or creates it, and keeps other servers out until Close.
func Open(ctx context.Context, path string) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, path); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, path string) (err error) {
	if path, err = realFile(path); err != nil {
		return err
	}
	// Closing any handle on the database itself would drop SQLite's locks, so lock a file beside it.
	s.lock = flock.New(path + ".lock")
	if locked, err := s.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return ErrInUse
	}
	if err := migrate(ctx, path); err != nil {
		return err
	}
	if s.writer, err = openWriter(ctx, address(path, writeOptions)); err != nil {
		return err
	}
	s.reader, err = openReader(address(path, readOptions))
	return err
}

// Close releases the database.
func (s *Store) Close() (err error) {
	if s.reader != nil {
		err = s.reader.close()
	}
	if s.writer != nil {
		err = errors.Join(err, s.writer.close())
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}

// realFile returns the one name that all links to the file share. A new file
// is private to its owner, because it will hold the players' seeds.
func realFile(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if err == nil {
		err = file.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", errors.New("this is a folder, not a database file")
	}
	return filepath.Abs(path)
}

func address(path, options string) string {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // a Windows path starts with its drive
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String()
}

func migrate(ctx context.Context, path string) (err error) {
	db, err := sql.Open("sqlite", address(path, writeOptions))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	sources := provider.ListSources()
	if err := inspect(ctx, path, sources[len(sources)-1].Version); err != nil {
		return err
	}
	if err := checkDurable(ctx, db); err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// inspect decides whether the file is ours to write, through a connection that cannot change it.
func inspect(ctx context.Context, path string, known int64) (err error) {
	db, err := sql.Open("sqlite", address(path, readOptions))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var application, tables, version int64
	err = db.QueryRowContext(ctx, `SELECT application_id,
		(SELECT count(*) FROM sqlite_schema WHERE name NOT IN ('goose_db_version', 'sqlite_sequence'))
		FROM pragma_application_id`).Scan(&application, &tables)
	if err != nil || tables == 0 {
		return err
	}
	if application != applicationID {
		return ErrForeign
	}
	if err := db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&version); err != nil {
		return err
	}
	if version > known {
		return fmt.Errorf("%w (its format is %d, and this one knows up to %d)", ErrTooNew, version, known)
	}
	return nil
}

// checkDurable reads the settings back, because SQLite takes a weaker one without a word.
func checkDurable(ctx context.Context, db *sql.DB) error {
	for _, setting := range [][2]string{{"journal_mode", "wal"}, {"synchronous", "2"}, {"fullfsync", "1"}} {
		var got string
		if err := db.QueryRowContext(ctx, "PRAGMA "+setting[0]).Scan(&got); err != nil {
			return err
		}
		if got != setting[1] {
			return fmt.Errorf("commits would not be durable: %s is %s, not %s", setting[0], got, setting[1])
		}
	}
	return nil
}
