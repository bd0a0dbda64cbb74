// Package sqlite keeps a game in one SQLite file, with one writer and a pool
// of readers. docs/storage.md explains the layout.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"example.com/tickless/internal/history/relational"
)

// The reasons for which a file is left alone.
var (
	ErrInUse    = errors.New("another server is using this database")
	ErrAttached = errors.New("an operator's command or another program is using this database")
	ErrMissing  = errors.New("there is no such database; name the game's with --db")
	ErrForeign  = errors.New("this is another program's database")
	ErrEmpty    = errors.New("the file is empty, as after a copy that failed; restore a backup, or remove the file to start a new game")
	ErrMoved    = errors.New("the game has moved from this file")

	errFolder        = errors.New("this is a folder, not a database file")
	errBeingReplaced = errors.New("a restore or a move is under way; try again when it has ended")
)

const (
	applicationID = 0x5469636b // "Tick"
	readers       = 4

	readOptions  = "mode=ro&_pragma=busy_timeout(5000)"
	writeOptions = "_txlock=immediate&_pragma=busy_timeout(15000)&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(full)&_pragma=fullfsync(on)&_pragma=cache_size(-8000)" +
		"&_pragma=temp_store(memory)&_pragma=secure_delete(on)"
	// A draft that fails is thrown away, so it is synced only once it is whole.
	draftOptions = "_txlock=immediate&_pragma=busy_timeout(15000)&_pragma=journal_mode(wal)" +
		"&_pragma=synchronous(off)&_pragma=cache_size(-32000)&_pragma=secure_delete(on)"
)

// Store implements store.Store.
type Store struct {
	*relational.Store
	path   string
	claim  claim
	writer *writer
	reader *reader
}

// Open opens the database at path for a server, or creates it, and keeps other servers out until Close.
func Open(ctx context.Context, path string) (*Store, error) { return open(ctx, path, serving) }

// Attach opens the database at path for an operator, whether or not a server is using it. Until Close, no backup can be restored there.
func Attach(ctx context.Context, path string) (*Store, error) { return open(ctx, path, attached) }

// Hold opens the database at path for a move, and keeps everybody else out until Close. It may have moved already.
func Hold(ctx context.Context, path string) (*Store, error) { return open(ctx, path, alone) }

func open(ctx context.Context, path string, as role) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, path, as); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, path string, as role) (err error) {
	if as != serving && !exists(path) {
		return ErrMissing
	}
	s.path, err = resolve(path)
	if err != nil {
		return err
	}
	s.claim, err = newClaim(ctx, s.path, as)
	if err != nil {
		return err
	}
	if as == serving && !exists(s.path) {
		// It appears whole, so an empty file is never one of ours.
		err = publish(s.path, func(draft string, _ Workshop) error {
			return convert(ctx, draft, draftOptions, migrationFiles(), newestFormat(migrationFiles()))
		})
	}
	if err != nil {
		return err
	}
	if err := migrate(ctx, s.path, migrationFiles(), as != attached); err != nil {
		return err
	}
	if err := s.connect(ctx, writeOptions); err != nil {
		return err
	}
	movedTo, err := s.MovedTo(ctx)
	if err == nil && movedTo != "" && as != alone {
		return fmt.Errorf("%w to %s; give that as --db, or if the move was cut short, run it again", ErrMoved, movedTo)
	}
	return err
}

func (s *Store) connect(ctx context.Context, options string) (err error) {
	if options != readOptions {
		err = guardCompanions(s.path)
	}
	if err != nil {
		return err
	}
	s.writer, err = openWriter(ctx, s.path, options)
	if err != nil {
		return err
	}
	s.reader, err = openReader(address(s.path, readOptions))
	s.Store = relational.New(database{s.reader, s.writer}, dialect)
	return err
}

// Confirm returns record.ErrSuperseded if writes would.
func (s *Store) Confirm(context.Context) error { return s.writer.confirm() }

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
	return errors.Join(err, s.claim.release())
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

// withDatabase opens a file for as long as work takes, on one connection.
func withDatabase(path, options string, work func(*sql.DB) error) error {
	db, err := sql.Open("sqlite", address(path, options))
	if err != nil {
		return err
	}
	db.SetMaxOpenConns(1)
	return errors.Join(work(db), db.Close())
}
