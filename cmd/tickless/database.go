package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	modernc "modernc.org/sqlite"

	"example.com/tickless/engine/admin"
	"example.com/tickless/engine/record"
	"example.com/tickless/engine/store/postgres"
	"example.com/tickless/engine/store/sqlite"
	"example.com/tickless/internal/clock"
	"example.com/tickless/internal/history/relational"
	"example.com/tickless/internal/operate/store"
)

// database is the flag that all commands share, and the store that one of them has opened.
type database struct {
	DB            string `name:"db" default:"tickless.db" help:"A SQLite file, which serving makes if it is missing, or the postgres:// URL of a database that servers share."`
	AllowFsyncOff bool   `help:"Accept a PostgreSQL that reports fsync or full_page_writes as off. Only for a host whose own storage makes commits durable."`

	opened backend
	// now is the clock that the game goes by.
	now func() time.Time
}

// backend is a store as a program holds it.
type backend interface {
	store.Store
	Read(ctx context.Context, use func(relational.Snapshot) error) error
	Confirm(ctx context.Context) error
	Close() error
}

// name is the database as a message may show it, with no password.
func (d *database) name() string {
	if postgres.IsURL(d.DB) {
		return postgres.Name(d.DB)
	}
	return d.DB
}

// fullName is name with a file's whole path, which shows a start in the wrong folder.
func (d *database) fullName() string {
	if path, err := filepath.Abs(d.DB); err == nil && !postgres.IsURL(d.DB) {
		return path
	}
	return d.name()
}

// checkFile keeps a mistyped URL from becoming a file's name.
func (d *database) checkFile() error {
	if strings.Contains(d.DB, "://") || secret.MatchString(d.DB) {
		return errors.New("--db: give the path of a SQLite file, or a URL that starts with postgres://")
	}
	// As durable as fsync, and faster. Where there is no such call it fails, and fsync stays.
	_, _ = modernc.Fdatasync(true)
	return nil
}

type opener[S any] func(ctx context.Context, address string) (S, error)

func (d *database) open(ctx context.Context, file opener[*sqlite.Store], shared opener[*postgres.Store]) (backend, error) {
	if postgres.IsURL(d.DB) {
		url := d.DB
		if d.AllowFsyncOff {
			url = postgres.AllowFsyncOff(url)
		}
		opened, err := shared(ctx, url)
		if err == nil {
			d.opened, d.now = opened, opened.Now
		}
		return d.opened, err
	}
	if err := d.checkFile(); err != nil {
		return nil, err
	}
	opened, err := file(ctx, d.DB)
	if err == nil {
		d.opened, d.now = opened, time.Now
	}
	return d.opened, err
}

// serve opens the database for a server.
func (d *database) serve(ctx context.Context) (backend, error) {
	return d.open(ctx, sqlite.Open, postgres.Open)
}

// desk is where an operator's command works.
type desk struct {
	*admin.Operator
	store backend
	// by is the user of this machine.
	by string
}

// attach opens the database beside whatever server may have it.
func (d *database) attach(ctx context.Context) (*desk, error) {
	opened, err := d.open(ctx, sqlite.Attach, postgres.Attach)
	if err != nil {
		return nil, err
	}
	return &desk{Operator: admin.New(admin.Config{Store: opened, Clock: d.now}), store: opened, by: shellUser()}, nil
}

func shellUser() string {
	name := strconv.Itoa(os.Getuid())
	if account, err := user.Current(); err == nil {
		name = account.Username
	}
	return "shell:" + cmp.Or(os.Getenv("SUDO_USER"), name)
}

// watch returns an error once the database has been restored under a server, which must then start again, and nil when ctx ends.
func (d *database) watch(ctx context.Context) error {
	for clock.Sleep(ctx, time.Second) {
		if err := d.opened.Confirm(ctx); errors.Is(err, record.ErrSuperseded) {
			return fmt.Errorf("%s: %w", d.name(), err)
		}
	}
	return nil
}

func (d *database) close() error {
	if d.opened == nil {
		return nil
	}
	defer func() { d.opened = nil }()
	return d.opened.Close()
}
