// Package sqlite keeps a game in one SQLite file, with one writer and a pool
// of readers. docs/storage.md explains the layout.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"example.com/tickless/engine/store/relational"
)

// The reasons for which Open leaves a file alone.
var (
	ErrInUse   = errors.New("another server is using this database")
	ErrMissing = errors.New("there is no such database; name the game's with --db")
	ErrForeign = errors.New("this is another program's database")
	errFolder  = errors.New("this is a folder, not a database file")
)

const (
	applicationID = 0x5469636b // "Tick"
	readers       = 4

	readOptions  = "mode=ro&_pragma=busy_timeout(5000)"
	writeOptions = "_txlock=immediate&_pragma=busy_timeout(15000)&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=cache_size(-8000)" +
		"&_pragma=temp_store(memory)&_pragma=secure_delete(on)"
)

// Store implements store.Store.
type Store struct {
	*relational.Store
	path   string
	lock   *flock.Flock
	writer *writer
	reader *reader
}

// Open opens the database at path for a server, or creates it, and keeps other servers out until Close.
func Open(ctx context.Context, path string) (*Store, error) { return open(ctx, path, true) }

// Attach opens the database at path for an operator, whether or not a server is using it.
func Attach(ctx context.Context, path string) (*Store, error) { return openExisting(ctx, path, false) }

// Hold is Attach, but keeps servers out until Close.
func Hold(ctx context.Context, path string) (*Store, error) { return openExisting(ctx, path, true) }

func openExisting(ctx context.Context, path string, alone bool) (*Store, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("open %s: %w", path, ErrMissing)
	}
	return open(ctx, path, alone)
}

func open(ctx context.Context, path string, serving bool) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, path, serving); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, path string, serving bool) (err error) {
	if s.path, err = realFile(path); err != nil {
		return err
	}
	if serving {
		if s.lock, err = lock(s.path); err != nil {
			return err
		}
	}
	if err := migrate(ctx, s.path, migrationFiles(), serving); err != nil {
		return err
	}
	if s.writer, err = openWriter(ctx, address(s.path, writeOptions)); err != nil {
		return err
	}
	s.reader, err = openReader(address(s.path, readOptions))
	s.Store = relational.New(database{s.reader, s.writer}, dialect)
	return err
}

// lock takes the server's lock. Closing any handle on the database itself
// would drop SQLite's locks, so it is on a file beside it.
func lock(path string) (*flock.Flock, error) {
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, ErrInUse
	}
	return lock, nil
}

// Shared implements host.Store.
func (*Store) Shared() bool { return false }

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
		return "", errFolder
	}
	return filepath.Abs(path)
}

func address(path, options string) string {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // a Windows path starts with its drive
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String()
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
