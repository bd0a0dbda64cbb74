package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"os"

	"example.com/tickless/internal/clock"
)

// A backup reaches the disk in small steps with rests between, since a large sync would hold up the server's.
const (
	stepSize  = 256 << 10
	restRatio = 3
)

// Backup writes the database, as of one moment, to a new file with checksums. A server goes on meanwhile.
func (s *Store) Backup(ctx context.Context, to string) error {
	return publish(to, func(draft string, w Workshop) error {
		// VACUUM cannot be paced, so it writes a file that is never synced, and so mostly stays in the system's cache.
		staged, err := w.NewFile()
		if err != nil {
			return err
		}
		if err := vacuumInto(ctx, s.path, staged); err != nil {
			return err
		}
		if err := inBackground(func() error { return seal(ctx, staged) }); err != nil {
			return err
		}
		return copyFile(draft, staged, func(to, from *os.File) error { return trickle(ctx, to, from) })
	})
}

// copyFile fills a file that exists, and so has its permissions already.
func copyFile(to, from string, transfer func(to, from *os.File) error) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(transfer(target, source), target.Close())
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

// vacuumInto copies only live rows, and syncs nothing. A copy by pages would bring erased players along in the free ones.
func vacuumInto(ctx context.Context, from, draft string) error {
	return withDatabase(from, readOptions+"&_pragma=synchronous(off)", func(db *sql.DB) error {
		return inBackground(func() error {
			_, err := db.ExecContext(ctx, `VACUUM INTO ?`, draft)
			return err
		})
	})
}

// inBackground runs work on a thread that gives way to a server's.
func inBackground(work func() error) error {
	done := make(chan error)
	go func() {
		giveWay()
		done <- work()
	}()
	return <-done
}
