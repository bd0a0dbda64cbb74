package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"time"
)

// flushEvery is how often a copy is synced as it grows. One sync at the end would hold up the server's.
const flushEvery = 5 * time.Millisecond

// Backup writes the database, as of one moment, to a new file. A server goes on meanwhile.
func (s *Store) Backup(ctx context.Context, to string) error { return backUp(ctx, s.path, to) }

func backUp(ctx context.Context, from, to string) error {
	return publishNew(to, func(draft *os.File) error { return vacuumInto(ctx, from, draft) })
}

func publishNew(to string, fill func(draft *os.File) error) error {
	if _, err := os.Lstat(to); err == nil {
		return errors.New("that file exists, and a backup replaces nothing")
	}
	return publish(to, fill, func(string) error { return nil })
}

// publish fills a whole file under another name, calls ready, and only then gives it its own.
func publish(to string, fill func(draft *os.File) error, ready func(draft string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(to), filepath.Base(to)+".partial-*") // private to its owner
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(fill(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := ready(draft.Name()); err != nil {
		return err
	}
	if err := os.Rename(draft.Name(), to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync() // Windows cannot, and need not
		return folder.Close()
	}
	return nil
}

// vacuumInto copies only live rows. A stepped backup could be paced, but it copies free pages too, and erased players with them.
func vacuumInto(ctx context.Context, from string, draft *os.File) (err error) {
	db, err := sql.Open("sqlite", address(from, readOptions))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	path, err := filepath.Abs(draft.Name())
	if err != nil {
		return err
	}
	done := make(chan error)
	go func() {
		giveWay()
		_, err := db.ExecContext(ctx, `VACUUM INTO ?`, path)
		done <- err
	}()
	for ticks := time.Tick(flushEvery); ; {
		select {
		case result := <-done:
			return errors.Join(result, err)
		case <-ticks:
			err = errors.Join(err, draft.Sync())
		}
	}
}
