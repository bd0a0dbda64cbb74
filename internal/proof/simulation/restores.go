package simulation

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/tickless/engine/account"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/operate/backup"
	"example.com/tickless/internal/operate/store"
	"example.com/tickless/internal/proof/books"
)

// Site is a real database, on which an operator works.
type Site struct {
	// Folder is empty, and takes the backups and a SQLite database.
	Folder string
	// URL, if set, is that of an empty PostgreSQL database.
	URL string
	// Restore, if set, puts a bug into restores. It is given the real one.
	Restore func(ctx context.Context, order backup.Restore, path string, sound func(backup.Restore) error) error
	// Plant, if set, puts a bug between the operator and the store.
	Plant func(store.Store) store.Store

	database interface {
		store.Store
		backup.Database
		Close() error
	}
}

func (s *Site) home() string { return filepath.Join(s.Folder, "home") }
func (s *Site) path() string { return filepath.Join(s.home(), "game.db") }

func (s *Site) open(ctx context.Context) (store.Store, error) {
	if s.URL != "" {
		// Under a server's name, its connections would make each restore wait.
		opened, err := postgres.Prepare(ctx, s.URL)
		s.database = opened
		return opened, err
	}
	if err := os.MkdirAll(s.home(), 0o700); err != nil {
		return nil, err
	}
	opened, err := sqlite.Open(ctx, s.path())
	s.database = opened
	return opened, err
}

// backedUp is a backup, and the books as they were then.
type backedUp struct {
	file  string
	books *books.Books
}

func (o *operatorScene) newBackup() *backedUp {
	b := &backedUp{file: filepath.Join(o.Site.Folder, o.next("backup-")), books: o.books.Backup()}
	o.trace("%s is made", filepath.Base(b.file))
	o.object(backup.Make(o.ctx, o.Site.database, b.file))
	return b
}

func (o *operatorScene) backUp() {
	o.fault("backup", o.machines[0])
	o.backups = append(o.backups, o.newBackup())
}

// restore takes any backup, older or newer than the last that was restored.
func (o *operatorScene) restore() {
	if len(o.backups) == 0 {
		return
	}
	m, from := choose(o.world, o.machines...), choose(o.world, o.backups...)
	o.stopAll()
	order := backup.Restore{Backup: from.file, By: byOperator, Clock: m.clock, Seeds: o.seeds}
	kind, killAt := "restore", 0
	switch n := o.random.IntN(12); {
	case n < 4:
		kind, killAt = "killed restore", 1+o.random.IntN(12)
	case n == 4:
		kind, order.AsItWas = "restore as it was", true
	case n == 5 && o.Site.URL == "":
		kind, order.CarryFrom = "restore after a lost disk", []string{o.newBackup().file}
	}
	o.trace("%s of %s, killed at step %d", kind, filepath.Base(from.file), killAt)
	done := o.replace(order, killAt)
	if done && killAt > 0 {
		kind = "restore"
	}
	o.fault(kind, m)
	if done {
		o.bookRestore(from, order.AsItWas)
	}
	o.audit()
}

func (w *world) stopAll() {
	for _, m := range w.machines {
		m.crash()
	}
	// An answer that is still on its way would be about a command that the restore takes back.
	for _, t := range w.tabs {
		t.hangUp()
	}
	for len(w.late) > 0 {
		w.land()
	}
}

func (o *operatorScene) bookRestore(from *backedUp, asItWas bool) {
	if asItWas {
		// The other backups are now of a past that the operator has disowned.
		o.books, o.backups = from.books.Backup(), []*backedUp{from}
	} else {
		o.books.Restore(from.books)
	}
	o.version = o.books.Version
	o.seatPlayers()
	for _, t := range o.tabs {
		o.books.Find(int64(t.player.id)).Sent += int64(len(t.pending))
	}
}

// replace runs a restore, and says whether it came to its end before it was killed.
func (w *world) replace(order backup.Restore, killAt int) (done bool) {
	site, before := w.Site, w.Site.database
	if site.URL == "" {
		w.object(before.Close())
	}
	if len(order.CarryFrom) > 0 {
		w.object(os.RemoveAll(site.home()))
		w.object(os.Mkdir(site.home(), 0o700))
	}
	// A killed program tidies nothing up, so the files are put back as they were at that moment.
	ctx, kill := context.WithCancel(w.ctx)
	defer kill()
	remains := filepath.Join(site.Folder, "remains")
	order.Progress = func(string) {
		killAt--
		if killAt != 0 {
			return
		}
		if site.URL == "" {
			w.object(os.CopyFS(remains, os.DirFS(site.home())))
		}
		kill()
	}
	err := site.restore(ctx, order)
	done = ctx.Err() == nil
	if done {
		w.object(err)
	} else if site.URL == "" {
		w.object(errors.Join(os.RemoveAll(site.home()), os.Rename(remains, site.home())))
	}
	if site.URL != "" {
		w.checkFenced(before, done)
	}
	w.Store, err = site.open(w.ctx)
	if err != nil {
		panic(err)
	}
	return done
}

// checkFenced wakes a server that slept through the restore.
func (w *world) checkFenced(before interface {
	store.Store
	Close() error
}, restored bool) {
	_, err := before.AddServer(w.ctx, w.now.Add(-time.Hour).UnixMilli(), "")
	if errors.Is(err, record.ErrSuperseded) != restored {
		w.object(fmt.Errorf("a write from before a restore that was done (%v) got: %w", restored, err))
	}
	w.object(before.Close())
}

func (s *Site) restore(ctx context.Context, order backup.Restore) error {
	sound := func(order backup.Restore) error {
		if s.URL == "" {
			_, err := order.ToFile(ctx, s.path())
			return err
		}
		to, err := postgres.Prepare(ctx, s.URL)
		if err != nil {
			return err
		}
		_, err = order.ToPostgres(ctx, to)
		return errors.Join(err, to.Close())
	}
	if s.Restore != nil {
		return s.Restore(ctx, order, s.path(), sound)
	}
	return sound(order)
}

// untouched lets an audit sign in without changing an account, and tells whose it found.
type untouched struct {
	account.Store
	found record.PlayerID
}

func (s *untouched) AccountAt(ctx context.Context, handle record.Handle) (record.Account, error) {
	a, err := s.Store.AccountAt(ctx, handle)
	s.found = a.Player
	return a, err
}

func (*untouched) ChangeAccount(context.Context, record.AccountChange) error { return nil }
