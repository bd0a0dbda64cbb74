package backup

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/history/relational"
	"example.com/tickless/internal/operate/stats"
)

// Database is a SQLite or a PostgreSQL store.
type Database interface {
	stats.Store
	Read(ctx context.Context, use func(relational.Snapshot) error) error
	Identity(ctx context.Context) (record.Identity, error)
}

// Make writes one moment of a database to a new SQLite file, with checksums. Servers go on meanwhile.
func Make(ctx context.Context, of Database, to string) (err error) {
	if file, ok := of.(*sqlite.Store); ok {
		err = file.Backup(ctx, to)
	} else {
		err = of.Read(ctx, func(from relational.Snapshot) error { return sqlite.Create(ctx, to, from) })
	}
	if err != nil {
		return fmt.Errorf("back up to %s: %w", to, err)
	}
	return nil
}

// Schedule makes backups in a folder, and removes the oldest. Several servers may share one.
//
// A name holds the database's id, a number that rises, and the time. So a server that was started on the
// wrong database removes none of the right one's, and a wrong clock never makes the newest look old.
type Schedule struct {
	Of     Database
	Folder string
	Every  time.Duration
	// Keep is how many stay, and at least 1.
	Keep  int
	Clock func() time.Time
}

const (
	timeInName = "20060102T150405Z"
	// retryAfter is the longest wait after a failure.
	retryAfter = 10 * time.Minute
)

// made is a backup in the folder.
type made struct {
	name   string
	number int
	at     time.Time
}

// Run follows the schedule until ctx ends. A backup that is overdue, or the first, is made at once.
func (s Schedule) Run(ctx context.Context, log *slog.Logger) {
	for wait := time.Duration(0); clock.Sleep(ctx, wait); wait = min(s.Every/10, time.Minute) {
		path, err := s.MakeIfDue(ctx)
		if path != "" {
			log.Info("a backup was made", "file", path)
		}
		if err != nil && ctx.Err() == nil {
			log.Error("the scheduled backup failed, and is tried again later", "error", err)
			clock.Sleep(ctx, min(s.Every, retryAfter))
		}
	}
}

// MakeIfDue returns the path of the backup, if it has made one. Only then does it remove any.
func (s Schedule) MakeIfDue(ctx context.Context) (path string, err error) {
	identity, err := s.Of.Identity(ctx)
	if err != nil {
		return "", err
	}
	prefix := "tickless-" + identity.ID + "-"
	if err := os.MkdirAll(s.Folder, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(s.Folder, "tickless.lock"))
	defer lock.Close()
	if locked, err := lock.TryLock(); !locked {
		return "", err
	}
	earlier, err := s.list(prefix)
	if err != nil {
		return "", err
	}
	var last made
	if len(earlier) > 0 {
		last = earlier[len(earlier)-1]
	}
	now := s.Clock()
	if now.Sub(last.at).Abs() < s.Every {
		return "", nil
	}
	path = filepath.Join(s.Folder, fmt.Sprintf("%s%06d-%s.db", prefix, last.number+1, now.UTC().Format(timeInName)))
	if err := sqlite.ClearWorkshops(s.Folder, prefix); err != nil {
		return "", err
	}
	if err := Make(ctx, s.Of, path); err != nil {
		return "", err
	}
	err = stats.NoteBackup(ctx, s.Of, now)
	for _, old := range earlier[:max(0, len(earlier)+1-max(1, s.Keep))] {
		err = errors.Join(err, os.Remove(filepath.Join(s.Folder, old.name)))
	}
	return path, err
}

// list returns the backups whose names are just as the schedule gives them, oldest first.
func (s Schedule) list(prefix string) (all []made, err error) {
	entries, err := os.ReadDir(s.Folder)
	for _, entry := range entries {
		rest, ours := strings.CutPrefix(entry.Name(), prefix)
		digits, stamp, _ := strings.Cut(rest, "-")
		number, badNumber := strconv.Atoi(digits)
		at, badTime := time.Parse(timeInName+".db", stamp)
		if ours && badNumber == nil && badTime == nil {
			all = append(all, made{entry.Name(), number, at})
		}
	}
	slices.SortStableFunc(all, func(a, b made) int { return a.number - b.number })
	return all, err
}
