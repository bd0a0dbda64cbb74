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
