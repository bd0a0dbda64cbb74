package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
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

// vacuumInto is used because a stepped backup would start again at every commit.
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

// Restore checks a backup and makes a copy of it the database at path, where no
// server may be running. What was there is kept, under the name that it returns.
func Restore(ctx context.Context, backup, path string) (kept string, err error) {
	if backup, err = filepath.Abs(backup); err != nil {
		return "", err
	}
	if err := checkBackup(ctx, backup); err != nil {
		return "", fmt.Errorf("%s: %w", backup, err)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s: %w", path, errFolder)
	}
	held, err := lock(path)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	defer held.Close()
	fill := func(draft *os.File) error { return vacuumInto(ctx, backup, draft) }
	err = publish(path, fill, func(draft string) (err error) {
		if err = skipPlayerIDs(ctx, draft); err == nil {
			kept, err = setAside(path)
		}
		return err
	})
	return kept, err
}

// skipPlayerIDs keeps the ids given out since the backup from going to other
// players, who would get their grants. Fewer than one is made in a millisecond.
func skipPlayerIDs(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	db, err := sql.Open("sqlite", address(path, ""))
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `INSERT INTO players (player, created)
		SELECT max(?, coalesce(max(seq), 0) + 1), 0 FROM sqlite_sequence WHERE name = 'players';
		DELETE FROM players WHERE player = last_insert_rowid()`, time.Now().UnixMilli())
	return errors.Join(err, db.Close())
}

func checkBackup(ctx context.Context, path string) (err error) {
	if _, err := os.Stat(path); err != nil {
		return errors.Unwrap(err)
	}
	if version, err := inspect(ctx, path, newestFormat(migrationFiles())); err != nil {
		return err
	} else if version == 0 {
		return errors.New("the backup is empty")
	}
	db, err := sql.Open("sqlite", address(path, readOptions))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("the backup is damaged: %s", verdict)
	}
	return nil
}

// setAside also moves the log, which would otherwise be applied to the restored file.
func setAside(path string) (kept string, err error) {
	name := path + ".replaced-" + stamp()
	for _, suffix := range []string{"-wal", "-shm", ""} {
		if err := os.Rename(path+suffix, name+suffix); err == nil {
			kept = name
		} else if !errors.Is(err, fs.ErrNotExist) {
			return kept, err
		}
	}
	return kept, nil
}
