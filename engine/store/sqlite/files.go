package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// companions are the endings of the files that SQLite keeps beside a database that is open.
var companions = []string{"-wal", "-shm"}

// resolve returns the one name that all links to a file share, whether or not it exists yet.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		folder, err := filepath.EvalSymlinks(filepath.Dir(path))
		return filepath.Join(folder, filepath.Base(path)), err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return "", errFolder
	}
	return filepath.EvalSymlinks(path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// role is what a program does with a database, and so whom it keeps out.
type role int

const (
	// attached works beside a server.
	attached role = iota
	// serving keeps other servers out.
	serving
	// alone keeps everybody out.
	alone
)

// claimPatience is how long a command waits for a restore, and a restore for commands.
var claimPatience = 10 * time.Second

// claim is the locks of a role. Closing any handle on the database itself
// would drop SQLite's own locks, so they are on files beside it.
type claim struct{ server, users *flock.Flock }

func newClaim(ctx context.Context, path string, as role) (c claim, err error) {
	if as != attached {
		c.server, err = lockServer(path)
		if err != nil {
			return c, err
		}
	}
	c.users = flock.New(path + ".users")
	take, refusal := c.users.TryRLockContext, errBeingReplaced
	if as == alone {
		take, refusal = c.users.TryLockContext, ErrAttached
	}
	waiting, cancel := context.WithTimeout(ctx, claimPatience)
	defer cancel()
	_, err = take(waiting, 20*time.Millisecond)
	if errors.Is(err, context.DeadlineExceeded) {
		err = refusal
	}
	if err != nil {
		return claim{}, errors.Join(err, c.release())
	}
	return c, nil
}

func lockServer(path string) (*flock.Flock, error) {
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, ErrInUse
	}
	return lock, nil
}

func (c claim) release() (err error) {
	for _, lock := range []*flock.Flock{c.users, c.server} {
		if lock != nil {
			err = errors.Join(err, lock.Close())
		}
	}
	return err
}

// Workshop is a private folder for files that are not whole yet.
type Workshop string

const workshopMark = ".partial-"

// NewWorkshop makes one beside a path, so that a file can go from there to that path in one step.
func NewWorkshop(beside string) (Workshop, error) {
	beside, err := filepath.Abs(beside)
	if err != nil {
		return "", err
	}
	folder, err := privateFolder(beside + workshopMark)
	return Workshop(folder), err
}

// NewFile makes an empty one that is private to its owner, because it will hold the players' seeds.
func (w Workshop) NewFile() (path string, err error) { return privateFile(string(w)) }

// Close removes all that is left in it.
func (w Workshop) Close() error { return os.RemoveAll(string(w)) }

// ClearWorkshops removes those that killed programs have left in a folder, beside files whose names start with prefix.
func ClearWorkshops(folder, prefix string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() && strings.HasPrefix(name, prefix) && strings.Contains(name, workshopMark) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// publish fills a new file under another name, and only then gives it its own.
func publish(to string, fill func(draft string, w Workshop) error) error {
	if exists(to) {
		return errors.New("that file exists, and a backup replaces nothing")
	}
	w, err := NewWorkshop(to)
	if err != nil {
		return err
	}
	defer w.Close()
	draft, err := w.NewFile()
	if err != nil {
		return err
	}
	if err := fill(draft, w); err != nil {
		return err
	}
	return install(draft, to)
}

// install gives a database its name in one step, once it is on the disk. A log that has that name is another's, and would spoil it.
func install(draft, to string) error {
	if err := syncFile(draft); err != nil {
		return err
	}
	for _, ending := range companions {
		if err := os.Remove(to + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	syncFolder(filepath.Dir(to))
	if err := os.Rename(draft, to); err != nil {
		return err
	}
	syncFolder(filepath.Dir(to))
	return nil
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// syncFolder tells of no failure, since Windows cannot do it, and need not.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
