package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/alecthomas/kong"
	modernc "modernc.org/sqlite"

	"example.com/tickless/client/page"
	"example.com/tickless/content/minerloop"
	"example.com/tickless/engine/host"
	"example.com/tickless/engine/registry"
	"example.com/tickless/engine/server"
	"example.com/tickless/engine/store/sqlite"
)

type serveCommand struct {
	Registry    string `placeholder:"FILE" help:"The game, as built by contentc. SIGHUP loads it anew. Without one, Miner Loop is served."`
	DB          string `name:"db" default:"tickless.db" help:"The SQLite file, which is made if it is missing."`
	Listen      string `default:"127.0.0.1:8080" help:"The loopback address to serve on."`
	Page        string `placeholder:"DIR" help:"A folder with an index.html, to serve in place of the built-in page."`
	GuestRate   uint32 `default:"${guestRate}" help:"New guests per minute per address; 0 lifts the limit."`
	CommandRate uint32 `default:"${commandRate}" help:"Commands per second per player; 0 lifts the limit."`
	Batch       uint16 `hidden:"" help:"The most commits in a transaction; 1 gives the load generator its baseline."`
}

var serveDefaults = kong.Vars{
	"guestRate":   strconv.Itoa(server.DefaultGuestRate),
	"commandRate": strconv.Itoa(host.DefaultCommandRate),
}

// Run serves until ctx ends.
func (c *serveCommand) Run(ctx context.Context) (err error) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	game, err := c.readGame()
	if err != nil {
		return err
	}
	front, err := c.openPage()
	if err != nil {
		return fmt.Errorf("--page: %w", err)
	}
	listener, err := server.Listen(ctx, c.Listen)
	if err != nil {
		return err
	}
	// A signal during start-up takes effect once that is done, so that it too ends in a clean exit.
	startup := context.WithoutCancel(ctx)
	store, err := c.openStore(startup)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	s, err := server.New(startup, game, server.Config{Store: store, Log: log, Limits: c.limits(), Page: front})
	if errors.Is(err, host.ErrOtherGame) {
		return fmt.Errorf("%s: %w; give each game its own --db", c.DB, err)
	} else if err != nil {
		return fmt.Errorf("%s: %w", c.DB, err)
	}
	log.Info("serving", "game", game.ID, "content", game.Hash, "db", c.DB, "address", "http://"+listener.Addr().String())
	fmt.Printf("Play %s at http://%s\n", game.ID, listener.Addr())

	var reloader sync.WaitGroup
	defer reloader.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	reloader.Go(func() { c.reloadOn(ctx, hangups, s.Host(), log) })
	return s.Serve(ctx, listener)
}

func (c *serveCommand) openPage() (http.Handler, error) {
	if c.Page == "" {
		return page.Handler(), nil
	}
	return page.Folder(c.Page, c.DB, c.Registry)
}

func (c *serveCommand) limits() server.Limits {
	rate := func(flag uint32) int { return cmp.Or(int(min(flag, 1<<28)), host.Unlimited) }
	return server.Limits{GuestRate: rate(c.GuestRate), Limits: host.Limits{CommandRate: rate(c.CommandRate), Batch: int(c.Batch)}}
}

func (c *serveCommand) openStore(ctx context.Context) (*sqlite.Store, error) {
	if strings.Contains(c.DB, "://") {
		// The URL is not repeated, because it may hold a password.
		return nil, errors.New("--db: give the path of a SQLite file; database URLs are not supported")
	}
	// As durable as fsync, and faster. Where there is no such call it fails, and fsync stays.
	_, _ = modernc.Fdatasync(true)
	return sqlite.Open(ctx, c.DB)
}

func (c *serveCommand) readGame() (*registry.Game, error) {
	if c.Registry == "" {
		return registry.Decode(minerloop.Registry)
	}
	if info, err := os.Stat(c.Registry); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; make a registry of it with: contentc build DIR -o FILE", c.Registry)
	}
	data, err := os.ReadFile(c.Registry)
	if err != nil {
		return nil, fmt.Errorf("read the registry: %w", err)
	}
	game, err := registry.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Registry, err)
	}
	return game, nil
}

func (c *serveCommand) reloadOn(ctx context.Context, hangups <-chan os.Signal, h *host.Host, log *slog.Logger) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-hangups:
		}
		game, err := c.readGame()
		if err == nil {
			err = h.SetContent(ctx, game)
		}
		if err != nil {
			log.Error("the registry was refused, and the old one goes on", "error", err)
		} else {
			log.Info("the registry was loaded", "content", game.Hash)
		}
	}
}
