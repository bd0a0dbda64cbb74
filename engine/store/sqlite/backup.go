package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"

	"example.com/tickless/engine/clock"
)

// A backup reaches the disk in small steps with rests between, since a large sync would hold up the server's.
const (
	stepSize  = 256 << 10
	restRatio = 3
)

// Backup writes the database, as of one moment, to a new file. A server goes on meanwhile.
func (s *Store) Backup(ctx context.Context, to string) error {
	return publishNew(to, func(draft *os.File) error {
		// VACUUM cannot be paced, so it writes a file that is never synced, and so mostly stays in the system's cache.
		staged, err := createBeside(to)
		if err != nil {
			return err
		}
		defer os.Remove(staged.Name())
		defer staged.Close()
		if err := vacuumInto(ctx, s.path, staged); err != nil {
			return err
		}
		return trickle(ctx, draft, staged)
	})
}

func trickle(ctx context.Context, to, from *os.File) error {
	step := make([]byte, stepSize)
	for rest := clock.Pacer(ctx, restRatio); ctx.Err() == nil; rest() {
		n, err := from.Read(step)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			_, err = to.Write(step[:n])
		}
		if err := errors.Join(err, to.Sync()); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// createBeside makes a file that is private to its owner.
func createBeside(path string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
}

// backUp is Backup at full speed, for a database that nobody is serving.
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
	draft, err := createBeside(to)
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

// vacuumInto copies only live rows, and syncs nothing. A copy by pages would bring erased players along in the free ones.
func vacuumInto(ctx context.Context, from string, draft *os.File) (err error) {
	db, err := sql.Open("sqlite", address(from, readOptions+"&_pragma=synchronous(off)"))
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
	return <-done
}
